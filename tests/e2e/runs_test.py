"""RunService as a backend calls it, and `lanesim runs` as a designer does."""

import collections
import json
from pathlib import Path

import grpc
from google.protobuf import json_format
from lanesim.v1 import battle_service_pb2, run_pb2, run_service_pb2_grpc
from lanesim.v1 import run_service_pb2 as api

from tests.e2e import harness
from tests.e2e.harness import EXHAUSTED, INVALID, TIMEOUT_SECONDS, run

KEPT_STATE = Path("tests/data/runs/format_1.binpb")
# One of the terrains lengthens the time limit.
NO_TERRAIN = "--set=economy.terrain_every_days=0"
NOT_HELD = grpc.StatusCode.FAILED_PRECONDITION


class RunsTest(harness.RpcTest):
    def serve(self, *flags):
        self.server = harness.Server(self, *flags)
        self.stub = run_service_pb2_grpc.RunServiceStub(self.server.channel)

    def call(self, method, timeout=TIMEOUT_SECONDS, **fields):
        request = getattr(api, f"{method}Request")(**fields)
        return getattr(self.stub, method)(request, timeout=timeout)

    def prints(self, *args, status=0):
        done = run(*map(str, args))
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr


class ServiceTest(RunsTest):
    def test_a_whole_run_with_retries_ghosts_and_replays(self):
        self.serve()
        answer = self.call("StartRun", seed=0xFEEDFACE12345)
        battles = []
        while answer.choices:
            self.assertNotIn(str(0xFEEDFACE12345), str(answer.state.view))
            self.assertEqual(self.call("ListChoices", state=answer.state).choices, answer.choices)
            day = answer.state.view.day
            ghosts = [
                {"name": "stale", "day": day, "front": [{"unit": "gone"}]},
                {
                    "name": "ghost",
                    "day": day,
                    "front": [{"unit": "one_sin", "stars": 3, "bonus_attack": 900}],
                },
            ]
            fields = {"state": answer.state, "choice": answer.choices[0], "ghosts": ghosts}
            answer = self.call("ApplyChoice", **fields)
            self.assertEqual(self.call("ApplyChoice", **fields), answer)
            battles += [event.battle for event in answer.events if event.kind == "battle"]
            if fields["choice"].move == run_pb2.MOVE_FIGHT_GHOST:
                self.assertEqual((answer.snapshot.day, battles[-1].deck_b.name), (day, "ghost"))
        self.assertEqual(answer.state.view.phase, run_pb2.PHASE_OVER)
        counted = sum(
            count
            for name, count in self.server.metrics().items()
            if name.startswith("lanesim_battles_total")
        )
        self.assertEqual(counted, 2 * len(battles), "each choice was sent twice")
        for battle in battles:
            request = battle_service_pb2.SimulateRequest(
                deck_a=battle.deck_a, deck_b=battle.deck_b, rules=battle.rules, seed=battle.seed
            )
            result = self.server.stub.Simulate(request, timeout=TIMEOUT_SECONDS).result
            self.assertEqual(
                (result.outcome, result.duration_ms), (battle.outcome, battle.duration_ms)
            )

    def test_bad_choices_and_damaged_states_are_named(self):
        self.serve()
        state = self.call("StartRun", seed=1).state
        with self.refused(INVALID, "choice.move: MOVE_FIGHT_GHOST is not open in PHASE_"):
            self.call("ApplyChoice", state=state, choice={"move": "MOVE_FIGHT_GHOST"})
        with self.refused(
            INVALID, r'choice.deck.back\[0\].unit: the run does not own "whitenight"'
        ):
            deck = {"back": [{"unit": "whitenight"}]}
            self.call("ApplyChoice", state=state, choice={"move": "MOVE_ARRANGE", "deck": deck})
        with self.refused(INVALID, "terms.shop_discount_pct"):
            self.call("StartRun", terms={"shop_discount_pct": 101})
        for damage, cause in [
            ({"format_version": 2}, "format 2 needs a newer lanesim"),
            ({"view": {"gold": -1}}, "state.view.gold: must be 0 to"),
            ({"view": {"hour": 6}}, "state.view.hour"),
            ({"view": {"spare_equipment": ["x"]}}, r'spare_equipment\[0\]: the catalog has no "x"'),
            ({"view": {"deck": {"mid": [{"unit": "x"}]}}}, r"state.view.deck.mid\[\d\].unit"),
        ]:
            damaged = run_pb2.RunState()
            damaged.MergeFrom(state)
            damaged.MergeFrom(run_pb2.RunState(**damage))
            with self.refused(INVALID, cause):
                self.call("ListChoices", state=damaged)

    def test_a_price_changes_only_the_economys_version_and_a_run_can_follow(self):
        self.serve()
        old = self.call("StartRun", seed=1)
        self.serve("--set", "economy.shop.equipment_values.0=31")
        new = self.call("StartRun", seed=1).state
        self.assertEqual(new.catalog_version, old.state.catalog_version)
        with self.refused(
            NOT_HELD, f"state.economy_version: .*{old.state.economy_version}.*adopt_current"
        ):
            self.call("ListChoices", state=old.state)
        with self.refused(NOT_HELD, "economy_version: "):
            pin = battle_service_pb2.GetCatalogRequest(economy_version=old.state.economy_version)
            self.server.stub.GetCatalog(pin, timeout=TIMEOUT_SECONDS)
        self.assertEqual(
            self.prints("catalog", "check", "--economy"), old.state.economy_version + "\n"
        )
        self.assertIn(
            f'lanesim_economy_info{{economy_version="{new.economy_version}"}}',
            self.server.metrics(),
        )
        moved = self.call(
            "ApplyChoice", state=old.state, choice=old.choices[0], adopt_current_catalog=True
        )
        self.assertEqual(moved.state.economy_version, new.economy_version)

    def test_a_state_of_the_first_format_plays_to_its_end(self):
        self.serve()
        state = run_pb2.RunState.FromString(KEPT_STATE.read_bytes())
        self.assertTrue(state.view.deck.perks)
        choices = self.call("ListChoices", state=state, adopt_current_catalog=True).choices
        while choices:
            answer = self.call(
                "ApplyChoice", state=state, choice=choices[0], adopt_current_catalog=True
            )
            state, choices = answer.state, answer.choices
        self.assertEqual(state.view.phase, run_pb2.PHASE_OVER)

    def test_bulk_runs_are_the_commands_and_can_be_cancelled(self):
        self.serve("--threads", "3")
        answer = self.call("SimulateRuns", count=60, seed=4, return_ghosts=True)
        printed = self.prints("runs", "--count", 60, "--seed", 4, "--threads", 1, "--json")
        self.assertEqual(json_format.Parse(printed, type(answer.report)()), answer.report)
        self.assertEqual(len(answer.ghosts), answer.report.run_days)
        self.assertEqual(len({ghost.player for ghost in answer.ghosts}), 60)
        with self.refused(EXHAUSTED, "max_response_bytes"):
            self.call("SimulateRuns", count=60, max_response_bytes=100)
        with self.refused(INVALID, 'did you mean "greedy"'):
            self.call("SimulateRuns", count=1, bots=["gredy"])
        with self.refused(grpc.StatusCode.DEADLINE_EXCEEDED):
            self.call("SimulateRuns", timeout=0.3, count=300_000)
        harness.wait_until(lambda: self.server.metrics()["lanesim_reserved_bytes"] == 0)
        self.assertEqual(self.server.metrics()["lanesim_battles_in_flight"], 0)

    def test_changes_cannot_make_runs_outgrow_the_memory(self):
        self.serve()
        changes = [f"economy.{each}" for each in ("shop.offers=20", "shop.free_refreshes=100")]
        with self.refused(EXHAUSTED, r"at most 3\d\d runs"):
            self.call("SimulateRuns", count=1000, catalog_changes=changes)
        answer = self.call("SimulateRuns", count=2, bots=["greedy"], catalog_changes=changes)
        self.assertGreater(answer.report.run_days, 0)

    def test_repeated_trial_battles_are_counted_as_known(self):
        self.serve()
        self.call("SimulateRuns", count=4, bots=["greedy"])
        self.assertEqual(self.server.metrics()["lanesim_known_battles_total"], 0)
        self.call("SimulateRuns", count=4, bots=["search"])
        self.assertGreater(self.server.metrics()["lanesim_known_battles_total"], 0)

    def test_bulk_runs_take_battle_rules_within_the_limit_on_battles(self):
        self.serve("--max-battles", "900", NO_TERRAIN)
        rules = {"time_limit_ms": 1}
        report = self.call("SimulateRuns", count=6, bots=["greedy"], rules=rules).report
        self.assertEqual(report.stamp.rules.time_limit_ms, 1)
        # Every battle is a draw, which costs no life.
        self.assertEqual((report.run_days, report.bots[0].pvp_score.value), (6 * 30, 0.5))
        self.assertEqual({(each.win_rate, each.tried_win_rate) for each in report.pve}, {(0, 0)})
        printed = self.prints(
            "runs", "--count=6", "--bot=greedy", "--time-limit-ms=1", NO_TERRAIN, "--json"
        )
        self.assertEqual(json_format.Parse(printed, type(report)()), report)
        plain = self.call("SimulateRuns", count=20, bots=["greedy"]).report
        self.assertEqual(plain.stamp.rules.time_limit_ms, 0)
        with self.refused(EXHAUSTED, "at most 10 runs"):
            self.call("SimulateRuns", count=20, bots=["greedy"], rules=rules)
        for bad, cause in [
            ({"time_limit_ms": 600_001}, "rules.time_limit_ms: must be"),
            ({"terrain": ["swamp"]}, r"rules.terrain\[0\]: unknown"),
            ({"terrain": ["long_night"] * 4}, "rules.terrain: a run takes at most 3"),
        ]:
            with self.refused(INVALID, cause):
                self.call("SimulateRuns", count=1, rules=bad)


class CommandTest(RunsTest):
    def setUp(self):
        self.folder = harness.scratch_folder(self)

    def test_ghosts_go_out_to_meta_and_come_back_in(self):
        ghosts = self.folder / "ghosts.jsonl"
        own = self.prints("runs", "--count", 60, "--ghosts-out", ghosts, "--json")
        self.assertIn('"random-1-day-1"', ghosts.read_text().splitlines()[0])
        self.prints("meta", "--decks", ghosts, "--out", self.folder, "--budget", 200_000)
        report = json.loads((self.folder / "report.json").read_text())
        self.assertEqual(report["ladder"]["skipped"], 0)
        perks = [each for each in report["entries"] if each["entry"]["kind"] == "perk"]
        self.assertTrue(any("value_over_replacement" in each for each in perks))
        given = json.loads(self.prints("runs", "--count", 60, "--ghosts-in", ghosts, "--json"))
        self.assertTrue(given["stamp"]["inputs_digest"])
        self.assertNotEqual(given["bots"], json.loads(own)["bots"])

    def test_each_run_of_each_seed_is_one_player_and_no_ghost_has_a_weight(self):
        runs_of = collections.defaultdict(set)
        for seed in (1, 11):
            written = self.prints("runs", "--count", 12, "--seed", seed, "--ghosts-out", "-")
            for ghost in map(json.loads, written.splitlines()):
                self.assertNotIn("weight", ghost)
                runs_of[ghost["player"]].add((seed, ghost["name"].split("-day-")[0]))
        self.assertEqual([len(runs) for runs in runs_of.values()], [1] * 24)

    def test_a_log_is_printed_replayed_and_opened(self):
        flags = ["runs", "--count", 12, "--log", 2]
        told = self.prints(*flags)
        self.assertRegex(
            told, r"Day 1, hour 2: pve\n(  > .*\n)*  > fight_monster: \w+.*\n    battle 1: "
        )
        log = self.folder / "log.json"
        log.write_text(self.prints(*flags, "--json"))
        self.assertEqual(self.prints("runs", "replay", log), told)
        replay = self.folder / "replay.json"
        replay.write_text(self.prints("runs", "replay", log, "--battle", 8, "--json"))
        self.prints("replay", "verify", replay)
        log.write_text(log.read_text().replace('"amount":1000', '"amount":9000', 1))
        self.assertIn("the log is false: steps[0]", self.prints("runs", "replay", log, status=3))

    def test_a_log_keeps_its_battle_rules_and_each_day_adds_its_terrain(self):
        flags = ["runs", "--count=1", "--bot=search", "--log=1"]
        flags += ["--time-limit-ms=900", "--terrain=long_night"]
        log = self.folder / "log.json"
        log.write_text(self.prints(*flags, "--json"))
        told = self.prints("runs", "replay", log)
        self.assertEqual(told, self.prints(*flags))
        self.assertIn('Battle rules: {"time_limit_ms":900,"terrain":["long_night"]}', told)
        parsed = json_format.Parse(log.read_text(), run_pb2.RunLog())
        events = [each for step in parsed.steps for each in step.events if each.kind == "battle"]
        self.assertEqual({each.battle.rules.time_limit_ms for each in events}, {900})
        terrains = {each.day: each.battle.rules.terrain for each in events}
        self.assertEqual(
            [terrains[day] for day in (1, 4, 8)],
            [["long_night"], ["long_night", "fortified_front"], ["long_night"]],
        )
        log.write_text(log.read_text().replace('"long_night"', '"swamp"'))
        self.assertIn("log.rules.terrain[0]", self.prints("runs", "replay", log, status=2))

    def test_the_search_bots_trial_battles_follow_the_rules(self):
        told = self.prints(
            "runs", "--count=1", "--bot=search", "--log=1", "--time-limit-ms=1", NO_TERRAIN
        )
        self.assertIn("it lost trial battles", told)
        self.assertNotIn("that it beat in trial battles", told)

    def test_a_log_of_the_first_format_plays_under_the_workbook_kept_with_it(self):
        log, workbook = (
            KEPT_STATE.with_name(name) for name in ("format_1_log.json", "format_1.xlsx")
        )
        self.assertNotIn("event_kind", log.read_text())
        self.assertIn(
            "A run of the random bot", self.prints("runs", "replay", log, "--catalog", workbook)
        )

    def test_a_log_whose_enum_disagrees_with_its_string_is_false(self):
        log = self.folder / "log.json"
        told = self.prints("runs", "--count=1", "--bot=random", "--log=1", "--json")
        log.write_text(told.replace("RUN_EVENT_SOURCE_START", "RUN_EVENT_SOURCE_SHOP", 1))
        self.assertIn("the log is false: steps[0]", self.prints("runs", "replay", log, status=3))

    def test_slips_are_blamed_on_their_flags(self):
        undated, criteria = self.folder / "undated.txt", self.folder / "criteria"
        undated.write_text("one_sin / scarecrow")
        criteria.write_text("stop if win_time_change > 1%")
        for args, cause in [
            (["runs", "--bot=zzzz"], 'unknown bot "zzzz"; the choices are random, '),
            (["runs", "--bot=gredy"], '--bot: unknown bot "gredy"'),
            (["runs", "--count=6", "--log=7"], "--log 7: --count gives only 6 runs"),
            (["runs", "--ghosts-in", undated], "undated.txt: no deck has a `day` from 1 to 30"),
            (["experiment", "--runs=6", "--bot=tank", "--bot=tank"], "--bot: tank is listed twice"),
            (["experiment", "--runs=6", "--budget=1e5"], "takes no ladder, budget"),
            (["experiment", "--runs=6", "--criteria", criteria], "cannot go with --runs"),
        ]:
            self.assertIn(cause, self.prints(*args, status=2))

    def test_an_experiment_compares_whole_runs(self):
        flags = ["experiment", "--runs", 120, "--json"]
        same = json.loads(self.prints(*flags))
        self.assertEqual({each["change"]["high"] for each in same["overall"] + same["scores"]}, {0})
        criteria = self.folder / "criteria"
        criteria.write_text("stop if run_days_change < -10%")
        self.prints(*flags, "--set", "economy.lives=2", "--criteria", criteria, status=3)

    def test_an_experiment_measures_the_trials_of_monsters_as_runs_does(self):
        criteria = self.folder / "criteria"
        criteria.write_text(
            "pass if boss_win_rate_change until day 10 < 0%\npass if tier_win_rate of gold > 1%"
        )
        flags = ["--set=monsters.*.strength_pct*=3", "--criteria", criteria, "--json"]
        boss, gold = json.loads(self.prints("experiment", "--runs=120", *flags))["asked"]
        pve = json.loads(self.prints("runs", "--count=120", "--json"))["pve"]
        days = [each for each in pve if each["boss"] and 1 <= each["day"] <= 10]
        wins = sum(each["tried"] * each["tried_win_rate"] for each in days)
        rate = wins / sum(each["tried"] for each in days)
        self.assertAlmostEqual(boss["before"]["value"], rate, places=4)
        self.assertEqual(gold["of"]["id"], "gold")

    def compared(self, *flags):
        report = json.loads(self.prints("experiment", "--runs=24", "--json", *flags))
        return report, {each["metric"]: each for each in report["overall"]}

    def test_an_experiment_on_runs_takes_rules_for_both_arms_and_for_one(self):
        report, overall = self.compared("--time-limit-ms=1", "--rule=time_limit_ms=50000")
        limits = [report[arm]["rules"]["time_limit_ms"] for arm in ("before", "after")]
        self.assertEqual(limits, [1, 50_000])
        self.assertEqual(overall["run_days"]["before"]["value"], 30)
        self.assertLess(overall["run_days"]["change"]["high"], -0.2)
        _, overall = self.compared("--time-limit-ms=1")
        self.assertEqual(overall["run_days"]["after"]["value"], 30)

    def test_a_rate_that_no_run_showed_is_not_known_to_be_zero(self):
        patch = ["--bot=random", "--set=economy.lives=4"]
        rate = self.compared(*patch)[1]["last_day_rate"]
        for figure in ("before", "after", "change"):
            self.assertEqual(rate[figure]["value"], 0)
            self.assertGreater(rate[figure]["high"], 0.07)
        self.assertLess(rate["change"]["low"], -0.07)
        criteria = self.folder / "criteria"
        criteria.write_text("stop if last_day_rate_change > 1%")
        self.prints("experiment", "--runs=24", *patch, "--criteria", criteria, status=4)

    def test_a_bot_that_never_scored_might(self):
        giant = {"day": 1, "front": [{"unit": "der_freischutz", "bonus_hp": 9_000_000}]}
        ghosts = self.folder / "ghosts.jsonl"
        ghosts.write_text(json.dumps(giant))
        flags = ["--bot=random", "--set=economy.lives=1", "--ghosts-in", ghosts]
        ran = json.loads(self.prints("runs", "--count=24", "--json", *flags))
        for score in (ran["bots"][0]["pvp_score"], self.compared(*flags)[0]["scores"][0]["after"]):
            self.assertEqual(score["value"], 0)
            self.assertGreater(score["high"], 0.07)

    def test_an_amount_that_rises_from_nothing_gets_no_percentage(self):
        # The run's only hour is a PvP battle, so its only gold is the start's.
        poor = self.folder / "poor.txtpb"
        poor.write_text(
            """base: "builtin" economy { days: 1 hours: [HOUR_PVP] start_gold: 0
            pvp_win { gold_low: 0 gold_high: 0 } pvp_loss { gold_low: 0 gold_high: 0 } }"""
        )
        gold = self.compared("--catalog", poor, "--set=economy.lives=4")[1]["gold_per_day"]
        self.assertEqual([gold[each]["value"] for each in ("before", "after", "change")], [0, 0, 0])
        _, overall = self.compared("--catalog", poor, "--set=economy.start_gold=50")
        self.assertNotIn("gold_per_day", overall)
        self.assertIn("run_days", overall)

    def test_patch_notes_cover_the_economy(self):
        changes = [
            "economy.pvp_win.gold_high=900",
            "economy.shop.unit_values.0=20",
            "monsters.patrol.strength_pct=140",
        ]
        notes = self.prints(
            "catalog", "diff", "builtin", *(f"--set={change}" for change in changes)
        )
        self.assertIn("PvP win gold high: 1,000 → 900 (-10%) (runs only)", notes)
        self.assertIn(
            "Shop unit values: 25, 35, 45, 100, 250 → 20, 35, 45, 100, 250 (runs only)", notes
        )
        self.assertIn("Strength: 130% → 140% (runs only)", notes)

    def test_lists_of_numbers_in_a_table_are_read_as_people_type_them(self):
        table = self.folder / "settings.csv"

        def check(setting, cell, status=0):
            table.write_text(f'setting,value\n{setting},"{cell}"\n')
            return self.prints("catalog", "check", "--economy", table, status=status)

        values = "economy_shop_artifact_values"
        wanted = self.prints(
            "catalog", "check", "--economy", "--set", "economy.shop.artifact_values.3=1500"
        )
        for cell in ("60, 120, 250, 1,500", "60;120;250;1,500", "60,120,250,1500"):
            self.assertEqual(check(values, cell), wanted, cell)
        self.assertIn("must hold 4, not 3", check(values, "60, 120, 1,200", status=2))
        self.assertIn("is ambiguous", check(values, "60,120", status=2))
        self.assertEqual(
            check("economy_rarity_pcts", "50%, 30%, 15%, 5%"),
            self.prints("catalog", "check", "--economy"),
        )

    def test_run_content_is_described(self):
        shown = self.prints("catalog", "show", "monsters.patrol", "haggler")
        self.assertIn("  Bronze monster.", shown)
        self.assertIn("it improves shop discount by 3% for each of 5 levels", shown)

    def test_the_economy_is_checked(self):
        for setting, cause in {
            "economy.rarity_pcts.0=51": "rarity_pcts: the chances must sum to 100%, not 101%",
            "economy.pvp_win.gold_high=1": "must be 500 to",
            "monsters.patrol.strength_pct=1": "must be 100 to",
            "perks.whetstone.abilities.stats.passive.attack_pct=900": "growth_pct: at level 5",
        }.items():
            self.assertIn(cause, self.prints("catalog", "check", "--set", setting, status=2))

    def test_the_audit_finds_dead_content(self):
        flags = ["catalog", "audit", "--strict", "--set"]
        for setting, entry in [
            ("stages.stage_1_1.par_ms=1", "stage_1_1"),
            ("quests.survivor.count=31", "survivor"),
            ("perks.padding.abilities.stats.passive.defense=0", "padding"),
        ]:
            self.prints(*flags, setting, entry, status=3)
