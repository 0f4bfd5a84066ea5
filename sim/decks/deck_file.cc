#include "sim/decks/deck_file.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/name_index.h"
#include "sim/decks/deck_file_json.h"
#include "sim/decks/deck_file_splitter.h"
#include "sim/decks/gzip.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_scanner.h"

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
        locator_(text) {}

  absl::StatusOr<DeckFile> Run(int max_decks) && {
    for (const Segment& segment : split_.segments) {
      start_ = locator_.At(segment.text.data() - text_.data());
      RETURN_IF_ERROR(Read(segment));
      if (count() > max_decks)
        return TooManyDecks(name_, start_.line, max_decks);
    }
    if (!file_.decks.empty()) return std::move(file_);
    return absl::InvalidArgumentError(
        faults_ == 0 ? text::Escape(name_) + ": holds no decks"
                     : absl::StrCat(first_fault_, "\n", text::Escape(name_),
                                    ": none of its decks is good"));
  }

 private:
  int count() const { return file_.decks.size() + faults_; }

  absl::Status Read(const Segment& segment) {
    if (segment.kind == Segment::Kind::kSlashes)
      return ReadSlashes(segment.text);
    if (segment.kind == Segment::Kind::kMissingEnd)
      return ReportFault({}, kListNotClosed);
    if (const size_t valid = text::ValidUtf8Length(segment.text);
        valid < segment.text.size()) {
      return ReportFault(text::PositionFinder(segment.text).At(valid),
                         "this is not UTF-8; save the file as UTF-8");
    }
    if (segment.text.starts_with("```"))
      return ReportFault({}, "this is no deck; remove the Markdown fence");
    return segment.kind == Segment::Kind::kJson ? ReadObject(segment.text)
                                                : ReadLine(segment.text);
  }

  absl::Status ReadObject(std::string_view json) {
    auto parsed = ParseJsonDeck(json, count(), catalog_);
    if (const auto* fault = std::get_if<text::FieldFault>(&parsed))
      return ReportFault(fault->position.value_or(text::Position()),
                         fault->ToString());
    Keep(std::get<v1::Deck>(std::move(parsed)));
    return absl::OkStatus();
  }

  absl::Status ReadLine(std::string_view line, const char* advice = "") {
    size_t offset = 0;
    absl::StatusOr<v1::Deck> deck = ParseLine(line, offset);
    if (!deck.ok()) {
      return ReportFault(text::PositionFinder(line).At(offset),
                         absl::StrCat(deck.status().message(), advice),
                         {.notation = line, .offset = offset});
    }
    Keep(*std::move(deck));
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

  void Keep(v1::Deck deck) {
    *file_.decks.Add() = std::move(deck);
    file_.lines.push_back(start_.line);
  }

  void Warn(std::string_view line, const char* meaning) {
    if (file_.warnings.size() == kMaxWarnings) return;
    file_.warnings.push_back(absl::StrCat(text::Escape(name_), ":", start_.line,
                                          ": ", text::Quote(line),
                                          " is read as ", meaning));
  }

  // Passes a fault to the handler. `at` counts from the start of the segment.
  absl::Status ReportFault(text::Position at, absl::string_view cause,
                           DeckFault fault = {}) {
    if (at.line == 1) at.column += start_.column - 1;
    at.line += start_.line - 1;
    fault.message = absl::StrCat(text::FormatPlace(name_, at), ": ", cause);
    if (faults_++ == 0) first_fault_ = fault.message;
    return on_fault_(fault);
  }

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
  int faults_ = 0;
  std::string first_fault_;
};

// Returns whether bytes that do not decode as a whole may still have good
// lines. That is so if one line of a dump was cut off inside a character.
bool MayHaveGoodLines(std::string_view bytes) {
  // UTF-16, spreadsheets and archives have a zero byte near their start.
  constexpr size_t kHeadBytes = 16;
  return bytes.substr(0, kHeadBytes).find('\0') == std::string_view::npos;
}

}  // namespace

absl::StatusOr<DeckFile> ReadDecks(std::string_view bytes,
                                   std::string_view name,
                                   const catalog::Catalog& catalog,
                                   const DeckFileLimits& limits,
                                   FaultHandler on_fault) {
  std::string inflated;
  if (IsGzip(bytes)) {
    ASSIGN_OR_RETURN(inflated, Gunzip(bytes, name, limits.max_bytes));
    bytes = inflated;
  }
  absl::StatusOr<std::string> contents =
      text::DecodeText(std::string(bytes), name);
  if (!contents.ok()) {
    if (!MayHaveGoodLines(bytes)) return contents.status();
    contents = std::string(bytes);
    absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &*contents);
  }
  ASSIGN_OR_RETURN(const SplitFile split,
                   SplitDeckFile(*contents, name, limits.max_decks));
  return SegmentReader(*contents, name, split, catalog, on_fault)
      .Run(limits.max_decks);
}

}  // namespace lanesim::decks
