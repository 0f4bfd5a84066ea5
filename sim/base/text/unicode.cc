#include "sim/base/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

// Whether `code` is an accent, or a vowel or a last consonant of Hangul.
bool JoinsPrevious(char32_t code) {
  const utf8proc_category_t category =
      utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
         (code >= 0x1160 && code <= 0x11FF);
}

// utf8proc takes quadratic time over a run of accents, so it gets short pieces.
// A piece ends between two letters, unless one has more accents than any
// language uses.
size_t PieceBytes(std::string_view text) {
  constexpr size_t kUsual = 32;
  constexpr size_t kMost = 128;
  size_t bytes = 0;
  while (bytes < std::min(text.size(), kMost)) {
    const Utf8Character next = FirstCharacter(text.substr(bytes));
    if (bytes >= kUsual && !JoinsPrevious(next.code)) break;
    bytes += next.bytes;
  }
  return bytes;
}

std::string Normalize(std::string_view text, int options) {
  if (std::ranges::all_of(text, absl::ascii_isascii)) return std::string(text);
  std::string normal;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, PieceBytes(text));
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(piece.data()),
                     std::ssize(piece), &mapped,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
    normal += size < 0
                  ? piece
                  : std::string_view(reinterpret_cast<char*>(mapped), size);
    std::free(mapped);
    text.remove_prefix(piece.size());
  }
  return normal;
}

}  // namespace

std::string ToNfc(std::string_view text) {
  return Normalize(text, UTF8PROC_COMPOSE);
}

std::string ToNfd(std::string_view text) {
  return Normalize(text, UTF8PROC_DECOMPOSE);
}

std::string FoldCase(std::string_view text) {
  return absl::AsciiStrToLower(
      Normalize(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                          UTF8PROC_IGNORE));
}

}  // namespace lanesim::text
