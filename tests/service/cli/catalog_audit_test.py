"""`lanesim catalog audit`: what works is proved, and what is dead is told why."""

import json
import shlex
import tempfile
import unittest
from pathlib import Path

from tests.e2e.harness import run

MECHANICS = "examples/overlays/mechanics.txtpb"
ORDERS = "examples/overlays/lane_orders.txtpb"
SEASON = "examples/season/tables"

HIT_FIRST = "effects { action: ACTION_DAMAGE amount: 50 to { who: WHO_FIRST_ENEMY } }"
STRONGER = "passive { attack: 10 } to { who: WHO_ALLIES }"
EACH_SECOND = "on: TRIGGER_TIMER every_ms: 1000 "


def effect(action, who, fields="", where=""):
    to = f"who: WHO_{who}" + (f" filter {{ {where} }}" if where else "")
    return f"effects {{ action: ACTION_{action} {fields} to {{ {to} }} }}"


def status_on(who, status):
    return effect("STATUS", who, f'status: "{status}"')


def passive(modifiers, where="", who="ALLIES"):
    return f"passive {{ {modifiers} }} to {{ who: WHO_{who} filter {{ {where} }} }}"


def aura(modifiers, who, where=""):
    return "aura: true " + passive(modifiers, where, who)


def cast(cost, effects=HIT_FIRST):
    return f"on: TRIGGER_ENERGY energy_cost: {cost} {effects}"


def unit(name, pool, *abilities):
    listed = "".join(f'abilities {{ id: "a{i}" {each} }} ' for i, each in enumerate(abilities))
    stats = "hp: 500 attack: 20 interval_ms: 1000"
    return f'units {{ id: "{name}" {stats} energy {{ {pool} }} {listed} }}\n'


def count(where, at_least):
    return f"conditions {{ count {{ {where} }} at_least: {at_least} }}"


def item(name, ability):
    return f'equipment {{ id: "{name}" slot: SLOT_ARMOR abilities {{ id: "a" {ability} }} }}\n'


def artifact(name, ability, terms=""):
    return f'artifacts {{ id: "{name}" {terms} abilities {{ id: "a" {ability} }} }}\n'


def order(name, terms, on):
    ability = f'id: "a" on: TRIGGER_ORDER_{on} {HIT_FIRST}'
    return f'orders {{ id: "{name}" {terms} abilities {{ {ability} }} }}\n'


STATUSES = """
statuses { id: "blank" max_stacks: 1 }
statuses { id: "unused" max_stacks: 1 modifiers { attack: 5 } }
statuses { id: "marked" max_stacks: 3 }
statuses { id: "keen" max_stacks: 1 modifiers { crit_pct: 50 } }
"""

# Each item's one ability, and a part of the reason that it must get.
DEAD_ITEMS = {
    "no_heal": (f"{EACH_SECOND} {effect('HEAL', 'SELF')}", "its heal has an amount of 0"),
    "no_heal_by_chance": (
        f"on: TRIGGER_ATTACK chance_pct: 50 {effect('HEAL', 'RANDOM_ALLY')}",
        "its heal has an amount of 0",
    ),
    "no_freeze": (f"on: TRIGGER_HIT {effect('FREEZE', 'OTHER')}", "its freeze lasts 0 ms"),
    "no_uses": (f"on: TRIGGER_ATTACK max_uses: 0 {HIT_FIRST}", "its max_uses is 0"),
    "late": (
        f"on: TRIGGER_TIMER every_ms: 61000 {HIT_FIRST}",
        "first fires at 61000 ms, past the time limit of 60000 ms",
    ),
    "blank_status": (
        f"on: TRIGGER_ATTACK {status_on('OTHER', 'blank')}",
        'the status "blank" does nothing',
    ),
    "no_such_tag": (passive("attack: 10", 'tag: "dragon"'), 'no unit has the tag "dragon"'),
    "too_quick": (passive("attack: 10", "interval_at_most_ms: 100"), "no interval is below 200 ms"),
    "no_modifiers": (passive(""), "its modifiers are all 0"),
    "too_many": (f"{count('', 13)} {STRONGER}", "condition of 13 units, and the nearest had 12"),
    "contradiction": (
        f"{count('lanes: LANE_FRONT', 7)} {count('lanes: LANE_BACK', 7)} {STRONGER}",
        "7 units (back), and the nearest had 5 beside its other conditions",
    ),
    "beats_the_dead": (
        f"on: TRIGGER_KILL {effect('DAMAGE', 'OTHER', 'amount: 9')}",
        "other is dead by then",
    ),
    "heals_the_dead": (
        f"on: TRIGGER_DEATH {effect('HEAL', 'SELF', 'amount: 9')}",
        "self is dead by then",
    ),
    "massacre": (
        f"on: TRIGGER_KILL every_nth: 40 {HIT_FIRST}",
        "its trigger, kill, never came 40 times",
    ),
    "waits_in_vain": (
        f'on: TRIGGER_STATUS_APPLIED status: "unused" {HIT_FIRST}',
        'no ability applies "unused"',
    ),
}

LIVE_ITEMS = {
    "rare_start": f"on: TRIGGER_START chance_pct: 1 {HIT_FIRST}",
    "last_moment": f"on: TRIGGER_TIMER every_ms: 60000 {HIT_FIRST}",
    "hundredth": f"on: TRIGGER_ATTACK every_nth: 100 {HIT_FIRST}",
    "brink": f"on: TRIGGER_LOW_HP hp_pct: 1 {HIT_FIRST}",
    "tenth_loss": f"on: TRIGGER_ALLY_DEATH every_nth: 10 {HIT_FIRST}",
    "one_point": f"on: TRIGGER_START {effect('SHIELD', 'SELF', 'amount: 1 duration_ms: 250')}",
    "full_flock": count('tag: "bird" lanes: LANE_BACK', 12) + STRONGER,
    "overlap": count('tag: "tank"', 9) + count("lanes: LANE_MID", 9) + STRONGER,
    "rainbow": "conditions { distinct_grades: 5 } conditions { own_lane: LANE_MID } " + STRONGER,
    "giants": "conditions { total_hp {} at_least: 300000000 } " + STRONGER,
    "quick_support": passive("attack: 1", 'tag: "support" interval_at_most_ms: 600'),
    "no_thorns": passive("thorns_pct: -10"),
    "no_crits": passive("crit_pct: -5"),
    "desperate": passive("lifesteal_pct: 5") + " while_hp_at_most_pct: 2",
    "sharpen": f"on: TRIGGER_START chance_pct: 30 {status_on('SELF', 'keen')}",
    "marker": f"on: TRIGGER_HIT {status_on('OTHER', 'marked')}",
    "hunter": EACH_SECOND
    + effect("DAMAGE", "RANDOM_ENEMY", "amount: 5", 'status: "marked" hp_at_most_pct: 30'),
    "bleed_echo": f'on: TRIGGER_STATUS_APPLIED status: "bleed" {HIT_FIRST}',
    "calm": EACH_SECOND + effect("DISPEL", "ENEMIES", 'status: "rage"'),
    "hush": "on: TRIGGER_START " + effect("DELAY_SKILLS", "ENEMIES", "duration_ms: 500"),
    "retreat": "on: TRIGGER_HIT " + effect("MOVE", "SELF", "lane: LANE_BACK"),
    "heir": 'on: TRIGGER_DEATH effects { action: ACTION_SUMMON unit: "boss" lane: LANE_MID }',
}

CASTER = unit("caster", "max: 100 per_second: 10", cast(60))
DRUM = artifact("drum", "on: TRIGGER_START " + effect("FREE_CAST", "ALLIES", "amount: 1"))
ON_ATTACK = "on: TRIGGER_ATTACK "
ONE_TO_A_LANE = "lane_rules { max_units: 1 }\n"

# Each of these items works in a catalog that has nothing else.
LONE_ITEMS = {
    "dodge": passive("dodge_pct: 1", who="SELF"),
    "taunt": passive("taunt: 1", who="SELF"),
    "cleave": passive("cleave_pct: 10", who="SELF"),
    "between": passive("attack: 5", "lanes: LANE_MID", "NEIGHBORS") + " max_copies: 1",
    "unique": passive("attack: 5", who="SELF") + " max_copies: 1",
    "rally": aura("attack: 10", "LANE_BEHIND", "lanes: LANE_BACK") + " max_copies: 3",
    "gloom": aura("attack_pct: -10", "ENEMIES"),
    "mend": EACH_SECOND + effect("HEAL", "LANE_AHEAD", "missing_hp_pct: 10"),
    "bulwark": "on: TRIGGER_START " + effect("SHIELD", "NEIGHBORS", "own_max_hp_pct: 5"),
    "snipe": EACH_SECOND + effect("DAMAGE", "LOWEST_HP_ENEMY", "max_hp_pct: 5"),
    "stun": EACH_SECOND + effect("FREEZE", "HIGHEST_ATTACK_ENEMY", "duration_ms: 500"),
    "behead": ON_ATTACK + effect("EXECUTE", "OTHER", "hp_pct: 1"),
    "choir": f"{ON_ATTACK} max_copies: 11 {HIT_FIRST}",
}

# Each of these works in a catalog that has only the caster besides.
ENERGY_ITEMS = {
    "discount": passive("energy_cost_pct: -25", who="SELF"),
    "tax": aura("energy_cost: 20", "ENEMIES"),
    "head_start": passive("energy_start: 20", who="NEIGHBORS"),
    "grit": passive("energy_per_hit: 5", who="SELF"),
    "shallow": passive("energy_max: -50", who="SELF"),
    "give": EACH_SECOND + effect("GIVE_ENERGY", "LANE_BEHIND", "amount: 10"),
    "drain": ON_ATTACK + effect("DRAIN_ENERGY", "OTHER", "amount: 10"),
    "steal": ON_ATTACK + effect("STEAL_ENERGY", "OTHER", "amount: 10"),
    "waive": "on: TRIGGER_START " + effect("FREE_CAST", "SELF", "amount: 1"),
    "echo": f"on: TRIGGER_ALLY_CAST {HIT_FIRST}",
    "punish": "on: TRIGGER_ENEMY_CAST " + effect("DAMAGE", "OTHER", "amount: 9"),
    "wand": cast(30),
    "burst": f"{EACH_SECOND} spends_all_energy: true "
    + effect("DAMAGE", "ENEMIES", "amount: 9 once_per_energy: 10"),
    "silence": "on: TRIGGER_START " + effect("DELAY_SKILLS", "ENEMIES", "duration_ms: 500"),
}

# A part of a reason, and a whole catalog in which the entry "it" must get it.
BROKEN = {
    "a0: it costs 120 energy, and its owner's pool holds at most 100": DRUM
    + item("prism", passive("energy_cost_pct: -50", who="SELF"))
    + unit("it", "max: 100 per_second: 50", cast(120)),
    "it costs 500 energy, and its owner's pool holds at most 100": CASTER
    + DRUM
    + item("it", cast(500)),
    "never had more than 30: the pool never gains": unit("it", "max: 100 start: 30", cast(60)),
    "(energy): it starts empty, and never gained": unit("it", "max: 100", cast(60)),
    "(energy): its max is 0, and nothing raised it": unit("it", "per_second: 5", cast(60)),
    "battles: no ability has a cost": unit("it", "max: 100 start: 30"),
    "never had a pool: no unit has a pool, and no ability gives one": item("it", cast(10)),
    "battles: no unit has a pool": item("it", passive("energy_cost: -5")),
    "ally_cast, never came: no unit has a pool": item("it", ENERGY_ITEMS["echo"]),
    "no target had a pool that it could change": CASTER
    + item("it", "on: TRIGGER_START " + effect("DRAIN_ENERGY", "ENEMIES", "amount: 9")),
    "runs once per 50 energy, and no use spent more than 40": unit(
        "it",
        "max: 100 per_second: 50",
        cast(40, effect("DAMAGE", "ENEMIES", "amount: 9 once_per_energy: 50")),
    ),
    # Its casts take energy and raise reactions, and neither may count as its work.
    "its heal has an amount of 0": item("punish", ENERGY_ITEMS["punish"])
    + unit("it", "max: 100 per_second: 50", cast(40, effect("HEAL", "SELF")), cast(60)),
    'it reached no unit: no unit has the tag "dragon"': item(
        "it", aura("attack: 5", "ALLIES", 'tag: "dragon"')
    ),
    "no lane that its filter allows is ahead of another": item(
        "it", aura("attack: 5", "LANE_AHEAD", "lanes: LANE_BACK")
    ),
    "no lane that it may select is behind the back lane": item(
        "it", "conditions { own_lane: LANE_BACK } " + passive("attack: 5", who="LANE_BEHIND")
    ),
    "nothing hits the lane behind": item("it", aura("defense: 10", "LANE_BEHIND")),
    "no target stood at 20% of its max HP or less": artifact(
        "it", "on: TRIGGER_START " + effect("EXECUTE", "ENEMIES", "hp_pct: 20")
    ),
    "reached no unit: a lane holds only one unit": ONE_TO_A_LANE
    + item("it", passive("attack: 5", who="NEIGHBORS")),
    "battles: a lane holds only one unit": ONE_TO_A_LANE + item("it", LONE_ITEMS["cleave"]),
    "no side has more than 7 of it": artifact("it", STRONGER, "max_copies: 7"),
    "(max_copies): lifting the limit changed none": item(
        "it", passive("attack: 5", who="NEIGHBORS") + " max_copies: 2"
    ),
}


class AuditTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def catalog(self, text, base="builtin"):
        """The flags for a catalog of `text`."""
        path = self.folder / "patch.txtpb"
        path.write_text((f'base: "{base}"\n' if base else "") + text)
        return ["--catalog", str(path)]

    def output(self, *args, stdin=""):
        done = run(*args, stdin=stdin)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def report(self, *args):
        return json.loads(self.output("catalog", "audit", "--json", *args))

    def entries(self, *args):
        return {f"{e['kind']}.{e['id']}": e for e in self.report(*args)["entries"]}

    def play(self, battles, *flags):
        """The results of battles that share their rules."""
        request = {
            "decks": [b[side] for b in battles for side in ("deck", "opponent")],
            "matchups": [
                {"deck_a": 2 * i, "deck_b": 2 * i + 1, "seed": b["seed"]}
                for i, b in enumerate(battles)
            ],
            "rules": battles[0]["rules"],
            "detail": "DETAIL_UNITS",
        }
        return json.loads(self.output("batch", "-", "--json", *flags, stdin=json.dumps(request)))[
            "results"
        ]

    def assert_playable(self, entries, *flags):
        by_rules = {}
        for entry in entries.values():
            for battle in [each["battle"] for each in [entry, *entry["abilities"]]]:
                by_rules.setdefault(json.dumps(battle["rules"]), []).append(battle)
        for battles in by_rules.values():
            self.assertEqual(len(self.play(battles, *flags)), len(battles))

    def assert_all_work(self, entries):
        self.assertEqual(
            {name: e["reason"] for name, e in entries.items() if e["status"] != "works"}, {}
        )

    def assert_dead(self, entry, reason):
        self.assertEqual(entry["status"], "never_fires")
        self.assertIn(reason, entry["reason"])
        self.assertEqual(entry["battle"]["change"], "")

    def test_the_shipped_catalogs_work_in_battles_that_can_be_played(self):
        for flags, sample in [
            ([], "terrain.long_night"),
            (["--catalog", MECHANICS], "equipment.warding_cloak"),
            (["--catalog", ORDERS], "order.withdraw"),
            (["--catalog", SEASON], "unit.ember_witch"),
        ]:
            with self.subTest(sample):
                entries = self.entries("--strict", *flags)
                self.assertIn(sample, entries)
                self.assert_all_work(entries)
                self.assert_playable(entries, *flags)

    def test_invented_abilities_are_found_to_work(self):
        flags = self.catalog(STATUSES + "".join(item(*each) for each in LIVE_ITEMS.items()))
        entries = self.entries(*flags, *LIVE_ITEMS, "marked", "keen")
        self.assertEqual(len(entries), len(LIVE_ITEMS) + 2)
        self.assert_all_work(entries)
        self.assert_playable(entries, *flags)

    def test_dead_abilities_get_their_reasons(self):
        # This base has wards to spend and reactions to raise, which must not count.
        items = "".join(item(name, ability) for name, (ability, _) in DEAD_ITEMS.items())
        flags = self.catalog(STATUSES + items, base=Path(MECHANICS).resolve())
        entries = self.entries(*flags, *DEAD_ITEMS, "blank", "unused")
        for name, (_, reason) in DEAD_ITEMS.items():
            with self.subTest(name):
                self.assert_dead(entries[f"equipment.{name}"], reason)
        self.assert_dead(entries["status.blank"], "no ability reads it")
        self.assert_dead(entries["status.unused"], "no ability applies it")
        self.assert_playable(entries, *flags)

    def test_dead_banner_abilities_and_orders_get_their_reasons(self):
        flags = self.catalog(
            artifact("selfish", "passive { attack: 5 } to { who: WHO_SELF }")
            + artifact("feeble", EACH_SECOND + effect("DAMAGE", "ENEMIES", "attack_pct: 50"))
            + 'artifacts { id: "empty" } order_rules { supply: 50 }'
            + order("dear", "cost: 51", "GIVEN")
            + order("starved", "cost: 20 steps: 5 every_ms: 100 upkeep: 10", "DONE")
            + order("stepless", "", "STEP")
        )
        reasons = {
            "artifact.selfish": "self is the banner",
            "artifact.feeble": "the banner's attack, which is 0",
            "artifact.empty": "it has no abilities",
            "order.dear": "costs 51, and the supply is 50",
            "order.starved": "takes 60 supply to get that far, and there is 50",
            "order.stepless": "no step before its last",
        }
        entries = self.entries(*flags, *reasons)
        for name, reason in reasons.items():
            with self.subTest(name):
                self.assert_dead(entries[name], reason)
        self.assert_playable(entries, *flags)

    def test_an_entry_works_as_the_only_one_with_its_mechanic(self):
        for others, items in [("", LONE_ITEMS), (CASTER, ENERGY_ITEMS)]:
            for name, ability in items.items():
                with self.subTest(name):
                    flags = self.catalog(others + item(name, ability), base=None)
                    self.assert_all_work(self.entries(*flags))

    def test_a_pool_a_cost_and_a_gain_may_come_from_three_entries(self):
        pool = item("flask", passive("energy_max: 50", who="SELF")).replace("ARMOR", "WEAPON")
        gain = artifact("spring", passive("energy_per_second: 10"))
        self.assert_all_work(self.entries(*self.catalog(pool + gain + item("wand", cast(50)))))

    def test_a_unit_may_pay_a_cost_above_its_cap_by_its_own_means(self):
        waiver = ON_ATTACK + effect("FREE_CAST", "SELF", "amount: 1")
        flags = self.catalog(unit("it", "max: 10", cast(500), waiver), base=None)
        self.assert_all_work(self.entries(*flags))

    def test_broken_energy_auras_executes_and_limits_get_their_reasons(self):
        for reason, text in BROKEN.items():
            with self.subTest(reason):
                [entry] = self.entries("it", *self.catalog(text, base=None)).values()
                self.assertIn(reason, entry["reason"])

    def test_a_pool_and_a_limit_on_copies_have_verdicts_of_their_own(self):
        flags = ["--catalog", SEASON]
        entry = self.entries("iron_warden", *flags)["unit.iron_warden"]
        battles = {each["id"]: each["battle"] for each in entry["abilities"]}
        for part, key in [
            ("(energy)", "energy.max"),
            ("(max_copies)", "abilities.cover.max_copies"),
        ]:
            without = ["--set", f"units.iron_warden.{key}=0"]
            self.assertNotEqual(
                self.play([battles[part]], *flags), self.play([battles[part]], *flags, *without)
            )

    def test_battles_keep_the_limit_on_a_lane(self):
        flags = ["--catalog", SEASON, "--set", "lane_rules.max_units=1"]
        entries = self.entries("iron_warden", "ember_witch", "marching_drum", "stages", *flags)
        self.assertEqual(entries["unit.ember_witch"]["status"], "works")
        self.assert_playable(entries, *flags)

    def test_a_shift_of_the_random_stream_is_no_change(self):
        # Its crits are of an attack that is always 0, but their rolls move the dice.
        flags = self.catalog(
            f"""units {{ id: "gambler" hp: 900 attack: 0 interval_ms: 500
                  abilities {{ id: "meek" passive {{ attack: -10000000 }} to {{ who: WHO_SELF }} }}
                  abilities {{ id: "crits" passive {{ crit_pct: 50 }} to {{ who: WHO_SELF }} }}
                  abilities {{ id: "luck" on: TRIGGER_ATTACK chance_pct: 50 {HIT_FIRST} }} }}""",
            base=None,
        )
        entry = self.entries(*flags)["unit.gambler"]
        self.assertEqual(entry["status"], "partial")
        self.assertEqual(
            [each["status"] for each in entry["abilities"]], ["works", "never_fires", "works"]
        )

    def test_the_stated_change_is_that_of_playing_with_and_without(self):
        battle = self.entries("dagger_common")["equipment.dagger_common"]["battle"]
        blunt = ["--set", "equipment.dagger_common.abilities.stats.passive.attack=0"]
        self.assertNotEqual(self.play([battle]), self.play([battle], *blunt))
        self.assertIn("without it", battle["change"])

    def test_only_strict_fails_on_a_partial_entry(self):
        flags = [
            "smiling_husk",
            "--set",
            "equipment.smiling_husk.abilities.heal.effects.0.amount=0",
        ]
        text = self.output("catalog", "audit", *flags)
        self.assertIn("equipment smiling_husk: partial\n", text)
        self.assertIn("0 works, 1 partial, 0 never_fires\n", text)
        strict = run("catalog", "audit", "--strict", *flags)
        self.assertEqual((strict.returncode, strict.stdout), (3, text))

    def test_the_printed_commands_play_the_reported_battles(self):
        names, flags = ["withdraw", "long_night", "frost_mail"], ["--catalog", ORDERS]
        lines = self.output("catalog", "audit", *names, *flags).splitlines()
        commands = [shlex.split(line)[1:] for line in lines if "lanesim battle" in line]
        battles = [
            a["battle"] for e in self.entries(*names, *flags).values() for a in e["abilities"]
        ]
        for command, battle in zip(commands, battles, strict=True):
            replay = self.folder / "replay.json"
            self.output(*command, *flags, "--out", str(replay))
            inputs = json.loads(replay.read_text())["inputs"]
            self.assertEqual(
                [inputs["deck_a"], inputs["seed"], inputs["rules"]["terrain"]],
                [battle["deck"], battle["seed"], battle["rules"]["terrain"]],
            )

    def test_a_verdict_does_not_depend_on_what_else_is_audited(self):
        everything = self.entries()
        chosen = self.entries("regeneration", "units.scarecrow")
        self.assertEqual(
            list(chosen), ["unit.scarecrow", "artifact.regeneration", "status.regeneration"]
        )
        self.assertEqual(chosen, {name: everything[name] for name in chosen})

    def test_mechanics_list_their_users(self):
        uses = {each["name"]: each["entries"] for each in self.report()["mechanics"]}
        self.assertEqual(uses["action.summon"], ["units.whitenight", "units.army_in_black"])
        self.assertEqual(uses["modifier.undying"], ["statuses.last_stand"])
        self.assertEqual(uses["action.ward"], [])
        self.assertRegex(
            self.output("catalog", "audit", "--mechanics"), r"action.mimic +units.nothing_there\n"
        )

    def test_entries_are_named_as_for_other_commands(self):
        self.assertEqual(list(self.entries("units.마탄의 사수")), ["unit.der_freischutz"])
        self.assertEqual({name.split(".")[0] for name in self.entries("synergies")}, {"synergy"})
        self.assertIn("upgrades are not audited", run("catalog", "audit", "haggler").stderr)

    def test_an_unknown_entry_is_bad_input(self):
        done = run("catalog", "audit", "scarcrow")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn('unknown entry "scarcrow"; did you mean "scarecrow"?', done.stderr)


if __name__ == "__main__":
    unittest.main()
