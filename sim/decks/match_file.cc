#include "sim/decks/match_file.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/record_file.h"
#include "sim/decks/record_json.h"
#include "sim/decks/record_splitter.h"

namespace lanesim::decks {
namespace {

absl::Status CheckMatch(const catalog::Catalog& catalog,
                        const v1::LoggedMatch& match) {
  for (const auto& [field, is_set] :
       {std::pair(".deck_a", match.has_deck_a()),
        {".deck_b", match.has_deck_b()},
        {".seed", match.has_seed()},
        {".outcome", match.outcome() != v1::OUTCOME_UNSPECIFIED}}) {
    if (!is_set) return text::FieldError(field, "is missing");
  }
  RETURN_IF_ERROR(
      text::WithinField(".deck_a", CheckDeck(catalog, match.deck_a())));
  RETURN_IF_ERROR(
      text::WithinField(".deck_b", CheckDeck(catalog, match.deck_b())));
  return text::WithinField(
      ".rules", catalog::ResolveRules(catalog, match.rules()).status());
}

}  // namespace

absl::StatusOr<ColumnList> ReadMatches(
    std::string_view bytes, std::string_view name,
    const catalog::Catalog& catalog, const MatchFileLimits& limits,
    MatchHandler on_match, absl::FunctionRef<void(std::string)> on_fault) {
  const RecordKind kind = {
      .noun = "match", .list = "matches", .own_keys = {"deck_a", "deckA"}};
  ASSIGN_OR_RETURN(const std::string contents,
                   DecodeRecordFile(bytes, name, limits.max_bytes));
  ASSIGN_OR_RETURN(SplitFile split,
                   SplitRecords(contents, name, kind, limits.max_matches));
  RecordJsonReader reader(*v1::LoggedMatch::descriptor(), kind.list,
                          split.ignored_columns);
  text::PositionFinder finder(contents);
  v1::LoggedMatch match;
  int good = 0;
  int faulty = 0;
  std::string first_fault;
  for (const Segment& segment : split.segments) {
    // A log has no notation, so such a line is always a comment.
    if (segment.kind == Segment::Kind::kSlashes) continue;
    std::optional<text::FieldFault> fault = SegmentFault(segment, kind);
    if (!fault && segment.kind == Segment::Kind::kLine)
      fault = text::FieldFault{.cause = "expected a match in { }"};
    if (!fault) {
      fault = reader.Read(segment.text, good + faulty, match,
                          [&] { return CheckMatch(catalog, match); });
    }
    const text::Position start =
        finder.At(segment.text.data() - contents.data());
    if (fault) {
      std::string message = FaultMessage(name, start, *fault);
      if (faulty++ == 0) first_fault = message;
      on_fault(std::move(message));
    } else {
      ++good;
      RETURN_IF_ERROR(on_match(match, start.line));
    }
  }
  if (good == 0) return NoGoodRecords(name, kind, first_fault);
  return std::move(split.ignored_columns);
}

}  // namespace lanesim::decks
