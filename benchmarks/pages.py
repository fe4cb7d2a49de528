"""In Chromium: the time from an action to the last change that it makes to the page."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.driving import STREAMLIT, launch, serving
from benchmarks.tables import make_csv

CLOCK = """
window.clock = {};
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => { clock.acted = performance.now(); }, true);
}
new MutationObserver(() => { clock.changed = performance.now(); })
  .observe(document, { subtree: true, childList: true, characterData: true });
"""
AT_REST = """() => clock.changed > (clock.acted ?? 0) && performance.now() - clock.changed > 600
  && document.querySelector("[data-test-script-state=notRunning]")"""
VIEWS = {
    "inside_a_tree": ["Grow it yourself", "Why this split?"],
    "predict": ["Its path in each tree", "What if?", "The sum"],
    "the_maths": ["2 Gradient", "3 Tree", "4 Line search", "5 Descent", "6 Newton", "1 Start"],
    "practice": ["Interview questions", "By hand"],
    "the_code": ["Downloads for my data", "Read the code"],
}


def open_page(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-US")
    page.set_default_timeout(120_000)
    page.add_init_script(CLOCK)
    page.goto(address)
    page.wait_for_function(AT_REST, polling=50)
    return page


def timed(page, action):
    action()
    page.wait_for_function(AT_REST, polling=50)
    return page.evaluate("clock.changed - clock.acted")


def step(page):
    return timed(page, page.get_by_role("button", name="Next").first.click)


def compare_steps(browser, ours, plain):
    for sample, size in (("delivery", "rows=5&columns=3"), ("penguins", "rows=342&columns=8")):
        pages = [open_page(browser, f"{ours}?data={sample}"), open_page(browser, f"{plain}?{size}")]
        turns = [[step(page) for page in pages] for _ in range(22)][4:]
        mine, peer = map(statistics.median, zip(*turns, strict=True))
        print(f"step on {sample}: {mine:.0f} ms, plain app {peer:.0f} ms, {peer / mine:.1f}x")
        for page in pages:
            page.close()


def time_playground(browser, ours):
    for trees in (20, 500):
        page = open_page(browser, f"{ours}experiments?n_estimators={trees}")
        for shape in ("Curve: stairs", "Two classes: spiral"):
            page.get_by_role("combobox", name="Data to play with").click()
            timed(page, page.get_by_role("option", name=shape).click)
            page.get_by_role("slider", name="Learning rate").focus()
            times = [timed(page, lambda p=page: p.keyboard.press("ArrowRight")) for _ in range(5)]
            print(f"playground, {shape}, {trees} trees: {statistics.median(times):.0f} ms")
        page.close()


def time_views(browser, ours):
    for name, views in VIEWS.items():
        page = open_page(browser, f"{ours}{name}?data=penguins")
        times = [timed(page, page.get_by_role("radio", name=view).click) for view in views * 2]
        print(f"slowest view of /{name} on penguins: {max(times[len(views) :]):.0f} ms")
        page.close()


def time_upload(browser, ours, rows):
    page = open_page(browser, ours)
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        Path(file.name).write_bytes(make_csv(rows))
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file.name)
        page.get_by_text(f"Rows: {rows:,}").wait_for()
        page.locator(".stepper button").nth(2).click()
        page.locator(".tree").wait_for()
        seconds = time.perf_counter() - start
    later = statistics.median(step(page) for _ in range(6))
    print(f"{rows:,} × 20: upload to first tree {seconds:.1f} s, then {later:.0f} ms a step")
    page.close()


if __name__ == "__main__":
    plain_app = (*STREAMLIT, Path(__file__).with_name("plain_app.py"), "--runner.postScriptGC=true")
    with sync_playwright() as playwright, serving() as (ours, _):
        browser = launch(playwright)
        with serving(*plain_app) as (plain, _):
            compare_steps(browser, ours, plain)
        time_playground(browser, ours)
        time_views(browser, ours)
        for rows in (5_000, 50_000, 500_000):
            time_upload(browser, ours, rows)
