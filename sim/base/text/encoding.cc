#include "sim/base/text/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kUtf8 = "UTF-8";
// ICU's detector knows CP949 by the name of its older subset.
constexpr std::string_view kCp949 = "EUC-KR";

// Only these encodings are accepted. When ICU is equally sure of two, the
// earlier one wins.
constexpr std::array<std::string_view, 6> kEncodings = {
    "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", kUtf8, kCp949};

// ICU gives this confidence to any encoding that it merely cannot rule out, and
// gives none to CP949 that is very short or has syllables that EUC-KR lacks.
// Real Unicode text is rated higher, so CP949 wins a tie at this level.
constexpr int32_t kLowestConfidence = 10;

// Returns the part of `bytes` that the detector is shown, since it is slow on a
// large file. Long runs of ASCII tell it nothing, so they are shortened.
std::string SampleForDetector(std::string_view bytes) {
  constexpr size_t kMaxSampleBytes = 64 << 10;
  constexpr size_t kMaxAsciiRun = 32;
  std::string sample;
  size_t run = 0;
  for (const char byte : bytes) {
    run = static_cast<int8_t>(byte) > 0 ? run + 1 : 0;
    if (run > kMaxAsciiRun) continue;
    sample += byte;
    if (sample.size() == kMaxSampleBytes) break;
  }
  return sample;
}

// Returns the one of kEncodings that ICU finds most likely.
std::string_view GuessEncoding(std::string_view bytes) {
  const std::string sample = SampleForDetector(bytes);
  UErrorCode error = U_ZERO_ERROR;
  UCharsetDetector* const detector = ucsdet_open(&error);
  const absl::Cleanup closer = [detector] { ucsdet_close(detector); };
  ucsdet_setText(detector, sample.data(), static_cast<int32_t>(sample.size()),
                 &error);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector, &count, &error);

  std::string_view best = kCp949;
  int32_t best_confidence = kLowestConfidence;
  for (const std::string_view encoding : kEncodings) {
    for (int32_t i = 0; i < count; ++i) {
      const int32_t confidence = ucsdet_getConfidence(matches[i], &error);
      if (confidence > best_confidence &&
          encoding == ucsdet_getName(matches[i], &error)) {
        best = encoding;
        best_confidence = confidence;
      }
    }
  }
  return best;
}

struct Decoded {
  // This is the input as UTF-8, up to its first malformed byte.
  std::string text;
  bool complete = false;
  // This is true if the input is UTF-8 that ends in the middle of a character.
  bool cut_short = false;
};

// UTF-8 needs no conversion, so a large file is not copied.
Decoded ValidateUtf8(std::string bytes) {
  const size_t valid = ValidUtf8Length(bytes);
  const bool complete = valid == bytes.size();
  const bool cut_short =
      IsTruncatedCharacter(std::string_view(bytes).substr(valid));
  bytes.resize(valid);
  return {std::move(bytes), complete, cut_short};
}

// ICU does not refuse the bytes that CP949 leaves unassigned. It turns them
// into a control character or into characters for private use.
bool IsUnassignedInCp949(UChar unit) {
  return unit == 0x80 || (unit >= 0xE000 && unit <= 0xF8FF);
}

Decoded ConvertToUtf8(std::string_view bytes, std::string_view encoding) {
  const bool cp949 = encoding == kCp949;
  // A damaged UTF-8 file must not pass as CP949 that opens with two odd
  // letters.
  if (cp949 && bytes.starts_with(kByteOrderMark)) return {};
  UErrorCode error = U_ZERO_ERROR;
  // To ICU, the name "CP949" means a different code page, which is IBM's.
  UConverter* const converter =
      ucnv_open(cp949 ? "windows-949" : std::string(encoding).c_str(), &error);
  const absl::Cleanup closer = [converter] { ucnv_close(converter); };
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr,
                      nullptr, &error);
  constexpr size_t kBlockBytes = 8 << 10;
  // A block's output may also hold a character that began in the block before.
  std::array<UChar, kBlockBytes + 2> wide;
  std::array<char, 3 * wide.size()> narrow;
  std::string text;
  while (!bytes.empty() && U_SUCCESS(error)) {
    const char* source = bytes.data();
    bytes.remove_prefix(std::min(bytes.size(), kBlockBytes));
    UChar* end = wide.data();
    ucnv_toUnicode(converter, &end, wide.data() + wide.size(), &source,
                   bytes.data(), nullptr, /*flush=*/bytes.empty(), &error);
    UChar* const valid_end =
        cp949 ? std::find_if(wide.data(), end, IsUnassignedInCp949) : end;
    if (valid_end != end) error = U_INVALID_CHAR_FOUND;
    int32_t size = 0;
    UErrorCode cannot_fail = U_ZERO_ERROR;
    u_strToUTF8(narrow.data(), narrow.size(), &size, wide.data(),
                static_cast<int32_t>(valid_end - wide.data()), &cannot_fail);
    text.append(narrow.data(), size);
  }
  return {std::move(text), U_SUCCESS(error) != 0};
}

absl::StatusOr<std::string> Decode(std::string bytes, std::string_view name,
                                   bool csv) {
  const std::string_view encoding = GuessEncoding(bytes);
  auto [text, complete, cut_short] =
      encoding == kUtf8 ? ValidateUtf8(std::move(bytes))
                        : ConvertToUtf8(std::exchange(bytes, {}), encoding);
  if (text.find('\0') != std::string::npos) {
    return absl::InvalidArgumentError(
        Escape(name) + ": is not a text file: it holds a zero byte");
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.find('\r') != std::string::npos) {
    const bool keep = csv && text.find('\n') != std::string::npos;
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", keep ? "\r" : "\n"}}, &text);
  }
  // Concatenating files leaves a byte order mark at the start of a line, too.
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
