#include "sim/base/spreadsheet/workbook.h"

#include <initializer_list>
#include <string>
#include <string_view>
#include <tuple>

#include "gtest/gtest.h"
#include "sim/base/spreadsheet/limits.h"
#include "tests/sim/base/spreadsheet/shown.h"
#include "tests/sim/base/spreadsheet/workbook_parts.h"

namespace lanesim::spreadsheet {
namespace {

std::string FromXlsx(std::string_view bytes) {
  return Shown(ParseWorkbook(bytes, "b.xlsx"));
}

std::string FromRows(std::string_view rows, std::string_view strings = "") {
  return FromXlsx(Zip(WorkbookParts(rows, strings)));
}

std::string FromCell(const std::string& cell, std::string_view strings = "",
                     std::string_view styles = "") {
  return FromXlsx(
             Zip(WorkbookParts("<row>" + cell + "</row>", strings, styles)))
      .substr(std::string_view("units: ").size());
}

std::string FromString(const std::string& item) {
  return FromCell("<c t='s'><v>1</v></c>", "<si/><si>" + item + "</si>");
}

// Id 164 has the format `code`.
std::string FromNumber(const std::string& stored, int id = 0,
                       const std::string& code = "") {
  return FromCell("<c s='1'><v>" + stored + "</v></c>", "",
                  "<numFmts><numFmt numFmtId='164' formatCode='" + code +
                      "'/></numFmts><cellXfs><xf/><xf numFmtId='" +
                      std::to_string(id) + "'/></cellXfs>");
}

TEST(Workbook, ReadsEachKindOfString) {
  EXPECT_EQ(FromString("<t>a &amp; <![CDATA[<b>]]></t>"), "a & <b>");
  EXPECT_EQ(FromString("<r><rPr><b/></rPr><t>東</t></r><r><t> </t></r>"
                       "<r><t>京</t></r><rPh><t>トウ</t></rPh>"),
            "東 京");
  EXPECT_EQ(FromCell("<c t='inlineStr'><is><t>a</t></is></c>"), "a");
  EXPECT_EQ(FromString("<t>'=guarded</t>"), "=guarded");
}

TEST(Workbook, DecodesEscapes) {
  EXPECT_EQ(FromString("<t>a_x000D_\nb_xb620__xD83D__xDE00_</t>"), "a\nb똠😀");
  EXPECT_EQ(FromString("<t>_x005F_x0041_ _x41_ _x00G1_</t>"),
            "_x0041_ _x41_ _x00G1_");
  for (const std::string bad : {"_xD83D_", "_x0000_", "\xFF"}) {
    EXPECT_EQ(FromString("<t>" + bad + "</t>"), "!is damaged; type it again");
  }
}

TEST(Workbook, ShowsNumbersToFifteenDigits) {
  EXPECT_EQ(FromNumber("114.99999999999999"), "#115");
  EXPECT_EQ(FromNumber("114.999999999999"), "#114.999999999999");
  EXPECT_EQ(FromNumber("0.30000000000000004"), "#0.3");
  EXPECT_EQ(FromNumber("-1.5E-3"), "#-0.0015");
  EXPECT_EQ(FromNumber("1E+20"), "#100000000000000000000");
  EXPECT_EQ(FromNumber("-0"), "#0");
  EXPECT_EQ(FromNumber("1e999"), "!is damaged; type it again");
  EXPECT_EQ(FromNumber("nan"), "!is damaged; type it again");
}

TEST(Workbook, ReadsPercentsAsShown) {
  EXPECT_EQ(FromNumber("7.0000000000000007E-2", 9), "#7%");
  EXPECT_EQ(FromNumber("0", 10), "#0%");
  EXPECT_EQ(FromNumber("-1.255", 164, "0.0%;[Red]-0.0%"), "#-125.5%");
}

using FormatCase = std::tuple<const char*, const char*, const char*>;

TEST(Workbook, ReadsANumberWithTheWordsOfItsFormat) {
  for (const auto& [stored, code, shown] : std::initializer_list<FormatCase>{
           {"15", "General", "#15"},
           {"15", "@", "#15"},
           {"15", "[Red]0_s", "#15"},
           {"15", "0.0E+00", "#15"},
           {"15000", "##0.0E+0", "#15000"},
           {"1500", "# ##0.00", "#1500"},
           {"15", R"(0"%")", "#15%"},
           {"15", R"(0\%)", "#15%"},
           {"1500", R"(#,##0"ms")", "#1500ms"},
           {"15", R"(0\m\s)", "#15ms"},
           {"1.5", R"(0.0"s")", "#1.5s"},
           {"2", R"(General" 초")", "#2 초"},
           {"1500", R"(0.0,"s")", "#1.5s"},
           {"1500", R"(0.0,"k")", "#1500"},
           {"15", "[$₩-412]0", "#₩15"},
           {"7", R"("F-"000)", "#F-007"},
           {"0.15", "+0%;-0%", "#15%"},
           {"-0.15", "▲0%;▼0%", "#-15%"},
           {"-15", "#,##0_);(#,##0)", "#-15"},
           {"-15", "0;[Red]0", "#-15"},
           {"-2", R"(0"s")", "#-2s"},
           {"2", "0;0%", "#2"},
           {"2000", R"([>=1000]0.0,"s";0"ms")", "#2s"},
           {"500", R"([>=1000]0.0,"s";0"ms")", "#500ms"},
           {"-500", R"([>=1000]0.0,"s";0"ms")", "#-500ms"},
           {"1", R"("yes";;"no")", "yes"},
           {"0", R"(_-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-)", "#0"},
           {"0", "0;-0;;@", "?0"},
           {"0", "#,###", "?0"}}) {
    EXPECT_EQ(FromNumber(stored, 164, code), shown) << code;
  }
}

TEST(Workbook, ANumberThatItsFormatMisstatesIsUnreadable) {
  for (const auto& [stored, code, effect] : std::initializer_list<FormatCase>{
           {"1.25", R"(0.0"s")", "rounds it"},
           {"0.15", R"(0"%")", "rounds it"},
           {"1234", "0.0E+00", "rounds it"},
           {"1250", R"(0.0,"k")", "rounds it"},
           {"5000", "#,##0,", "shows another number"},
           {"15", R"(0"00")", "shows another number"},
           {"15", R"(0"."0)", "shows another number"},
           {"-5", "0;0", "hides its sign"},
           {"5", ";;;", "hides it"}}) {
    EXPECT_EQ(FromNumber(stored, 164, code),
              std::string("!holds ") + stored + ", but its number format " +
                  code + " " + effect +
                  "; format the cell as General, and type what is meant");
  }
}

TEST(Workbook, ReadsTextWithTheWordsOfItsFormat) {
  const auto from_text = [](const std::string& code) {
    return FromCell("<c t='s'><v>0</v></c>", "<si><t>2</t></si>",
                    "<numFmts><numFmt numFmtId='164' formatCode='" + code +
                        "'/></numFmts><cellXfs><xf numFmtId='164'/></cellXfs>");
  };
  EXPECT_EQ(from_text(R"(@"s")"), "2s");
  EXPECT_EQ(from_text(R"(0"s")"), "2");
  EXPECT_TRUE(from_text(";;;").starts_with("!holds \"2\", but"));
}

TEST(Workbook, ADateIsUnreadable) {
  const std::string date =
      "!is a date or a time; format the cell as General or Text, and type it "
      "again";
  for (const int id : {14, 22, 31, 46, 55})
    EXPECT_EQ(FromNumber("9", id), date);
  for (const char* code :
       {"mm\"월\" dd\"일\"", "[$-412]YYYY", "[h]", "aaa", "s.0"}) {
    EXPECT_EQ(FromNumber("45000", 164, code), date) << code;
  }
  EXPECT_EQ(FromCell("<c t='d'><v>2024-01-02</v></c>"), date);
}

TEST(Workbook, ReadsWhatFormulasStored) {
  EXPECT_EQ(FromCell("<c><f>2*3</f><v>6</v></c>"
                     "<c t='str'><f>A9</f><v>x</v></c>"
                     "<c t='str'><f>A8</f><v/></c>"
                     "<c t='b'><v>1</v></c><c t='b'><v>0</v></c>"
                     "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>"),
            "#6|x||TRUE|FALSE|!is the error #DIV/0!");
  EXPECT_TRUE(FromCell("<c><f>2*3</f><v/></c>")
                  .starts_with("!is a formula that was saved without"));
  EXPECT_EQ(FromCell("<c t='s'><v>0</v></c>"), "!is damaged; type it again");
}

// `rest` follows the rows, and `settings` follow the workbook's sheets.
std::string FromSheet(const std::string& rows, const std::string& rest,
                      const std::string& settings = "") {
  Parts parts = WorkbookParts("");
  parts["xl/sheet.xml"] =
      "<worksheet><sheetData>" + rows + "</sheetData>" + rest + "</worksheet>";
  parts["xl/book.xml"] =
      "<workbook><sheets><sheet name='s' r:id='a'/></sheets>" + settings +
      "</workbook>";
  return FromXlsx(Zip(parts));
}

TEST(Workbook, DoesNotTrustFormulasThatWereNotCalculated) {
  const std::string rows =
      "<row><c><v>1</v></c><c><f t='array' ref='B1:B2'>X</f><v>0</v></c></row>"
      "<row><c t='str'><f>Y</f><v/></c><c><v>0</v></c></row>"
      "<row><c/><c><v>0</v></c></row>";
  const std::string bad =
      "!is a formula that was saved without being calculated; open the "
      "workbook in a spreadsheet, recalculate all of it, and save it again";
  const std::string refused = "s: #1|" + bad + "/" + bad + "|" + bad + "/|#0";
  for (const std::string flags :
       {"fullCalcOnLoad='1'", "fullCalcOnLoad='true'", "calcCompleted='0'",
        "calcMode='manual' calcOnSave='0'"}) {
    EXPECT_EQ(FromSheet(rows, "", "<calcPr " + flags + "/>"), refused) << flags;
  }
  EXPECT_EQ(FromSheet(rows, "<sheetCalcPr fullCalcOnLoad='1'/>"), refused);
  for (const std::string flags :
       {"", "fullCalcOnLoad='0'", "calcMode='manual'", "calcOnSave='0'"}) {
    EXPECT_EQ(FromSheet(rows, "", "<calcPr " + flags + "/>"),
              "s: #1|#0/|#0/|#0")
        << flags;
  }
}

TEST(Workbook, KnowsTheZerosThatAViewHides) {
  EXPECT_EQ(FromSheet("<row><c><v>0</v></c><c><v>1</v></c></row>",
                      "<sheetViews><sheetView showZeros='0'/></sheetViews>"),
            "s: ?0|#1");
}

TEST(Workbook, RepeatsAMergedValueDownAndDropsWhatItCovers) {
  const auto merged = [](const std::string& range, int times = 1) {
    return FromSheet(
        "<row><c><v>1</v></c><c><v>2</v></c><c><v>3</v></c></row>"
        "<row><c/><c><v>4</v></c></row><row><c><v>5</v></c></row>",
        "<mergeCells>" + Repeated("<mergeCell ref='" + range + "'/>", times) +
            "</mergeCells>");
  };
  EXPECT_EQ(merged("B1:C3"), "s: #1|#2/|#2/#5|#2");
  EXPECT_EQ(merged("A2:B3"), "s: #1|#2|#3");
  EXPECT_EQ(merged("A1:XFD1048576"), "s: #1/#1/#1");
  EXPECT_TRUE(
      merged("B2:A1").ends_with("is not an address; save the workbook again"));
  EXPECT_TRUE(
      merged("A1:XFD1", 2000).ends_with("1000000 merged cells in all tables"));
}

TEST(Workbook, ReadsOneBranchOfAlternateContent) {
  const auto either = [](const std::string& choice,
                         const std::string& fallback) {
    return "<mc:AlternateContent><mc:Choice Requires='hs'>" + choice +
           "</mc:Choice><mc:Fallback>" + fallback +
           "</mc:Fallback></mc:AlternateContent>";
  };
  EXPECT_EQ(FromCell("<c s='2'><v>1</v></c>", "",
                     "<cellXfs><xf/>" + either("<xf/>", "<xf/>") +
                         "<xf numFmtId='9'/></cellXfs>"),
            "#100%");
  EXPECT_EQ(FromString("<r><t>a</t></r>" +
                       either("<r><t>x</t></r>", "<r><t>b</t></r>")),
            "ab");
  const std::string one = "<c><v>1</v></c>";
  EXPECT_EQ(FromRows(either("", "<row>" + either(one + one, "") + "</row>") +
                     either("", "") + "<row>" + one + "</row>"),
            "units: #1|#1/#1");
  EXPECT_EQ(FromCell(Repeated("<AlternateContent><Fallback>", 50'000) + one +
                     Repeated("</Fallback></AlternateContent>", 50'000)),
            "#1");
}

TEST(Workbook, PlacesCellsWithAndWithoutAddresses) {
  EXPECT_EQ(FromRows("<row r='2'><c r='C2'><v>1</v></c><c><v>2</v></c></row>"
                     "<row><c/><c><v>3</v></c><c r='XFD3' s='1'/></row>"
                     "<row><c r='A5'><v>4</v></c></row>"
                     "<row r='1048576'><c s='1'/></row>"),
            "units: /||#1|#2/|#3//#4");
  EXPECT_EQ(FromRows("<row><c r='A0'/></row>"),
            "b.xlsx[units]: row 1, column A: is damaged: \"A0\" is not an "
            "address; save the workbook again");
}

TEST(Workbook, FollowsAnyPrefixesAndTargets) {
  Parts parts = WorkbookParts("<row><c><v>1</v></c></row>");
  parts["xl/book.xml"] = R"(<x:workbook><x:sheets>
      <x:sheet name="유닛" sheetId="2" rel:id="b"/>
      <x:sheet name="chart" rel:id="c"/>
      <x:sheet name="items" state="hidden" rel:id="a"/>
    </x:sheets></x:workbook>)";
  parts["xl/_rels/book.xml.rels"] = R"(<Relationships>
      <Relationship Id="a" Type="r/worksheet" Target="/XL/sheet.xml"/>
      <Relationship Id="b" Type="r/worksheet" Target="../other/./s.xml"/>
      <Relationship Id="c" Type="r/chartsheet" Target="chart.xml"/>
    </Relationships>)";
  parts["other/s.xml"] = R"(<x:worksheet><x:sheetData><x:row xmlns:r="u">
      <x:c t="inlineStr"><x:is><x:t>a</x:t></x:is></x:c>
    </x:row></x:sheetData></x:worksheet>)";
  EXPECT_EQ(FromXlsx(Zip(parts)), "유닛: a\nitems: #1");
}

TEST(Workbook, SaysWhatElseAFileIs) {
  EXPECT_EQ(FromXlsx(""), "b.xlsx: is empty");
  EXPECT_TRUE(FromXlsx("id,hp").ends_with("end its name in .csv"));
  EXPECT_TRUE(FromXlsx("\xD0\xCF\x11\xE0").ends_with("without a password"));
  EXPECT_EQ(FromXlsx(Zip({{"content.xml", "<a/>"}})),
            "b.xlsx: is not an .xlsx workbook; save it as one");
  Parts parts = WorkbookParts("<row>");
  EXPECT_EQ(FromXlsx(Zip(parts).substr(0, 200)),
            "b.xlsx: is damaged or cut short; save it again");
  EXPECT_EQ(FromXlsx(Zip(parts)),
            "b.xlsx: is damaged: \"xl/sheet.xml\" is not well-formed XML; save "
            "it again");
  parts.erase("xl/sheet.xml");
  EXPECT_EQ(FromXlsx(Zip(parts)),
            "b.xlsx: is damaged: \"xl/sheet.xml\" is missing; save it again");
}

TEST(Workbook, RefusesSmallFilesThatWouldGrowLarge) {
  EXPECT_EQ(FromRows("<row><c r='XFD1048576'><v>1</v></c></row>"),
            "b.xlsx[units]: row 1048576, column XFD: is past the limit of "
            "100000 rows");
  EXPECT_EQ(FromRows(Repeated("<row><c t='s'><v>0</v></c></row>", 10'000),
                     "<si><t>" + Repeated("x", 1 << 15) + "</t></si>"),
            "b.xlsx[units]: row 513, column A: is past the limit of 16777216 "
            "bytes of text in all tables");
  EXPECT_EQ(FromRows(Repeated(" ", kMaxUnzippedBytes)),
            "b.xlsx: unzips to more than the limit of 33554432 bytes");
  EXPECT_EQ(FromRows(Repeated("<a/>", kMaxTags)),
            "b.xlsx: \"xl/sheet.xml\" is past the limit of 2000000 XML tags");
}

TEST(Workbook, ItsWorksheetsShareTheLimits) {
  const auto from_copies = [](int copies) {
    Parts parts = WorkbookParts("<row r='100000'><c><v>1</v></c></row>");
    parts["xl/book.xml"] = "<workbook><sheets>" +
                           Repeated("<sheet name='s' r:id='a'/>", copies) +
                           "</sheets></workbook>";
    return FromXlsx(Zip(parts));
  };
  EXPECT_EQ(from_copies(kMaxSheets),
            "b.xlsx[s]: row 100000, column A: is past the limit of 1000000 "
            "cells in all tables");
  EXPECT_EQ(from_copies(kMaxSheets + 1),
            "b.xlsx: has more than the limit of 100 worksheets");
}

}  // namespace
}  // namespace lanesim::spreadsheet
