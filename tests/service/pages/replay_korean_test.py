"""Tests the replay page with `--lang ko`."""

import copy
import json
import re

from lanesim.v1 import replay_pb2

from tests.e2e import harness
from tests.service.pages.replay_cases import (
    ViewerTestCase,
    counters_battle,
    full_battle,
    late_battle,
    orders_battle,
    record,
    tactics_battle,
)

# The game's own term, the sides' letters, the program's name and the legends on keys.
LATIN_WORDS = {"HP", "A", "B", "lanesim", "Space", "Shift", "Home", "End", "N", "Esc"}

# Visits one event of each sort, and returns all the text that the page showed, painted or labelled.
ALL_TEXT = """(() => {
    const noscript = document.querySelector("noscript").textContent.replace(/<.*?>/g, "");
    const texts = new Set([document.title, noscript]);
    CanvasRenderingContext2D.prototype.fillText = (text) => texts.add(text);
    const collect = () => {
        const walker = document.createTreeWalker(document.body);
        while (walker.nextNode()) {
            const node = walker.currentNode;
            if (node instanceof Element) {
                for (const label of ["title", "aria-label", "aria-valuetext"])
                    texts.add(node.getAttribute(label) || "");
            } else if (!node.parentElement.matches("script, noscript")) {
                texts.add(node.data);
            }
        }
    };
    collect();
    const sorts = new Set();
    player.timeline.events.forEach((event, index) => {
        // Events of one sort differ only in their numbers, or in the unit whose attack caused them.
        const attack = event.cause?.via === "VIA_ATTACK";
        const cause = attack || event.cause;
        const sort = JSON.stringify({ ...event, cause }).replace(/-?\\d+/g, "");
        if (sorts.has(sort)) return;
        sorts.add(sort);
        player.stepTo(index + 1);
        collect();
    });
    return [...texts].join("\\n");
})()"""


def with_korean_names(replay):
    """Names what an overlay or a user left without a Korean name."""
    replay = copy.deepcopy(replay)
    for item in replay["inputs"]["catalog"]["equipment"]:
        item["name_ko"] = item["name_ko"] or "이름 없는 장비"
    replay["inputs"]["deck_a"]["name"] = "긴 덱"
    return replay


class KoreanTest(ViewerTestCase):
    def test_no_english_is_left_in_any_kind_of_event(self):
        unseen = {kind.name for kind in replay_pb2.Event.DESCRIPTOR.oneofs_by_name["kind"].fields}
        for battle in (full_battle, counters_battle, orders_battle, late_battle, tactics_battle):
            replay = self.open_replay(with_korean_names(battle()), "ko")
            self.assertEqual(self.browser.evaluate("document.documentElement.lang"), "ko")
            text = self.browser.evaluate(ALL_TEXT).replace(replay["catalog_version"], "")
            self.assertEqual(set(re.findall("[A-Za-z]+", text)) - LATIN_WORDS, set())
            self.assertNotRegex(text, r"[{}|#]|\((으|이|가|을|를|은|는|과|와)\)|이/가|을/를")
            self.assertEqual(self.browser.console_messages, [])
            unseen -= {key for event in replay["events"] for key in event}
        self.assertEqual(unseen, set())

    def test_particles_agree_with_the_name_before_them(self):
        for name, subject, object_ in [
            ("큰 새", "가", "를"),
            ("검은 군단", "이", "을"),
            ("백야 (2)", "가", "를"),
            ("병사 3", "이", "을"),
            ("1.76 MHz", "가", "를"),
            ("Golem", "이", "을"),
        ]:
            deck = harness.custom_deck(10, 10, 1000)
            deck["front"][0]["custom"]["name"] = name
            self.open_replay(record(deck, deck), "ko")
            self.assertRegex(
                self.texts(".row p")[0],
                rf"^[AB]1 {re.escape(name)}{subject} [AB]1 {re.escape(name)}{object_} 공격$",
            )

    def test_names_a_units_ability_and_a_users_status_for_what_they_do(self):
        replay = json.loads(json.dumps(counters_battle()).replace('"sapped"', '"my_curse"'))
        self.open_replay(replay, "ko")
        self.browser.click("#unit-5")
        self.assertIn("B1 지혜를 갈망하는 허수아비가 공격력 감소 스킬을 발동", self.texts(".row p"))

    def test_the_names_can_be_english_and_are_where_korean_ones_are_missing(self):
        self.open_replay(counters_battle(), "ko")
        self.assertIn("Warding Cloak", self.browser.text("#unit-3 .gear"))
        self.assertEqual(self.browser.text("#unit-3 .name"), "보스")
        self.browser.press("n")
        self.assertEqual(self.texts("#unit-3 .name, #play"), ["Boss", "재생"])

    def test_the_page_holds_the_replay_unchanged(self):
        replay = self.open_replay(late_battle(), "ko")
        self.assertEqual(json.loads(self.browser.text("#replay")), replay)

    def test_the_demo_writes_korean_pages(self):
        done = harness.run("demo", "--rounds", "1", "--lang", "ko", "--out", str(self.folder))
        self.assertEqual(done.returncode, 0, done.stderr)
        for page in self.folder.glob("*.html"):
            self.assertIn('<html lang="ko">', page.read_text(encoding="utf-8"), page)
        self.browser.open(self.folder / "battle.html")
        self.assertEqual(self.browser.text("#play"), "재생")
