"""Overlays, `lanesim catalog show` and `lanesim catalog diff`, as a designer meets them."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

MECHANICS = "examples/overlays/mechanics.txtpb"
ORDERS = "examples/overlays/lane_orders.txtpb"

BASE = """
statuses { id: "burn" duration_ms: 3000 max_stacks: 3 tick { every_ms: 1000 damage: 15 } }
units { id: "page" hp: 10 interval_ms: 500 }
units { id: "knight" name: "Knight"
  tags: ["tank", "noble"] playable: true hp: 1200 attack: 50 interval_ms: 1000
  abilities { id: "plate" passive { defense: 10 hp: 5 } to { who: WHO_SELF } }
  abilities {
    id: "torch" on: TRIGGER_TIMER every_ms: 2000 chance_pct: 50
    effects { action: ACTION_DAMAGE amount: 30 to { who: WHO_ENEMIES } }
    effects { action: ACTION_STATUS status: "burn" to { who: WHO_FIRST_ENEMY } }
  }
}
synergies { id: "first" }
synergies { id: "second" }
"""
ON_BASE = 'base: "base.txtpb"\n'


class PatchTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.base = self.file(BASE, "base.txtpb")

    def file(self, text, name="patch.txtpb"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return str(path)

    def prints(self, *args):
        done = run("catalog", *args)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refusal(self, *args):
        done = run("catalog", *args)
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        return done.stderr.replace(f"{self.folder}/", "").replace("lanesim: ", "")

    def faults(self, overlay):
        return self.refusal("check", self.file(overlay))


class OverlayTest(PatchTest):
    def assert_gives(self, overlay, *edits):
        """The overlay gives what editing the base's text does."""
        whole = BASE
        for old, new in edits:
            self.assertIn(old, whole)
            whole = whole.replace(old, new)
        diff = self.prints("diff", self.file(whole, "whole.txtpb"), self.file(overlay))
        self.assertRegex(diff, "^No changes")

    def test_an_empty_overlay_is_its_base(self):
        self.assertEqual(self.prints("check", self.file('base: "builtin"')), self.prints("check"))
        self.assert_gives(ON_BASE)

    def test_it_changes_what_it_gives_even_to_nothing(self):
        edits = (
            ("attack: 50", ""),
            ("playable: true", ""),
            ("defense: 10", ""),
            ('tags: ["tank", "noble"]', ""),
        )
        knight = 'id: "knight" attack: 0 playable: false tags: [] '
        knight += 'abilities { id: "plate" passive { defense: 0 } }'
        self.assert_gives(ON_BASE + f"units {{ {knight} }}", *edits)
        self.assert_gives(ON_BASE + f'units: [{{ id: "page" }}, {{ {knight} }}]', *edits)
        plate = {"id": "plate", "passive": {"defense": 0}}
        unit = {"id": "knight", "attack": 0, "playable": False, "tags": [], "abilities": [plate]}
        self.assert_gives(json.dumps({"base": "base.txtpb", "units": [unit]}), *edits)

    def test_a_list_without_ids_is_replaced_whole(self):
        heal = "effects { action: ACTION_HEAL amount: 1 to { who: WHO_SELF } }"
        effects = BASE[BASE.index("effects") : BASE.index("\n  }")]
        self.assert_gives(
            ON_BASE + f'units {{ id: "knight" tags: "x" abilities {{ id: "torch" {heal} }} }}',
            ('["tank", "noble"]', '"x"'),
            (effects, heal),
        )

    def test_remove_counts_positions_in_the_base_and_goes_first(self):
        keys = [
            "units.page",
            "units.1.tags.0",
            "units.knight.tags[1]",
            "units.knight.abilities.torch.chance_pct",
        ]
        self.assert_gives(
            ON_BASE
            + f'remove: {[*keys, "synergies.first", "units.0"]} synergies {{ id: "first" }}',
            ('units { id: "page" hp: 10 interval_ms: 500 }', ""),
            ('tags: ["tank", "noble"]', ""),
            ("chance_pct: 50", ""),
            ('"first" }\nsynergies { id: "second"', '"second" }\nsynergies { id: "first"'),
        )

    def test_each_bad_key_of_remove_is_named(self):
        self.assertEqual(
            self.faults(ON_BASE + 'remove: "units.knigt"\nremove: "units.page.attack"'),
            'patch.txtpb:2:1: remove.0: units has no "knigt"; did you mean "knight"?\n'
            "patch.txtpb:3:1: remove.1: units.page.attack is not set in the base\n",
        )
        self.assertIn(
            "at most 1000, not 1001", self.faults(ON_BASE + 'remove: "units.page"\n' * 1001)
        )

    def test_a_fault_is_placed_where_its_value_came_from(self):
        self.assertEqual(
            self.faults(
                ON_BASE + 'remove: ["units.page", "statuses.burn"]\nunits { id: "knight"\n hp: 0 }'
            ),
            "patch.txtpb:4:2: units.knight.hp: must be 1 to 10000000, not 0\n"
            "base.txtpb:10:37: units.knight.abilities.torch.effects.1.status: "
            'unknown status "burn"; the catalog has none\n',
        )
        self.assertIn(
            "built-in base of patch.txtpb: ",
            self.faults('base: "builtin" remove: "statuses.poison"'),
        )
        self.assertRegex(
            self.refusal("check", self.file(ON_BASE), "--set", "units.page.hp=0"), "^--set: "
        )

    def test_an_id_merges_once(self):
        faults = self.faults(
            ON_BASE + 'units { id: "page" hp: 2 }\nunits { id: "page" hp: 3 interval_ms: 1 }'
        )
        self.assertEqual(faults, 'patch.txtpb:3:9: units[2].id: "page" is already taken\n')

    def test_likely_slips_get_a_hint(self):
        hint = ': is not in the base, so it must be complete; did you mean "{}"?'
        self.assertIn(
            "units.knigt" + hint.format("knight"),
            self.faults(ON_BASE + 'units { id: "knigt" hp: 5 }'),
        )
        ability = 'units { id: "knight" abilities { id: "toch" every_ms: 500 } }'
        self.assertIn("abilities.toch" + hint.format("torch"), self.faults(ON_BASE + ability))
        self.assertNotIn(
            "the base", self.faults(ON_BASE + 'units { id: "squire" hp: 0 interval_ms: 1 }')
        )
        # A value that a new entry's ability lacks is no sign of a misspelled id.
        whole = 'units { id: "knights" hp: 1 interval_ms: 1 abilities { id: "%s" every_ms: 500 } }'
        self.assertNotIn("the base", self.faults(ON_BASE + whole % "lance"))
        self.assertIn(hint.format("knight"), self.faults(ON_BASE + whole % "torch"))
        self.assertIn('give it `base: "builtin"`', self.faults('units { id: "boss" hp: 5 }'))
        self.assertNotIn("base", self.faults('units { id: "squire" hp: 5 }'))

    def test_chains_have_a_depth_and_no_cycles(self):
        self.file(r'base: "..\\base.txtpb"', "more/1")
        for n in range(2, 10):
            self.file(f'base: "{n - 1}"', f"more/{n}")
        self.assertEqual(
            self.prints("check", f"{self.folder}/more/8"), self.prints("check", self.base)
        )
        self.assertIn("at most 8 overlays", self.refusal("check", f"{self.folder}/more/9"))
        self.file('base: "patch.txtpb"', "base.txtpb")
        self.assertEqual(
            self.faults(ON_BASE),
            "base.txtpb:1:1: base: the bases form a cycle: "
            "patch.txtpb -> base.txtpb -> patch.txtpb\n",
        )
        self.assertRegex(
            self.faults('base: "gone"'), "^patch.txtpb:1:1: base: gone: cannot be read"
        )

    def test_a_missing_base_gives_the_whole_path_that_was_tried(self):
        fault = run("catalog", "check", self.file('base: "gone"', "more/p")).stderr
        self.assertIn(f"lanesim tried {self.folder}/more/gone, since a relative path", fault)

    def test_a_replay_holds_no_trace_of_the_overlay(self):
        overlay = self.file('base: "builtin" remove: "units.skin_prophecy"')
        done = run("battle", "boss", "boss", "--catalog", overlay, "--json")
        catalog = json.loads(done.stdout)["replay"]["inputs"]["catalog"]
        self.assertEqual((catalog["base"], catalog["remove"]), ("", []))


class ShowTest(PatchTest):
    def test_a_card(self):
        self.assertEqual(
            self.prints("show", "knight", "--catalog", self.base),
            "units.knight  Knight\n"
            "  Unit, tagged tank and noble, playable.\n"
            "  1,200 HP and 50 attack. It attacks every 1 s.\n"
            "  Ability plate: It has +5 max HP and +10% defense.\n"
            "  Ability torch: Every 2 s, with a chance of 50%, it deals 30 damage to every enemy,"
            " then applies burn to the first enemy.\n"
            "  Status burn: For each stack, its carrier takes 15 damage every 1 s."
            " It lasts 3 s and stacks up to 3 times.\n",
        )

    def test_every_name_finds_the_entry(self):
        card = self.prints("show", "der_freischutz")
        korean = json.loads(self.prints("show", "der_freischutz", "--json"))["entries"][0][
            "name_ko"
        ]
        for name in (
            "units.der_freischutz",
            "unit.Der Freischütz",
            "DER FREISCHUTZ",
            f"unit.{korean}",
        ):
            self.assertEqual(self.prints("show", name), card)
        self.assertEqual(
            self.prints("show", "boss", "der_freischutz"), self.prints("show", "boss") + "\n" + card
        )

    def test_each_named_entry_has_a_korean_name(self):
        entries = json.loads(self.prints("show", "--json"))["entries"]
        self.assertEqual([e["key"] for e in entries if e["name"] and not e["name_ko"]], [])

    def test_the_rules_of_runs_are_shown_under_their_keys(self):
        shown = self.prints("show", "Economy", "account", "--set", "economy.shop.offers=4")
        for line in (
            "economy.shop.offers: 4",
            "economy.legendary_days: 10, 20, 30",
            "account.ads: 3",
        ):
            self.assertIn(f"\n  {line}\n", shown)

    def test_each_unknown_name_gets_the_nearest(self):
        self.assertEqual(
            self.refusal("show", "scarcrow", "statuses.poisn", "econmy"),
            'unknown entry "scarcrow"; did you mean "scarecrow"?\n'
            'unknown status "poisn"; did you mean "poison"?\n'
            'unknown entry "econmy"; did you mean "economy"?\n',
        )

    def test_everything_is_listed_and_has_words(self):
        for overlay in (MECHANICS, ORDERS):
            entries = json.loads(self.prints("show", "--catalog", overlay, "--json"))["entries"]
            listed = [
                line.split()[0]
                for line in self.prints("show", "--catalog", overlay).splitlines()[1:]
            ]
            self.assertEqual(listed, [entry["key"] for entry in entries])
            self.assertNotIn("no description", str(entries))

    def test_names_stay_text(self):
        patch = self.file(ON_BASE + r'units { id: "page" name: "\033[2J\n\"" tags: "\033" }')
        for output in (
            self.prints("show", "page", "--catalog", patch),
            self.prints("diff", self.base, patch),
        ):
            self.assertNotIn("\033", output)
        entry = json.loads(self.prints("show", "page", "--catalog", patch, "--json"))["entries"][0]
        self.assertEqual(entry["name"], '\033[2J\n"')


class DiffTest(PatchTest):
    def notes(self, overlay):
        return self.prints("diff", self.base, self.file(ON_BASE + overlay))

    def test_patch_notes(self):
        notes = self.notes("""
            remove: ["units.page", "units.knight.abilities.plate", "synergies.first"]
            units { id: "knight" name: "Sir" hp: 1120 abilities { id: "torch" every_ms: 2500 } }
            statuses { id: "burn" tick { damage: 30 } }
            synergies { id: "first" }
            terrain { id: "bog" name: "Bog" extra_time_ms: 500 }""")
        versions = [
            self.prints("check", path).strip() for path in (self.base, f"{self.folder}/patch.txtpb")
        ]
        torch = "with a chance of 50%, it deals 30 damage to every enemy, "
        torch += "then applies burn to the first enemy."
        self.assertEqual(
            notes,
            f"""# Catalog {versions[0]} → {versions[1]}

## Units

- Changed: Sir (knight)
  - Name: "Knight" → "Sir" (display only)
  - HP: 1,200 → 1,120 (-6.7%)
  - Ability torch, period: 2 s → 2.5 s (+25%)
  - Ability torch
    - Was: Every 2 s, {torch}
    - Now: Every 2.5 s, {torch}
  - Ability plate is gone: It has +5 max HP and +10% defense.
- Removed: page

## Synergies

- Changed: The order in which they act
  - Order: first, second → second, first

## Terrain

- Added: Bog (bog)
  - Terrain for both sides.
  - It adds 0.5 s to the time limit.

## Statuses

- Changed: burn
  - Tick damage: 15 → 30 (+100%)
""",
        )

    def test_names_stay_text_in_markdown(self):
        notes = self.notes("""
            units { id: "knight" name: "<b>" tags: "[a](b)" }
            terrain { id: "bog" name: "*Bog*" }
            units { id: "imp" hp: 1 attack: 1 interval_ms: 900 tags: "`c`" }""")
        for escaped in [
            r"Changed: \<b\> (knight)",
            r'→ "\<b\>"',
            r"\[a\](b)",
            r"\*Bog\*",
            r"\`c\`",
        ]:
            self.assertIn(escaped, notes)
        self.assertNotRegex(notes, r"(?<!\\)[<\[*`]")

    def test_a_new_id_for_an_ability_is_display_only(self):
        notes = self.prints("diff", self.base, self.file(BASE.replace('"plate"', '"mail"')))
        self.assertIn("No change affects battles.", notes)
        self.assertTrue(
            notes.endswith("(knight)\n  - Ability's id: plate → mail (display only)\n"), notes
        )

    def test_the_order_of_abilities_is_a_change(self):
        plate = 'abilities { id: "plate" passive { defense: 10 hp: 5 } to { who: WHO_SELF } }'
        notes = self.notes(
            f'remove: "units.knight.abilities.plate" units {{ id: "knight" {plate} }}'
        )
        self.assertTrue(
            notes.endswith("(knight)\n  - Order of abilities: plate, torch → torch, plate\n"), notes
        )

    def test_set_applies_to_the_new_catalog(self):
        diff = json.loads(self.prints("diff", "--set", "units.der_freischutz.attack=120", "--json"))
        self.assertEqual(diff["old_version"], self.prints("check").strip())
        change = {
            "key": "units.der_freischutz.attack",
            "label": "attack",
            "old": "150",
            "new": "120",
        }
        self.assertEqual(
            [n["changes"] for n in diff["notes"]],
            [[change | {"percent": -20, "affects_battles": True}]],
        )

    def test_one_catalog_is_compared_with_the_built_in_one(self):
        self.assertIn("- Added: Harass (harass)", self.prints("diff", ORDERS))
        self.assertIn("- Removed: Harass (harass)", self.prints("diff", ORDERS, "builtin"))
        self.assertIn("nothing to compare", self.refusal("diff"))


CASTERS = """
lane_rules { max_units: 4 }
units { id: "imp" name_ko: "임프" hp: 10 interval_ms: 500 }
units { id: "mage" name_ko: "마법사" hp: 100 attack: 10 interval_ms: 1000
  energy { max: 100 start: 30 per_second: 10 per_hit: 5 }
  abilities { id: "veil" passive { dodge_pct: 20 } to { who: WHO_LANE_AHEAD }
    aura: true max_copies: 2
  }
  abilities { id: "bolt" on: TRIGGER_ENERGY energy_cost: 60
    effects { action: ACTION_HEAL amount: 5 missing_hp_pct: 20 to { who: WHO_NEIGHBORS } }
    effects { action: ACTION_SUMMON unit: "imp" lane: LANE_FRONT inherits_stars: true }
  }
  abilities { id: "reap" on: TRIGGER_ENEMY_CAST every_nth: 2
    energy_cost: 20 spends_all_energy: true
    effects { action: ACTION_EXECUTE hp_pct: 15 once_per_energy: 20
      to { who: WHO_LOWEST_HP_ENEMY }
    }
  }
}
artifacts { id: "drum" max_copies: 1 }
"""
NO_GAINS = ("energy.per_second=0", "energy.per_hit=0")


class CasterTest(PatchTest):
    def setUp(self):
        super().setUp()
        self.casters = self.file(CASTERS, "casters.txtpb")

    def lines(self, *args):
        shown = self.prints("show", "mage", "drum", "--catalog", self.casters, *args)
        return [line.strip() for line in shown.splitlines() if line.startswith(" ")]

    def warnings(self, *settings):
        flags = (f"--set=units.mage.{setting}" for setting in settings)
        done = run("catalog", "check", self.casters, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr.replace("lanesim: warning: units.mage.abilities.", "").splitlines()

    def test_in_english(self):
        self.assertEqual(
            self.lines()[2:],
            [
                "It holds up to 100 energy, and starts with 30."
                " It gains 10 energy each second and 5 when it is hit.",
                "Ability veil: While it stands, its aura gives every ally one lane ahead of it"
                " +20% chance to dodge a swing. At most 2 copies count on a unit.",
                "Ability bolt: Whenever it can pay 60 energy, it spends that and heals each"
                " neighboring ally in its lane by 5 HP plus 20% of each one's missing HP,"
                " then summons one imp to the front lane, with its summoner's stars.",
                "Ability reap: Every 2nd time an enemy casts while it can pay 20 energy,"
                " it spends all its energy and executes the lowest-HP enemy if that unit is at"
                " 15% HP or less, once for every 20 energy spent, choosing afresh each time.",
                "Artifact.",
                "Only one copy counts in a deck.",
            ],
        )

    def test_in_korean(self):
        self.assertEqual(
            self.lines("--lang", "ko")[1:],
            [
                "체력 100, 공격력 10. 1초마다 공격합니다.",
                "최대 에너지 100, 시작 에너지 30. 1초마다 10, 공격받을 때 5의 에너지를 얻습니다.",
                "능력 veil: 자신이 살아 있는 동안 바로 앞 레인의 모든 아군에게 회피 확률 +20%"
                " 오라를 적용합니다. 같은 능력은 한 기물에 2개까지만 적용됩니다.",
                "능력 bolt: 에너지가 60 모일 때마다 그만큼 소모하여 같은 레인의 인접한 아군의"
                " 체력을 (5 + 대상이 잃은 체력의 20%)만큼 회복시킵니다."
                " 이어서 전방 레인에 임프 1기를 소환자와 같은 성급으로 소환합니다.",
                "능력 reap: 적이 스킬을 시전할 때 에너지가 20 이상이면 2번에 한 번씩 에너지를"
                " 모두 소모하여 체력이 가장 낮은 적을 체력이 15% 이하인 경우에만 처형합니다"
                "(소모한 에너지 20당 1회, 매번 대상을 새로 선택).",
                "아티팩트.",
                "한 덱에 1개까지만 적용됩니다.",
            ],
        )

    def test_patch_notes_name_pools_and_limits(self):
        diff = [
            "diff",
            self.casters,
            self.casters,
            "--set=units.mage.energy.max=120",
            "--set=artifacts.drum.max_copies=0",
            "--set=lane_rules.max_units=3",
        ]
        for language, changes in {
            "en": [
                "Energy max: 100 → 120 (+20%)",
                "Copies that count: 1 → no limit",
                "Most units in a lane: 4 → 3 (-25%)",
            ],
            "ko": [
                "최대 에너지: 100 → 120 (+20%)",
                "중복 적용 한도: 1 → 제한 없음",
                "레인당 최대 기물 수: 4 → 3 (-25%)",
            ],
        }.items():
            lines = self.prints(*diff, "--lang", language).splitlines()
            self.assertEqual([line[4:] for line in lines if line.startswith("  - ")], changes)

    def test_check_warns_of_a_cast_that_cannot_happen(self):
        self.assertEqual(self.warnings("abilities.bolt.energy_cost=100"), [])
        self.assertEqual(
            self.warnings("abilities.bolt.energy_cost=101"),
            ["bolt: costs 101, but the unit's energy.max is 100, so it cannot cast this unaided"],
        )
        self.assertEqual(
            self.warnings(*NO_GAINS),
            ["bolt: costs 60, but the unit starts with 30 energy, and nothing gives it more"],
        )
        self.assertEqual(
            self.warnings("abilities.reap.effects.0.once_per_energy=101"),
            [
                "reap.effects.0.once_per_energy: is 101, but unaided a cast spends at most 100,"
                " so the effect does not run"
            ],
        )
        self.assertEqual(len(self.warnings("energy.start=0", "energy.max=0")), 2)

    def test_check_does_not_warn_of_a_cast_that_has_help(self):
        helper = "abilities.veil.passive."
        self.assertEqual(
            self.warnings("abilities.bolt.energy_cost=101", helper + "energy_cost=-5"), []
        )
        self.assertEqual(self.warnings(*NO_GAINS, helper + "energy_per_hit=5"), [])

    def about(self, ability, *command, start=0):
        """What a command of `catalog` says of a unit and an item with this ability."""
        path = self.file(
            f"units {{ id: 'u' hp: 1 interval_ms: 1 energy {{ max: 50 start: {start} per_hit: 1 }}"
            f" abilities {{ id: 'a' {ability} }} }}"
            f"equipment {{ id: 'e' slot: SLOT_ARMOR abilities {{ id: 'a' {ability} }} }}"
        )
        if command:
            return self.prints(*command, "--catalog", path)
        done = run("catalog", "check", path)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_check_warns_of_a_cast_that_pays_for_itself(self):
        give, own = "action: ACTION_GIVE_ENERGY", "to { who: WHO_SELF }"
        for more, effect, endless in [
            ("", f"action: ACTION_FREE_CAST amount: 1 {own}", True),
            ("", f"{give} amount: 50 to {{ who: WHO_ALLIES }}", True),
            ("", f"{give} amount: 25 times: 2 {own}", True),
            ("", f"{give} amount: 10 once_per_energy: 10 {own}", True),
            ("", f"{give} per {{ count: COUNT_ENERGY_SPENT amount: 1 }} {own}", True),
            ("", f"{give} amount: 49 {own}", False),
            ("", f"{give} amount: 50 to {{ who: WHO_NEIGHBORS }}", False),
            ("max_uses: 3", f"{give} amount: 50 {own}", False),
        ]:
            with self.subTest(effect):
                said = self.about(f"on: TRIGGER_ENERGY energy_cost: 50 {more} effects {{{effect}}}")
                self.assertEqual(said.count("a: pays for its own next use"), 2 if endless else 0)

    def test_check_warns_of_a_start_that_cannot_be_paid(self):
        ability = "on: TRIGGER_START energy_cost: 20 "
        ability += "effects { action: ACTION_PULL to { who: WHO_SELF } }"
        self.assertIn(
            "units.u.abilities.a: costs 20, but fires only at the start, when the unit has 19",
            self.about(ability, start=19),
        )
        self.assertEqual(self.about(ability, start=20), "")

    def test_check_warns_of_an_empty_effect(self):
        ability = "on: TRIGGER_HIT effects {{ action: ACTION_{} to {{ who: WHO_OTHER }} }}"
        for action, field in [
            ("DRAIN_ENERGY", "amount"),
            ("HEAL", "amount"),
            ("FREEZE", "duration_ms"),
        ]:
            self.assertIn(
                f"equipment.e.abilities.a.effects.0: has no {field}, so it changes nothing",
                self.about(ability.format(action)),
            )
        self.assertEqual(self.about(ability.format("SHIELD missing_hp_pct: 1")), "")

    def test_a_unique_passive_in_words(self):
        unique = "passive { hp: 1 } to { who: WHO_SELF } max_copies: 1"
        english = self.about(unique, "show", "u", "e")
        self.assertIn("It has +1 max HP. Only one copy counts on a side, and none on a su", english)
        self.assertIn("The wearer has +1 max HP. Only one copy counts on a side.", english)
        korean = self.about(unique, "show", "u", "e", "--lang", "ko")
        self.assertEqual(korean.count("한 진영에 1개까지만 적용됩니다."), 2)
        self.assertEqual(korean.count("소환된 기물에는 적용되지 않습니다."), 1)

    def test_only_an_item_asks_whether_there_is_a_pool(self):
        spin = "on: TRIGGER_HIT spends_all_energy: true effects { action: ACTION_DAMAGE"
        spin += " amount: 2 once_per_energy: 1 to { who: WHO_OTHER } }"
        english = self.about(spin, "show", "u", "e")
        self.assertIn(
            "When it is attacked, it spends all its energy and deals 2 damage to the attacker,"
            " once for each point of energy spent.",
            english,
        )
        self.assertIn("attacked, if the wearer has an energy pool, it spends", english)

    def test_patch_notes_call_an_executes_hp_a_threshold(self):
        change = "--set=units.mage.abilities.reap.effects.0.hp_pct=20"
        for language, label in {"en": "HP threshold", "ko": "처형 기준 체력"}.items():
            notes = self.prints("diff", self.casters, self.casters, change, "--lang", language)
            self.assertIn(f"{label}: 15% → 20%", notes)

    def test_another_games_word_and_a_columns_name_get_advice(self):
        ability = "abilities { id: 'a' effects { action: ACTION_GAIN_ENERGY } }"
        self.assertIn('did you mean "ACTION_GIVE_ENERGY"?', self.faults(f"units {{ {ability} }}"))
        self.assertIn(
            'did you mean "energy.max"?', self.refusal("check", "--set=units.*.energy_max=5")
        )

    def test_check_warns_of_a_board_that_the_lanes_cannot_hold(self):
        self.assertEqual(run("catalog", "check", "--set=lane_rules.max_units=4").stderr, "")
        self.assertIn(
            "no board holds 10 units, since lane_rules.max_units is 3",
            run("catalog", "check", "--set=lane_rules.max_units=3").stderr,
        )


class KoreanTest(PatchTest):
    def test_every_entry_is_described_without_english(self):
        for overlay in (MECHANICS, ORDERS):
            shown = self.prints("show", "--catalog", overlay, "--lang", "ko", "--json")
            entries = json.loads(shown)["entries"]
            texts = [part["text"] for entry in entries for part in entry["abilities"]]
            self.assertGreater(len(texts), 100)
            for text in texts:
                # Only tags, and the ids of statuses that are not built in, are English.
                self.assertNotRegex(re.sub(r"태그가 [a-z]+|[a-z_]+ 상태", "", text), "[a-z{}]")

    def test_patch_notes(self):
        patch = self.file(
            ON_BASE
            + """
            remove: ["units.page", "units.knight.abilities.plate"]
            units { id: "knight" name_ko: "기사" abilities { id: "torch" every_ms: 1500 } }
            """
        )
        torch = (
            "마다 50% 확률로 모든 적에게 30의 피해를 입힙니다."
            " 이어서 맨 앞의 적에게 burn 상태를 부여합니다."
        )
        self.assertEqual(
            self.prints("diff", self.base, patch, "--lang", "ko").splitlines()[2:],
            [
                "## 기물",
                "",
                "- 변경: 기사 (knight)",
                '  - 한국어 이름: 없음 → "기사" (표시에만 영향)',
                "  - 능력(2초마다) 주기: 2초 → 1.5초 (-25%)",
                "  - 능력(2초마다)",
                "    - 변경 전: 2초" + torch,
                "    - 변경 후: 1.5초" + torch,
                "  - 패시브 삭제: 자신에게 최대 체력 +5, 방어력 +10% 효과를 적용합니다.",
                "- 삭제: page",
            ],
        )

    def test_names_stay_text(self):
        patch = self.file(
            ON_BASE
            + r"""
            units { id: "page" name_ko: "\033{to}*" tags: "\033"
              abilities { id: "a" on: TRIGGER_START
                effects { action: ACTION_SUMMON unit: "page" lane: LANE_MID } } }"""
        )
        shown = self.prints("show", "page", "--catalog", patch, "--lang", "ko")
        notes = self.prints("diff", self.base, patch, "--lang", "ko")
        self.assertNotIn("\033", shown + notes)
        self.assertIn("{to}* 1기를", shown)
        self.assertIn(r"\* 1기를", notes)


if __name__ == "__main__":
    unittest.main()
