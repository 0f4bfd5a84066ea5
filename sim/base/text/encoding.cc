#include "sim/base/text/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// UTF-8 as far as the input made sense.
struct Decoded {
  std::string text;
  bool complete = false;
  // Whether all that is left is the start of a character of UTF-8.
  bool cut_short = false;
};

// iconv's name for the UTF-16 or UTF-32 that `bytes` are in, or else null.
const char* WideEncoding(std::string_view bytes) {
  if (bytes.starts_with({"\xFF\xFE\0\0", 4})) return "UTF-32LE";
  if (bytes.starts_with({"\0\0\xFE\xFF", 4})) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  // Without a mark: all our formats open with an ASCII character.
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return nullptr;
  return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

Decoded Convert(std::string& bytes, const char* encoding) {
  Decoded decoded;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return decoded;
  char* in = bytes.data();
  size_t in_left = bytes.size();
  for (bool more = true; more;) {
    std::array<char, 1 << 16> block;
    char* out = block.data();
    size_t out_left = block.size();
    const size_t result = iconv(converter, &in, &in_left, &out, &out_left);
    more = result == static_cast<size_t>(-1) && errno == E2BIG;
    decoded.text.append(block.data(), out);
  }
  iconv_close(converter);
  decoded.complete = in_left == 0;
  return decoded;
}

// Whether valid UTF-8 is more likely CP949: all that is not ASCII could be
// common Hangul, and as UTF-8 would be accented letters that are in no word.
bool IsDisguisedHangul(std::string_view bytes) {
  bool letters = false;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const uint8_t lead = bytes[at];
    if (lead < 0x80) continue;
    if (lead > 0xC8 || static_cast<uint8_t>(bytes[at + 1]) < 0xA1) return false;
    if ((at > 0 && absl::ascii_isalpha(bytes[at - 1])) ||
        (at + 2 < bytes.size() && absl::ascii_isalpha(bytes[at + 2]))) {
      return false;
    }
    // Signs such as "±" do stand alone.
    letters = letters || (lead != 0xC2 && bytes.substr(at, 2) != "÷");
    ++at;
  }
  return letters;
}

Decoded ToUtf8(std::string bytes, bool csv) {
  if (const char* wide = WideEncoding(bytes)) return Convert(bytes, wide);
  const size_t valid = ValidUtf8Length(bytes);
  if (valid == bytes.size() && !(csv && IsDisguisedHangul(bytes))) {
    return {std::move(bytes), true};
  }
  if (!bytes.starts_with(kByteOrderMark)) {
    Decoded korean = Convert(bytes, "CP949");
    if (korean.complete) return korean;
  }
  const size_t needed = std::countl_one(static_cast<uint8_t>(bytes[valid]));
  const bool cut_short =
      needed <= 4 && valid + needed > bytes.size() &&
      std::ranges::none_of(bytes.substr(valid), absl::ascii_isascii);
  bytes.resize(valid);
  return {std::move(bytes), false, cut_short};
}

absl::StatusOr<std::string> Decode(std::string bytes, std::string_view name,
                                   bool csv) {
  auto [text, complete, cut_short] = ToUtf8(std::move(bytes), csv);
  if (std::ranges::find(text, '\0') != text.end()) {
    return absl::InvalidArgumentError(
        Escape(name) + ": is not a text file: it holds a zero byte");
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.find('\r') != std::string::npos) {
    const bool keep = csv && text.find('\n') != std::string::npos;
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", keep ? "\r" : "\n"}}, &text);
  }
  // Joining files leaves a mark at the start of a line, too.
  absl::StrReplaceAll({{"\n\xEF\xBB\xBF", "\n"}}, &text);
  if (!complete) {
    return absl::InvalidArgumentError(
        FormatPlace(name, PositionFinder(text).At(text.size())) +
        (cut_short ? ": ends in the middle of a character, so it is cut short "
                     "or not UTF-8"
                   : ": is not UTF-8, UTF-16 or CP949 text from here on; save "
                     "it as UTF-8"));
  }
  return std::move(text);
}

}  // namespace

absl::StatusOr<std::string> DecodeText(std::string bytes,
                                       std::string_view name) {
  return Decode(std::move(bytes), name, /*csv=*/false);
}

absl::StatusOr<std::string> DecodeCsvText(std::string bytes,
                                          std::string_view name) {
  return Decode(std::move(bytes), name, /*csv=*/true);
}

}  // namespace lanesim::text
