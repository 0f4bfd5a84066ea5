"""Tests the pages of experiments, sweeps, runs and exploits in headless Chromium."""

from tests.service.pages.report_pages import MARKUP, PageTest, names_in, share

EXAMPLE = "examples/experiments/weaker_area"
EXPERIMENT = ["experiment", "--sample", "900", "--budget", "2e5", "--changed", f"{EXAMPLE}.txtpb"]
CRITERIA = """
stop if win_time_change > 12%
stop if win_time < 60s
stop if score_change > 1.5%
"""
ON_RUNS = ["experiment", "--runs", "60", "--set", "economy.lives=2"]
LADDER = ["--sample", "300", "--budget", "1e5"]
NEW_UNIT = ["experiment", *LADDER, "--changed", "examples/experiments/new_unit.txtpb"]
ASKING = """
pass if median_time from day 10 > 1s
pass if par_distance < 50%
pass if value_over_par of frost_queen < 50%
pass if firing_rate of scarecrow.sap > 1%
"""
SWEEP = ["tune", "units.one_sin.hp", "all.attack", "--from=0", "--steps=3", *LADDER]


class ReportPageTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        criteria = cls.folder / "criteria.txt"
        criteria.write_text(CRITERIA)
        asking = cls.folder / "asking.txt"
        asking.write_text(ASKING)
        cls.reports = {
            name + suffix: cls.write(name + suffix, *command, *flags)
            for name, command in [
                ("experiment", [*EXPERIMENT, "--criteria", criteria]),
                ("runs", ["runs", "--count", "60"]),
                ("on-runs", ON_RUNS),
                ("exploits", ["exploits", "--day", "6", "--budget", "5e4"]),
                ("new-unit", [*NEW_UNIT, "--criteria", asking]),
                ("lanes", ["experiment", *LADDER, "--set", "lane_rules.max_units=2"]),
                ("sweep", SWEEP),
            ]
            for suffix, flags in [("", []), ("-ko", ["--lang", "ko"])]
        }

    def test_an_experiment_shows_its_verdict_and_who_loses(self):
        self.show("experiment")
        self.assertEqual(self.browser.text(".verdict"), self.reports["experiment"]["verdict"])
        self.assertIn("Silent Orchestra", self.browser.text("#losses-table"))
        self.assertEqual(self.tiles("#inputs")["Decks"], "900")
        self.show("on-runs")
        self.assertIn("run days", self.tiles("#overall"))

    def test_criteria_say_what_fails_today_and_what_is_too_rare(self):
        self.show("experiment")
        criteria = self.reports["experiment"]["criteria"]
        found = self.column("criteria", "Found")
        for field, words in [
            ("already_fails", "already fails"),
            ("excused", "left out of the verdict"),
            ("too_rare", "too rare"),
        ]:
            expected = [bool(each[field]) for each in criteria]
            self.assertEqual(set(expected), {False, True}, field)
            self.assertEqual([words in text for text in found], expected, field)

    def test_an_experiment_shows_what_it_tried_and_what_the_criteria_asked(self):
        self.show("new-unit")
        self.assertIn("Frost Queen is new, so it was put into", self.browser.text("#tried"))
        (score,) = self.reports["new-unit"]["trial_scores"]
        self.assertEqual(self.column("tried", "After"), [share(score["after"]["value"])])
        self.assertEqual(self.column("asked", "Days"), ["10–", "all", "all", "all"])
        self.assertEqual(self.figures("asked", "Before")[2], "–")

    def test_an_experiment_on_lanes_says_how_many_decks_were_refitted(self):
        self.show("lanes")
        self.assertIn("top decks in several lanes", self.tiles("#overall"))
        refitted = self.reports["lanes"]["after"]["refits"]["decks"]
        self.assertIn(f"changed arm refitted {refitted} decks", self.browser.text(".refits"))
        self.assertIn("the figures are biased", self.browser.text(".biased"))

    def test_a_sweep_has_a_cell_for_each_pair(self):
        self.show("sweep")
        cells = self.reports["sweep"]["cells"]
        shown = self.each("#map td", "[each.textContent === '–', each.matches('.fits')]")
        self.assertEqual(shown, [["estimate" not in each, each["fits"]] for each in cells])
        self.assertIn("It is unclear whether any fits", self.browser.text("#cells"))
        self.assertNotIn("--set", self.browser.text("#cells"))

    def test_sweeps_and_trials_keep_no_english_in_korean(self):
        for name in ("sweep-ko", "new-unit-ko", "lanes-ko"):
            self.show(name)
            self.assert_korean(set(names_in(self.reports[name])))

    def test_a_changed_ability_is_described_in_the_pages_language(self):
        change = ["--set", "units.scarecrow.abilities.sap.every_ms=4000"]
        rule = ["--rule", "min_attack_interval_ms=300"]
        self.write("sap", "experiment", *LADDER, *change, *rule, "--lang", "ko")
        self.show("sap")
        self.assertEqual(
            self.each("#changes-table code"),
            [
                "units.scarecrow.abilities.sap.every_ms: 3초 → 4초",
                "units.scarecrow.abilities.sap: 3초마다 모든 적에게 무기력 상태를 부여합니다."
                " → 4초마다 모든 적에게 무기력 상태를 부여합니다.",
                " ".join(rule),
            ],
        )

    def test_an_experiments_deck_can_be_copied(self):
        self.show("experiment")
        self.assertEqual(self.copy("#decks .deck"), self.reports["experiment"]["decks"][0]["line"])

    def test_a_decks_name_stays_text(self):
        ladder = self.folder / "names.jsonl"
        ladder.write_text(
            "".join(
                f'{{"name": "{MARKUP}", "{MARKUP}": 1, "front": [{{"unit": "{unit}"}}]}}\n'
                for unit in ("boss", "one_sin", "scarecrow")
            )
        )
        self.write("names", "experiment", "--decks", ladder, "--set", "units.boss.hp=1")
        self.show("names")
        self.assertIn(MARKUP, self.browser.text("#decks"))
        self.assertEqual(self.each("#inputs .ignored code"), [MARKUP])

    def test_the_menus_keep_their_choice_in_the_address(self):
        for origin in self.origins():
            self.show("experiment", origin=origin)
            self.press_on("#scores-menu", "ArrowDown")
            self.reload()
            self.assertEqual(self.each("#scores-menu", "each.value"), ["all"])
            scores = self.reports["experiment"]["scores"][:15]
            self.assertEqual(
                self.column("scores", "After"), [share(each["after"]["value"]) for each in scores]
            )

            self.show("runs", origin=origin)
            self.assertEqual(
                self.column("picks", "Entry", "each.firstChild.title")[0], self.favourite("perk")
            )
            self.press_on("#picks-menu", "m")
            self.reload()
            self.assertEqual(self.each("#picks-menu", "each.value"), ["monster"])
            self.assertEqual(
                self.column("picks", "Entry", "each.firstChild.title")[0], self.favourite("monster")
            )

    def favourite(self, kind):
        picks = [each for each in self.reports["runs"]["picks"] if each["entry"]["kind"] == kind]
        return max(picks, key=lambda each: each["rate"])["entry"]["id"]

    def test_the_table_of_bots_is_whole_at_any_width(self):
        for width in (1280, 1050, 800):
            self.show("runs", width=width)
            self.assertEqual(len(self.each("svg.chart")), 4)
            self.assertEqual(
                self.column("bots", "Those with a tier-4 perk"),
                [str(each["with_tier_4"]) for each in self.reports["runs"]["bots"]],
            )
            self.assert_nothing_cut_off()

    def test_every_page_fits_a_phone(self):
        for name in self.reports:
            with self.subTest(name):
                self.show(name, phone=True)
                self.open_everything()
                self.assert_nothing_cut_off()

    def test_korean_pages_keep_no_english(self):
        for name, menu in [
            ("experiment-ko", "scores"),
            ("on-runs-ko", "scores"),
            ("runs-ko", "picks"),
        ]:
            with self.subTest(name):
                self.show(name)
                # A bot's name is a keyword, which the page must translate.
                names = set(names_in(self.reports[name])) - {
                    each["bot"] for each in self.reports["runs"]["bots"]
                }
                self.press_on(f"#{menu}-menu", "Home")
                for _ in self.each(f"#{menu}-menu option"):
                    self.each(".show-more", "each.click()")
                    self.assert_korean(names)
                    self.press_on(f"#{menu}-menu", "ArrowDown")

    def test_exploits_have_their_scores_decks_and_replays(self):
        decks = self.reports["exploits"]["decks"]
        self.show("exploits")
        self.assertEqual(
            self.column("exploits", "Cut down"),
            [share(each["cut_score"]["value"]) for each in decks],
        )
        self.assertEqual(self.copy("#exploits .deck"), decks[0]["line"])
        self.assertEqual(
            self.each("#exploits .replay", "each.getAttribute('href')"),
            [f"./{each['replay']['file']}" for each in decks],
        )
        self.show("exploits-ko")
        self.assert_korean(set(names_in(self.reports["exploits-ko"])))

    def test_a_meta_report_marks_the_new_exploits(self):
        meta = ["meta", "--sample", "60", "--budget", "1e4"]
        self.write("before", *meta)
        flags = ["--previous", self.folder / "before", "--exploits", self.folder / "exploits"]
        self.write("after", *meta, *flags)
        self.show("after")
        self.assertEqual(
            self.each("#exploits .core .badge"), ["new"] * len(self.reports["exploits"]["decks"])
        )

    def test_a_report_on_one_run(self):
        self.write("one-run", "runs", "--count", "1")
        self.show("one-run")
        self.assertEqual(len(self.column("bots", "Bot")), 1)
