"""What a step of a run tells a program: the choice of a ghost, events' enums, and reasons."""

import grpc
from lanesim.v1 import error_pb2, run_pb2, run_service_pb2_grpc
from lanesim.v1 import run_service_pb2 as api

from tests.e2e import harness, rich_status
from tests.e2e.harness import EXHAUSTED, INVALID, TIMEOUT_SECONDS, field

FIGHT = {"move": "MOVE_FIGHT_GHOST"}
DAY = 9


def ghost(wins=0, day=DAY, unit="one_sin", **fields):
    return {"day": day, "wins": wins, "front": [{"unit": unit}], **fields}


class StepTest(harness.RpcTest):
    def setUp(self):
        self.serve()

    def serve(self, *flags):
        self.server = harness.Server(self, *flags)
        self.stub = run_service_pb2_grpc.RunServiceStub(self.server.channel)

    def start(self, seed=1):
        return self.stub.StartRun(api.StartRunRequest(seed=seed), timeout=TIMEOUT_SECONDS)

    def apply(self, state, choice, **fields):
        request = api.ApplyChoiceRequest(state=state, choice=choice, **fields)
        return self.stub.ApplyChoice(request, timeout=TIMEOUT_SECONDS)

    def at(self, phase, seed=1):
        """Returns a run's state when it first waits in that phase, with no draft."""
        answer = self.start(seed)
        while answer.state.view.phase != phase or answer.state.view.draft:
            answer = self.apply(answer.state, answer.choices[0])
        return answer.state

    def before_pvp(self, seed=1):
        state = self.at(run_pb2.PHASE_PVP)
        state.seed = seed
        state.view.day = DAY
        return state


class GhostChoiceTest(StepTest):
    def test_each_candidate_is_accounted_for(self):
        ghosts = [
            ghost(day=DAY - 1),
            ghost(unit="gone"),
            ghost(wins=3),
            ghost(wins=2, name="3"),
            ghost(day=DAY + 1, unit="gone"),
            ghost(name="5"),
        ]
        chosen = set()
        for seed in range(8):
            answer = self.apply(self.before_pvp(seed), FIGHT, ghosts=ghosts)
            choice = answer.ghost_choice
            self.assertEqual(answer.events[0].battle.deck_b.name, str(choice.chosen))
            self.assertCountEqual([choice.chosen, *choice.not_drawn], [3, 5])
            self.assertEqual((choice.other_day, choice.wins_too_far), ([0, 4], [2]))
            (fault,) = choice.illegal
            self.assertEqual(
                (fault.deck, fault.field, fault.message),
                (1, "ghosts[1].front[0].unit", 'ghosts[1].front[0].unit: unknown unit "gone"'),
            )
            self.assertEqual((fault.reason, fault.value), (error_pb2.REASON_UNKNOWN_ID, "gone"))
            chosen.add(choice.chosen)
        self.assertEqual(chosen, {3, 5})

    def test_the_nearest_are_drawn_from_when_none_is_near(self):
        answer = self.apply(self.before_pvp(), FIGHT, ghosts=[ghost(wins=5), ghost(wins=6)])
        self.assertEqual(answer.ghost_choice, api.GhostChoice(chosen=0, wins_too_far=[1]))

    def test_a_stand_in_is_no_longer_silent(self):
        answer = self.apply(self.before_pvp(), FIGHT, ghosts=[ghost(unit="gone")])
        self.assertTrue(answer.events[0].battle.stand_in)
        self.assertFalse(answer.ghost_choice.HasField("chosen"))
        self.assertEqual([fault.deck for fault in answer.ghost_choice.illegal], [0])

    def test_a_thousand_full_ghosts_fit_and_one_more_does_not(self):
        unit = {"unit": "one_sin", "weapon": "dagger_rare", "armor": "plate_armor_rare"}
        full = {
            "day": DAY,
            "front": [{**unit, "accessory": "watch_common", "stars": 3, "bonus_hp": 1}] * 12,
            "artifacts": ["trinity"] * 7,
            "perks": [{"perk": "keen_eye", "level": 5}],
        }
        state = self.before_pvp()
        plain = self.apply(state, FIGHT, ghosts=[full] * 1000)
        self.assertEqual(len(plain.ghost_choice.not_drawn), 999)
        # A custom unit has the server parse all the ghosts, with the same result.
        unusual = {**harness.custom_deck(1, 1, 1), "day": DAY, "wins": 3}
        usual, parsed = (
            self.apply(state, FIGHT, ghosts=[full] * 500 + [middle] + [full] * 499)
            for middle in (ghost(wins=3), unusual)
        )
        self.assertEqual(usual, parsed)
        self.assertEqual(parsed.ghost_choice.wins_too_far, [500])
        with self.refused(EXHAUSTED, "ghosts: may hold at most 1000"):
            self.apply(state, FIGHT, ghosts=[full] * 1001)

    def test_a_ghost_that_cannot_be_read_fails_any_step(self):
        send = self.server.channel.unary_unary("/lanesim.v1.RunService/ApplyChoice")
        started = self.start()
        for state, choice in [(self.before_pvp(), FIGHT), (started.state, started.choices[0])]:
            request = api.ApplyChoiceRequest(state=state, choice=choice, ghosts=[ghost()])
            for deck, cause in [
                (field(15), "unknown field 15"),
                (field(2, field(1, b"\xff")), "UTF-8"),
                (field(2, b"\x0a\x05"), "malformed"),
            ]:
                with self.refused(INVALID, cause):
                    send(request.SerializeToString() + field(3, deck), timeout=TIMEOUT_SECONDS)

    def test_other_moves_have_none(self):
        started = self.start()
        answer = self.apply(started.state, started.choices[0], ghosts=[ghost(day=1)])
        self.assertFalse(answer.HasField("ghost_choice"))


class EventTest(StepTest):
    def test_every_event_has_the_enums_of_its_strings(self):
        answer = self.start()
        events = list(answer.events)
        while answer.choices:
            answer = self.apply(answer.state, answer.choices[0])
            events += answer.events
        for event in events:
            self.assertEqual(
                run_pb2.RunEventKind.Name(event.event_kind), f"RUN_EVENT_KIND_{event.kind.upper()}"
            )
            self.assertEqual(
                run_pb2.RunEventSource.Name(event.event_source),
                f"RUN_EVENT_SOURCE_{event.source.upper()}",
            )
            self.assertTrue(event.event_kind and event.event_source)
        self.assertEqual((events[0].kind, events[0].source), ("gold", "start"))
        self.assertEqual((events[-1].kind, events[-1].source), ("end", "lost"))


class ReasonTest(StepTest):
    def expect(self, reason, path, state, choice, code=INVALID, **fields):
        with self.refused(code) as caught:
            self.apply(state, choice, **fields)
        status = rich_status.of(caught.exception)
        self.assertEqual(status.details["ErrorInfo"]["reason"], f"REASON_{reason}")
        self.assertEqual(status.metadata["field"], path)
        return status.metadata.get("value")

    def test_a_poor_player_a_stale_client_and_a_corrupt_state_differ(self):
        state = self.at(run_pb2.PHASE_SHOP)
        state.view.gold = 0
        self.expect("NOT_ENOUGH_GOLD", "choice.index", state, {"move": "MOVE_BUY"})
        self.expect("NOT_OFFERED", "choice.index", state, {"move": "MOVE_BUY", "index": 6})
        self.expect("WRONG_PHASE", "choice.move", state, FIGHT)
        self.expect("MISSING_FIELD", "state", None, FIGHT)
        self.expect("REQUEST_TOO_LARGE", "ghosts", state, FIGHT, EXHAUSTED, ghosts=[{}] * 1001)
        state.view.gold = -1
        self.assertEqual(self.expect("CORRUPT_STATE", "state.view.gold", state, FIGHT), "-1")
        state.format_version = 2
        self.expect("NEWER_FORMAT", "state.format_version", state, FIGHT)

    def test_another_catalog_is_told_from_a_corrupt_state(self):
        state = self.before_pvp()
        adopt = {"adopt_current_catalog": True}
        state.view.spare_artifacts.append("gone")
        self.expect("CORRUPT_STATE", "state.view.spare_artifacts[0]", state, FIGHT, **adopt)
        state.catalog_version = "old"
        not_held = grpc.StatusCode.FAILED_PRECONDITION
        self.expect("CATALOG_NOT_HELD", "state.catalog_version", state, FIGHT, not_held)
        self.expect("CANNOT_ADOPT_CATALOG", "state.view.spare_artifacts[0]", state, FIGHT, **adopt)
        state.view.gold = -1
        self.expect("CORRUPT_STATE", "state.view.gold", state, FIGHT, **adopt)
