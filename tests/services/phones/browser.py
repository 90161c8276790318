"""Real Chromium, at the size of a phone."""

import contextlib

from playwright.sync_api import expect, sync_playwright

from live import TIMEOUT
from system import needs_program

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
_OFFLINE_FLAGS = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
_REACHABLE_SOCKETS = """
  window.sockets = [];
  window.networkIsDown = false;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(networkIsDown ? `${url}-unreachable` : url);
      sockets.push(this);
    }
  };
"""
_THUMB = """seed => {
  const later = window.setTimeout;
  // It reads nothing, so it need not wait out the guard on a new question.
  window.setTimeout = (action, ms) => later(action, ms < 500 ? 0 : ms);
  // Layout goes on, but painting is most of the cost.
  document.body.style.opacity = 0;
  window.widest = 0;
  const tapped = new WeakSet();
  setInterval(() => {
    const choices = document.querySelector(".prompt:not(.optional) .choices:enabled");
    if (!choices || tapped.has(choices) || document.querySelector(".outcome")) return;
    tapped.add(choices);
    widest = Math.max(widest, document.documentElement.scrollWidth);
    const rivals = [...document.querySelectorAll(".tile[data-state=ready]")];
    const hits = document.querySelector(".tile[data-state=acting]") ? rivals : [];
    const buttons = [...choices.querySelectorAll(".choice:enabled"), ...hits];
    seed = (seed * 48271) % 2147483647;
    const button = buttons[seed % buttons.length];
    if (hits.includes(button)) tapped.delete(choices);
    button.click();
  }, 20);
}"""

expect.set_options(timeout=TIMEOUT * 1000)


@contextlib.contextmanager
def chromium():
    program = needs_program("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_OFFLINE_FLAGS)
        with contextlib.closing(browser):
            yield browser


def open_phone(browser, url, own_clock=False, **options):
    """A phone of its own. `heard` gathers every push, and `faults` script and policy errors."""
    page = browser.new_context(**PHONE | options).new_page()
    page.heard, page.faults, page.fetched = [], [], []
    page.add_init_script(_REACHABLE_SOCKETS)
    if own_clock:
        page.clock.install()
    page.on("request", lambda request: page.fetched.append(request.url))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda m: "Content Security" in m.text and page.faults.append(m.text))
    page.on("websocket", lambda ws: ws.on("framereceived", lambda text: page.heard.append(text)))
    page.goto(url)
    return page


def tap(page, label):
    page.get_by_role("button", name=label).first.tap()


def double_tap(page, button):
    """Two taps on one spot, 180 ms apart, whatever has come there meanwhile."""
    button.tap(trial=True)
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(180)
    page.touchscreen.tap(*spot)


def play_at_random(page, seed):
    """From inside the page, until the match ends. `widest` is the widest that the page has been."""
    page.evaluate(_THUMB, seed)


def fits_the_screen(page):
    width = page.evaluate("document.documentElement.scrollWidth")
    return width <= page.viewport_size["width"]
