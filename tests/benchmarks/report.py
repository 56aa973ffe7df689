"""The size of a long campaign's report, and whether its slider keeps up with a held arrow key.

python tests/benchmarks/report.py [ENTRIES] [SYSTEM]
"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from campaigns import campaign
from playwright.sync_api import sync_playwright

MOST_BYTES = 10_000_000
KEY_REPEAT = 1000 / 30  # milliseconds
# Presses the key once a frame, and times each press up to the end of the frame that shows it.
HOLD = """async () => {
  const slider = document.getElementById("slider"), times = [];
  slider.value = slider.max >> 1;
  slider.dispatchEvent(new Event("input"));
  for (let press = 0; press < 300; press++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    await new Promise(setTimeout);
    times.push(performance.now() - start);
  }
  return times;
}"""


def timed(path, *words):
    start = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("rosebook"), "-c", path, *words], check=True, capture_output=True)
    return time.perf_counter() - start


def main(entries=20_000, system="blue-rose"):
    path, met = campaign(int(entries), system), True
    print(f"stats {timed(path, 'stats'):.2f} s, stats --players {timed(path, 'stats', '--players'):.2f} s, ", end="")
    print(f"recap {timed(path, 'recap'):.2f} s")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, file = playwright.chromium.launch(executable_path=shutil.which("chromium")), Path(folder, "r.html")
        for options in ((), ("--narrator",)):
            seconds, page = timed(path, "report", "--force", "-o", file, *options), browser.new_page()
            start = time.perf_counter()
            page.goto(file.as_uri() + "#e2")
            opened, times, size = time.perf_counter() - start, page.evaluate(HOLD), file.stat().st_size
            slow = statistics.quantiles(times, n=20)[-1]
            print(
                f"{' '.join(('report', *options))}: {size / 1e6:.1f} MB, written in {seconds:.1f} s, opens in "
                f"{opened:.2f} s; a step takes {statistics.median(times):.1f} ms (95% within {slow:.1f})"
            )
            met &= size < MOST_BYTES and slow < KEY_REPEAT
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
