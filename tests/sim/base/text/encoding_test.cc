#include "sim/base/text/encoding.h"

#include <string>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/text/quote.h"

namespace lanesim::text {
namespace {

using ::testing::StartsWith;
using namespace std::string_literals;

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

TEST(DecodeText, ConvertsLongUtf16AndCp949) {
  std::string utf16 = "\xFF\xFE";
  std::string cp949 = "x";
  std::string faces;
  std::string syllables = "x";
  for (int i = 0; i < 10'000; ++i) {
    utf16 += "\x3D\xD8\x00\xDE"s;
    faces += "😀";
    cp949 += "\xC7\xD1";
    syllables += "한";
  }
  EXPECT_TRUE(TextOrError(DecodeText(utf16, "f")) == faces);
  EXPECT_TRUE(TextOrError(DecodeText(cp949, "f")) == syllables);
}

TEST(DecodeText, FindsKoreanAfterMuchAscii) {
  const std::string ascii(1 << 20, 'x');
  // The first syllable alone would also be valid UTF-8.
  EXPECT_TRUE(TextOrError(DecodeText(ascii + "\xC3\xA2" + ascii + "\xC7\xD1",
                                     "f")) == ascii + "창" + ascii + "한");
}

TEST(DecodeText, PrefersUtf8WhenItAlsoLooksLikeCommonKorean) {
  // In CP949 these bytes are the frequent syllable 치, so ICU is sure of both.
  std::string text;
  for (int i = 0; i < 100; ++i) text += "ġ ";
  EXPECT_EQ(TextOrError(DecodeText(text, "f")), text);
}

TEST(DecodeText, RefusesWhatCp949DoesNotAssign) {
  for (const char* bad : {"\x80", "\xFF", "\xC9\xA1", "\xFE\xFE"}) {
    EXPECT_THAT(TextOrError(DecodeText("\xB0\xA1\n"s + bad + "\n", "f")),
                StartsWith("f:2:1: is not UTF-8"))
        << Quote(bad);
  }
}

TEST(DecodeText, NeverTakesMarkedUtf8ForCp949) {
  EXPECT_FALSE(DecodeText("\uFEFFid\n\xB0\xA1\n", "f").ok());
}

}  // namespace
}  // namespace lanesim::text
