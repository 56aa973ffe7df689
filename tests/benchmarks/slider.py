"""The size of a long campaign's report, and whether its slider keeps up with a held arrow key."""

import shutil
import statistics
import time

from playwright.sync_api import sync_playwright
from timing import ROSEBOOK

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


def measure(copy):
    with sync_playwright() as playwright:
        browser, file = playwright.chromium.launch(executable_path=shutil.which("chromium")), copy.folder / "out.html"
        for options in ((), ("--narrator",)):
            copy.clear_outputs()
            seconds, page = copy.run(ROSEBOOK, "report", "-o", file, *options).wall, browser.new_page()
            start = time.perf_counter()
            page.goto(file.as_uri() + "#e2")
            opened, times, size = time.perf_counter() - start, page.evaluate(HOLD), file.stat().st_size
            slow = statistics.quantiles(times, n=20)[-1]
            print(
                f"{' '.join(('report', *options))}: {size / 1e6:.1f} MB, written in {seconds:.1f} s, opens in "
                f"{opened:.2f} s; a step takes {statistics.median(times):.1f} ms (95% within {slow:.1f}): "
                f"{'met' if size < MOST_BYTES and slow < KEY_REPEAT else 'MISSED'}"
            )
