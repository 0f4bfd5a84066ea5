"""The battles and the base classes that the tests of the replay page share."""

import functools
import json
import tempfile
import unittest
from pathlib import Path

from tests.e2e import harness
from tests.service.pages.browser import Browser

# Lists the texts that reach outside the screen, or outside an element that hides what overflows it.
CUT_TEXTS = """(() => {
    const cut = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const range = new Range();
        range.selectNode(walker.currentNode);
        const text = range.getBoundingClientRect();
        if (!text.width || !walker.currentNode.data.trim()) continue;
        let fits = text.left >= 0 && text.right <= 360;
        let scrolls = false;
        for (let parent = walker.currentNode.parentElement; parent; parent = parent.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(parent);
            const box = parent.getBoundingClientRect();
            scrolls ||= overflowY === "scroll";
            if (overflowX === "visible") continue;
            fits &&= text.left >= box.left - 1 && text.right <= box.right + 1;
            fits &&= scrolls || (text.top >= box.top - 2 && text.bottom <= box.bottom + 2);
        }
        if (!fits) cut.push(walker.currentNode.data);
    }
    return cut;
})()"""


def record(deck_a, deck_b, **rules):
    request = {
        "decks": [deck_a, deck_b],
        "matchups": [{"deck_b": 1, "seed": 2**64 - 1}],
        "rules": rules,
        "detail": "DETAIL_REPLAY",
    }
    result = harness.run("batch", "-", "--json", stdin=json.dumps(request))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["results"][0]["battles"][0]["replay"]


def duel():
    """A hits for 30 each second, and B, with 100 HP, for 7 every 1.5 seconds."""
    return record(harness.custom_deck(200, 30, 1000), harness.custom_deck(100, 7, 1500))


@functools.cache
def full_battle():
    """Twelve units a side carry gear and artifacts that cause most kinds of event."""
    lanes = {
        "front": ["big_bird", "one_sin", "beauty_and_the_beast", "mountain_of_smiling_bodies"],
        "mid": ["army_in_black", "army_in_black", "scarecrow", "nothing_there"],
        "back": ["whitenight", "whitenight", "silent_orchestra", "judgement_bird"],
    }
    gear = [
        {"weapon": "venom_fang", "armor": "frost_mail"},
        {"armor": "phoenix_shroud", "accessory": "grappling_hook"},
        {"weapon": "serrated_blade", "armor": "big_bird_feather"},
        {"armor": "martyr_plate", "accessory": "time_warp_device"},
    ]

    def deck(bonus_hp):
        return {
            lane: [{"unit": u, "bonus_hp": bonus_hp, **g} for u, g in zip(units, gear, strict=True)]
            for lane, units in lanes.items()
        } | {"artifacts": ["first_strike", "regeneration", "time_lord"]}

    return record(deck(30_000), deck(20_000), time_limit_ms=52_000)


def battle(catalog, *args):
    result = harness.run("battle", *args, "--catalog", catalog, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["replay"]


@functools.cache
def counters_battle():
    """A's first unit wards, dispels and strips, and its second has a cap."""
    return battle(
        "examples/overlays/mechanics.txtpb",
        "boss+hp=900+warding_cloak+pure_water+shield_breaker / boss+stone_skin",
        "scarecrow+hp=5000+attack=100+loaded_dice",
    )


@functools.cache
def orders_battle():
    """A's first unit withdraws past three others. B holds, and then lacks the supply."""
    return battle(
        "examples/overlays/lane_orders.txtpb",
        "boss, one_sin / one_sin / one_sin; withdraw(front hp<=50%)",
        "boss+hp=2000; hold(front at=500), harass(front at=600), hold(back at=9000 enemies>=2)",
    )


@functools.cache
def tactics_battle():
    """A's first unit casts under its second's aura. B taunts, dodges, steals and executes."""
    return battle(
        "tests/data/tactics/catalog.txtpb",
        "mage*2 / bearer @fog @fog",
        "rogue, warden",
        "--time-limit-ms=1300",
        "--chance=counter",
    )


@functools.cache
def late_battle():
    """Twelve units with long names and three items each, and twelve perks, as late in a run."""
    units = [
        "one_sin",
        "scarecrow",
        "mountain_of_smiling_bodies",
        "funeral_of_the_dead_butterflies",
    ]
    gear = {"weapon": "venom_fang", "armor": "standard_armor_epic", "accessory": "war_drum"}
    passives = ["whetstone", "keen_eye", "thick_hide", "padding", "vanguard", "motley_crew"]
    timers = ["thrown_stone", "stinging_dust", "toxic_mist", "warm_light", "aegis", "cataclysm"]

    def deck(name, lane, stars):
        return {
            "name": name,
            lane: [{"unit": unit, "stars": stars, **gear} for unit in units] * 3,
            "artifacts": ["time_lord", "first_strike", "first_strike"],
            "perks": [{"perk": p, "level": at % 5 + 1} for at, p in enumerate(passives + timers)],
        }

    return record(
        deck("a_long_name_without_any_space_in_it", "front", 3), deck("짧은 덱", "back", 2)
    )


class PageTestCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "replay.json"
        self.page = self.folder / "page.html"

    def convert(self, replay, out=None, lang="en"):
        self.file.write_text(json.dumps(replay))
        return harness.run(
            "replay", "html", str(self.file), "--out", str(out or self.page), "--lang", lang
        )


class ViewerTestCase(PageTestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open_replay(self, replay, lang="en", **window):
        result = self.convert(replay, lang=lang)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.browser.open(self.page, **window)
        return replay

    def each(self, selector, function):
        return self.browser.evaluate(
            f"[...document.querySelectorAll({selector!r})].map({function})"
        )

    def shown_hp(self):
        cards = self.each(".card", "c => [c.id, c.querySelector('.hp-left').textContent]")
        return {
            int(card.removeprefix("unit-")): 0 if "dead" in hp else int(hp.replace(",", ""))
            for card, hp in cards
        }

    def texts(self, selector):
        return self.each(selector, r"e => e.textContent.replace(/\s/g, ' ')")

    def assert_fits_a_phone(self):
        self.browser.settle()
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)
        self.assertEqual(self.browser.evaluate(CUT_TEXTS), [])

    def tearDown(self):
        self.assertEqual(self.browser.console_messages, [])
