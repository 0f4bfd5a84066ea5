#include <filesystem>
#include <fstream>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "sim/base/file/file.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/read.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/spreadsheet/workbook_archive.h"
#include "tests/service/server/scratch_folder.h"
#include "tests/sim/base/spreadsheet/shown.h"

namespace lanesim::spreadsheet {
namespace {

// Paths are within a scratch folder, which is left out of what is returned.
// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest needs its own base.
class Files : public testing::Test, public server::ScratchFolder {
 protected:
  std::string At(const std::string& name) const { return path() / name; }

  std::string Read(const std::string& name) const {
    return absl::StrReplaceAll(Shown(ReadSheets(At(name))), {{At(""), ""}});
  }

  std::string Said(const absl::Status& status) const {
    return absl::StrReplaceAll(status.message(), {{At(""), ""}});
  }

  std::string Bytes(const std::string& name) const {
    return file::ReadFileBytes(At(name), kMaxFileBytes).value();
  }
};

absl::Status WriteWorkbook(const std::vector<Sheet>& sheets,
                           const std::string& path) {
  const absl::StatusOr<std::string> bytes = FormatWorkbook(sheets, path);
  if (bytes.ok()) std::ofstream(path, std::ios::binary) << *bytes;
  return bytes.status();
}

Sheet NumberSheet() {
  Sheet sheet = {.name = "numbers", .rows = {{{"이름"}}, {}}};
  for (const char* number : {"-3", "0.1", "7%", "-12.5%", "999999999999999"}) {
    sheet.rows[1].push_back({number, Cell::Kind::kNumber});
  }
  return sheet;
}

TEST_F(Files, KnowsSheetsByName) {
  for (const char* name : {"", "a.csv", "a.TSV", "a.Xlsx", "a.xls", "a.ods"}) {
    EXPECT_TRUE(IsSpreadsheetPath(At(name))) << name;
  }
  for (const char* name : {"a.txtpb", "a.txt", "a.json", "csv"}) {
    EXPECT_FALSE(IsSpreadsheetPath(At(name))) << name;
  }
}

TEST_F(Files, ReadsAFoldersTablesInOrder) {
  Put("t/units.CSV", "a,b");
  Put("t/items.tsv", "c\td");
  Put("t/tags.txt", "e");
  for (const char* other : {"t/._units.csv", "t/.~lock.units.csv#",
                            "t/~$units.csv", "t/notes.md", "t/old.csv/a.csv"}) {
    Put(other, "\"");
  }
  EXPECT_EQ(Read("t"), "items: c|d\ntags: e\nunits: a|b");
  EXPECT_EQ(Read("t/items.tsv"), "items: c|d");
  EXPECT_EQ(ReadSheets(At("t/"))->front().place, At("t/items.tsv"));
}

TEST_F(Files, ListsEveryFilesFault) {
  Put("t/a.csv", "PK\3\4");
  Put("t/b.csv", "x");
  Put("t/b.txt", "x");
  std::filesystem::create_symlink("gone", At("t/c.csv"));
  EXPECT_EQ(Read("t"),
            "t/a.csv: is a workbook, not text; end its name in .xlsx, or save "
            "it as CSV\n"
            "t/b.txt: is the same table as b.csv; keep only one of them\n"
            "t/c.csv: cannot be read: No such file or directory");
}

TEST_F(Files, SaysWhatToGiveInstead) {
  Put("t/all.xlsx", "");
  Put("old.xls", "");
  EXPECT_EQ(Read("t"),
            "t: holds no .csv, .tsv or .txt file; to read the workbook, give "
            "t/all.xlsx");
  EXPECT_EQ(Read("old.xls"),
            "old.xls: is in a format that is not read; save it as .xlsx");
  EXPECT_TRUE(absl::IsNotFound(ReadSheets(At("none.csv")).status()));
}

TEST_F(Files, AFoldersTablesShareTheLimits) {
  for (int file = 0; file < kMaxSheets; ++file) {
    Put("t/" + std::to_string(100 + file) + ".csv",
        file < 20 ? Repeated("\n", kMaxRows - 1) + "x" : "");
  }
  EXPECT_EQ(Read("t"),
            "t/109.csv: row 100000, column A: is past the limit of 1000000 "
            "cells in all tables");
  Put("t/more.csv", "");
  EXPECT_EQ(Read("t"), "t: holds more than the limit of 100 tables");
}

TEST_F(Files, AWorkbookRefusesANameThatExcelWould) {
  EXPECT_EQ(Said(WriteWorkbook({{"a"}, {"b?"}}, At("a.xlsx"))),
            "a.xlsx: cannot have a worksheet named \"b?\"");
}

TEST_F(Files, AWorkbookGivesBackWhatWasWritten) {
  const std::vector<Sheet> sheets = {NumberSheet(), {"빈 표"}, AwkwardSheet()};
  ASSERT_EQ(Said(WriteWorkbook(sheets, At("b.xlsx"))), "");
  EXPECT_EQ(Read("b.xlsx"), Shown(sheets));
  EXPECT_EQ(ReadSheets(At("b.xlsx"))->front().place, At("b.xlsx[numbers]"));
}

TEST_F(Files, ANumberThatExcelWouldRoundIsWrittenAsText) {
  const Cell big = {"9007199254740993", Cell::Kind::kNumber};
  ASSERT_EQ(Said(WriteWorkbook({{"s", "", {{big}}}}, At("b.xlsx"))), "");
  EXPECT_EQ(Read("b.xlsx"), "s: 9007199254740993");
}

TEST_F(Files, AWorkbookIsLaidOutAndHoldsNoFormulaOrTime) {
  ASSERT_EQ(Said(WriteWorkbook({AwkwardSheet()}, At("a.xlsx"))), "");
  ASSERT_EQ(Said(WriteWorkbook({AwkwardSheet()}, At("b.xlsx"))), "");
  const std::string bytes = Bytes("a.xlsx");
  EXPECT_EQ(bytes, Bytes("b.xlsx"));
  WorkbookArchive archive = WorkbookArchive::Open(bytes, "").value();
  const auto find = [&archive](const std::string& part, const char* path) {
    return pugi::xpath_query(path).evaluate_string(archive.Read(part).value());
  };
  const std::string sheet = "xl/worksheets/sheet1.xml";
  EXPECT_EQ(find(sheet, "count(//f)"), "0");
  EXPECT_EQ(find(sheet, "//pane[@state='frozen']/@ySplit"), "1");
  EXPECT_EQ(find(sheet, "//autoFilter/@ref"), "A1:C32");
  EXPECT_EQ(find(sheet, "floor(//col/@width)"), "15");
  EXPECT_EQ(find("docProps/core.xml", "//dcterms:modified"),
            "2000-01-01T00:00:00Z");
}

// FormatWorkbook wrote this file. Three numbers of "units" were then replaced
// by formulas, such as =100*1.15, and LibreOffice 7.4 calculated and saved it.
TEST(LibreOffice, ItsWorkbookReadsAsShown) {
  EXPECT_EQ(Shown(ReadSheets("tests/sim/base/spreadsheet/libreoffice.xlsx")),
            "units: id|name|hp|crit|ranged/"
            "wolf|똠방 늑대|#115|#15%|TRUE/"
            "bear|=곰|#-1200|#7.5%|FALSE\n"
            "notes: _x0041_|two\nlines|007");
}

}  // namespace
}  // namespace lanesim::spreadsheet
