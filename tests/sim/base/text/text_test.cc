// The parts of sim/text that know nothing of JSON.

#include <unistd.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/file/file.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"
#include "sim/base/text/whole_number.h"

namespace lanesim::text {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using namespace std::string_literals;

TEST(Utf8, RefusesWhatUnicodeForbids) {
  EXPECT_TRUE(IsUtf8("aé한😀\xF4\x8F\xBF\xBF"));
  for (const char* bad : {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80",
                          "\xF4\x90\x80\x80", "\xFF", "\xED\x95", "\xC3("}) {
    EXPECT_EQ(ValidUtf8Length("ab"s + bad), 2) << Quote(bad);
  }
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
  PositionFinder locator("a\n한글x");
  EXPECT_EQ(locator.At(8), (Position{2, 3}));
  EXPECT_EQ(locator.At(1), (Position{1, 2}));
}

TEST(Position, FallsBackToWhatEncloses) {
  const PositionsByPath positions = {{"units", {2, 1}}, {"units[3]", {9, 4}}};
  EXPECT_EQ(FindPosition(positions, "units[3].tags[1]"), (Position{9, 4}));
  EXPECT_EQ(FindPosition(positions, "units[30]"), (Position{2, 1}));
  EXPECT_EQ(FindPosition(positions, "other"), Position());
}

std::string TextOrError(const absl::StatusOr<std::string>& text) {
  return text.ok() ? *text : std::string(text.status().message());
}

TEST(DecodeText, GivesTheSameTextHoweverItWasSaved) {
  for (const std::string& bytes : {
           "a한\nb"s,
           "a한\r\nb"s,
           "a한\rb"s,
           "\uFEFFa한\n\uFEFFb"s,
           "a\xC7\xD1\r\nb"s,
           "a\0\x5C\xD5\n\0b\0"s,
           "\0a\xD5\x5C\0\n\0b"s,
           "\xFF\xFE"s + "a\0\x5C\xD5\r\0\n\0b\0"s,
           "\xFE\xFF\0a\xD5\x5C\0\n\0b"s,
           "\xFF\xFE\0\0a\0\0\0\x5C\xD5\0\0\n\0\0\0b\0\0\0"s,
       }) {
    EXPECT_EQ(TextOrError(DecodeText(bytes, "f")), "a한\nb") << Quote(bytes);
  }
}

TEST(DecodeText, ConvertsMoreThanOneBlock) {
  std::string cp949;
  std::string utf8;
  for (int i = 0; i < 50'000; ++i) {
    cp949 += "\x8C\x63";
    utf8 += "똠";
  }
  EXPECT_TRUE(TextOrError(DecodeText(cp949, "f")) == utf8);
}

TEST(DecodeText, SaysWhereTextEnds) {
  EXPECT_THAT(TextOrError(DecodeText("ok\ncaf\xE9\"", "f")),
              StartsWith("f:2:4: is not UTF-8"));
  EXPECT_THAT(TextOrError(DecodeText("\xFF\xFEx\0y"s, "f")),
              StartsWith("f:1:2: is not UTF-8"));
  EXPECT_THAT(TextOrError(DecodeText("PK\3\4\0\0"s, "f")),
              StartsWith("f: is not a text file"));
}

TEST(ReadTextFile, HoldsItsLimit) {
  const std::string path = testing::TempDir() + "five.txt";
  std::ofstream(path) << "12345";
  EXPECT_EQ(TextOrError(file::ReadTextFile(path, 5)), "12345");
  EXPECT_EQ(TextOrError(file::ReadTextFile(path, 4)),
            path + ": is longer than the limit of 4 bytes");
  EXPECT_THAT(TextOrError(file::ReadTextFile("/dev/zero", 1 << 20)),
              HasSubstr("is longer than the limit"));
}

TEST(ReadTextFile, NamesWhatItCannotRead) {
  EXPECT_EQ(file::ReadTextFile("no\nfile", 9).status(),
            absl::NotFoundError(
                "no\\nfile: cannot be read: No such file or directory"));
  EXPECT_THAT(TextOrError(file::ReadTextFile(testing::TempDir(), 9)),
              EndsWith("Is a directory"));
}

TEST(ReadTextFile, ReadsAPipe) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "piped", 5), 5);
  close(ends[1]);
  EXPECT_EQ(TextOrError(file::ReadText(ends[0], "pipe", 5)), "piped");
  close(ends[0]);
}

}  // namespace
}  // namespace lanesim::text
