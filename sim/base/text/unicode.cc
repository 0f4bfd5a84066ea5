#include "sim/base/text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

// ICU takes quadratic time over a run of accents, so text is normalized in
// short pieces. Returns the length of the first. A piece ends between two
// letters, unless a letter has more accents than any language uses.
size_t PieceBytes(std::string_view text, const icu::Normalizer2& form) {
  constexpr size_t kUsual = 64;
  constexpr size_t kMost = 192;
  size_t bytes = 0;
  while (bytes < std::min(text.size(), kMost)) {
    const Utf8Character next = FirstCharacter(text.substr(bytes));
    if (bytes >= kUsual &&
        form.hasBoundaryBefore(static_cast<UChar32>(next.code)) != 0)
      break;
    bytes += next.bytes;
  }
  return bytes;
}

std::string Normalize(std::string_view text,
                      const icu::Normalizer2* (*get_form)(UErrorCode&)) {
  if (std::ranges::all_of(text, absl::ascii_isascii)) return std::string(text);
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* const form = get_form(error);
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  for (std::string_view rest = text; !rest.empty() && U_SUCCESS(error) != 0;) {
    const std::string_view piece = rest.substr(0, PieceBytes(rest, *form));
    form->normalizeUTF8(0, piece, sink, nullptr, error);
    rest.remove_prefix(piece.size());
  }
  return U_SUCCESS(error) != 0 ? normal : std::string(text);
}

// Other combining marks, such as those of kana, make a different letter.
bool IsAccent(char32_t code) {
  return code >= 0x80 && ublock_getCode(static_cast<UChar32>(code)) ==
                             UBLOCK_COMBINING_DIACRITICAL_MARKS;
}

int CharacterWidth(UChar32 code) {
  constexpr UChar32 kSoftHyphen = 0xAD;
  if (code <= kSoftHyphen) return 1;
  const int32_t jamo = u_getIntPropertyValue(code, UCHAR_HANGUL_SYLLABLE_TYPE);
  constexpr uint32_t kNoWidth = U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK;
  if ((U_GET_GC_MASK(code) & kNoWidth) != 0 || jamo == U_HST_VOWEL_JAMO ||
      jamo == U_HST_TRAILING_JAMO) {
    return 0;
  }
  const int32_t width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::string ToNfc(std::string_view text) {
  return Normalize(text, icu::Normalizer2::getNFCInstance);
}

std::string ToNfd(std::string_view text) {
  return Normalize(text, icu::Normalizer2::getNFDInstance);
}

std::string FoldCase(std::string_view text) {
  std::string folded =
      Normalize(text, icu::Normalizer2::getNFKCCasefoldInstance);
  // Normalize returns ASCII text as it is.
  absl::AsciiStrToLower(&folded);
  return folded;
}

std::u32string FoldLetters(std::string_view text) {
  const std::string decomposed = ToNfd(FoldCase(text));
  std::u32string letters;
  letters.reserve(decomposed.size());
  for (std::string_view rest = decomposed; !rest.empty();) {
    const Utf8Character next = FirstCharacter(rest);
    rest.remove_prefix(next.bytes);
    if (!next.valid) {
      letters += U'\uFFFD';
    } else if (next.code == '-' || IsSpace(next)) {
      letters += '_';
    } else if (next.code == U'‘' || next.code == U'’') {
      letters += '\'';
    } else if (!IsAccent(next.code)) {
      letters += next.code;
    }
  }
  return letters;
}

std::string FoldName(std::string_view name) {
  std::string key;
  for (const char32_t letter : FoldLetters(name)) {
    if (letter != '_') AppendUtf8(letter, key);
  }
  return key;
}

bool IsSpace(Utf8Character character) {
  // Unicode does not count the spaces of zero width as white space.
  const char32_t code = character.code;
  return character.valid &&
         (u_isUWhiteSpace(static_cast<UChar32>(code)) || code == U'\u200B' ||
          code == U'\u2060' || code == U'\uFEFF');
}

size_t LeadingSpace(std::string_view text) {
  if (text.empty()) return 0;
  const Utf8Character first = FirstCharacter(text);
  return IsSpace(first) ? first.bytes : 0;
}

int DisplayWidth(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const Utf8Character next = FirstCharacter(text);
    width += CharacterWidth(static_cast<UChar32>(next.code));
    text.remove_prefix(next.bytes);
  }
  return width;
}

}  // namespace lanesim::text
