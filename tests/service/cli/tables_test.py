"""The catalog as tables, as a designer meets them."""

import csv
import json
import re
import shlex
import shutil
import unittest
from pathlib import Path

from tests.e2e import harness
from tests.e2e.harness import run
from tests.service.cli.table_folder import KEPT, TablesTest, read_rows, write_rows

PAGE = Path("docs/tables.md").read_text()
OVERLAYS = sorted(Path("examples/overlays").absolute().glob("*.txtpb"))
SEASON = Path("examples/season/tables").absolute()


def add_row(path, cells):
    rows = read_rows(path)
    assert set(cells) <= set(rows[0]), cells
    write_rows(path, [*rows, [cells.get(column, "") for column in rows[0]]])


class PageTest(TablesTest):
    def walk_through(self, heading, step_count):
        """Returns the unit that the section adds."""
        walk = PAGE.partition(heading)[2].partition("\n## ")[0]
        steps = re.findall(
            r"^\$ tools/run (.*)\n(\.\.\..*)?|`(\S+\.csv)`.*\n\n((?:\|.*\n)+)", walk, re.M
        )
        self.assertEqual(len(steps), step_count)
        for command, shown, path, table in steps:
            if command:
                pattern = re.escape(shown).replace(r"\.\.\.", ".*")
                self.assertRegex(self.succeeds(*shlex.split(command)), "(?s)" + pattern)
            else:
                header, _, row = (re.findall(r" ([^|]*) ", line) for line in table.splitlines())
                add_row(path, dict(zip(header, row, strict=True)))
        return self.content("tables")["units"][-1]

    def test_the_walk_through_adds_a_unit_whose_ability_fires(self):
        unit = self.walk_through("## Adding a unit", 7)
        self.assertEqual(
            (unit["name_ko"], unit["hp"], unit["interval_ms"], unit["abilities"][0]["chance_pct"]),
            ("불도마뱀", 1200, 900, 50),
        )

    def test_the_second_walk_through_adds_a_caster(self):
        self.succeeds("catalog", "export", "--out", "tables")
        unit = self.walk_through("## Adding a caster", 6)
        self.assertEqual(unit["energy"]["max"], 100)
        self.assertEqual([each["id"] for each in unit["abilities"]], ["chill", "frost_nova"])

    def test_the_patch_of_one_table_is_a_setting(self):
        Path("units.csv").write_text(PAGE.partition("```csv\n")[2].partition("```")[0])
        self.assertEqual(
            self.version("units.csv"), self.version("--set", "units.der_freischutz.attack=140")
        )

    def test_the_page_names_every_table(self):
        self.succeeds("catalog", "export", "--out", "tables")
        for table in Path("tables").glob("*.csv"):
            self.assertIn(f"`{table.stem}`", PAGE)


class ExportTest(TablesTest):
    def test_every_form_keeps_the_catalog(self):
        self.succeeds("catalog", "export", "--out", "built-in.txtpb")
        self.assertEqual(self.version("built-in.txtpb"), self.version())
        for source in ["built-in.txtpb", "t", SEASON, *OVERLAYS]:
            whole = self.content(source)
            for out in ["tables", "book.XLSX", "one.txtpb", "one.json"]:
                with self.subTest(source=source, out=out):
                    told = self.succeeds("catalog", "export", "--catalog", source, "--out", out)
                    self.assertEqual(told, f"Wrote catalog {self.version(out).strip()} to {out}\n")
                    self.assertEqual(self.content(out), whole)

    def test_related_columns_stand_together(self):
        self.succeeds("catalog", "export", "--out", "tables")
        effects, passives = (
            ",".join(read_rows(f"tables/{name}.csv")[0]) for name in ("effects", "passives")
        )
        self.assertIn("amount,attack_pct,own_max_hp_pct,max_hp_pct,missing_hp_pct,hp_pct", effects)
        self.assertIn("lane,inherits_stars,times,once_per_energy", effects)
        self.assertIn("area,true_damage,back_first,undying,taunt", passives)

    def test_the_first_format_is_still_read(self):
        self.assertEqual(self.content(KEPT), self.content(f"{KEPT}.txtpb"))

    def test_a_newer_format_is_the_only_fault(self):
        self.change("settings", 2, "value", "2")
        self.change("units", 1, "code", "mana")
        self.assert_faults("t/settings.csv: row 2, column B (value): format 2 needs a newer")

    def test_settings_apply(self):
        self.succeeds("catalog", "export", "--set", "units.scarecrow.hp=7", "--out", "tables")
        header, *rows = read_rows("tables/units.csv")
        self.assertEqual({row[0]: row[header.index("hp")] for row in rows}["scarecrow"], "7")

    def test_nothing_is_written_for_a_fault_or_a_wrong_kind_of_file(self):
        self.change("units", 2, "hp", "0")
        for args in [("--catalog", "t", "--out", "x"), ("--out", "x.csv"), ("--out", "x.ods")]:
            self.assertEqual(run("catalog", "export", *args).returncode, 2)
        self.assertEqual(list(Path().iterdir()), [Path("t")])

    def test_a_files_name_stays_text_in_a_fault(self):
        Path("t/\x1b[2J.csv").write_text("id\nx\n")
        self.assertIn("t/\\u001b[2J.csv", run("catalog", "check", "t").stderr)

    def test_a_server_takes_tables(self):
        request = {"decks": [{"front": [{"unit": "newt"}]}], "matchups": [{}]}
        Path("request.json").write_text(json.dumps(request))
        server = harness.Server(self, "--catalog", "t")
        answer = self.succeeds("batch", "request.json", "--json", "--server", server.address)
        self.assertEqual(json.loads(answer)["catalog_version"], self.version("t").strip())
        self.change("units", 2, "hp", "777")
        changed = self.version("t").strip()
        harness.wait_until(lambda: server.simulate(decks=[]).catalog_version == changed)


class VariantsTest(TablesTest):
    def test_tables_as_people_save_them_read_the_same(self):
        whole = self.content("t")
        for name, (reshape, saving) in {
            "cp949": (list, {"encoding": "cp949"}),
            "unicode text": (list, {"encoding": "utf-16", "delimiter": "\t"}),
            "semicolons": (list, {"delimiter": ";", "lineterminator": "\r"}),
            "titles": (lambda rows: [["Balance, v2"], ["아이디", "이름"], [], *rows], {}),
            "gaps": (lambda rows: [x for row in rows for x in (["", *row, ""], [""] * 3)], {}),
            "columns reversed": (lambda rows: [row[::-1] for row in rows], {}),
            "headings": (
                lambda rows: [
                    [cell.replace("_pct", " %").replace("_", " ").title() for cell in rows[0]],
                    *rows[1:],
                ],
                {},
            ),
            "spaces": (lambda rows: [[f"\u3000{c}\xa0 " for c in row] for row in rows], {}),
            "comments": (lambda rows: [["# a", "b"], *rows, ["// id", "5"], ["", "# c"]], {}),
            "notes": (
                lambda rows: [["비고", *rows[0], "# hp"], *(["#1", *r, "9"] for r in rows[1:])],
                {},
            ),
            "header repeated": (lambda rows: [*rows, rows[0]], {}),
        }.items():
            with self.subTest(name):
                for table in KEPT.iterdir():
                    write_rows(Path("t", table.name), reshape(read_rows(table)), **saving)
                self.assertEqual(self.content("t"), whole)

    def test_cells_as_people_type_them_read_the_same(self):
        whole = self.content("t")
        self.change("units", 2, "playable", "TRUE")
        self.change("units", 3, "playable", "No")
        self.change("units", 2, "grade", "GRADE_HE")
        self.change("effects", 2, "to_lanes", "Mid; Back")
        self.change("effects", 2, "per_amount", "0")
        self.change("effects", 3, "to", "First Enemy")
        self.change("abilities", 2, "kind", "Units")
        Path("t/units.csv").rename("t/Balance - Units (1).csv")
        Path("t/notes.csv").write_text("anything")
        self.assertEqual(self.content("t"), whole)


class SwitchTest(TablesTest):
    def passives(self, column, cell):
        """Writes a patch with one passive, and a spare row with an unticked box."""
        rows = [
            ["kind", "entry", "ability", "to", column],
            ["unit", "boss", "a", "self", cell],
            ["", "", "", "", "FALSE"],
        ]
        write_rows("passives.csv", rows)
        return "passives.csv"

    def test_every_switch_takes_yes_as_1(self):
        for column in ("area", "true_damage", "back_first", "undying", "taunt"):
            self.assertEqual(
                self.version(self.passives(column, "yes")), self.version(self.passives(column, "1"))
            )

    def test_a_switch_takes_a_box_or_a_number(self):
        for cell, number in {"TRUE": 1, "☑": 1, "예": 1, "No": 0, "-1": -1, "2": 2}.items():
            units = self.content(self.passives("taunt", cell))["units"]
            boss = next(unit for unit in units if unit["id"] == "boss")
            self.assertEqual(boss["abilities"][-1]["passive"].get("taunt", 0), number, cell)

    def test_other_words_and_other_modifiers_are_faults(self):
        self.assert_faults(
            'passives.csv: row 2, column E (taunt): "maybe" is not yes, no or a whole number',
            path=self.passives("taunt", "maybe"),
        )
        self.assertIn(
            'passives.csv: row 2, column E (dodge_pct): "yes" is not a number',
            self.faults(self.passives("dodge_pct", "yes")),
        )


class EndMarkTest(TablesTest):
    def setUp(self):
        super().setUp()
        self.succeeds("catalog", "export", "--out", "e")

    def test_a_script_meets_only_real_rows_and_may_rewrite_them(self):
        with open("e/units.csv", encoding="utf-8-sig", newline="") as file:
            units = list(csv.DictReader(file))
        self.assertEqual([u["id"] for u in units], [u["id"] for u in self.content("e")["units"]])
        for columns in [list(units[0]), list(units[0])[:-1], list(units[0])[::-1]]:
            rows = sorted(([unit[column] for column in columns] for unit in units), reverse=True)
            write_rows("e/units.csv", [columns, *rows], quoting=csv.QUOTE_ALL)
            self.assertEqual(self.version("e"), self.version())

    def test_rows_may_follow_the_mark_but_not_spill_into_its_column(self):
        add_row("e/units.csv", {"id": "newt", "hp": "1", "attack": "1", "interval_ms": "1"})
        self.assertEqual(self.content("e")["units"][-1]["id"], "newt")
        with open("e/units.csv", "a") as file:
            file.write("eft,,,,,,,,1,1,1,,,,,1,200\n")
        self.assert_faults('e/units.csv: row ..."200" is under no heading', path="e")

    def test_a_cut_an_emptied_and_a_missing_table_are_faults(self):
        rows = read_rows("e/perks.csv")
        for kept in [rows[:-1], rows[:1], []]:
            write_rows("e/perks.csv", kept)
            self.assert_faults("e/perks.csv: is cut short", path="e")
        Path("e/perks.csv").unlink()
        self.assert_faults("e/settings.csv: row 2, column C: ...perks is missing", path="e")

    def test_an_overlay_may_copy_any_rows(self):
        header, first, *_, last = Path("e/units.csv").read_text().splitlines()
        for rows in [[header, first], [header, last], [header.rpartition(",")[0], last]]:
            path = self.overlay("builtin", units="\n".join(rows))
            self.assertEqual(self.version(path), self.version())
            self.assertEqual(self.version("o/units.csv"), self.version())

    def test_a_cut_file_of_any_other_form_is_a_fault(self):
        for name, end in {"c.txtpb": b"synergies {", "c.json": b"]", "c.xlsx": b"PK"}.items():
            self.succeeds("catalog", "export", "--out", name)
            whole = Path(name).read_bytes()
            Path(name).write_bytes(whole[: whole.rindex(end)])
            self.assertRegex(self.faults(name)[0], f"^{name}")


class FaultsTest(TablesTest):
    def test_the_faults_of_cells_and_of_the_check_come_together(self):
        self.change("units", 2, "hp", "1.200")
        self.change("units", 3, "attack", "15%")
        self.change("units", 3, "interval_ms", "0")
        self.change("statuses", 2, "tick_every_ms", "#REF!")
        self.change("effects", 2, "status", "brun")
        self.change("effects", 3, "share_pct", "20%")
        self.change("abilities", 3, "every_ms", "1s")
        self.assert_faults(
            "t/statuses.csv: row 2, column D (tick_every_ms): is the error #REF!",
            't/units.csv: row 2, column I (hp): "1.200" is ambiguous',
            't/units.csv: row 3, column J (attack): "15%" is a percentage',
            't/effects.csv: row 2, column ... (status): ...unknown status "brun"; did you mean',
            "t/effects.csv: row 3, column ... (share_pct): ...must sum to 100, not 90",
            "t/units.csv: row 3, column K (interval_ms): units.egg.interval_ms: must be 1 to",
            "t/abilities.csv: row 3, column F (every_ms): ...does not belong to `low_hp`",
        )

    def test_one_slip_is_one_fault(self):
        for (table, row, column, text), cause in {
            ("units", 1, "hp", "hpp"): 'unknown column "hpp"...did you mean "hp"?',
            ("units", 1, "id", "idd"): 'unknown column "idd"...did you mean "id"?',
            ("units", 1, "code", "Name"): 'a second column "Name"',
            ("units", 1, "attack", "# attack"): "needs a column `attack`",
            ("units", 2, "attack", ""): "is required",
            ("units", 2, "hp", "3,000,000,000"): "is outside",
            ("units", 2, "playable", "maybe"): "is neither yes nor no",
            ("abilities", 2, "on", "timr"): 'is not one of start, timer...did you mean "timer"?',
            ("abilities", 2, "kind", "unti"): 'did you mean "unit"?',
            ("abilities", 2, "entry", "newts"): 'unknown unit "newts"; did you mean "newt"?',
            ("passives", 2, "position", "1"): "1 is also the position of row 2 of passives",
            ("passives", 2, "to", "enemies"): "a passive needs `aura` to go to `enemies`",
            ("passives", 2, "to", "first_enemy"): "a passive goes to `self`, `allies`",
            ("effects", 2, "ability", "rol"): 'unknown ability "rol"; did you mean "roll"?',
            ("effects", 2, "share_pct", "0.7"): "is ambiguous",
            ("effects", 2, "to", "enemy"): "is not one of",
            ("effects", 3, "per", "stacks"): 'did you mean "enemy_stacks"?',
            ("effects", 4, "action", "sumon"): 'did you mean "summon"?',
            ("effects", 4, "action", "Gain energy"): 'did you mean "give_energy"?',
            ("effects", 2, "to", "adjacent"): 'did you mean "neighbors"?',
            ("units", 1, "code", "Dodge %"): "a modifier, so give the unit a row in `passives`",
            ("units", 1, "code", "slot"): "it is a column of `equipment`",
            ("equipment", 1, "name", "max_copies"): "of `artifacts`, `passives`, `abilities`",
            ("conditions", 2, "measure", "count"): "cannot go with `count`",
            ("conditions", 3, "measure", "total"): 'did you mean "total_hp"?',
            ("settings", 3, "setting", "supply"): 'did you mean "order_rules_supply"?',
            ("settings", 3, "value", "-1"): "must be 0 to",
        }.items():
            with self.subTest(table=table, column=column, text=text):
                self.restore()
                self.change(table, row, column, text)
                self.assert_faults(f"t/....csv: row {row}...{cause}")

    def test_a_repeated_id_names_the_first(self):
        add_row("t/terrain.csv", {"id": "dusk"})
        self.assert_faults('t/terrain.csv: row 3, column A (id): "dusk" is already in row 2')

    def test_a_table_is_not_lost_in_silence(self):
        Path("t/passives.csv").rename("t/pasives.csv")
        self.assert_faults('t/pasives.csv: unknown table "pasives"...did you mean "passives"?')
        Path("t/pasives.csv").unlink()
        self.assert_faults("t/settings.csv: a whole catalog also needs passives")
        self.restore()
        shutil.copy("t/units.csv", "t/units - Copy.csv")
        self.assert_faults("t/units...: is a second table of units")

    def test_a_cell_is_not_lost_in_silence(self):
        for text, fault in {
            "id,hp\nscarecrow,1,200": 'row 2, column C: "200" is under no heading',
            "id,,hp\nscarecrow,tank,5": 'row 2, column B: "tank" is under no heading',
            "big_bird,5\nid,hp\nscarecrow,5": "row 1: looks like data, but is above the header",
            "id,hp\n,5": "row 2, column A (id): is required",
            "id,hp\n#N/A,5": "row 2, column A (id): is the error #N/A",
            "scarecrow,5": "no row names the columns",
        }.items():
            with self.subTest(text):
                Path("units.csv").write_text(text)
                self.assert_faults("units.csv: " + fault, path="units.csv")

    def test_a_flood_of_faults_is_cut_short(self):
        write_rows("units.csv", [["id", "hp"], *([f"u{n}", "x"] for n in range(150))])
        self.assertIn("and 50 more", self.faults("units.csv"))


class OverlayTest(TablesTest):
    def test_only_filled_cells_change_the_base(self):
        expected = self.content("t")
        newt = expected["units"][0]
        newt.update(attack=0, playable=False, grade="GRADE_UNSPECIFIED")
        newt["abilities"][0]["every_ms"] = 2000
        newt["abilities"][1]["passive"]["defense"] = 0
        expected["equipment"][0]["abilities"][0]["effects"][0]["lane"] = "LANE_MID"
        expected["order_rules"]["supply"] = 0
        expected["terrain"] = []
        path = self.overlay(
            settings="setting,value\nbase,t\nremove,terrain.dusk\norder_rules_supply,0",
            units="id,hp,attack,playable,grade\nnewt,,0,no,none",
            abilities="kind,entry,ability,every_ms\nunit,newt,roll,2s",
            passives="kind,entry,ability,defense\nunit,newt,scales,0",
            effects="kind,entry,ability,action,unit,lane\nequipment,nest,lay,summon,egg,mid",
        )
        self.assertEqual(self.content(path), expected)

    def test_pools_and_limits_are_changed_cell_by_cell(self):
        overlay = self.overlay(
            settings="setting,value\nbase,builtin\nlane_rules_max_units,4",
            units="id,Energy (max),energy_start\nboss,50,\nscarecrow,0,0",
            artifacts="id,max_copies\ntrinity,1",
        )
        settings = [
            "lane_rules.max_units=4",
            "units.boss.energy.max=50",
            "artifacts.trinity.max_copies=1",
        ]
        self.assertEqual(
            self.version(overlay), self.version(*(f"--set={each}" for each in settings))
        )
        self.overlay(base="builtin", units="id,energy_max,energy_start\nboss,50,60")
        self.assert_faults(
            "o/units.csv: row 2, column C (energy_start): units.boss.energy.start: must be at most",
            path="o",
        )

    def test_a_cost_of_everything_points_to_its_column(self):
        for cost in ["all", "X", "100%"]:
            path = self.overlay(abilities=f"kind,entry,ability,energy_cost\nunit,newt,roll,{cost}")
            self.assert_faults("o/abilities.csv: ...put yes under `spends_all_energy`", path=path)

    def test_text_may_lie_on_a_workbook(self):
        self.succeeds("catalog", "export", "--catalog", "t", "--out", "book.xlsx")
        Path("patch.txtpb").write_text('base: "book.xlsx" units { id: "egg" hp: 5 }')
        self.assertEqual(self.version("patch.txtpb"), self.version("t", "--set", "units.egg.hp=5"))

    def test_a_misspelled_owner_adds_nothing(self):
        path = self.overlay(
            passives="kind,entry,ability,to,hp\nartifact,wal,more,allies,5",
            effects="kind,entry,ability,action,to\nunit,newt,rol,pull,enemies",
        )
        self.assert_faults(
            'o/effects.csv: row 2, column C (ability): ..."rol"; did you mean "roll"?',
            'o/passives.csv: row 2, column B (entry): ...artifact "wal"; did you mean "wall"?',
            path=path,
        )

    def test_a_missing_base_and_a_bad_removal_name_their_cells(self):
        self.assert_faults("o/settings.csv: row 2, column B (value): base", path=self.overlay("x"))
        path = self.overlay("t\nremove,units.egg\nremove,units.eg")
        self.assertRegex(self.faults(path)[0], r"^o/settings.csv: row 4, column B")


if __name__ == "__main__":
    unittest.main()
