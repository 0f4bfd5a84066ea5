"""Whole runs, step by step."""

import copy
import json

import lanesim
from common import GameTest


class RunTest(GameTest):
    def play(self, seed, ghosts=()):
        """Returns each step of a run whose player buys nothing."""
        steps = [self.game.start_run(seed, terms={"free_refreshes": 1})]
        while choices := steps[-1].choices:
            choice = next((each for each in choices if each["move"] == "MOVE_LEAVE"), choices[0])
            # A backend would store the state between two steps.
            state = json.loads(json.dumps(steps[-1].state))
            steps.append(self.game.apply_choice(state, choice, ghosts=ghosts))
        return steps

    def test_a_run_meets_the_ghosts_that_another_left(self):
        first = self.play(2**64 - 1)
        self.assertEqual(first[0].state["view"]["terms"]["free_refreshes"], 1)
        self.assertEqual(first[-1].state["view"]["phase"], "PHASE_OVER")
        ghosts = [step.snapshot for step in first if step.snapshot]
        self.assertEqual([ghost["day"] for ghost in ghosts[:3]], [1, 2, 3])

        second = self.play(2, ghosts)
        self.assertEqual(self.play(2, self.game.compile(ghosts)), second)
        fight = next(step for step in second if step.ghost_choice)
        self.assertEqual(fight.ghost_choice["chosen"], 0)
        (battle,) = (event["battle"] for event in fight.events if "battle" in event)
        self.assertEqual(battle["deck_b"], ghosts[0])
        replay = self.game.replay(
            battle["deck_a"], battle["deck_b"], seed=battle["seed"], rules=battle.get("rules")
        )
        self.assertEqual(replay["events"][-1]["end"]["outcome"], battle["outcome"])

    def test_ghosts_may_be_lines_of_notation(self):
        ghosts = ["boss", {"day": 1, "front": [{"unit": "one_sin"}]}]
        steps = self.play(2, ghosts)
        self.assertEqual(steps, self.play(2, self.game.compile(ghosts)))
        choice = next(step.ghost_choice for step in steps if step.ghost_choice)
        self.assertEqual((choice["chosen"], choice["other_day"]), (1, [0]))
        with self.refused("UNKNOWN_ID", "ghosts[1]", "unknown unit"):
            self.play(2, ["boss", "bos"])

    def test_a_stored_state_lists_its_choices_and_is_left_alone(self):
        step = self.game.start_run(7)
        stored = copy.deepcopy(step.state)
        self.assertEqual(self.game.list_choices(stored), step.choices)
        self.game.apply_choice(stored, step.choices[0])
        self.assertEqual(stored, step.state)

    def test_a_run_moves_to_another_catalog_only_when_asked(self):
        step = self.game.start_run(7)
        patched = lanesim.Game(set={"units.boss.hp": 900})
        with self.refused("CATALOG_NOT_HELD", "state.catalog_version"):
            patched.apply_choice(step.state, step.choices[0])
        moved = patched.apply_choice(step.state, step.choices[0], adopt_current_catalog=True)
        self.assertEqual(moved.state["catalog_version"], patched.catalog_version)

    def test_bad_states_and_choices(self):
        state = self.game.start_run(7).state
        with self.refused("WRONG_PHASE", "choice.move"):
            self.game.apply_choice(state, {"move": "MOVE_FIGHT_GHOST"})
        with self.refused("UNKNOWN_ENUM_VALUE", "choice.move", "MOVE_BUY"):
            self.game.apply_choice(state, {"move": "MOVE_BYU"})
        with self.refused("NEWER_FORMAT", "state.format_version"):
            self.game.list_choices({**state, "format_version": 99})
        with self.refused("CORRUPT_STATE", "state.view.gold"):
            self.game.list_choices({**state, "view": {**state["view"], "gold": -1}})
