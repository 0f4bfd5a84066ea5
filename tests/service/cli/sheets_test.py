"""A sheet means what it shows, or is refused with its place."""

import unicodedata
import unittest
import zipfile
from pathlib import Path

from tests.e2e.harness import run
from tests.service.cli.table_folder import TablesTest, write_rows


def write_workbook(path, tabs, merged=(), formats=()):
    """Rows by tab. A cell is text, a number, or (number, index into `formats`)."""

    def cell(value):
        if isinstance(value, str):
            return f"<c t='inlineStr'><is><t>{value}</t></is></c>"
        number, index = value if isinstance(value, tuple) else (value, -1)
        return f"<c s='{index + 1}'><v>{number}</v></c>"

    def links(*targets):
        each = (f"<Relationship Id='{to}' Type='r/{kind}' Target='{to}'/>" for kind, to in targets)
        return f"<Relationships>{''.join(each)}</Relationships>"

    codes = "".join(
        f"<numFmt numFmtId='{164 + n}' formatCode='{code}'/>" for n, code in enumerate(formats)
    )
    styles = "".join(f"<xf numFmtId='{164 + n}'/>" for n in range(len(formats)))
    merges = "".join(f"<mergeCell ref='{cells}'/>" for cells in merged)
    names = "".join(f"<sheet name='{name}' id='s{n}'/>" for n, name in enumerate(tabs))
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", links(("officeDocument", "book")))
        sheets = (("worksheet", f"s{n}") for n in range(len(tabs)))
        book.writestr("_rels/book.rels", links(("styles", "styles"), *sheets))
        book.writestr("book", f"<workbook><sheets>{names}</sheets></workbook>")
        book.writestr(
            "styles", f"<s><numFmts>{codes}</numFmts><cellXfs><xf/>{styles}</cellXfs></s>"
        )
        for n, rows in enumerate(tabs.values()):
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"s{n}",
                f"<worksheet><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>",
            )
    return path


def decomposed(text):
    return unicodedata.normalize("NFD", text)


class ShownTest(TablesTest):
    def assert_sets(self, path, *settings):
        flags = [word for setting in settings for word in ("--set", "units." + setting)]
        self.assertEqual(self.version(path), self.version(*flags))

    def test_merged_cells_hold_for_each_of_their_rows(self):
        rows = [
            ["Balance, second pass"],
            ["id", "Stats", "", "notes"],
            ["", "hp", "attack"],
            ["Bosses"],
            ["boss", 5, 140, "", "too strong"],
            ["scarecrow", 6],
            [],
            ["one_sin", 7],
        ]
        merged = ["A1:E1", "A2:A3", "B2:C2", "D2:E3", "A4:E4", "C5:C7", "A6:A7", "B6:B7"]
        self.assert_sets(
            write_workbook("b.xlsx", {"units": rows}, merged),
            *("boss.hp=5", "boss.attack=140", "scarecrow.hp=6", "scarecrow.attack=140"),
            "one_sin.hp=7",
        )

    def test_a_merge_across_columns_is_a_fault(self):
        for rows, merged, fault in [
            ([["id", "hp", "attack"], ["boss", 5]], "B2:C2", 'B: "5" is in cells that are merged'),
            ([["id", "hp"], ["boss"]], "A2:B2", 'A: "boss" is in cells that are merged'),
            ([["id", "hp"], ["boss", 5, 6]], "B1:C1", 'C: "6" is under a heading that is merged'),
        ]:
            with self.subTest(merged):
                path = write_workbook("b.xlsx", {"units": rows}, [merged])
                self.assert_faults("b.xlsx[units]: row 2, column " + fault, path=path)

    def test_a_format_gives_a_number_its_unit(self):
        rows = [["id", "hp", "attack", "interval_ms"], ["boss", (1200, 0), (5, 1), (2, 2)]]
        path = write_workbook("b.xlsx", {"units": rows}, formats=['#,##0" HP"', '"Lv."0', '0.0"s"'])
        self.assert_sets(path, "boss.hp=1200", "boss.attack=5", "boss.interval_ms=2000")

    def test_a_format_that_leaves_the_value_in_doubt_is_a_fault(self):
        for column, value, code, cause in [
            ("hp", 5, '0"k"', '"5k" is not a number as its number format shows it'),
            ("hp", 5, '0"만"', '"5만" is not a number'),
            ("hp", 5, '0"%"', '"5%" is a percentage'),
            ("interval_ms", 2, '0" min"', '"2 min" is not a number'),
            ("interval_ms", 1.25, '0.0"s"', "holds 1.25, but...rounds it"),
            ("attack", 0, "#,###", "holds a 0 that its number format or the sheet's view hides"),
        ]:
            with self.subTest(code):
                rows = [["id", column], ["boss", (value, 0)]]
                path = write_workbook("b.xlsx", {"units": rows}, formats=[code])
                self.assert_faults(f"b.xlsx[units]: row 2, column B ({column}): {cause}", path=path)

    def test_rows_may_be_commented_out_in_a_column_of_their_own(self):
        for heading, mark in [("", "#"), ("", "// too strong"), ("#", "# old"), ("notes", "#")]:
            with self.subTest(heading=heading, mark=mark):
                rows = [[heading, "id", "hp"], [mark, "one_sin", 1], ["", "boss", 5]]
                write_rows("units.csv", rows)
                self.assert_sets("units.csv", "boss.hp=5")

    def test_a_mark_that_may_be_a_note_is_a_fault(self):
        for text in [
            "notes,id,hp\n# buffed,boss,5",
            "id,hp,notes\nboss,5,#",
            "#,id,hp\n#1,boss,5\n2,one_sin,5",
        ]:
            with self.subTest(text):
                Path("units.csv").write_text(text)
                self.assert_faults("units.csv: row 2...may comment out the row", path="units.csv")

    def test_spare_rows_may_hold_an_unticked_checkbox(self):
        Path("units.csv").write_text("id,hp,playable\nboss,5,\n,,FALSE\n,,0\n,,,FALSE\n")
        self.assert_sets("units.csv", "boss.hp=5")
        Path("units.csv").write_text("id,hp,playable\n,,TRUE\n,0,FALSE\n")
        required = "units.csv: row ..., column A (id): is required"
        self.assert_faults(required, required, path="units.csv")

    def test_sheets_that_are_plainly_no_table_are_passed_over(self):
        summary = [["Exported from Numbers."], ["equipment", "Table 1", "equipment"]]
        tabs = {
            "Read me": [["id", "hp"], ["boss", 1]],
            "Sheet1": [],
            "Export Summary": summary,
            decomposed("내보내기 요약"): summary,
            "Exportzusammenfassung": summary,
            "About units": [["id", "The key."], ["hp", "From", 1]],
            "units": [["id", "hp"], ["boss", 5]],
        }
        self.assert_sets(write_workbook("b.xlsx", tabs), "boss.hp=5")
        whole = self.version("t")
        Path("t/README.txt").write_text('"Units" are in units.csv.')
        Path("t/how to edit.txt").write_text("Open a file, and save it.")
        self.assertEqual(self.version("t"), whole)

    def test_a_word_for_notes_hides_no_data(self):
        path = self.overlay(**{"Patch notes - units": "id,hp\nboss,450"})
        self.assert_faults("o/Patch notes - units.csv: is named as notes...", path=path)
        self.overlay(**{"Patch notes - units": "id,name,why\nboss,Boss,too weak"})
        self.assertEqual(self.version(path), self.version("t"))
        self.overlay(units="id,hp (see note),attack\nnewt,450,120")
        self.assert_faults('o/units.csv...unknown column "hp (see note)"', path=path)
        self.overlay(units="id,hp,hp note,attack note\nnewt,450,400,as before")
        self.assertEqual(self.version(path), self.version("t", "--set", "units.newt.hp=450"))

    def test_a_text_file_that_is_no_csv_is_passed_over_unless_named_as_a_table(self):
        before = self.version("t")
        Path("t/scratch.txt").write_text('Ideas\n"Glass cannon" units need more HP\n')
        self.assertEqual(self.version("t"), before)
        Path("t/scratch.txt").rename("t/unit.txt")
        self.assert_faults("t/unit.txt...quote")

    def test_a_table_under_another_name_is_a_fault(self):
        for name, rows in {
            "unitz": [["이름"], ["보스"]],
            "유닛": [["이름"], ["보스"]],
            "Sheet1": [["name", "hp"], ["Boss", 5]],
            "heroes": [["id", "tgs"], ["boss", "tank"]],
            "patch": [["boss", 5]],
        }.items():
            with self.subTest(name):
                path = write_workbook("b.xlsx", {name: rows, "terrain": [["id"]]})
                self.assert_faults(f"b.xlsx[{name}]: unknown table", path=path)

    def test_a_workbook_beside_the_tables_is_not_passed_over_in_silence(self):
        for name in ["units.xlsx", "Units.ODS", "units (1).xls", "perks.numbers"]:
            with self.subTest(name):
                self.restore()
                Path("t", name).touch()
                self.assert_faults(f"t/{name}: is named as the table")
        self.restore()
        for name in ["budget.xlsx", "# units.xlsx", "~$units.xlsx"]:
            Path("t", name).touch()
        done = run("catalog", "check", "t")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, r"\A[^\n]*warning: t/budget.xlsx: is not read[^\n]*\n\Z")

    def test_decomposed_hangul_and_capitals_read_the_same(self):
        text = "id,name_ko,tags,playable,interval_ms,비고\nboss,보스,{},예,2초,좋음"
        Path("units.csv").write_text(text.format("tank"))
        whole = self.content("units.csv")
        Path(decomposed("기본 units.csv")).write_text(decomposed(text.format("Tank")))
        path = self.overlay("기본 units.csv", **{decomposed("메모"): "id,hp\nboss,1"})
        self.assertEqual(self.content(path), whole)


if __name__ == "__main__":
    unittest.main()
