"""A whole class on one server, on loopback.

    python -m benchmarks.classroom [--visitors 100] [--seconds 60] [--pause 2 6] [--lesson]

Each visitor speaks Streamlit's protocol and the player's, as the browser would. The server's answer
is timed even for a run that was fetched ahead, which a browser would show at once.
At the end of the timeline, they move a random slider to a random place, wait for the final picture,
and pause. Each has data of their own, so that all runs differ, unless all are in one --lesson. The
peer is one such visitor alone, on a server of their own. A short --pause measures the throughput.
"""

import argparse
import asyncio
import json
import random
import time

import numpy as np
import psutil
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.browser.driving import running_server

LESSON = "lessons", "lesson=sigma&step=1"
TIMEOUT_SECONDS = 90
ARRIVAL_SECONDS = 20
"""The class opens the page within this time, before the measurement begins."""


class Visitor:
    def __init__(self, page_socket, page, query):
        self.page_socket, self.page, self.query = page_socket, page, query
        self.component = self.token = self.fragment = self.page_hash = ""
        self.cached_hashes, self.answers = set(), asyncio.Queue()
        self.request = {"number": 0, "client": "benchmark", "events": []}
        self.rerunning, self.sliders, self.kept_runs = None, [], set()

    async def rerun(self, request=None):
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.page_name = self.query, self.page
        state.cached_message_hashes.extend(self.cached_hashes)
        if request:
            state.fragment_id, state.page_script_hash = self.fragment, self.page_hash
            state.widget_states.widgets.add(id=self.component, json_value="{}")
            widget = state.widget_states.widgets.add(id=_make_trigger_id(self.component, "events"))
            value = request | {"prefetch": []}
            widget.json_trigger_value = json.dumps([{"event": "request", "value": value}])
        await self.page_socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.page_socket.recv())
            element = reply.delta.new_element
            if reply.metadata.cacheable:
                self.cached_hashes.add(reply.hash)
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if reply.HasField("navigation"):
                self.page_hash = reply.navigation.page_script_hash
            if element.bidi_component.component_name == "gsvis_player":
                self.component, self.fragment = element.bidi_component.id, reply.delta.fragment_id
                self.token = json.loads(element.bidi_component.json)["token"]
            if reply.HasField("script_finished") and self.token:
                return

    async def read_answers(self, socket):
        async for blob in socket:
            if not isinstance(blob, str):
                run = json.loads(blob[4 : 4 + int.from_bytes(blob[:4], "little")])
                if run["hasLastFrame"]:
                    self.kept_runs.add(tuple(slider["value"] for slider in run["sliders"]))
                self.answers.put_nowait((time.perf_counter(), run))

    async def ask(self, socket):
        """Seconds to the first picture, and to the final one."""
        start, first = time.perf_counter(), None
        await socket.send(json.dumps(self.request))
        while True:
            moment, run = await self.answers.get()
            if run["request"] != self.request["number"] or run.get("prefetched", run.get("stale")):
                continue
            self.sliders = run["sliders"]
            shown = {slider["name"]: slider["value"] for slider in self.sliders}
            events = self.request["events"][-1:]
            if run["view"]["alert"] or any(shown[e["name"]] != e["value"] for e in events):
                raise RuntimeError(f"asked for {events}, and got {shown} {run['view']['alert']}")
            if not first:
                first = moment - start
                if events and (not self.rerunning or self.rerunning.done()):  # one at a time
                    self.rerunning = asyncio.create_task(self.rerun(self.request))
            if run["hasLastFrame"]:
                return first, moment - start

    def move(self, rng):
        """Returns whether the browser has the run already."""
        slider, number = rng.choice(self.sliders), self.request["number"] + 1
        name, stops = slider["name"], slider["stops"]
        place = rng.choice([i for i, stop in enumerate(stops) if stop != slider["value"]])

        def is_kept(i):
            values = tuple(stops[i] if one is slider else one["value"] for one in self.sliders)
            return values in self.kept_runs

        near = sorted(range(len(stops)), key=lambda i: abs(i - place))[1:]
        prefetch = [(name, stops[i]) for i in near if not is_kept(i)]
        event = {"type": "set", "name": name, "value": stops[place], "number": number}
        events = [*(old for old in self.request["events"] if old["name"] != name), event]
        self.request = self.request | {"number": number, "events": events, "prefetch": prefetch}
        return is_kept(place)


async def visit(url, number, args, pause, start):
    rng, times = random.Random(number), []
    await asyncio.sleep(rng.uniform(0, max(0.7 * (start - time.monotonic()), 0)))
    address, options = url.replace("http", "ws"), {"max_size": None, "proxy": None}
    async with (
        asyncio.timeout(args.seconds + TIMEOUT_SECONDS),
        connect(f"{address}/_stcore/stream", subprotocols=["streamlit"], **options) as page_socket,
    ):
        visitor = Visitor(page_socket, *(LESSON if args.lesson else ("", f"seed={number}")))
        await visitor.rerun()
        async with connect(f"{address}/gsvis-player/{visitor.token}", **options) as socket:
            reader = asyncio.create_task(visitor.read_answers(socket))
            await visitor.ask(socket)
            await asyncio.sleep(start - time.monotonic() + rng.uniform(0, pause[1]))
            end = start + args.seconds
            while time.monotonic() < end:
                is_kept = visitor.move(rng)
                times.append((*await visitor.ask(socket), is_kept))
                await asyncio.sleep(rng.uniform(*pause))
            if visitor.rerunning:
                await visitor.rerunning
            reader.cancel()
    return times


async def measure(url, server, args, visitors, pause):
    """Prints a row of the table, and returns the median time to the final picture."""
    start = time.monotonic() + ARRIVAL_SECONDS
    visits = (visit(url, number, args, pause, start) for number in range(visitors))
    everyone = asyncio.gather(*visits, return_exceptions=True)
    await asyncio.sleep(ARRIVAL_SECONDS)
    before, peak = sum(server.cpu_times()[:2]), 0
    while not everyone.done():
        peak = max(peak, server.memory_info().rss)
        await asyncio.sleep(0.5)
    errors = [result for result in everyone.result() if isinstance(result, BaseException)]
    times = [one for result in everyone.result() if isinstance(result, list) for one in result]
    if not times:
        raise errors[0]
    *answers, is_kept = np.transpose(times)
    seconds = np.percentile(answers, [50, 95], axis=1).T.ravel()
    cells = [
        f"{visitors}",
        f"{len(times) / args.seconds:.1f}",
        f"{is_kept.mean():.0%}",
        *(f"{1000 * one:,.0f} ms" for one in seconds),
        f"{1000 * (sum(server.cpu_times()[:2]) - before) / len(times):.0f} ms",
        f"{peak / 2**20:,.0f} MB",
        " ".join([f"{len(errors)}", *map(repr, errors[:2])]),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return seconds[2]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--pause", type=float, nargs=2, default=(2, 6), metavar="SECONDS")
    parser.add_argument("--lesson", action="store_true")
    args = parser.parse_args()
    print(
        "| Visitors | Moves a second | Already in the browser | First picture: median | 95% "
        "| Final picture: median | 95% | Server's processor time a move | Peak memory | Errors |\n"
        + "|---:" * 10
        + "|"
    )
    medians = []
    for visitors, pause in ((1, (0.5, 1.5)), (args.visitors, args.pause)):
        with running_server() as (url, process):
            server = psutil.Process(process.pid)
            medians.append(asyncio.run(measure(url, server, args, visitors, pause)))
    print(
        f"\nThe class's median to the final picture is {medians[1] / medians[0]:.1f}× the peer's."
    )


if __name__ == "__main__":
    main()
