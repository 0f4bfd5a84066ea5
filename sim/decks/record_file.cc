#include "sim/decks/record_file.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"
#include "sim/decks/gzip.h"

namespace lanesim::decks {
namespace {

// Returns whether bytes that do not decode as a whole may still have good
// lines. That is so if one line of a dump was cut off inside a character.
bool MayHaveGoodLines(std::string_view bytes) {
  // UTF-16, spreadsheets and archives have a zero byte near their start.
  constexpr size_t kHeadBytes = 16;
  return bytes.substr(0, kHeadBytes).find('\0') == std::string_view::npos;
}

}  // namespace

absl::StatusOr<std::string> DecodeRecordFile(std::string_view bytes,
                                             std::string_view name,
                                             int64_t max_bytes) {
  std::string inflated;
  if (IsGzip(bytes)) {
    ASSIGN_OR_RETURN(inflated, Gunzip(bytes, name, max_bytes));
    bytes = inflated;
  }
  absl::StatusOr<std::string> contents =
      text::DecodeText(std::string(bytes), name);
  if (contents.ok() || !MayHaveGoodLines(bytes)) return contents;
  contents = std::string(bytes);
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &*contents);
  return contents;
}

std::optional<text::FieldFault> SegmentFault(const Segment& segment,
                                             const RecordKind& kind) {
  if (segment.kind == Segment::Kind::kMissingEnd)
    return text::FieldFault{.cause = ListNotClosed(kind)};
  if (const size_t valid = text::ValidUtf8Length(segment.text);
      valid < segment.text.size()) {
    return text::FieldFault{
        .cause = "this is not UTF-8; save the file as UTF-8",
        .position = text::PositionFinder(segment.text).At(valid)};
  }
  if (!segment.text.starts_with("```")) return std::nullopt;
  return text::FieldFault{.cause = absl::StrCat("this is no ", kind.noun,
                                                "; remove the Markdown fence")};
}

std::string FaultMessage(std::string_view name, text::Position start,
                         const text::FieldFault& fault) {
  text::Position at = fault.position.value_or(text::Position());
  if (at.line == 1) at.column += start.column - 1;
  at.line += start.line - 1;
  return absl::StrCat(text::FormatPlace(name, at), ": ", fault.ToString());
}

absl::Status NoGoodRecords(std::string_view name, const RecordKind& kind,
                           const std::string& first_fault) {
  return absl::InvalidArgumentError(
      first_fault.empty()
          ? absl::StrCat(text::Escape(name), ": holds no ", kind.list)
          : absl::StrCat(first_fault, "\n", text::Escape(name),
                         ": none of its ", kind.list, " is good"));
}

}  // namespace lanesim::decks
