"""A whole class on one server, on loopback.

    python -m benchmarks.classroom [--visitors 30] [--seconds 300] [--same-data]

Each visitor speaks Streamlit's own protocol, as the browser would, and moves a random slider to a
random place every 2 to 6 seconds. Each has data of their own unless --same-data is given. The peer
is one such visitor alone on the same server. Times run from the move to the arrival of the picture.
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

PAUSE_SECONDS = (2, 6)
PATIENCE_SECONDS = 60


class Visitor:
    def __init__(self, socket, seed):
        self.socket, self.query = socket, f"seed={seed}"
        self.moves, self.player, self.sliders, self.fragment = 0, "", [], ""

    async def rerun(self, event=None):
        """Seconds until the player's new data arrived."""
        message = BackMsg()
        message.rerun_script.query_string = self.query
        if event:
            self.moves += 1
            value = {"client": "benchmark", "events": [event | {"number": self.moves}]}
            message.rerun_script.fragment_id = self.fragment
            message.rerun_script.widget_states.widgets.add(id=self.player, json_value="{}")
            widget = message.rerun_script.widget_states.widgets.add()
            widget.id = _make_trigger_id(self.player, "events")
            widget.json_trigger_value = json.dumps([{"event": "message", "value": value}])
        start, seconds = time.perf_counter(), None
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(
                await asyncio.wait_for(self.socket.recv(), PATIENCE_SECONDS)
            )
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            if element.HasField("bidi_component"):
                seconds = time.perf_counter() - start
                self.fragment = reply.delta.fragment_id
                self.check(element.bidi_component, event)
            if reply.HasField("script_finished"):
                return seconds

    def check(self, component, event):
        blob = component.bytes
        header = json.loads(blob[4 : 4 + int.from_bytes(blob[:4], "little")])
        self.player, self.sliders = component.id, header["sliders"]
        shown = {slider["name"]: slider["value"] for slider in self.sliders}
        if event and shown[event["name"]] != event["value"]:
            raise RuntimeError(f"asked for {event}, and was shown {shown}")


async def visit(url, number, seed, seconds, pause=PAUSE_SECONDS):
    rng, times = random.Random(number), []
    end = time.monotonic() + seconds
    await asyncio.sleep(rng.uniform(0, pause[1]))
    address = url.replace("http", "ws") + "/_stcore/stream"
    async with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, seed)
        await visitor.rerun()
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(*pause))
            slider = rng.choice(visitor.sliders)
            event = {"type": "set", "name": slider["name"], "value": rng.choice(slider["stops"])}
            times.append(await visitor.rerun(event))
    return times


async def watch_memory(process, seconds):
    megabytes = []
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        megabytes.append(process.memory_info().rss / 2**20)
    return megabytes


async def measure(url, process, args):
    alone = []
    for number in range(1000, 1005):
        alone += await visit(url, number, number, 5, pause=(0.1, 0.2))
    seeds = [0 if args.same_data else number for number in range(args.visitors)]
    memory, *results = await asyncio.gather(
        watch_memory(process, args.seconds),
        *(visit(url, number, seed, args.seconds) for number, seed in enumerate(seeds)),
        return_exceptions=True,
    )
    errors = [result for result in results if isinstance(result, BaseException)]
    crowd = [seconds for result in results if isinstance(result, list) for seconds in result]

    print("| | Updates | Median | 95th percentile |\n|---|---:|---:|---:|")
    for name, times in (("One visitor", alone), (f"{args.visitors} visitors", crowd)):
        median, tail = 1000 * np.percentile(times, [50, 95])
        print(f"| {name} | {len(times):,} | {median:.0f} ms | {tail:.0f} ms |")
    median, tail = np.percentile(crowd, 95) / np.percentile(alone, [50, 95])
    print(
        f"\nThe class's 95th percentile is {tail:.1f}× the lone visitor's, "
        f"and {median:.1f}× their median."
    )
    print(f"Errors: {len(errors)}", *map(repr, errors[:3]))
    print("Memory in MB, at each tenth of the run:", ", ".join(f"{mb:,.0f}" for mb in memory))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--same-data", action="store_true")
    args = parser.parse_args()
    with running_server() as (url, process):
        asyncio.run(measure(url, psutil.Process(process.pid), args))


if __name__ == "__main__":
    main()
