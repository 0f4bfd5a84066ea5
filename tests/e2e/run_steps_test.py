"""What a step of a run tells a program: the choice of a ghost, events' enums, and reasons."""

from lanesim.v1 import run_pb2, run_service_pb2_grpc
from lanesim.v1 import run_service_pb2 as api

from tests.e2e import harness
from tests.e2e.harness import TIMEOUT_SECONDS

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
