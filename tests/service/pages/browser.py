"""Drives one tab of headless Chromium through the DevTools protocol over a pipe."""

import base64
import contextlib
import functools
import http.server
import json
import os
import select
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# This bounds every wait, so that a fault fails a test instead of hanging it.
TIMEOUT_SECONDS = 120
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--log-level=3",
    # These keep the browser itself off the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# These are the bits of `modifiers`.
ALT, CTRL, META, SHIFT = 1, 2, 4, 8
# These keys have the same `key` and `code`. The number is the Windows virtual key code, without
# which Chromium does not do what the key does by default.
NAMED_KEYS = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Escape": 27,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Delete": 46,
}
PUNCTUATION_KEYS = {
    " ": ("Space", 32),
    "=": ("Equal", 187),
    "+": ("Equal", 187),
    "-": ("Minus", 189),
    "/": ("Slash", 191),
}


def key_fields(key: str, modifiers: int) -> dict[str, Any]:
    """Describes a named key, or the key that types a character, as a US keyboard would."""
    if key in NAMED_KEYS:
        code, number, text = key, NAMED_KEYS[key], "\r" if key == "Enter" else ""
    elif len(key) != 1:
        raise ValueError(f"{key!r} is neither one character nor in NAMED_KEYS")
    elif key.isascii() and key.isalnum():
        code, number, text = (
            ("Digit" if key.isdigit() else "Key") + key.upper(),
            ord(key.upper()),
            key,
        )
    else:
        (code, number), text = PUNCTUATION_KEYS.get(key, ("", 0)), key
    if modifiers & (ALT | CTRL | META):
        text = ""
    return {"key": key, "code": code, "windowsVirtualKeyCode": number, "text": text}


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serves `folder` on a free loopback port, and yields its address, which ends in a slash."""
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Browser:
    """`requests` and `console_messages` hold what the open page has fetched and logged."""

    def __init__(self) -> None:
        chromium = shutil.which("chromium") or shutil.which("google-chrome")
        if chromium is None:
            raise FileNotFoundError("there is no chromium or google-chrome on PATH")
        # Bazel's temporary folder will not do: its path is too long for the name of a socket.
        self._home = tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True)
        flags = [*FLAGS, f"--user-data-dir={self._home.name}"]
        flags += os.environ.get("CHROMIUM_FLAGS", "").split()
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium does not start as root otherwise.
        self._process = subprocess.Popen(
            # The protocol's pipes are descriptors 3 and 4.
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", chromium, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"PATH": os.environ["PATH"], "HOME": self._home.name, "TMPDIR": self._home.name},
        )
        self.requests: list[str] = []
        self.console_messages: list[Any] = []
        self._unread = b""
        self._calls = 0
        self._arrived = False
        self._session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        try:
            # Chromium exits when its pipe closes.
            self._process.communicate(timeout=TIMEOUT_SECONDS)
        finally:
            self._process.kill()
            self._home.cleanup()

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != self._calls:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(
        self,
        page: Path | str,
        width: int = 1280,
        height: int = 800,
        *,
        phone: bool = False,
        dark: bool = False,
    ) -> None:
        """Loads a file or an address afresh. A phone is 360 by 740 pixels, with a touch screen."""
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=360 if phone else width,
            height=740 if phone else height,
            deviceScaleFactor=2 if phone else 1,
            mobile=phone,
        )
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.call("Emulation.setEmulatedMedia", features=[scheme])
        address = page if isinstance(page, str) else page.as_uri()
        # An address that differs from the open one only after its "#" would not load the page.
        for url in ["about:blank", address] if "#" in address else [address]:
            self.requests, self.console_messages = [], []
            with self.navigation():
                if error := self.call("Page.navigate", url=url).get("errorText"):
                    raise RuntimeError(f"{url}: {error}")

    @contextlib.contextmanager
    def navigation(self) -> Iterator[None]:
        """Waits, after the block, for the page or the place within a page that it went to."""
        self._arrived = False
        yield
        while not self._arrived:
            self._receive()
        self.settle()

    def back(self) -> None:
        """Presses the browser's Back button."""
        history = self.call("Page.getNavigationHistory")
        with self.navigation():
            entry = history["entries"][history["currentIndex"] - 1]
            self.call("Page.navigateToHistoryEntry", entryId=entry["id"])

    def follow(self, selector: str) -> None:
        """Clicks a link, and waits until it has been followed."""
        with self.navigation():
            self.click(selector)

    def settle(self) -> None:
        """Waits until the page has handled its pending events and drawn a frame."""
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def screenshot(self, path: Path, whole_page: bool = False) -> None:
        """Saves a PNG of the window, or of the whole page."""
        options = {}
        if whole_page:
            size = self.call("Page.getLayoutMetrics")["cssContentSize"]
            options = {"clip": size | {"scale": 1}, "captureBeyondViewport": True}
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", **options)["data"]))

    def evaluate(self, expression: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def text(self, selector: str) -> str:
        return self.evaluate(f"document.querySelector({selector!r}).textContent")

    def press(self, *keys: str, modifiers: int = 0) -> None:
        """Presses and releases each key, which is one character or a name in NAMED_KEYS."""
        for key in keys:
            fields = key_fields(key, modifiers) | {"modifiers": modifiers}
            self.call("Input.dispatchKeyEvent", type="keyDown", **fields)
            self.call("Input.dispatchKeyEvent", type="keyUp", **fields | {"text": ""})

    def type(self, text: str) -> None:
        """Types into the focused element, with one key press for each character."""
        self.press(*text)

    def focus(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({selector!r}).focus()")

    def click(self, selector: str, across: float = 0.5) -> None:
        """Clicks with the mouse, after scrolling to the element if something else is there."""
        box = self.evaluate(f"""(() => {{
            const element = document.querySelector({selector!r});
            const box = () => element.getClientRects()[0].toJSON();
            const {{ x, y, width, height }} = box();
            if (!element.contains(document.elementFromPoint(x + width * {across}, y + height / 2)))
                element.scrollIntoView({{ block: "center", behavior: "instant" }});
            return box();
        }})()""")
        point = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            if not select.select([self._process.stdout], [], [], TIMEOUT_SECONDS)[0]:
                raise TimeoutError("Chromium does not answer")
            if not (block := os.read(self._process.stdout.fileno(), 1 << 16)):
                raise EOFError("Chromium has ended")
            self._unread += block
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        match message.get("method"):
            case "Page.loadEventFired":
                self._arrived = True
            case "Page.navigatedWithinDocument":
                # A script that only rewrites the address has not gone anywhere.
                self._arrived |= message["params"].get("navigationType") != "historyApi"
            case "Page.frameNavigated" if message["params"]["type"] == "BackForwardCacheRestore":
                self._arrived = True
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
            case "Log.entryAdded" | "Runtime.consoleAPICalled" | "Runtime.exceptionThrown":
                self.console_messages.append(message["params"])
        return message
