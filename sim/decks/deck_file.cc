#include "sim/decks/deck_file.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/placements.h"
#include "sim/decks/json_members.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_scanner.h"
#include "sim/decks/record_file.h"
#include "sim/decks/record_json.h"
#include "sim/decks/record_splitter.h"

namespace lanesim::decks {
namespace {

constexpr size_t kMaxWarnings = 10;

// Returns the offset of the first # that follows a space and is not in quotes,
// or else of the line's end.
size_t CommentStart(std::string_view line) {
  bool quoted = false;
  for (size_t at = 1; at < line.size(); ++at) {
    if (line[at - 1] == '"') quoted = !quoted;
    if (!quoted && line[at] == '#' &&
        (line[at - 1] == ' ' || line[at - 1] == '\t'))
      return at;
  }
  return line.size();
}

RecordKind DeckRecords() {
  return {
      .noun = "deck", .list = "decks", .own_keys = {"front", "mid", "back"}};
}

// Returns an ending for the fault of a JSON deck without units. Its lanes may
// be inside one of the columns that were passed over.
std::string AdviceOnLanes(std::string_view json) {
  std::string advice = R"(; it must have "front", "mid" or "back")";
  ForEachMember(json, [&](const std::string& key, std::string_view value) {
    const bool misspells_list =
        value.starts_with('[') && text::FindSuggestion(key, {"decks"});
    if (misspells_list)
      advice += "; for " + text::Quote(key) + R"(, did you mean "decks"?)";
    return !misspells_list;
  });
  return advice;
}

// Turns each segment into a deck or a fault, or skips it as a comment.
class SegmentReader {
 public:
  SegmentReader(std::string_view text, std::string_view name,
                const SplitFile& split, const catalog::Catalog& catalog,
                FaultHandler on_fault)
      : text_(text),
        name_(name),
        split_(split),
        catalog_(catalog),
        names_(catalog.proto()),
        on_fault_(on_fault),
        locator_(text),
        json_(*v1::Deck::descriptor(), kind_.list, file_.ignored_columns) {
    file_.ignored_columns = split.ignored_columns;
  }

  absl::StatusOr<DeckFile> Run(int max_decks) && {
    for (const Segment& segment : split_.segments) {
      start_ = locator_.At(segment.text.data() - text_.data());
      RETURN_IF_ERROR(Read(segment));
      if (count() > max_decks)
        return TooManyRecords(name_, start_.line, kind_, max_decks);
    }
    if (file_.decks.empty()) return NoGoodRecords(name_, kind_, first_fault_);
    return std::move(file_);
  }

 private:
  int count() const { return file_.decks.size() + faults_; }

  absl::Status Read(const Segment& segment) {
    if (segment.kind == Segment::Kind::kSlashes)
      return ReadSlashes(segment.text);
    if (const auto fault = SegmentFault(segment, kind_))
      return ReportFault(*fault);
    return segment.kind == Segment::Kind::kJson ? ReadObject(segment.text)
                                                : ReadLine(segment.text);
  }

  absl::Status ReadObject(std::string_view json) {
    v1::Deck deck;
    const std::optional<text::FieldFault> fault =
        json_.Read(json, count(), deck, [&] {
          absl::Status legal = CheckDeck(catalog_, deck);
          if (catalog::PlacementCount(deck) > 0) return legal;
          const auto found = text::FaultOf(legal).value_or(text::FieldFault());
          if (!found.path.empty()) return legal;
          return text::FieldError(found.reason, "", found.value,
                                  found.cause + AdviceOnLanes(json));
        });
    if (fault) return ReportFault(*fault);
    Keep(std::move(deck), json_.saw_weight());
    return absl::OkStatus();
  }

  absl::Status ReadLine(std::string_view line, const char* advice = "") {
    size_t offset = 0;
    absl::StatusOr<v1::Deck> deck = ParseLine(line, offset);
    if (!deck.ok()) {
      return ReportFault(
          {.cause = absl::StrCat(deck.status().message(), advice),
           .position = text::PositionFinder(line).At(offset),
           .reason = text::ReasonOf(deck.status())},
          {.notation = line, .offset = offset});
    }
    Keep(*std::move(deck), /*has_weight=*/false);
    return absl::OkStatus();
  }

  // Tells a comment from a deck that has only a back lane.
  absl::Status ReadSlashes(std::string_view line) {
    const std::string_view lane = line.substr(0, CommentStart(line)).substr(2);
    const std::string_view first =
        lane.substr(0, lane.find_first_of(kNameTerminators));
    const bool is_unit = names_.Has(v1::ENTRY_KIND_UNIT, first);
    // Parsing prose would be slow, as it would look for a name to suggest.
    const bool may_be_deck =
        is_unit || lane.find_first_of("\"=") != std::string_view::npos;
    size_t offset = 0;
    if (may_be_deck && ParseLine(line, offset).ok()) {
      if (split_.is_json_document) {
        Warn(line, "a comment of the JSON, and not as a deck");
        return absl::OkStatus();
      }
      if (split_.has_json) Warn(line, "a deck; a comment starts with #");
      return ReadLine(line);
    }
    // Among lines of notation, a mistyped deck must not pass for a comment.
    const bool among_notation = split_.has_notation || !split_.has_json;
    if (among_notation &&
        (is_unit || offset > 2 + first.size() || EquipsAUnit(lane) ||
         names_.HasSimilar(v1::ENTRY_KIND_UNIT, first))) {
      return ReadLine(line, " (if this is a comment, start it with #)");
    }
    return absl::OkStatus();
  }

  // Returns whether `lane` has stars, or a known item or artifact. A comment in
  // prose would have none of them.
  bool EquipsAUnit(std::string_view lane) const {
    for (size_t at = lane.find_first_of("*+@"); at != std::string_view::npos;
         at = lane.find_first_of("*+@", at + 1)) {
      std::string_view word = lane.substr(at + 1);
      word = word.substr(0, word.find_first_of(kNameTerminators));
      if (lane[at] == '*') {
        const bool follows_name = at > 0 && lane[at - 1] != ' ';
        word = word.substr(0, word.find_last_not_of(' ') + 1);
        if (follows_name && (word == "2" || word == "3")) return true;
      } else if (names_.Has(lane[at] == '+' ? v1::ENTRY_KIND_EQUIPMENT
                                            : v1::ENTRY_KIND_ARTIFACT,
                            word)) {
        return true;
      }
    }
    return false;
  }

  absl::StatusOr<v1::Deck> ParseLine(std::string_view line,
                                     size_t& fault_at) const {
    absl::StatusOr<v1::Deck> deck = ParseWholeLine(line, fault_at);
    // A name may hold a #, so try it as a comment only if the line fails.
    const size_t comment = CommentStart(line);
    if (deck.ok() || comment == line.size()) return deck;
    return ParseWholeLine(line.substr(0, comment), fault_at);
  }

  absl::StatusOr<v1::Deck> ParseWholeLine(std::string_view line,
                                          size_t& fault_at) const {
    // A comma may follow any deck, as it does in a list.
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (line.ends_with(',')) line.remove_suffix(1);
    return ParseDeckLine(line, catalog_, names_, &fault_at);
  }

  void Keep(v1::Deck deck, bool has_weight) {
    *file_.decks.Add() = std::move(deck);
    file_.lines.push_back(start_.line);
    file_.has_weight.push_back(has_weight);
  }

  void Warn(std::string_view line, const char* meaning) {
    if (file_.warnings.size() == kMaxWarnings) return;
    file_.warnings.push_back(absl::StrCat(text::Escape(name_), ":", start_.line,
                                          ": ", text::Quote(line),
                                          " is read as ", meaning));
  }

  // Passes a fault of the current segment to the handler.
  absl::Status ReportFault(const text::FieldFault& found,
                           DeckFault fault = {}) {
    fault.message = FaultMessage(name_, start_, found);
    fault.parts = found;
    if (faults_++ == 0) first_fault_ = fault.message;
    return on_fault_(fault);
  }

  const RecordKind kind_ = DeckRecords();
  const std::string_view text_;
  const std::string_view name_;
  const SplitFile& split_;
  const catalog::Catalog& catalog_;
  const catalog::NameIndex names_;
  const FaultHandler on_fault_;
  text::PositionFinder locator_;
  // The position at which the current segment starts.
  text::Position start_;
  DeckFile file_;
  RecordJsonReader json_;
  int faults_ = 0;
  std::string first_fault_;
};

}  // namespace

absl::StatusOr<DeckFile> ReadDecks(std::string_view bytes,
                                   std::string_view name,
                                   const catalog::Catalog& catalog,
                                   const DeckFileLimits& limits,
                                   FaultHandler on_fault) {
  ASSIGN_OR_RETURN(const std::string contents,
                   DecodeRecordFile(bytes, name, limits.max_bytes));
  ASSIGN_OR_RETURN(
      const SplitFile split,
      SplitRecords(contents, name, DeckRecords(), limits.max_decks));
  return SegmentReader(contents, name, split, catalog, on_fault)
      .Run(limits.max_decks);
}

}  // namespace lanesim::decks
