"""What the tests of the reports' pages share: a browser, and ways to read and use a page."""

import json
import re
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.e2e.harness import run
from tests.service.pages.browser import CTRL, Browser, serve

MARKUP = "</script><img src=x onerror=alert(1)>"
# Korean players write these in Latin letters too.
LATIN_IN_KOREAN = {"HP", "PvE", "PvP", "ms", "lanesim"}
# Returns the page's text, with its tooltips and labels, but without lines of files or of commands.
WORDS = """(() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("script, noscript, code").forEach((each) => each.remove());
    const words = [document.title];
    for (const each of body.querySelectorAll("*")) {
        words.push(...[...each.childNodes].map((node) => node.nodeValue || ""));
        words.push(...["aria-label", "placeholder", "data-label"].map((n) => each.getAttribute(n)));
    }
    return words.join("\\n");
})()"""
# Returns what sticks out of its section, or hides or scrolls a part of itself.
CUT_OFF = """[...document.querySelectorAll("nav, section, section *")].filter((each) => {
    if (!each.checkVisibility() || each.matches("option, svg :not(text)")) return false;
    const box = each.getBoundingClientRect();
    const frame = (each.parentNode.closest("section") || document.body).getBoundingClientRect();
    const spills = each instanceof HTMLElement && each.scrollWidth > each.clientWidth + 1;
    return box.width > 0 && (spills || box.left < frame.left || box.right > frame.right);
}).map((each) => each.outerHTML.slice(0, 200))"""


def points(value: float) -> str:
    return f"{100 * value:+.1f}".replace("-", "−").replace("+0.0", "0.0").replace("−0.0", "0.0")


def share(value: float) -> str:
    return f"{100 * value:.1f}%"


def key_of(entry: Any) -> str:
    return f"{entry['kind']}.{entry['id']}"


def names_in(data: Any) -> Iterator[str]:
    """Yields every name that a report took from the catalog or from a deck, as Korean shows it."""
    if isinstance(data, dict):
        if name := data.get("name_ko", data.get("name")):
            yield name
        data = list(data.values())
    for each in data if isinstance(data, list) else []:
        yield from names_in(each)


class PageTest(unittest.TestCase):
    """Opens pages from file://. `served` is the address of `folder` on a web server."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.served = cls.enterClassContext(serve(cls.folder))
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    @classmethod
    def write(cls, name: str, *args: Any) -> Any:
        """Runs a command that writes a report into the folder `name`, and returns its JSON."""
        done = run(*map(str, args), "--out", str(cls.folder / name))
        if done.returncode not in (0, 3, 4):
            raise RuntimeError(done.stderr)
        stem = {"meta": "report", "tune": "sweep"}.get(args[0], args[0])
        return json.loads((cls.folder / name / f"{stem}.json").read_text())

    def tearDown(self):
        self.assertEqual(self.browser.console_messages, [])

    def origins(self) -> Iterator[str]:
        return iter([self.folder.as_uri() + "/", self.served])

    def show(self, name: str, fragment: str = "", origin: str = "", **options: Any) -> None:
        address = f"{origin or next(self.origins())}{name}/index.html"
        self.browser.open(address + fragment, **options)
        self.assertEqual(
            [url for url in self.browser.requests if not url.startswith("data:")], [address]
        )
        self.assert_sound()

    def assert_sound(self) -> None:
        self.assertEqual(self.browser.console_messages, [])
        markup = self.browser.evaluate("document.querySelector('main').outerHTML")
        self.assertEqual(re.findall(r".{0,60}(?:NaN|undefined|Infinity|\[object)", markup), [])
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def each(self, selector: str, expression: str = "each.textContent") -> list[Any]:
        return self.browser.evaluate(
            f"[...document.querySelectorAll({selector!r})].map((each) => {expression})"
        )

    def column(self, table: str, title: str, expression: str = "each.textContent") -> list[Any]:
        return self.each(f'#{table}-table td[data-label="{title}"]', expression)

    def figures(self, table: str, title: str) -> list[str]:
        """Returns a column's figures, without their intervals."""
        return [text.split()[0] for text in self.column(table, title)]

    def links(self, selector: str) -> list[str]:
        """Returns the entries that the links within `selector` lead to."""
        return self.each(f"{selector} a.entry", "each.hash.slice(1)")

    def tiles(self, selector: str) -> dict[str, str]:
        parts = "[each.children[0].textContent, each.children[1].textContent]"
        return dict(self.each(f"{selector} .tile", parts))

    def press_on(self, selector: str, *keys: str) -> None:
        self.browser.focus(selector)
        self.browser.press(*keys)
        self.browser.settle()

    def sort(self, table: str, title: str) -> None:
        number = self.each(f"#{table}-table th").index(title) + 1
        self.press_on(f"#{table}-table th:nth-child({number}) button", "Enter")

    def reload(self) -> None:
        with self.browser.navigation():
            self.browser.call("Page.reload")

    def copy(self, deck: str) -> str:
        """Opens a deck, presses its Copy button, and returns what then pastes."""
        self.press_on(f"{deck} summary", "Enter", "Tab", " ")
        self.browser.evaluate(f"""new Promise(function check(done) {{
            if (document.querySelector("{deck} .copy").textContent !== "Copy") done();
            else setTimeout(check, 10, done);
        }})""")
        self.assertEqual(self.browser.text(f"{deck} .copy"), "Copied")
        self.browser.evaluate(
            "document.body.appendChild(document.createElement('textarea')).focus()"
        )
        self.browser.press("v", modifiers=CTRL)
        return self.browser.evaluate("document.activeElement.value")

    def open_everything(self) -> None:
        self.each("details", "each.open = true")
        self.browser.settle()

    def assert_nothing_cut_off(self) -> None:
        self.assertEqual(self.browser.evaluate(CUT_OFF), [])
        root = "document.documentElement"
        self.assertTrue(self.browser.evaluate(f"{root}.scrollWidth <= {root}.clientWidth"))

    def assert_korean(self, names: set[str]) -> None:
        """Checks that all text is Korean, but for these names and for hexadecimal versions."""
        text = self.browser.evaluate(WORDS)
        for name in sorted(filter(re.compile("[A-Za-z]").search, names), key=len, reverse=True):
            text = text.replace(name, "")
        words = re.findall("[A-Za-z]{2,}", re.sub(r"\b[0-9a-f]{16}\b", "", text))
        self.assertEqual(set(words) - LATIN_IN_KOREAN, set())
        self.assertEqual(re.findall(r"\([으이을를은는과와가]\)", text), [])
