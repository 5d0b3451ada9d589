"""The app's server, wherever the package is installed."""

import gc
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from gsvis.app.host_check import ANY_NAME, LOOPBACK_NAMES, HostCheck
from gsvis.app.player_socket import ROUTE
from gsvis.app.shell import main
from gsvis.jobs.job import Job
from gsvis.session.run import run_spec
from gsvis.session.spec import RunSpec

ROUTES = [ROUTE]
MIDDLEWARE = [Middleware(HostCheck)]

OPTIONS = {
    "theme.base": str(Path(__file__).with_name("theme.toml")),
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    # The browser may drop a cached message that an overlapping rerun still refers to, which ends
    # the connection. With the default of 2 runs, going back by one view is enough for that.
    "global.maxCachedMessageAge": 100,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after each run would double its time
    "server.address": "127.0.0.1",
    "server.allowedHosts": LOOPBACK_NAMES,
    "server.disconnectedSessionTTL": 600,
    "server.fileWatcherType": "none",
    "server.showEmailPrompt": False,
}


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """The first page's run is computed at the start, which also loads the compiled loop."""
    gc.freeze()  # a full collection of the libraries' objects would stop all pages for 0.15 s
    Job(lambda report: run_spec(RunSpec()))
    yield


def serve(host: str, port: int, open_browser: bool, names: Sequence[str] = ()) -> None:
    """`names` are those that visitors type, beside `host`. On a network, any will do by default."""
    if not names and host not in LOOPBACK_NAMES and not host.startswith("127."):
        names = [ANY_NAME]
    place = {
        "server.address": host,
        "server.allowedHosts": [*LOOPBACK_NAMES, host, *names],
        "server.port": port,
        "server.headless": not open_browser,
        # Left unset on a public host, Streamlit asks an outside service for this machine's address.
        "browser.serverAddress": "localhost" if host in ("0.0.0.0", "::") else host,
    }
    app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
    app.run(config=OPTIONS | place)
