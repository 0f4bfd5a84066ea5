"""Catalogs and decks, from lines, dicts and files."""

import gzip
import json
import pickle
import types

import lanesim
import numpy as np
from common import DECKS, GHOSTS, SHARE, GameTest, lists, program


class CatalogTest(GameTest):
    def test_changes_as_a_dict_or_a_list(self):
        game = lanesim.Game(set={"units.der_freischutz.attack": np.int64(140)})
        version = program("catalog", "check", "--set", "units.der_freischutz.attack=140").strip()
        self.assertEqual(game.catalog_version, version)
        relative = lanesim.Game(set=["units.der_freischutz.attack-=10"])
        self.assertEqual(relative.catalog_version, version)
        attacks = {unit["id"]: unit["attack"] for unit in game.catalog()["units"]}
        self.assertEqual(attacks["der_freischutz"], 140)

    def test_a_value_may_start_with_an_operator(self):
        for value, hp in (("+=10%", 220), ("-=10", 190), ("*=1.5", 300), ("/=4", 50), ("=7", 7)):
            game = lanesim.Game(set={"units.boss.hp": "200", "units.bos*.hp": value})
            units = {unit["id"]: unit for unit in game.catalog()["units"]}
            self.assertEqual(units["boss"]["hp"], hp)

    def test_an_overlay_and_a_workbook(self):
        overlay = SHARE / "examples/overlays/lane_orders.txtpb"
        workbook = self.new_folder() / "밸런스.xlsx"
        program("catalog", "export", "--catalog", overlay, "--out", workbook)
        version = lanesim.Game(overlay).catalog_version
        self.assertNotEqual(version, self.game.catalog_version)
        self.assertEqual(lanesim.Game(str(workbook)).catalog_version, version)

    def test_a_pickle_refuses_a_catalog_that_has_changed(self):
        path = self.new_folder() / "patch.txtpb"
        path.write_text('base: "builtin" units { id: "boss" hp: 900 }')
        game = lanesim.Game(path, set={"units.boss.attack": 1})
        pickled = pickle.dumps(game)
        self.assertEqual(pickle.loads(pickled).catalog_version, game.catalog_version)
        path.write_text('base: "builtin" units { id: "boss" hp: 901 }')
        with self.refused("CATALOG_NOT_HELD", "catalog"):
            pickle.loads(pickled)


class DecksTest(GameTest):
    def test_lines_names_and_dicts_are_the_same_deck(self):
        korean = {unit["id"]: unit["name_ko"] for unit in self.game.catalog()["units"]}["big_bird"]
        deck = {"mid": [{"unit": "big_bird", "stars": 2}]}
        placement = {"unit": "big_bird", "stars": np.int8(2)}
        decks = self.game.compile(
            ["/ Big Bird*2", f"/ {korean}*2", deck, types.MappingProxyType({"mid": (placement,)})]
        )
        self.assertEqual(list(decks), [deck] * 4)
        self.assertEqual(decks.line(-1), "- / big_bird*2 / -")
        with self.assertRaises(IndexError):
            decks.line(2**32)

    def test_a_gzipped_dump_of_whole_runs(self):
        path = self.new_folder() / "ghosts.jsonl"
        program("runs", "--count", 6, "--bot", "greedy", "--ghosts-out", path)
        ghosts = [json.loads(line) for line in path.read_text().splitlines()]
        path.write_bytes(gzip.compress(path.read_bytes()))
        decks = self.game.read_decks(path)
        self.assertEqual(decks[:], ghosts)
        defaults = {"name": "", "player": "", "day": 0, "wins": 0, "weight": 1}
        self.assertEqual(
            lists(decks.labels()),
            {key: [each.get(key, empty) for each in ghosts] for key, empty in defaults.items()},
        )

    def test_a_missing_weight_is_1_and_a_0_stays(self):
        boss = {"front": [{"unit": "boss"}]}
        given = [boss | {"weight": weight} for weight in (None, 2.5, -0.0, 0)] + ["boss", boss]
        path = self.new_folder() / "ghosts.jsonl"
        path.write_text("\n".join(each if each == "boss" else json.dumps(each) for each in given))
        for decks in (self.game.compile(given), self.game.read_decks(path)):
            for same in (
                decks,
                pickle.loads(pickle.dumps(decks)),
                lanesim.Game().compile(decks),
                self.game.compile(decks[:]),
            ):
                self.assertEqual(same.labels().weight.tolist(), [1, 2.5, 0, 0, 1, 1])

    def test_weights_that_are_all_0_count_as_1(self):
        decks = self.game.compile([{"front": [{"unit": "boss"}], "weight": 0}] * 2)
        self.assertEqual(decks.labels().weight.tolist(), [1, 1])

    def test_only_a_file_may_have_a_backends_columns(self):
        deck = {"player": 4417, "front": [{"unit": "boss"}]}
        self.assertEqual(self.game.compile([deck])[0]["player"], "4417")
        with self.refused("UNKNOWN_FIELD", "decks[0]", 'unknown field "row_id"'):
            self.game.compile([deck | {"row_id": 5}])
        path = self.new_folder() / "ghosts.jsonl"
        path.write_text(json.dumps(deck | {"row_id": 5}))
        with self.assertWarnsRegex(UserWarning, "row_id"):
            self.assertEqual(len(self.game.read_decks(path)), 1)

    def test_a_bad_deck_of_a_file_fails_or_is_skipped(self):
        path = self.new_folder() / "ghosts.jsonl"
        path.write_text('boss\n{"back": [{"unit": "bos"}]}\none_sin\n')
        with self.refused("UNKNOWN_ID", "decks[1].back[0].unit", "ghosts.jsonl:2:12: "):
            self.game.read_decks(path)
        with self.assertWarns(UserWarning) as caught:
            decks = self.game.read_decks(path, skip_bad=True)
        self.assertEqual([deck["front"][0]["unit"] for deck in decks], ["boss", "one_sin"])
        self.assertIn("skipped 1 broken deck", str(caught.warnings[-1].message))
        self.assertEqual(caught.filename, __file__)

    def test_compiled_decks_are_reused_and_keep_their_rules(self):
        decks = self.game.compile(DECKS, rules={"time_limit_ms": 100})
        self.assertIs(self.game.compile(decks), decks)
        for same in (decks, pickle.loads(pickle.dumps(decks))):
            self.assertEqual(set(self.game.simulate(same).duration_ms), {100})
        self.assertGreater(self.game.simulate(decks, rules={}).duration_ms.min(), 100)

    def test_another_games_decks_are_played_under_this_games_catalog(self):
        ghosts = self.game.compile(self.game.read_decks(GHOSTS)[:5])
        patched = lanesim.Game(set=["units.*.hp*=2"])
        played = lists(patched.simulate(ghosts))
        self.assertEqual(played, lists(patched.simulate(ghosts[:])))
        self.assertNotEqual(played, lists(self.game.simulate(ghosts)))
