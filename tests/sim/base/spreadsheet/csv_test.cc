#include "sim/base/spreadsheet/csv.h"

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "tests/sim/base/spreadsheet/shown.h"

namespace lanesim::spreadsheet {
namespace {

std::string FromCsv(std::string_view bytes) {
  const absl::StatusOr<Sheet> sheet = ParseCsv(bytes, "t", "t.csv");
  return sheet.ok() ? Shown(*sheet) : std::string(sheet.status().message());
}

TEST(Csv, ReadsEachEncoding) {
  EXPECT_EQ(FromCsv("id,똠\n"), "id|똠");
  EXPECT_EQ(FromCsv("\xEF\xBB\xBF\"id\",똠\n"), "id|똠");
  // EUC-KR lacks this syllable, whose second byte is a letter in ASCII.
  EXPECT_EQ(FromCsv("id,\x8C\x63\r\n"), "id|똠");
  EXPECT_EQ(FromCsv({"\xFF\xFEi\0d\0\t\0\x20\xB6\r\0\n\0", 14}), "id|똠");
  EXPECT_EQ(FromCsv("id\n\xFF\n"),
            "t.csv:2:1: is not UTF-8, UTF-16 or CP949 text from here on; save "
            "it as UTF-8");
  EXPECT_EQ(FromCsv("\xEF\xBB\xBFid\n\xEB\x98"),
            "t.csv:2:1: ends in the middle of a character, so it is cut short "
            "or not UTF-8");
}

TEST(Csv, ReadsValidUtf8AsUtf8EvenIfItCouldBeCp949) {
  // In CP949 these bytes are 치타 and 창.
  EXPECT_EQ(FromCsv("cheetah,\xC4\xA1\xC5\xB8"), "cheetah|ġŸ");
  EXPECT_EQ(FromCsv("\xC3\xA2,spear"), "â|spear");
  // Saving as UTF-8 removes the doubt, and so does most other Korean text.
  EXPECT_EQ(FromCsv("cheetah,치타"), "cheetah|치타");
  EXPECT_EQ(FromCsv("\uFEFFcheetah,치타"), "cheetah|치타");
  EXPECT_EQ(FromCsv("\xC4\xA1\xC5\xB8,\xB0\xA1"), "치타|가");
  for (const char* utf8 : {"Château", "Café", "à 5", "±5 ÷ 2", "â 창"}) {
    EXPECT_EQ(FromCsv(utf8), utf8);
  }
  EXPECT_EQ(FromCsv("\xEF\xBB\xBFâ"), "â");
}

TEST(Csv, KeepsTheSpreadsheetsRowsWithAnyLineEnd) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string bytes;
    for (const char* line : {"", "a,\"b", "c\"", ",,", " ", "d,,e,,", ""}) {
      bytes.append(line).append(end);
    }
    EXPECT_EQ(FromCsv(bytes), "/a|b\nc///d||e");
  }
  EXPECT_EQ(FromCsv("a,b\r\nc,d\re,f\ng,h"), "a|b/c|d/e|f/g|h");
  EXPECT_EQ(FromCsv(""), "");
}

TEST(Csv, FindsTheDelimiter) {
  EXPECT_EQ(FromCsv("id;hp\na;1,200,000\nb;2,400"),
            "id|hp/a|1,200,000/b|2,400");
  EXPECT_EQ(FromCsv("id\t\thp\na;b\t\t1,200"), "id||hp/a;b||1,200");
  EXPECT_EQ(FromCsv("id,tags\na,b;c;d;e"), "id|tags/a|b;c;d;e");
  EXPECT_EQ(FromCsv("id, tags\na, b;c;d;e"), "id|tags/a|b;c;d;e");
  EXPECT_EQ(FromCsv("id;note, if any\na;b"), "id|note, if any/a|b");
  EXPECT_EQ(FromCsv("\"a;b;c\",\"d\"\";\n;\""), "a;b;c|d\";\n;");
  EXPECT_EQ(FromCsv("id\nwolf"), "id/wolf");
}

TEST(Csv, TitlesAndCommentsDoNotChooseTheDelimiter) {
  EXPECT_EQ(FromCsv("Units, v2\nDraft, May\n\nid;hp\na;1,200"),
            "Units, v2/Draft, May//id|hp/a|1,200");
  EXPECT_EQ(FromCsv("a,b,c,d,e\nid\thp\na\t1,200"), "a,b,c,d,e/id|hp/a|1,200");
  EXPECT_EQ(FromCsv("Units;v2;new\nid,hp\na,1"), "Units;v2;new/id|hp/a|1");
  EXPECT_EQ(FromCsv("#a,b\n#c,d\n#e,f\nid;hp"), "#a,b/#c,d/#e,f/id|hp");
}

TEST(Csv, ObeysASepLineWhichIsNoRow) {
  EXPECT_EQ(FromCsv("sep=;\r\na,b;c\r\n"), "a,b|c");
  EXPECT_EQ(FromCsv("\xEF\xBB\xBFSEP=:\na:b"), "a|b");
}

TEST(Csv, TrimsOnlyOutsideQuotes) {
  EXPECT_EQ(FromCsv(" a , \" b \" ,5\" blade,\"c\"\"d\""),
            "a| b |5\" blade|c\"d");
}

TEST(Csv, NamesTheCellWhoseQuoteIsLeftOpen) {
  const std::string fault =
      "t.csv: row 2, column B: opens with a quote, but does not end with one; "
      "a quote inside quotes is written twice";
  EXPECT_EQ(FromCsv("id,\"two\nlines\"\na,\"Wolf\nb,Bear\n"),
            fault + ", or the file is cut short");
  EXPECT_EQ(FromCsv("id,name\na,\"Wolf\nb,\"Bear\"\nc,Fox\n"), fault);
  EXPECT_EQ(FromCsv("id,name\na,\"Big\" Wolf\n"), fault);
}

TEST(Csv, RefusesWhatIsPastALimit) {
  const std::string last_column = Repeated(",", kMaxColumns - 1) + "x\n";
  EXPECT_TRUE(FromCsv(last_column).ends_with("|x"));
  EXPECT_EQ(FromCsv("," + last_column),
            "t.csv: row 1, column ALM: is past the limit of 1000 columns");
  EXPECT_EQ(FromCsv(Repeated("\n", kMaxRows) + "x"),
            "t.csv: row 100001, column A: is past the limit of 100000 rows");
  EXPECT_EQ(FromCsv(Repeated(last_column, 1000)),
            "t.csv: row 1000, column ALL: is past the limit of 1000000 cells "
            "in all tables");
  EXPECT_EQ(FromCsv(Repeated("x", kMaxFileBytes + 1)),
            "t.csv: is longer than the limit of 16777216 bytes");
}

TEST(Csv, EmptyCellsPastTheLimitsDoNoHarm) {
  EXPECT_EQ(FromCsv("a" + Repeated(",", 16'383) + Repeated("\n", 2 * kMaxRows)),
            "a");
}

TEST(Csv, IsWrittenForExcelWithoutFormulas) {
  const Sheet sheet = {.rows = {{{"이름"}, {"a,\"b\""}, {}},
                                {{"=A1"}, {"+1"}, {"-1+1"}, {"@x"}, {"\t1"}},
                                {{"-5", Cell::Kind::kNumber}, {"-1.5%"}}}};
  EXPECT_EQ(FormatCsv(sheet),
            "\xEF\xBB\xBF이름,\"a,\"\"b\"\"\",\r\n"
            "'=A1,'+1,'-1+1,'@x,\"'\t1\"\r\n"
            "-5,-1.5%\r\n");
}

TEST(Csv, GivesBackWhatWasWritten) {
  const Sheet sheet = AwkwardSheet();
  EXPECT_EQ(FromCsv(FormatCsv(sheet)), Shown(sheet));
  for (const auto& row : sheet.rows) {
    EXPECT_EQ(FromCsv(FormatCsv({.rows = {{row[0]}}})), row[0].text);
  }
}

}  // namespace
}  // namespace lanesim::spreadsheet
