// Tests of Unicode, numbers, positions and the wording of errors.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"
#include "gtest/gtest.h"
#include "sim/base/text/digest.h"
#include "sim/base/text/format.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"
#include "sim/base/text/whole_number.h"

namespace lanesim::text {
namespace {

using namespace std::string_literals;

TEST(Utf8, RefusesWhatUnicodeForbids) {
  EXPECT_TRUE(IsUtf8("aé한😀\xF4\x8F\xBF\xBF"));
  for (const char* bad : {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80",
                          "\xF4\x90\x80\x80", "\xFF", "\xED\x95", "\xC3("}) {
    EXPECT_EQ(ValidUtf8Length("ab"s + bad), 2) << Quote(bad);
  }
}

TEST(Utf8, TellsATruncatedCharacterFromAMalformedOne) {
  for (const char* start : {"\xC3", "\xED\x95", "\xF0\x9F\x98"})
    EXPECT_TRUE(IsTruncatedCharacter(start)) << Quote(start);
  for (const char* other : {"", "a", "한", "\x80", "\xFF", "\xED\x95("})
    EXPECT_FALSE(IsTruncatedCharacter(other)) << Quote(other);
}

TEST(Quote, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(Quote("마탄 \"x\" \\"), R"("마탄 \"x\" \\")");
  EXPECT_EQ(Quote("a\n\t\x1b[2J\0"s), R"("a\n\t\u001b[2J\u0000")");
  EXPECT_EQ(Quote("\xC2\x9B\xE2\x80\x8B\xFF"), R"("\u009b\u200b\xff")");
  EXPECT_EQ(Escape("C:\\\"a\"\r"), R"(C:\"a"\r)");
}

TEST(Quote, CutsLongTextBetweenCharacters) {
  EXPECT_EQ(Escape("가나다", 2), "가나...");
  EXPECT_EQ(Escape("가나다", 3), "가나다");
  EXPECT_EQ(Quote(std::string(1000, 'x')),
            '"' + std::string(64, 'x') + "...\"");
}

TEST(Suggest, FindsTheNearest) {
  const std::array<std::string_view, 5> known = {"one_sin", "one_son", "fife_x",
                                                 "scarecrow", "TIE_BREAK_FIFO"};
  EXPECT_EQ(NearestMatch("scracrow", known), "scarecrow");
  EXPECT_EQ(NearestMatch("One Son", known), "one_son");
  EXPECT_EQ(NearestMatch("one_osn", known), "one_son");
  EXPECT_EQ(NearestMatch("one_sun", known), "one_sin") << "the first of a tie";
  EXPECT_EQ(NearestMatch("fifo", known), "TIE_BREAK_FIFO");
  EXPECT_EQ(DidYouMean("scarecrow" + std::string(1 << 20, 'x'), known),
            "; did you mean \"scarecrow\"?");
  EXPECT_EQ(DidYouMean("x", {}), "");
}

TEST(Suggest, SuggestsOnlyWhatIsNear) {
  const std::array<std::string_view, 8> known = {
      "area",        "hp",    "long_night", "enemy_stacks",
      "ACTION_TICK", "--out", "백야",       "Freischütz"};
  for (const char* far : {"taunt", "x", "", "mana", "ACTION_TAUNT",
                          "long_sword", "--json", "고양이"}) {
    EXPECT_EQ(DidYouMean(far, known), "") << far;
  }
  EXPECT_EQ(FindSuggestion("aera", known), "area");
  EXPECT_EQ(FindSuggestion("HPP", known), "hp");
  EXPECT_EQ(FindSuggestion("long nite", known), "long_night");
  EXPECT_EQ(FindSuggestion("staks", known), "enemy_stacks");
  EXPECT_EQ(FindSuggestion("--output", known), "--out");
  EXPECT_EQ(FindSuggestion("freischuts", known), "Freischütz");
  EXPECT_EQ(FindSuggestion("벡야", known), "백야");
  EXPECT_EQ(FindSuggestion(ToNfd("벡야"), known), "백야");
}

TEST(Unicode, ComposesTextOfAnyLength) {
  std::string composed;
  std::string decomposed;
  for (int i = 0; i < 100; ++i) {
    composed += "백 ü";
    decomposed += "\u1107\u1162\u11A8 u\u0308";
  }
  EXPECT_EQ(ToNfc(decomposed), composed);
  EXPECT_EQ(ToNfd(composed), decomposed);
  EXPECT_EQ(ToNfc("a\xFF"), "a\xFF");
  EXPECT_EQ(FoldCase("ＴＡnk U\u0308"), "tank ü");
}

TEST(Unicode, NormalizesAroundMalformedBytesAndWhenTextGrows) {
  EXPECT_EQ(ToNfc("u\u0308\xFFu\u0308"), "ü\xFFü");
  // No character grows more than this ligature, from 3 bytes to 33.
  std::string ligatures;
  for (int i = 0; i < 100; ++i) ligatures += "\uFDFA";
  EXPECT_EQ(FoldCase(ligatures).size(), 3300);
}

TEST(Unicode, FoldsEverySpellingOfANameAlike) {
  for (const char* name :
       {"Der Freischütz's", "der_freischutz’s", "DER-FREISCHU\u0308TZ'S",
        "ｄｅｒ\u3000Frei\u200Bschütz's"}) {
    EXPECT_EQ(FoldName(name), "derfreischutz's") << name;
  }
  EXPECT_EQ(FoldName("백 야"), ToNfd("백야"));
  EXPECT_NE(FoldName("が"), FoldName("か"));
  EXPECT_EQ(FoldName("A\xFF"), "a\uFFFD");
  EXPECT_TRUE(FoldLetters("É b-c") == U"e_b_c");
}

TEST(Unicode, KnowsTheSpacesOfPastedText) {
  EXPECT_EQ(LeadingSpace("\t x"), 1);
  EXPECT_EQ(LeadingSpace("\u00A0x"), 2);
  for (const char* space : {"\u3000", "\u200B", "\u2060", "\uFEFF"})
    EXPECT_EQ(LeadingSpace(space), 3) << Quote(space);
  for (const char* other : {"", "x ", "\xA0"})
    EXPECT_EQ(LeadingSpace(other), 0) << Quote(other);
}

TEST(Unicode, MeasuresColumnsOfATerminal) {
  EXPECT_EQ(DisplayWidth("a±…"), 3);
  EXPECT_EQ(DisplayWidth("백야Ｘ😀"), 8);
  EXPECT_EQ(DisplayWidth(ToNfd("백ü\u200B")), 3);
  EXPECT_EQ(DisplayWidth("\xFF"), 1);
}

TEST(Format, GroupsDigitsAndAddsPlurals) {
  EXPECT_EQ(FormatInteger(-123456), "-123,456");
  EXPECT_EQ(FormatCount(1, "deck"), "1 deck");
  EXPECT_EQ(FormatCount(2000, "deck"), "2,000 decks");
}

TEST(Format, GivesDurationsInSeconds) {
  EXPECT_EQ(FormatDuration(0), "0 s");
  EXPECT_EQ(FormatDuration(-50), "-0.05 s");
  EXPECT_EQ(FormatDuration(1'200'000), "1,200 s");
  EXPECT_EQ(FormatKoreanDuration(1'200'500), "1,200.5초");
  EXPECT_EQ(FormatDuration(1'200'001, 3), "1200.001 s");
  EXPECT_EQ(FormatDuration(1496.5, 2), "1.50 s");
}

TEST(Digest, IsTheStartOfSha256) {
  EXPECT_EQ(Digest("abc"), "ba7816bf8f01cfea");
}

TEST(ParseWholeNumber, IsExact) {
  EXPECT_EQ(ParseWholeNumber("18446744073709551615"),
            std::numeric_limits<uint64_t>::max());
  EXPECT_EQ(ParseWholeNumber("9.007199254740993e15"), 9007199254740993);
  EXPECT_EQ(ParseWholeNumber("-2.00"), -2);
  EXPECT_EQ(ParseWholeNumber("1500E-2"), 15);
  EXPECT_EQ(ParseWholeNumber("010"), 10);
  EXPECT_EQ(ParseWholeNumber("0e99999999999999999999999"), 0);
  EXPECT_GT(ParseWholeNumber("1e99999999999999999999999"),
            std::numeric_limits<uint64_t>::max());
  for (const char* bad :
       {"", "-", "1.5", "15e-1", "1e", " 1", "1,000", "0x1"}) {
    EXPECT_EQ(ParseWholeNumber(bad), std::nullopt) << bad;
  }
}

TEST(Position, CountsCharactersInAnyOrder) {
  PositionFinder finder("a\n한글x");
  EXPECT_EQ(finder.At(8), (Position{2, 3}));
  EXPECT_EQ(finder.At(1), (Position{1, 2}));
}

TEST(Position, FallsBackToWhatEncloses) {
  const PositionsByPath positions = {{"units", {2, 1}}, {"units[3]", {9, 4}}};
  EXPECT_EQ(FindPosition(positions, "units[3].tags[1]"), (Position{9, 4}));
  EXPECT_EQ(FindPosition(positions, "units[30]"), (Position{2, 1}));
  EXPECT_EQ(FindPosition(positions, "other"), Position());
}

}  // namespace
}  // namespace lanesim::text
