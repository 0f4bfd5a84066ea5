"""Tests an entry's view in the meta report's page, and its address, in headless Chromium."""

from tests.service.pages.meta_nights import GIANT, PATCHED_LINE, NightsTest
from tests.service.pages.report_pages import MARKUP, key_of, points, share


class MetaEntryTest(NightsTest):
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
