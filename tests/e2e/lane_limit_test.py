"""Everything that builds a deck keeps the catalog's limit on a lane."""

import json

from lanesim.v1 import error_pb2, run_pb2, run_service_pb2_grpc
from lanesim.v1 import run_service_pb2 as api

from tests.e2e import harness
from tests.e2e.harness import INVALID, TIMEOUT_SECONDS

LIMITS = (1, 2, 4)
FIGHT = {"move": "MOVE_FIGHT_GHOST"}


def limited(units):
    return ("--set", f"lane_rules.max_units={units}")


def sizes(deck):
    return [len(deck.front), len(deck.mid), len(deck.back)]


class RunServiceTest(harness.RpcTest):
    def serve(self, *flags):
        self.server = harness.Server(self, *flags)
        self.stub = run_service_pb2_grpc.RunServiceStub(self.server.channel)

    def call(self, method, **fields):
        request = getattr(api, method + "Request")(**fields)
        return getattr(self.stub, method)(request, timeout=TIMEOUT_SECONDS)

    def crowded_run(self, phase):
        """Returns a run of the built-in catalog that has five armed units in its front lane."""
        self.serve()
        answer = self.call("StartRun", seed=1)
        while answer.state.view.phase != phase or answer.state.view.draft:
            answer = self.call("ApplyChoice", state=answer.state, choice=answer.choices[0])
        view = answer.state.view
        view.level = 3
        for field in ("deck", "bench", "spare_equipment"):
            view.ClearField(field)
        for unit in ("one_sin", "scarecrow", "big_bird", "red_shoes", "der_freischutz"):
            view.deck.front.add(unit=unit, weapon="dagger_rare")
        return answer.state

    def test_all_the_decks_of_a_run_keep_the_limit(self):
        for limit in LIMITS:
            self.serve(*limited(limit), "--set", "economy.start_units=8")
            answer = self.call("StartRun", seed=limit)
            view = answer.state.view
            self.assertEqual(sum(sizes(view.deck)), 3)
            while answer.choices:
                answer = self.call("ApplyChoice", state=answer.state, choice=answer.choices[0])
                view = answer.state.view
                decks = [view.deck, *(offer.deck for offer in view.monsters)]
                decks += [event.battle.deck_b for event in answer.events]
                self.assertLessEqual(max(max(sizes(deck)) for deck in decks), limit)

    def test_every_bot_keeps_the_limit_and_fills_its_lanes(self):
        for limit in LIMITS:
            self.serve(*limited(limit))
            ghosts = self.call("SimulateRuns", count=24, return_ghosts=True).ghosts
            self.assertEqual(max(max(sizes(ghost)) for ghost in ghosts), limit)
            self.assertEqual(max(sum(sizes(ghost)) for ghost in ghosts), 3 * limit)

    def test_a_run_that_adopts_a_limit_is_refitted_and_loses_nothing(self):
        state = self.crowded_run(run_pb2.PHASE_PVP)
        for limit, lanes in zip(LIMITS, ([1, 1, 1], [2, 2, 1], [4, 1, 0]), strict=True):
            self.serve(*limited(limit))
            adopt = {"state": state, "adopt_current_catalog": True}
            choices = self.call("ListChoices", **adopt).choices
            (arrange,) = (each for each in choices if each.move == run_pb2.MOVE_ARRANGE)
            self.assertEqual(sizes(arrange.deck), lanes)
            view = self.call("ApplyChoice", choice=arrange, **adopt).state.view
            benched = ["red_shoes", "der_freischutz"] if limit == 1 else []
            self.assertEqual([unit.unit for unit in view.bench], benched)
            self.assertEqual(view.spare_equipment, ["dagger_rare"] * len(benched))
            fought = self.call("ApplyChoice", choice=FIGHT, **adopt)
            self.assertEqual(sizes(fought.snapshot), lanes)
            self.assertTrue(self.call("ListChoices", state=fought.state).choices)

    def test_the_monsters_on_offer_are_refitted_too(self):
        state = self.crowded_run(run_pb2.PHASE_PVE)
        monster = state.view.monsters[0].deck
        monster.Clear()
        monster.back.extend(state.view.deck.front)
        self.serve(*limited(2))
        fight = {"move": "MOVE_FIGHT_MONSTER"}
        answer = self.call("ApplyChoice", state=state, choice=fight, adopt_current_catalog=True)
        self.assertEqual(sizes(answer.events[0].battle.deck_b), [1, 2, 2])

    def test_a_crowded_arrangement_is_refused_and_a_crowded_ghost_is_passed_over(self):
        state = self.crowded_run(run_pb2.PHASE_PVP)
        self.serve(*limited(4))
        adopt = {"state": state, "adopt_current_catalog": True}
        crowded = state.view.deck
        with self.refused(INVALID, "choice.deck.front: has 5 units.* at most 4"):
            self.call("ApplyChoice", choice={"move": "MOVE_ARRANGE", "deck": crowded}, **adopt)
        ghost = {"day": state.view.day, "front": crowded.front}
        answer = self.call("ApplyChoice", choice=FIGHT, ghosts=[ghost], **adopt)
        (fault,) = answer.ghost_choice.illegal
        self.assertEqual(
            (fault.field, fault.reason), ("ghosts[0].front", error_pb2.REASON_TOO_MANY)
        )
        self.assertTrue(answer.events[0].battle.stand_in)


class CommandTest(harness.RpcTest):
    def prints(self, *words):
        done = harness.run(*map(str, words))
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_keeps(self, limit, deck):
        self.assertLessEqual(max(len(deck[lane]) for lane in ("front", "mid", "back")), limit)

    def test_optimize_tries_only_legal_arrangements(self):
        # Three units have 6 orders, and there are 1, 7 and 10 ways to cut each into lanes.
        for limit, arrangements in zip(LIMITS, (6, 42, 60), strict=True):
            flags = ["--sample", 30, "--budget", 20000, "--day", 3, "--json", *limited(limit)]
            report = json.loads(self.prints("optimize", "one_sin / scarecrow / red_shoes", *flags))
            self.assertEqual(int(report["candidates"]), arrangements)
            self.assert_keeps(limit, report["deck"])

    def test_exploits_finds_only_legal_decks(self):
        for limit in LIMITS:
            flags = ["--day", 10, "--budget", 20000, "--json", *limited(limit)]
            report = json.loads(self.prints("exploits", *flags))
            self.assertLessEqual(report["allowance"]["board_places"], 3 * limit)
            self.assertTrue(report["decks"])
            for exploit in report["decks"]:
                self.assert_keeps(limit, exploit["deck"])

    def test_the_load_generator_sends_only_legal_decks(self):
        server = harness.Server(self, *limited(1))
        flags = ["--server", server.address, "--duration-ms", 200, "--warm-up-ms", 0]
        for method in (["--method", "Simulate"], ["--method", "Runs", "--players", 4]):
            self.prints("load", *flags, *method)
        self.assertGreater(server.battles_played(), 0)
        refusals = [n for name, n in server.metrics().items() if "INVALID_ARGUMENT" in name]
        self.assertEqual(sum(refusals), 0)
