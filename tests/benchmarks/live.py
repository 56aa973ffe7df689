"""How soon an entry reaches 20 open pages of a long campaign, and what the server then weighs. All on loopback.

A page here only asks for news: the time runs until the last one has the rendered entry, without a browser's painting.
Memory is read from /proc, so this needs Linux.
"""

import asyncio
import json
import re
import shutil
import statistics
import subprocess
import time
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from timing import ROSEBOOK

PAGES = 20
ROUNDS = 9


async def follow(client, link, queue):
    seen = {}
    while True:
        response = await client.get(link + "news", params={"seen": ",".join(seen.values()), "wait": ""})
        seen |= {name: mark for name, (mark, _) in response.json().items()}
        queue.put_nowait((time.perf_counter(), response.text))


async def arrival(queues, mark):
    """When the last page had it."""
    latest = 0
    for queue in queues:
        while mark not in (heard := await asyncio.wait_for(queue.get(), 20))[1]:
            pass
        latest = max(latest, heard[0])
    return latest


async def one_shot(*words):
    start = time.perf_counter()
    process = await asyncio.create_subprocess_exec(ROSEBOOK, *words, stdout=subprocess.PIPE)
    await process.communicate()
    assert process.returncode == 0
    return time.perf_counter() - start


async def time_pages(links):
    times = {"one-shot command": [], "from a seat's tap": [], "from starting a terminal command": []}
    alone, tapped, typed = times.values()
    pages = list(islice(cycle([links["narrator"], links["players"], *links["seats"].values()]), PAGES))
    name, seat = next(iter(links["seats"].items()))
    async with httpx.AsyncClient(trust_env=False, timeout=30) as client:
        for link in pages:
            await client.get(link)
        for whose, link in (("the Narrator's", pages[0]), ("the players'", pages[1]), ("a seat's", seat)):
            times[f"loading {whose} page"] = [(await client.get(link)).elapsed.total_seconds() for _ in range(ROUNDS)]
        queues = [asyncio.Queue() for _ in pages]
        any_dice = re.search(r'data-open="([^"]*Any dice[^"]*)"', (await client.get(seat)).text)[1]
        tasks = [asyncio.create_task(follow(client, *each)) for each in zip(pages, queues, strict=True)]
        await arrival(queues, "log")
        for round in range(ROUNDS):
            roll = ["roll", "3d6", "--by", name, "--why"]
            alone.append(await one_shot("-c", "unserved.rosebook", *roll, "alone"))
            start, mark = time.perf_counter(), f"tapped {round}!"
            tap = {"id": mark, "move": any_dice, "form": {"expression": [f"3d6 {mark}"]}}
            (await client.post(seat + "command", json=tap)).raise_for_status()
            tapped.append(await arrival(queues, mark) - start)
            start, mark = time.perf_counter(), f"typed {round}!"
            await one_shot("-c", "served.rosebook", *roll, mark)
            typed.append(await arrival(queues, mark) - start)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    return times


def measure(copy):
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copy(copy.path, "served.rosebook")
        shutil.copy(copy.path, "unserved.rosebook")
        serve = [ROSEBOOK, "-c", "served.rosebook", "serve", "--port", "0", "--json"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=copy.environment) as server:
            try:
                times = asyncio.run(time_pages(json.loads(server.stdout.readline())))
                peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
            finally:
                server.terminate()
    unit = statistics.median(times["one-shot command"])
    for label, each in times.items():
        median, worst = statistics.median(each), max(each)
        print(f"{label:34} median {median * 1000:4.0f} ms ({median / unit:.1f} commands), worst {worst * 1000:4.0f} ms")
    print(f"{'peak memory of the server':34} {peak * 1024 / 1e6:.0f} MB")
