"""Bad input is refused with a reason and a path, and is never wrapped or cut."""

import pickle

import lanesim
import numpy as np
from common import DECKS, GameTest

MALFORMED = "MALFORMED_REQUEST"
RANGE = "NUMBER_OUT_OF_RANGE"


class ErrorsTest(GameTest):
    def test_an_error_survives_pickling(self):
        with self.assertRaises(lanesim.Error) as raised:
            self.game.compile([{"back": [{"unit": "bos"}]}])
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual(
            (error.code, error.reason, error.path, error.value),
            (3, "REASON_UNKNOWN_ID", "decks[0].back[0].unit", "bos"),
        )
        self.assertEqual(
            str(error), 'decks[0].back[0].unit: unknown unit "bos"; did you mean "boss"?'
        )

    def test_decks(self):
        for deck, reason, path, words in [
            ("boss / bos", "UNKNOWN_ID", "", "column 8: unknown unit"),
            ("boss*4", RANGE, "", "stars"),
            ("boss," * 13, "TOO_MANY", "", "12 units"),
            ("", "EMPTY_DECK", "", "one unit"),
            ("boss / / / boss", MALFORMED, "", "three lanes"),
            ("boss\0, one_sin", MALFORMED, "", "NUL"),
            ("boss\ud800", MALFORMED, "", "Unicode"),
            ('{"front": ', MALFORMED, "", ""),
            (b"boss", MALFORMED, "", "a line of notation or a dict"),
            ({}, "EMPTY_DECK", "", ""),
            ({"frnt": [{"unit": "boss"}]}, "UNKNOWN_FIELD", "", 'did you mean "front"'),
            ({"back": [{"unit": "boss"}], "relics": []}, "UNKNOWN_FIELD", "", '"relics"'),
            ({"back": [{"unit": "boss"}], "rules": {}}, "UNKNOWN_FIELD", "", '"rules"'),
            ({"back": [{"unit": "boss", "uid": 3}]}, "UNKNOWN_FIELD", ".back[0]", '"uid"'),
            ({"front": [{"unit": "boss\0"}]}, "UNKNOWN_ID", ".front[0].unit", ""),
            ({"front": [{"unit": "boss", "stars": 2**32 + 1}]}, RANGE, ".front[0].stars", ""),
            ({"front": [{"unit": "boss", "stars": 1.5}]}, MALFORMED, ".front[0].stars", "whole"),
            ({"front": [{"unit": "boss"}], "day": -1}, RANGE, ".day", ""),
            ({"weight": float("nan")}, MALFORMED, "", "JSON"),
            ({"front": {"boss"}}, MALFORMED, "", "JSON"),
        ]:
            with self.subTest(ascii(deck)), self.refused(reason, "decks[1]" + path, words):
                self.game.simulate(["boss", deck])

    def test_the_arguments_of_a_batch(self):
        for arguments, reason, path in [
            ({"decks": "boss"}, MALFORMED, "decks"),
            ({"decks": {"front": []}}, MALFORMED, "decks"),
            ({"matchups": [(0, 2)]}, "INDEX_OUT_OF_RANGE", "matchups[0].deck_b"),
            ({"matchups": [(0, 1), (-1, 0)]}, "INDEX_OUT_OF_RANGE", "matchups[1].deck_a"),
            ({"matchups": np.array([(0, 2**32)])}, RANGE, "matchups[0][1]"),
            ({"matchups": np.array([(-(2**32), 0)])}, RANGE, "matchups[0][0]"),
            ({"matchups": [(0, 10**5000)]}, RANGE, "matchups[0][1]"),
            ({"matchups": [(0, 0.5)]}, MALFORMED, "matchups[0][1]"),
            ({"matchups": np.zeros((1, 2))}, MALFORMED, "matchups[0][0]"),
            ({"matchups": np.ones((1, 2), bool)}, MALFORMED, "matchups[0][0]"),
            ({"matchups": [("0", "1")]}, MALFORMED, "matchups[0][0]"),
            ({"matchups": (0, 1)}, MALFORMED, "matchups"),
            ({"matchups": [(0, 1), (0,)]}, MALFORMED, "matchups"),
            ({"matchups": [(0, 1, 5)]}, MALFORMED, "matchups"),
            ({"count": 0}, RANGE, "count"),
            ({"count": 2**32 + 1}, RANGE, "count"),
            ({"count": 1e3}, MALFORMED, "count"),
            ({"count": True}, MALFORMED, "count"),
            ({"count": [0]}, RANGE, "count[0]"),
            ({"count": [1, 1]}, "CONFLICTING_FIELD", "count"),
            ({"count": [1] * 4, "matchups": None}, "CONFLICTING_FIELD", "count"),
            ({"count": 2**32 - 1, "matchups": [(0, 1)] * 200}, "RESPONSE_TOO_LARGE", "matchups"),
            ({"seed": -1}, RANGE, "seed"),
            ({"seed": 2**64}, RANGE, "seed"),
            ({"seed": np.array([-1])}, RANGE, "seed[0]"),
            ({"seed": "7"}, MALFORMED, "seed"),
            ({"threads": 2**32 + 1}, RANGE, "threads"),
            ({"rules": "fifo"}, MALFORMED, "rules"),
            ({"rules": {"time_limit": 1}}, "UNKNOWN_FIELD", "rules"),
            ({"rules": {"time_limit_ms": -1}}, RANGE, "rules.time_limit_ms"),
            ({"rules": {"tie_break": "fifo"}}, "UNKNOWN_ENUM_VALUE", "rules.tie_break"),
        ]:
            with self.subTest(path), self.refused(reason, path):
                self.game.simulate(**{"decks": DECKS, "matchups": [(0, 1)], **arguments})

    def test_too_many_battles(self):
        with self.refused("REQUEST_TOO_LARGE", "matchups"):
            self.game.totals(DECKS, [(0, 1)] * 300, count=2**32 - 1)
        with self.refused("REQUEST_TOO_LARGE", "all_pairs"):
            self.game.totals(DECKS * 10, count=2**32 - 1)

    def test_changes(self):
        for changes, reason, path in [
            ({"units.boss.hp": 5, "units.bos.hp": 5}, "BAD_CATALOG_CHANGE", "set[1]"),
            ({"units.boss.hp": 0}, "BAD_CATALOG_CHANGE", "set[0]"),
            ({"units.boss.hp": 2**32 + 5}, "BAD_CATALOG_CHANGE", "set[0]"),
            ({"units.boss.hp": 5.5}, MALFORMED, "set[0]"),
            (["units.boss.hp=5\0x"], MALFORMED, "set[0]"),
            ("units.boss.hp=5", MALFORMED, "set"),
        ]:
            with self.subTest(changes), self.refused(reason, path):
                lanesim.Game(set=changes)

    def test_files(self):
        path = self.new_folder() / "patch.txtpb"
        for read in (lanesim.Game, self.game.read_decks):
            with self.assertRaisesRegex(lanesim.Error, "patch.txtpb") as raised:
                read(path)
            self.assertEqual(raised.exception.code, 5)
        path.write_text('base: "builtin"\nunits { id: "boss" hp: -1 }')
        with self.refused(MALFORMED, "units.boss.hp", "patch.txtpb:2:"):
            lanesim.Game(path)
        with self.refused(MALFORMED, "catalog", "NUL"):
            lanesim.Game(f"{path}\0.txt")
        with self.refused(MALFORMED, "path"):
            self.game.read_decks(0)

    def test_one_pairing(self):
        with self.refused("UNKNOWN_ID", "deck_b.mid[0].unit", "^deck_b.mid"):
            self.game.replay("boss", {"mid": [{"unit": "bos"}]})
        for precision in (0, 0.6, 2, -1, float("nan"), 10**400):
            with (
                self.subTest(precision),
                self.refused(RANGE, "precision", "above 0 and at most 0.5"),
            ):
                self.game.odds(*DECKS, precision=precision)
        walls = "wall(hp=10000000 attack=1 interval=50)," * 12
        endless = {"time_limit_ms": 600_000, "min_attack_interval_ms": 50}
        with self.refused("REPLAY_TOO_LARGE", ""):
            self.game.replay(walls, walls, rules=endless)
