"""AccountService as a backend calls it."""

import contextlib
from pathlib import Path

import grpc
from lanesim.v1 import (
    account_pb2,
    account_service_pb2_grpc,
    battle_service_pb2,
    run_service_pb2,
    run_service_pb2_grpc,
)
from lanesim.v1 import account_service_pb2 as api

from tests.e2e import harness, health, rich_status
from tests.e2e.harness import INVALID, TIMEOUT_SECONDS

KEPT_STATE = Path("tests/data/accounts/format_1.binpb")
SEOUL = 9 * 3600
# This is 23:00 in Seoul.
EVENING = 20_000 * 86_400 + 14 * 3600
LAST_SECOND = 253_402_300_799
MOST = 10**15
GIANT = {"back": [{"unit": "der_freischutz", "bonus_hp": 9_000_000, "bonus_attack": 900_000}]}
MOUSE = harness.custom_deck(hp=1, attack=0, interval_ms=9000)


def amounts(entries):
    return {entry.id: entry.amount for entry in entries}


class AccountTest(harness.RpcTest):
    def setUp(self):
        self.serve()
        self.now = {"unix_seconds": EVENING, "utc_offset_seconds": SEOUL}
        self.state = self.call("CreateAccount").state

    def serve(self, *flags):
        self.server = harness.Server(self, *flags)
        self.stub = account_service_pb2_grpc.AccountServiceStub(self.server.channel)

    def serve_overlay(self, text):
        overlay = harness.scratch_folder(self) / "overlay.txtpb"
        overlay.write_text(f'base: "builtin" {text}')
        self.serve("--catalog", str(overlay))

    def call(self, method, **fields):
        request = getattr(api, f"{method}Request")(**{"now": self.now, **fields})
        return getattr(self.stub, method)(request, timeout=TIMEOUT_SECONDS)

    def view(self):
        return self.call("ViewAccount", state=self.state).view

    def do(self, move, **fields):
        action = {"move": f"ACCOUNT_MOVE_{move}", **fields}
        answer = self.call("ApplyAction", state=self.state, action=action)
        self.state = answer.state
        return answer

    def win(self, stage):
        return self.do("CHALLENGE", id=stage, deck=GIANT, seed=0)

    def wait(self, seconds):
        self.now["unix_seconds"] += seconds

    @contextlib.contextmanager
    def fails(self, reason, field, code=INVALID):
        with self.refused(code) as caught:
            yield
        status = rich_status.of(caught.exception)
        self.assertEqual(status.details["ErrorInfo"]["reason"], f"REASON_{reason}")
        self.assertEqual(status.metadata.get("field"), field)


class PlayTest(AccountTest):
    def test_the_view_counts_down_to_the_next_point_and_the_next_day(self):
        view = self.view()
        self.assertEqual((view.gold, view.gems, view.run_cost), (1000, 300, 10))
        self.assertEqual((view.stamina.seconds_to_next, view.stamina.seconds_to_new_day), (0, 3600))
        self.do("PAY_FOR_RUN", seed=1)
        for wait, expected in [
            (0, (20, 600, 6000)),
            (-50, (20, 650, 6050)),
            (649, (20, 1, 5401)),
            (1, (21, 600, 5400)),
            (5400, (30, 0, 0)),
        ]:
            self.wait(wait)
            shown = self.view().stamina
            self.assertEqual((shown.points, shown.seconds_to_next, shown.seconds_to_full), expected)

    def test_purchases_and_ads_are_limited_until_local_midnight(self):
        for _ in range(3):
            self.do("BUY_STAMINA")
            shown = self.do("WATCH_AD").view.stamina
        self.assertEqual((shown.points, shown.purchases_left, shown.ads_left), (150, 0, 0))
        self.wait(shown.seconds_to_new_day - 1)
        for move in ("BUY_STAMINA", "WATCH_AD"):
            with self.fails("DAILY_LIMIT", "action.move"):
                self.do(move)
        self.wait(1)
        self.assertEqual(self.do("WATCH_AD").view.stamina.ads_left, 2)
        self.state.gems = 49
        with self.fails("NOT_ENOUGH_GEMS", "action.move"):
            self.do("BUY_STAMINA")

    def test_a_stage_opens_the_next_and_its_battle_is_counted_and_replayed(self):
        with self.fails("STAGE_LOCKED", "action.id"):
            self.win("stage_1_2")
        lost = self.do("CHALLENGE", id="stage_1_1", deck=MOUSE, seed=2**64 - 1)
        self.assertEqual((lost.reward.stars, lost.view.stamina.points), (0, 25))
        with self.fails("NOT_ENOUGH_STARS", "action.id"):
            self.do("SWEEP", id="stage_1_1", seed=1)
        won = self.win("stage_1_1")
        self.assertEqual((won.reward.stars, won.reward.gold, won.view.gold), (3, 180, 1180))
        self.assertEqual(
            [(stage.open, stage.sweepable) for stage in won.view.stages[:3]],
            [(True, True), (True, False), (False, False)],
        )
        self.assertEqual([stage.cost for stage in won.view.stages[3:5]], [5, 10])
        self.assertFalse(self.do("SWEEP", id="stage_1_1", seed=1).HasField("battle"))
        self.assertEqual(self.server.battles_played(), 2)
        for battle in (lost.battle, won.battle):
            request = battle_service_pb2.SimulateRequest(
                deck_a=battle.deck_a,
                deck_b=battle.deck_b,
                rules=battle.rules,
                seed=battle.seed,
                catalog_version=won.catalog_version,
            )
            result = self.server.stub.Simulate(request, timeout=TIMEOUT_SECONDS).result
            self.assertEqual(
                (result.outcome, result.duration_ms), (battle.outcome, battle.duration_ms)
            )
        self.state.stamina = 4
        with self.fails("NOT_ENOUGH_STAMINA", "action.id"):
            self.win("stage_1_2")

    def test_sweeps_are_repeatable_and_their_drops_are_counted(self):
        self.win("stage_1_1")
        self.state.ClearField("equipment")
        dropped = {}
        for seed in range(150):
            self.wait(3000)
            before = self.state
            answer = self.do("SWEEP", id="stage_1_1", seed=seed)
            if item := answer.reward.equipment:
                dropped[item] = dropped.get(item, 0) + 1
        self.assertGreater(max(dropped.values()), 1)
        self.assertEqual(list(amounts(self.state.equipment).items()), sorted(dropped.items()))
        self.assertEqual(answer.view.equipment, self.state.equipment)
        self.state = before
        self.assertEqual(self.do("SWEEP", id="stage_1_1", seed=149), answer)

    def test_an_upgrade_costs_what_the_view_says_and_changes_the_view(self):
        with self.fails("NOT_ENOUGH_GOLD", "action.id"):
            self.do("BUY_UPGRADE", id="light_pack")
        self.state.gold = 3000 + 6000 + 9000
        for _ in range(3):
            (shown,) = (each for each in self.view().upgrades if each.id == "light_pack")
            gold = self.state.gold
            view = self.do("BUY_UPGRADE", id="light_pack").view
            self.assertEqual(gold - view.gold, shown.price)
        (shown,) = (each for each in view.upgrades if each.id == "light_pack")
        self.assertEqual((shown.level, shown.HasField("price"), view.run_cost), (3, False, 7))
        with self.fails("AT_MAXIMUM", "action.id"):
            self.do("BUY_UPGRADE", id="light_pack")

    def test_a_run_is_paid_for_played_and_settled_once(self):
        runs = run_service_pb2_grpc.RunServiceStub(self.server.channel)
        paid = self.do("PAY_FOR_RUN", seed=0xFEEDFACE, gems=1000)
        self.assertEqual((paid.terms.gems, paid.view.gems, paid.view.stamina.points), (300, 0, 20))
        with self.fails("DUPLICATE", "action.seed"):
            self.do("PAY_FOR_RUN", seed=0xFEEDFACE)
        start = run_service_pb2.StartRunRequest(seed=0xFEEDFACE, terms=paid.terms)
        step = runs.StartRun(start, timeout=TIMEOUT_SECONDS)
        with self.fails("RUN_NOT_OVER", "action.run.view.phase"):
            self.do("SETTLE_RUN", run=step.state)
        while step.choices:
            ghosts = [{**MOUSE, "day": day} for day in (1, 2)] + [
                {**GIANT, "day": day} for day in range(3, 9)
            ]
            request = run_service_pb2.ApplyChoiceRequest(
                state=step.state, choice=step.choices[0], ghosts=ghosts
            )
            step = runs.ApplyChoice(request, timeout=TIMEOUT_SECONDS)
        run = step.state
        run.catalog_version = "gone"
        settled = self.do("SETTLE_RUN", run=run)
        self.assertEqual((settled.reward.gold, settled.view.gold), (2 * 40, 1080))
        self.assertEqual(settled.view.gems, run.view.terms.gems)
        with self.fails("NOT_OWNED", "action.run.seed"):
            self.do("SETTLE_RUN", run=run)
        run.view.day = run.view.wins = 2**31 - 1
        with self.fails("CORRUPT_STATE", "action.run.view.day"):
            self.do("SETTLE_RUN", run=run)

    def test_abandoned_runs_do_not_pile_up(self):
        self.state.unsettled_runs.extend(range(100))
        self.assertEqual(self.do("PAY_FOR_RUN", seed=100).state.unsettled_runs, [*range(1, 101)])

    def test_the_largest_times_and_amounts_stay_legal(self):
        for balance in ("gold", "gems", "experience", "chests", "stamina"):
            setattr(self.state, balance, MOST)
        self.now = {"unix_seconds": LAST_SECOND, "utc_offset_seconds": 18 * 3600}
        self.win("stage_1_1")
        self.do("WATCH_AD")
        self.now = {"unix_seconds": 1, "utc_offset_seconds": -18 * 3600}
        view = self.view()
        self.assertEqual({view.gold, view.gems, view.experience, view.stamina.points}, {MOST})
        self.assertEqual(self.do("PAY_FOR_RUN", seed=1, gems=2**63 - 1).terms.gems, 1_000_000)
        self.state = self.call("CreateAccount").state
        self.assertEqual(self.do("WATCH_AD").view.stamina.points, 40)

    def test_the_service_has_its_health_and_its_metrics(self):
        name = "lanesim.v1.AccountService"
        self.assertEqual(health.check(self.server.channel, name), health.SERVING)
        labels = f'grpc_method="CreateAccount",grpc_service="{name}",grpc_type="unary"'
        self.assertEqual(self.server.metrics()[f"grpc_server_started_total{{{labels}}}"], 1)


class BadInputTest(AccountTest):
    def test_a_bad_action_is_named(self):
        for move, fields, reason, field in [
            ("UNSPECIFIED", {}, "MISSING_FIELD", "move"),
            ("BUY_UPGRADE", {}, "MISSING_FIELD", "id"),
            ("BUY_UPGRADE", {"id": "x"}, "UNKNOWN_ID", "id"),
            ("SWEEP", {"id": "x", "seed": 1}, "UNKNOWN_ID", "id"),
            ("SWEEP", {"id": "stage_1_1"}, "MISSING_FIELD", "seed"),
            ("CHALLENGE", {"id": "stage_1_1", "seed": 1}, "MISSING_FIELD", "deck"),
            ("CHALLENGE", {"id": "x", "seed": 1, "deck": {"name": "x"}}, "EMPTY_DECK", "deck"),
            ("SETTLE_RUN", {}, "MISSING_FIELD", "run"),
            ("WATCH_AD", {"gems": 1}, "CONFLICTING_FIELD", "gems"),
            ("PAY_FOR_RUN", {"seed": 1, "gems": -1}, "NUMBER_OUT_OF_RANGE", "gems"),
        ]:
            with self.subTest(move), self.fails(reason, f"action.{field}"):
                self.do(move, **fields)
        with self.fails("UNKNOWN_ENUM_VALUE", "action.move"):
            self.call("ApplyAction", state=self.state, action={"move": 99})

    def test_a_bad_time_is_named(self):
        with self.fails("MISSING_FIELD", "now.unix_seconds"):
            self.call("CreateAccount", now=None)
        for field, value in [
            ("unix_seconds", EVENING * 1000),
            ("unix_seconds", -(2**63)),
            ("utc_offset_seconds", 86_400),
        ]:
            with self.fails("NUMBER_OUT_OF_RANGE", f"now.{field}"):
                self.call("CreateAccount", now={**self.now, field: value})

    def test_a_damaged_state_is_named(self):
        with self.fails("MISSING_FIELD", "state"):
            self.call("ViewAccount")
        entry = {"id": "x", "amount": 1}
        for damage, field in [
            ({"gold": -1}, "gold"),
            ({"stamina": MOST + 1}, "stamina"),
            ({"latest_seconds": -(2**63)}, "latest_seconds"),
            ({"waited_seconds": 2**63 - 1}, "waited_seconds"),
            ({"local_day": 2**63 - 1}, "local_day"),
            ({"ads": 2**31 - 1}, "ads"),
            ({"stars": [{"id": "x", "amount": 4}]}, "stars[0].amount"),
            ({"upgrades": [{"id": "x", "amount": 2**32 + 1}]}, "upgrades[0].amount"),
            ({"equipment": [entry, entry]}, "equipment[1].id"),
            ({"equipment": [{"amount": 1}]}, "equipment[0].id"),
            ({"equipment": [entry] * 10_001}, "equipment"),
            ({"unsettled_runs": range(101)}, "unsettled_runs"),
        ]:
            damaged = account_pb2.AccountState()
            damaged.MergeFrom(self.state)
            damaged.MergeFrom(account_pb2.AccountState(**damage))
            with self.subTest(field), self.fails("CORRUPT_STATE", f"state.{field}"):
                self.call("ViewAccount", state=damaged)
        self.state.format_version = 2
        with self.fails("NEWER_FORMAT", "state.format_version"):
            self.view()


class LaterReleaseTest(AccountTest):
    def test_a_state_of_the_first_format_opens_whole_and_goes_on(self):
        kept = account_pb2.AccountState.FromString(KEPT_STATE.read_bytes())
        self.assertEqual(len(kept.ListFields()), 15, "it sets every field of the format")
        self.state, self.now["unix_seconds"] = kept, kept.latest_seconds
        ad_stamina = self.view().stamina.ad_stamina
        after = self.do("WATCH_AD").state
        self.assertEqual((after.ads, after.stamina), (kept.ads + 1, kept.stamina + ad_stamina))
        after.ads, after.stamina = kept.ads, kept.stamina
        self.assertEqual(after.SerializeToString(), KEPT_STATE.read_bytes())
        self.assertEqual(self.do("SWEEP", id="stage_1_1", seed=1).reward.stars, 3)

    def test_a_later_catalog_takes_nothing_from_the_player(self):
        self.state.gold = 100_000
        self.state.equipment.add(id="worn_out_sword", amount=2)
        for stage in ("stage_1_1", "stage_1_2", "stage_1_3"):
            self.win(stage)
        for upgrade in ("deep_lungs", "deep_lungs", "light_pack"):
            first = self.do("BUY_UPGRADE", id=upgrade)
        builtin = self.stub
        self.serve_overlay("""
            remove: ["stages.stage_1_1", "upgrades.light_pack"]
            stages { id: "stage_1_2b" chapter: 1 monster: "strays" day: 1 par_ms: 4000 }
            upgrades { id: "deep_lungs" max_level: 1 }""")
        later = self.do("WATCH_AD")
        self.assertNotEqual(later.economy_version, first.economy_version)
        self.assertEqual(
            [stage.id for stage in later.view.stages if stage.open],
            ["stage_1_2", "stage_1_2b", "stage_1_3", "stage_1_4"],
        )
        self.assertEqual((later.view.run_cost, later.view.stamina.cap), (10, 40))
        self.assertEqual(amounts(later.view.retired_equipment), {"worn_out_sword": 2})
        for kept in ("stars", "upgrades", "equipment"):
            self.assertEqual(getattr(later.state, kept), getattr(first.state, kept))
        self.do("SWEEP", id="stage_1_3", seed=1)
        with self.fails("CATALOG_NOT_HELD", "economy_version", grpc.StatusCode.FAILED_PRECONDITION):
            self.call("ViewAccount", state=self.state, economy_version=first.economy_version)
        self.stub = builtin
        self.assertEqual((self.view().run_cost, self.view().stages[0].stars), (9, 3))

    def test_a_catalog_without_accounts_says_so(self):
        self.serve_overlay('remove: "account"')
        with self.fails("CATALOG_LACKS_RULES", None, grpc.StatusCode.FAILED_PRECONDITION):
            self.view()
