#include "sim/base/text/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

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
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
  ucsdet_setText(detector.getAlias(), sample.data(),
                 static_cast<int32_t>(sample.size()), &error);
  int32_t count = 0;
  const UCharsetMatch** matches =
      ucsdet_detectAll(detector.getAlias(), &count, &error);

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

// ICU does not refuse the bytes that CP949 leaves unassigned. It turns them
// into a control character or into characters for private use.
bool IsUnassignedInCp949(char16_t unit) {
  return unit == 0x80 || (unit >= 0xE000 && unit <= 0xF8FF);
}

// Replaces `bytes` by their UTF-8, as far as they are valid in `encoding`.
// Returns whether all of them are.
bool ConvertToUtf8(std::string& bytes, std::string_view encoding) {
  const bool cp949 = encoding == kCp949;
  UErrorCode error = U_ZERO_ERROR;
  // To ICU, the name "CP949" means a different code page, which is IBM's.
  const icu::LocalUConverterPointer converter(
      ucnv_open(cp949 ? "windows-949" : std::string(encoding).c_str(), &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr,
                      nullptr, nullptr, &error);
  const auto size = static_cast<int32_t>(bytes.size());
  std::u16string wide(size, 0);
  wide.resize(ucnv_toUChars(converter.getAlias(), wide.data(), size,
                            bytes.data(), size, &error));
  auto end =
      cp949 ? std::ranges::find_if(wide, IsUnassignedInCp949) : wide.end();
  // Damaged UTF-8 must not pass as CP949 that starts with two odd letters.
  if (bytes.starts_with(kByteOrderMark)) end = wide.begin();
  bytes.clear();
  icu::UnicodeString(/*isTerminated=*/0, wide.data(),
                     static_cast<int32_t>(end - wide.begin()))
      .toUTF8String(bytes);
  return U_SUCCESS(error) != 0 && end == wide.end();
}

}  // namespace

absl::StatusOr<std::string> DecodeText(std::string bytes, std::string_view name,
                                       bool keep_lone_cr) {
  const std::string_view encoding = GuessEncoding(bytes);
  std::string text = std::move(bytes);
  // UTF-8 needs no conversion, so a large file is not copied.
  const bool converted = encoding == kUtf8 || ConvertToUtf8(text, encoding);
  if (std::ranges::find(text, '\0') != text.end()) {
    return absl::InvalidArgumentError(
        Escape(name) + ": is not a text file: it holds a zero byte");
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.find('\r') != std::string::npos) {
    const bool keep = keep_lone_cr && text.find('\n') != std::string::npos;
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", keep ? "\r" : "\n"}}, &text);
  }
  // Concatenating files leaves a byte order mark at the start of a line, too.
  absl::StrReplaceAll({{"\n\xEF\xBB\xBF", "\n"}}, &text);
  const size_t valid = ValidUtf8Length(text);
  if (converted && valid == text.size()) return text;
  return absl::InvalidArgumentError(
      FormatPlace(name, PositionFinder(text).At(valid)) +
      (IsTruncatedCharacter(std::string_view(text).substr(valid))
           ? ": ends in the middle of a character, so it is cut short or not "
             "UTF-8"
           : ": is not UTF-8, UTF-16 or CP949 text from here on; save it as "
             "UTF-8"));
}

}  // namespace lanesim::text
