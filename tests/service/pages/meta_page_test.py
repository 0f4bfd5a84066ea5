"""Tests the meta report's page in headless Chromium, on a few nights' reports of bots' ghosts."""

import json
import shutil

from tests.e2e.harness import run
from tests.service.pages.report_pages import MARKUP, PageTest, key_of, names_in, points, share

LONG_NAME = "a_name_with_nowhere_to_break" * 4
# The pebble does nothing. The flint and the steel do much, but only together.
OVERLAY = f"""
base: "builtin"
equipment {{
  id: "pebble" name: "{MARKUP}" name_ko: "조약돌" slot: SLOT_ACCESSORY rarity: RARITY_COMMON
}}
statuses {{ id: "tinder" duration_ms: 60000 max_stacks: 1 }}
artifacts {{
  id: "flint" name: "Flint" name_ko: "부싯돌" rarity: RARITY_COMMON
  abilities {{
    id: "mark" on: TRIGGER_TIMER every_ms: 200
    effects {{ action: ACTION_STATUS status: "tinder" to {{ who: WHO_ENEMIES }} }}
  }}
}}
artifacts {{
  id: "steel" name: "Steel" name_ko: "부시" rarity: RARITY_COMMON
  abilities {{
    id: "burn" on: TRIGGER_TIMER every_ms: 300
    effects {{ action: ACTION_DAMAGE amount: 300
              to {{ who: WHO_ENEMIES filter {{ status: "tinder" }} }} }}
  }}
}}
"""
GIANT = "unit.red_shoes"
PATCH = ["--set", "units.red_shoes.attack=900", "--set", "units.red_shoes.hp=9000"]
PATCHED_LINE = "units.red_shoes.hp: "


def lines(records):
    return "".join(json.dumps(each) + "\n" for each in records)


def ladder_from(ghosts):
    """Returns the ghosts as a backend might dump them, with some odd decks and a broken line."""
    decks = [each | {MARKUP: 1, "rating": 1500} for each in ghosts]
    for deck in decks[::3]:
        unit = next(each for lane in ("front", "mid", "back") for each in deck.get(lane, []))
        unit["accessory"] = "pebble"
    for first, artifacts in enumerate([["flint"], ["steel"], ["flint", "steel"]]):
        for deck in decks[first::7]:
            deck["artifacts"] = artifacts
    champion = {"custom": {"hp": 10_000_000, "attack": 1_000_000, "interval_ms": 200}}
    decks += [
        {"name": MARKUP + LONG_NAME, "day": 3, "front": [champion]},
        {"name": "alone", "day": 90, "front": [{"unit": "one_sin"}]},
        {"name": "banned", "day": 3, "weight": 0, "front": [{"unit": "one_sin"}]},
    ]
    return lines(decks) + MARKUP + "\n"


def match_log():
    """Returns a log in which the giant always wins, though its last match says otherwise."""
    decks = {
        "deck_a": {"front": [{"unit": "red_shoes"}]},
        "deck_b": {"front": [{"unit": "soldier"}]},
    }
    outcomes = ["OUTCOME_A_WINS"] * 3 + ["OUTCOME_B_WINS"]
    log = [decks | {"seed": 2**64 - 1, "outcome": each, "region": "kr"} for each in outcomes]
    return lines(log) + "{}\n"


class MetaPageTest(PageTest):
    """`report` is the night of a patch. It follows a report of 0.1 and two quiet nights."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        ghosts, ladder, catalog, log = (
            cls.folder / name for name in ("ghosts.jsonl", "ladder.jsonl", "c.txtpb", "<b>.jsonl")
        )
        run("runs", "--count", "48", "--ghosts-out", str(ghosts)).check_returncode()
        ladder.write_text(ladder_from(map(json.loads, ghosts.read_text().splitlines())))
        catalog.write_text(OVERLAY)
        log.write_text(match_log())
        oldest = cls.folder / "site" / "<img src=x>"
        oldest.mkdir(parents=True)
        shutil.copy("tests/data/reports/format_1.json", oldest / "report.json")

        cls.meta = ["meta", "--decks", ladder, "--catalog", catalog, "--band-days", "5"]
        meta = cls.meta + ["--budget", "4e5", "--history", cls.folder / "site"]
        cls.first = cls.write("site/first", *meta, "--date", "2027-01-01")
        cls.quiet = cls.write("site/quiet", *meta, "--date", "2027-01-02", "--seed", "1")
        meta += [*PATCH, "--matches", log, "--date", "2027-01-03"]
        cls.report = cls.write("en", *meta)
        cls.write("ko", *meta, "--lang", "ko")
        cls.entries = {key_of(each["entry"]): each for each in cls.report["entries"]}

    def open_view(self):
        """Returns the id of the entry whose view is open, or None if the report's sections show."""
        shown = self.each("#sections, #view", "each.checkVisibility()")
        self.assertIn(shown, ([True, False], [False, True]))
        return self.browser.text("#view .title code") if shown[1] else None

    def results(self):
        return self.each("#search-results bdi")

    def visit(self, key):
        self.browser.type(f"/{key}")
        self.browser.press("Enter")
        self.assertEqual(self.open_view(), key.split(".")[1])

    def one_of_each(self, describe):
        return list({describe(each): key for key, each in self.entries.items()}.values())

    # The sections.

    def test_the_header_and_the_inputs(self):
        self.show("en")
        ladder = self.report["ladder"]
        self.assertRegex(self.browser.text("#subtitle"), "^2027-01-03 · .* \\(1 skipped\\)")
        self.assertIn(self.report["stamp"]["inputs_digest"], self.browser.text("#subtitle"))
        self.assertIn("resample players", self.browser.text("footer"))
        tiles = self.tiles("#inputs")
        self.assertEqual(
            [tiles[title] for title in ("Players", "Decks without a player", "Excluded decks")],
            [str(ladder["players"]), str(ladder["decks_without_player"]), "1"],
        )
        self.assertEqual(self.each("#inputs .ignored code"), [MARKUP, "rating"])
        self.assertEqual(self.each("#inputs details code"), ladder["skipped_lines"])

    def test_findings_link_to_their_entries_and_sections(self):
        self.show("en")
        findings = self.report["findings"]
        self.assertLessEqual(
            {"too_strong", "useless", "unbeaten", "moved", "mismatch"},
            {each["kind"] for each in findings},
        )
        self.assertEqual(self.each("#findings .sentence"), [each["text"] for each in findings])
        for number, finding in enumerate(findings, 1):
            self.assertEqual(
                set(self.links(f"#findings li:nth-child({number})")),
                set(map(key_of, finding["entries"])),
            )
        sections = set(self.each("section", "'#' + each.id"))
        self.assertLessEqual(set(self.each("#findings .figures", "each.hash")), sections)
        self.press_on("#findings a.entry", "Enter")
        self.assertEqual(self.open_view(), findings[0]["entries"][0]["id"])

    def test_entries_rest_on_par_and_sort_by_any_column(self):
        self.show("en")
        values = [each["value_over_par"] for each in self.entries.values() if "par" in each]
        best = sorted((each["value"] for each in values if not each["thin"]), reverse=True)
        self.assertEqual(self.figures("entries", "Value over par"), list(map(points, best[:15])))
        self.assertEqual(len(self.each("#entries svg.chart circle")), 2 * len(best))
        self.assertEqual(
            self.column("entries", "Value over replacement")[0],
            points(self.entries[GIANT]["value_over_replacement"]["value"]),
        )
        holders = sorted(each["holders"] for each in self.entries.values())
        for expected in (holders[::-1], holders):
            self.sort("entries", "Decks")
            self.assertEqual(list(map(int, self.column("entries", "Decks"))), expected[:15])

    def test_the_flagged_entries_include_the_useless(self):
        self.show("en", "#entries&entries=flagged&entries-rows=200")
        verdicts = ("too_strong", "too_weak", "useless")
        flagged = {key for key, each in self.entries.items() if each["verdict"] in verdicts}
        self.assertLessEqual({GIANT, "equipment.pebble"}, flagged)
        self.assertEqual(set(self.links("#entries-table")), flagged)

    def test_what_moved_lists_only_that_and_the_patch(self):
        self.show("en")
        movement = self.report["movement"]
        moved = [each for each in movement["entries"] if each["moved"]][:15]
        self.assertEqual(self.links("#moved-table"), [key_of(each["entry"]) for each in moved])
        self.assertEqual(self.links("#moved-table")[0], GIANT)
        self.assertEqual(
            self.figures("moved", "Change over par"),
            [points(each["par_change"]["value"]) for each in moved],
        )
        self.assertEqual(self.each("#movement .patch code"), movement["patch"]["changes"])
        self.assertEqual(self.links("#movement .patch"), [GIANT])

    def test_what_moved_says_when_nothing_did_or_the_patch_is_unknown(self):
        self.show("site/quiet")
        self.assertEqual(
            self.browser.text("#movement .statement"),
            "No entry has moved beyond the noise since the report of 2027-01-01.",
        )
        self.assertEqual(self.each("#moved-table"), [])
        self.assertIn("the catalog and the rules are the same", self.browser.text("#movement"))
        self.show("site/first")
        self.assertIn("the changes are not known", self.browser.text("#movement"))

    def test_pairs_tell_significant_from_unproven(self):
        # The nights' budget pays for hardly any pair but the planted one.
        pairs = self.write("pairs", *self.meta, "--budget", "1.5e6")["pairs"]
        self.show("pairs", "#pairs&pairs-rows=2000")
        results = ["significant" if each["significant"] else "unproven" for each in pairs]
        self.assertEqual(set(results), {"significant", "unproven"})
        self.assertEqual(self.column("pairs", "Result"), results)
        self.assertEqual(
            self.links("#pairs-table"),
            [key_of(each[side]) for each in pairs for side in ("first", "second")],
        )
        self.visit(key_of(pairs[0]["second"]))
        self.assertEqual(self.links("#partners-table")[0], key_of(pairs[0]["first"]))
        self.assertEqual(self.column("partners", "Result")[0], "significant")

    def test_trends_chart_the_patched_entry_first_and_mark_the_patches(self):
        self.show("en")
        first, second = "#trends figure:nth-child(1)", "#trends figure:nth-child(2)"
        self.assertEqual(self.links(first), [GIANT])
        nights = [
            (report["date"], next(e for e in report["entries"] if key_of(e["entry"]) == GIANT))
            for report in (self.first, self.quiet, self.report)
        ]
        self.assertEqual(
            self.each(f"{first} .step"),
            [f"{date}: {points(each['value_over_par']['value'])}" for date, each in nights],
        )
        self.assertEqual(self.each(f"{first} .marker.highlighted text"), ["2"])
        self.assertEqual(self.each(f"{second} .marker:not(.highlighted) text"), ["1", "2"])
        self.assertIn(PATCHED_LINE, self.browser.text("#trends .patches li"))
        # The report of lanesim 0.1 has no par and no date, but it has the other figures.
        self.press_on("#trends-figure-menu", "End")
        self.assertRegex(self.each(f"{first} .step")[0], "^<img src=x>: ")
        self.press_on("#trends .show-more", "Enter")
        self.assertEqual(len(self.each("#trends figure")), len(self.report["history"]["entries"]))
        self.assert_sound()

    def test_real_matches_stand_beside_the_simulated_ones(self):
        self.show("en")
        giant = self.entries[GIANT]
        row = self.links("#real-table").index(GIANT)
        expected = {
            "Real pick rate": "50.0%",
            "Real win rate": "75.0%",
            "Simulated usage": share(giant["usage"]),
            "Simulated win rate": share(giant["win_rate"]["value"]),
        }
        self.assertEqual({title: self.figures("real", title)[row] for title in expected}, expected)
        self.assertEqual(
            self.each("#mismatches-table td")[:4],
            [self.report["matches"]["mismatches"][0]["place"], "B wins", "A wins", str(2**64 - 1)],
        )
        self.assertEqual(self.each("#matches .ignored code"), ["region"])
        self.assertEqual(self.browser.text("#matches .folded summary"), "Skipped: 1")
        self.visit(GIANT)
        self.assertEqual(self.tiles("#view .real"), expected)

    def test_the_best_archetype_has_its_paired_figure(self):
        self.show("site/quiet")
        ruling, tiles = self.quiet["ruling"], self.tiles("#archetypes")
        self.assertEqual(
            tiles["Against equally rich copies"], share(ruling["paired_score"]["value"])
        )
        self.assertEqual(tiles["What the style is worth"], points(ruling["style_value"]["value"]))
        words = {
            "style": "leads by its style:",
            "wealth": "owners are richer",
            "unclear": "unclear",
        }
        self.assertIn(words[ruling["cause"]], self.browser.text("#archetypes .statement"))

    def test_unbeaten_decks_are_listed_and_one_that_played_nothing_has_no_score(self):
        self.show("en")
        self.assertEqual(self.each("#unbeaten-table bdi")[0], MARKUP + LONG_NAME)
        self.sort("decks", "Day")
        self.assertEqual(self.column("decks", "Deck")[0], "alone")
        self.assertEqual(self.column("decks", "Score")[0], "–")

    def test_a_deck_can_be_copied(self):
        for band, origin in zip(self.report["bands"], self.origins(), strict=False):
            self.show("en", f"#top-decks&top-band={band['first_day']}", origin)
            self.assertEqual(self.copy("#top-decks .deck"), band["top_decks"][0]["line"])
        # A page that comes from another machine over plain HTTP has no clipboard object.
        self.show("en")
        self.browser.evaluate("delete Navigator.prototype.clipboard")
        line = self.report["matches"]["mismatches"][0]["line_a"]
        self.assertEqual(self.copy("#mismatches-table .deck"), line)

    def test_a_report_without_history_or_matches_on_next_to_no_decks(self):
        ladder = self.folder / "two.jsonl"
        ladder.write_text(lines(2 * [{"front": [{"unit": "boss"}]}]))
        self.write("two", "meta", "--decks", ladder)
        self.show("two")
        self.assertEqual(self.each("#movement, #trends, #matches, #days"), [])
        self.visit("unit.boss")
        self.assert_sound()

    # An entry's own view.

    def test_the_search_box_works_from_the_keyboard(self):
        self.show("en")
        self.browser.type("/standard armor")
        rarities = ["common", "rare", "epic", "legendary"]
        self.assertEqual(self.results(), [f"Standard Armor ({each})" for each in rarities])
        self.browser.press("ArrowUp", "ArrowUp", "ArrowDown", "ArrowUp", "Enter")
        self.assertEqual(self.open_view(), "standard_armor_epic")
        for query in ("der_freisch", "FREISCHÜTZ der", "마탄의사수", "맡"):
            self.browser.type(f"/{query}")
            self.assertEqual(self.results()[0], "Der Freischütz", query)
            self.browser.press("Escape", "Escape")
        self.browser.type("/no such thing")
        self.browser.press("ArrowDown", "Enter")
        self.assertEqual(self.browser.text(".results"), "No entry matches.")
        self.assertEqual(self.open_view(), "standard_armor_epic")

    def test_a_click_opens_a_result_a_name_or_a_dot(self):
        self.show("en")
        self.browser.type("/pebble")
        self.assertEqual(self.results(), [MARKUP])
        self.browser.click("#search-results li")
        self.assertEqual(self.browser.text("#view h2"), MARKUP)
        self.assert_sound()
        for selector in ("#entries-table a", "#entries svg a circle"):
            self.browser.click(".close-view")
            self.assertIsNone(self.open_view())
            self.browser.click(selector)
            self.assertEqual(self.open_view(), "red_shoes")

    def test_escape_and_back_return_to_where_the_reader_was(self):
        for leave in (lambda: self.browser.press("Escape"), self.browser.back):
            self.show("en")
            self.browser.focus("#abilities-table a")
            where = "[scrollY, document.activeElement.hash]"
            before = self.browser.evaluate(where)
            self.browser.press("Enter")
            self.assertEqual(self.open_view(), before[1].split(".")[1])
            leave()
            self.assertIsNone(self.open_view())
            self.assertEqual(self.browser.evaluate(where), before)

    def test_an_entrys_view_has_its_figures(self):
        self.show("en", f"#{GIANT}")
        giant = self.entries[GIANT]
        value = points(giant["value_over_par"]["value"])
        self.assertRegex(self.browser.text("#view .statement"), f"lose {value[1:]} .* too strong")
        self.assertEqual(self.tiles("#view .summary")["Value over par"], value)

        on_scale = [e for e in self.entries.values() if e["scale"] == "unit" and "par" in e]
        self.assertEqual(len(self.each(".scale circle")), len(on_scale))
        self.assertEqual(len(self.each(".scale .par")), len({each["rank"] for each in on_scale}))
        places = self.each(".scale circle", "each.cx.baseVal.value")
        self.assertEqual(self.each(".scale .shown", "each.cx.baseVal.value"), [max(places)])
        self.assertEqual(self.links(".near-par"), [f"unit.{each}" for each in giant["near_par"]])

        bands = [band["entries"] for band in self.report["bands"]]
        by_day = [each for band in bands for each in band if key_of(each["entry"]) == GIANT]
        self.assertEqual(self.column("entry-days", "Usage"), [share(e["usage"]) for e in by_day])
        self.assertEqual(
            [text.split(": ")[1] for text in self.each("#view .days .step")],
            [
                points(each["value_over_par"]["value"])
                for each in by_day
                if "value_over_par" in each
            ],
        )
        self.assertEqual(self.each("#view .marker.highlighted text"), ["2"])
        self.assertIn(PATCHED_LINE, self.browser.text("#view .touched"))

    def test_an_entrys_view_has_its_fits_and_abilities(self):
        self.show("en")
        for kind in ("unit", "equipment", "perk"):
            key = max(
                (key for key in self.entries if key.startswith(kind)),
                key=lambda each: len(self.entries[each]["fits"]),
            )
            fits = self.entries[key]["fits"]
            self.assertTrue(fits, kind)
            self.visit(key)
            self.assertEqual(self.each("#fits-table bdi"), [each["other"]["name"] for each in fits])
            self.assertEqual(
                self.figures("fits", "Removal value"),
                [points(each["removal_value"]["value"]) for each in fits],
            )
        ability = self.report["health"]["abilities"][-1]
        self.visit(key_of(ability["entry"]))
        label = f"{ability['ability']}, {ability['label']}"
        self.assertIn(label, self.column("entry-abilities", "Ability"))
        self.assertEqual(self.each("#view .patches small"), ["left it alone"])

    def test_an_entrys_view_has_only_replays_of_that_entry(self):
        self.show("en")
        seldom = next(each for each in self.report["findings"] if each["kind"] == "seldom_fires")
        files = {each["file"] for each in seldom["evidence"]}
        for entry, expected in [(seldom["entries"][0], files), (seldom["entries"][-1], set())]:
            self.visit(key_of(entry))
            shown = self.each("#view .replay", "each.pathname.split('/').pop()")
            self.assertEqual(files & set(shown), expected)

    def test_every_verdict_has_its_reason(self):
        reasons = {
            "too_strong": "would lose .* so it is too strong",
            "too_weak": "would gain .* so it is too weak",
            "useless": "changes the outcome of [0-9.]+% .* so it is useless",
            "in_line": "so it is in line",
            "unclear": "cannot tell|looks like more than 2 points, but",
            "thin": "too little data",
            "no_peers": "nothing to be compared with",
            "unused": "No deck",
        }
        self.show("en")
        for key in self.one_of_each(lambda each: each["verdict"]):
            self.visit(key)
            verdict = self.entries[key]["verdict"]
            self.assertRegex(self.browser.text("#view .statement"), reasons[verdict])
            self.assert_sound()

    # The address.

    def assert_shows_the_second_band_sorted(self):
        band = self.report["bands"][1]
        names = [self.report["decks"][each["deck"]]["name"] for each in band["top_decks"]]
        self.assertEqual(self.each("#top-band-menu :checked"), ["Days 6–10"])
        self.assertEqual(self.each("#top-decks-table td:first-child bdi"), names)
        holders = sorted((each["holders"] for each in self.entries.values()), reverse=True)
        self.assertEqual(list(map(int, self.column("entries", "Decks"))), holders)

    def test_back_from_a_replay_a_reload_and_a_link_keep_menus_and_figures_together(self):
        for origin in self.origins():
            self.show("en", origin=origin)
            self.sort("entries", "Decks")
            self.press_on("#entries .show-more", " ")
            self.press_on("#top-band-menu", "ArrowDown")
            self.assert_shows_the_second_band_sorted()
            with self.browser.navigation():
                self.browser.focus("#findings .replay")
                self.browser.press("Enter")
            self.assertFalse(self.browser.evaluate("document.querySelector('#viewer').hidden"))
            self.browser.back()
            self.assert_shows_the_second_band_sorted()
            self.reload()
            self.assert_shows_the_second_band_sorted()
            self.show("en", self.browser.evaluate("location.hash"), origin)
            self.assert_shows_the_second_band_sorted()
            self.assertEqual(self.each(":focus", "each.parentNode.id"), ["top-decks"])

    def test_back_within_the_page_restores_the_menus_of_that_step(self):
        self.show("en")
        before = self.each("#top-band-menu :checked, #top-decks-table")
        self.press_on("nav a[href='#top-decks']", "Enter")
        self.press_on("#top-band-menu", "ArrowDown")
        self.assertNotEqual(self.each("#top-band-menu :checked, #top-decks-table"), before)
        self.browser.back()
        self.assertEqual(self.each("#top-band-menu :checked, #top-decks-table"), before)

    def test_the_open_entry_survives_a_replay_and_a_reload(self):
        for origin in self.origins():
            self.show("en", origin=origin)
            self.visit(GIANT)
            self.press_on("#history-menu", "End")
            self.browser.follow("#view .replay")
            for come_back in (self.browser.back, self.reload):
                come_back()
                self.assertEqual(self.open_view(), "red_shoes")
                self.assertEqual(self.each("#history-menu :checked"), ["Usage"])
                self.assertEqual(self.each(".history svg", "each.ariaLabel"), ["Usage"])

    def test_any_address_is_only_text(self):
        self.show("en", "#findings")
        default = self.browser.text("main")
        self.show("en", f"#%&top-band={MARKUP}&entries=constructor&entries-sort=99&decks-rows=-1")
        self.assertEqual(self.browser.text("main"), default)
        self.show("en", "#unit.<img src%3Dx>")
        self.assertEqual(self.browser.text("#view code"), "unit.<img src=x>")
        self.browser.press("Escape")
        self.assertEqual(self.browser.evaluate("location.hash"), "#entries")

    # Korean, phones and the dark scheme.

    def test_korean_keeps_no_english(self):
        names = {*names_in(self.report), "<img src=x>", "<b>.jsonl"}
        self.show("ko")
        self.each(".show-more", "each.click()")
        self.assert_korean(names)
        self.show("ko")
        for key in self.one_of_each(lambda each: each["scale"]) + self.one_of_each(
            lambda each: each["verdict"]
        ):
            self.visit(key)
            self.assert_korean(names)

    def test_nothing_is_cut_off_on_a_phone_or_a_tablet(self):
        for name, screen in [
            ("en", {"phone": True}),
            ("ko", {"phone": True}),
            ("en", {"width": 800}),
        ]:
            with self.subTest(name, **screen):
                self.show(name, **screen)
                self.assert_nothing_cut_off()
                self.press_on("#top-band-menu", "End", "Home")
                self.press_on("#entries .show-more", "Enter")
                self.open_everything()
                self.assert_nothing_cut_off()
                for key in (GIANT, "unit.one_sin", "equipment.pebble"):
                    self.visit(key)
                    self.open_everything()
                    self.assert_nothing_cut_off()

    def test_the_colours_follow_the_readers_scheme(self):
        for dark in (False, True):
            self.show("en", dark=dark)
            red = "(colour) => Number(colour.match(/\\d+/))"
            colours = "[getComputedStyle(each).color, getComputedStyle(each).backgroundColor]"
            [(ink, paper)] = self.each("#findings", f"{colours}.map({red})")
            self.assertGreater(ink - paper if dark else paper - ink, 150)
