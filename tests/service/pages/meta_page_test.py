"""Tests the sections of the meta report's page, and how it looks, in headless Chromium."""

from tests.service.pages.meta_nights import GIANT, LONG_NAME, PATCHED_LINE, NightsTest, lines
from tests.service.pages.report_pages import MARKUP, key_of, names_in, points, share


class MetaPageTest(NightsTest):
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
