#include "sim/decks/record_splitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/json/json_parser.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/decks/json_extent.h"
#include "sim/decks/json_members.h"

namespace lanesim::decks {
namespace {

// A line that starts with "//" takes memory until the reader knows whether it
// is a comment, so the number of such lines is limited.
constexpr int kMaxSlashLines = 1'000'000;

constexpr char kNestedTooDeeply[] = "this is nested too deeply";

// Returns whether the "[" at the start of `rest` opens a list. Otherwise it
// starts a unit's name.
bool OpensList(std::string_view rest) {
  const size_t next = rest.find_first_not_of(" \t", 1);
  return next == std::string_view::npos ||
         std::string_view("\n{]/#").find(rest[next]) != std::string_view::npos;
}

class Splitter {
 public:
  Splitter(std::string_view text, std::string_view name, const RecordKind& kind,
           int max_records)
      : text_(text),
        name_(name),
        kind_(kind),
        max_records_(max_records),
        extents_(text) {}

  absl::StatusOr<SplitFile> Run() && {
    while (at_ < text_.size()) RETURN_IF_ERROR(Step());
    if (list_ != ListState::kNone) {
      if (!record_on_each_line_) return ErrorAt(at_, ListNotClosed(kind_));
      split_.segments.push_back({Segment::Kind::kMissingEnd, rest()});
    }
    split_.is_json_document &= !split_.has_notation;
    return std::move(split_);
  }

 private:
  enum class ListState : uint8_t {
    kNone,
    kBare,
    kWrapped,
    // The list has ended, but the object around it has not.
    kAwaitsBrace,
  };

  std::string_view rest() const { return text_.substr(at_); }
  size_t LineEnd() const {
    return std::min(text_.find('\n', at_), text_.size());
  }

  absl::Status ErrorAt(size_t offset, const std::string& cause) const {
    return absl::InvalidArgumentError(absl::StrCat(
        text::FormatPlace(name_, text::PositionFinder(text_).At(offset)), ": ",
        cause));
  }

  // Returns the syntax error of the object that starts at the current offset.
  absl::Status SyntaxError() const {
    const json::JsonSyntaxError error =
        json::ParseJson(rest(), [](const json::JsonToken&) {
          return true;
        }).value_or(json::JsonSyntaxError{0, kNestedTooDeeply});
    return ErrorAt(at_ + error.offset, error.cause);
  }

  // Consumes the next space, comment, bracket or segment.
  absl::Status Step() {
    const char next = text_[at_];
    if (next == '\n') line_is_new_ = true;
    if (const size_t space = text::LeadingSpace(rest());
        space > 0 || next == ',') {
      at_ += std::max<size_t>(space, 1);
      return absl::OkStatus();
    }
    if (rest().starts_with("/*")) return SkipBlockComment();
    const bool slashes = rest().starts_with("//");
    const bool within_json =
        !line_is_new_ || (list_ != ListState::kNone && !split_.has_notation);
    if (next == '#' || (slashes && within_json)) {
      at_ = LineEnd();
      return absl::OkStatus();
    }
    if (list_ == ListState::kAwaitsBrace) return CloseWrapper();
    if (TakeListBracket()) return absl::OkStatus();
    if (next == '{') return TakeWrapperOrObject();
    if (list_ != ListState::kNone && !(line_is_new_ && record_on_each_line_))
      return ErrorAt(at_, "expected a " + kind_.noun + " in { }, or ]");
    return Take(slashes ? Segment::Kind::kSlashes : Segment::Kind::kLine,
                LineEnd());
  }

  absl::Status SkipBlockComment() {
    const size_t end = text_.find("*/", at_ + 2);
    if (end == std::string_view::npos)
      return ErrorAt(at_, "this comment is never closed with */");
    at_ = end + 2;
    return absl::OkStatus();
  }

  // Returns the offset of the "[" of the list that the object here wraps, or
  // nothing if the object is a record.
  std::optional<size_t> FindWrappedList() {
    // This spares most records from being parsed twice.
    if (next_list_key_ <= at_)
      next_list_key_ = text_.find('"' + kind_.list + '"', at_);
    if (next_list_key_ == std::string_view::npos) return std::nullopt;
    std::optional<size_t> list;
    ForEachMember(rest(), [&](const std::string& key, std::string_view value) {
      if (key == kind_.list && value.starts_with('['))
        list = text_.size() - value.size();
      return !list && !absl::c_linear_search(kind_.own_keys, key);
    });
    return list;
  }

  // Passes over the members of the wrapper `json`, which starts at `start`, up
  // to the one whose value is at `end`.
  absl::Status PassOverMembers(std::string_view json, size_t start,
                               size_t end) {
    absl::Status status;
    const std::optional<json::JsonSyntaxError> syntax = ForEachMember(
        json, [&](const std::string& key, std::string_view value) {
          const size_t offset = start + json.size() - value.size();
          if (offset == end) return false;
          AddColumn(key, split_.ignored_columns);
          if (!ListsObjectsWith(value, kind_.own_keys)) return true;
          status = ErrorAt(
              offset, absl::StrCat(text::Quote(key), " holds more ", kind_.list,
                                   ", but one ", text::Quote(kind_.list),
                                   " is the only field that may hold them"));
          return false;
        });
    return syntax ? ErrorAt(start + syntax->offset, syntax->cause) : status;
  }

  // Consumes a record, or a wrapper up to the start of its list.
  absl::Status TakeWrapperOrObject() {
    const std::optional<size_t> list =
        list_ == ListState::kNone ? FindWrappedList() : std::nullopt;
    if (!list) return TakeObject();
    RETURN_IF_ERROR(PassOverMembers(rest(), at_, *list));
    PassBracket(*list, ListState::kWrapped);
    return absl::OkStatus();
  }

  // Consumes what a wrapper has after its list.
  absl::Status CloseWrapper() {
    const std::optional<size_t> end = extents_.EndOfEnclosing(at_);
    const std::string_view members =
        rest().substr(0, end.value_or(text_.size()) - at_);
    RETURN_IF_ERROR(
        PassOverMembers("{" + std::string(members), at_ - 1, text_.size()));
    if (!end) return ErrorAt(at_, kNestedTooDeeply);
    list_ = ListState::kNone;
    at_ = *end;
    return absl::OkStatus();
  }

  bool TakeListBracket() {
    if (list_ == ListState::kNone) {
      if (text_[at_] != '[' || !OpensList(rest())) return false;
      PassBracket(at_, ListState::kBare);
    } else {
      if (text_[at_] != ']') return false;
      PassBracket(at_, list_ == ListState::kWrapped ? ListState::kAwaitsBrace
                                                    : ListState::kNone);
    }
    return true;
  }

  // Moves past the list's bracket at `offset`, which leads to `state`.
  void PassBracket(size_t offset, ListState state) {
    at_ = offset + 1;
    list_ = state;
    line_is_new_ = false;
    split_.has_json = split_.is_json_document = true;
  }

  absl::Status TakeObject() {
    const std::optional<size_t> whole = extents_.End(at_);
    if (extents_.exhausted()) return SyntaxError();
    const size_t end = whole ? *whole : extents_.EndOfBroken(at_);
    const bool one_line =
        text_.substr(at_, end - at_).find('\n') == std::string_view::npos;
    if (list_ != ListState::kNone) {
      record_on_each_line_ &= line_is_new_ && one_line;
      if (!whole && !record_on_each_line_) return SyntaxError();
    }
    split_.has_json = true;
    split_.is_json_document |= whole && !one_line;
    return Take(Segment::Kind::kJson, end);
  }

  absl::Status Take(Segment::Kind kind, size_t end) {
    if (kind == Segment::Kind::kSlashes) {
      if (++slash_lines_ > kMaxSlashLines) {
        return ErrorAt(at_,
                       absl::StrCat("more than ",
                                    text::FormatCount(kMaxSlashLines, "line"),
                                    " open with //"));
      }
    } else if (std::ssize(split_.segments) - slash_lines_ == max_records_) {
      return TooManyRecords(name_, text::PositionFinder(text_).At(at_).line,
                            kind_, max_records_);
    }
    split_.segments.push_back({kind, text_.substr(at_, end - at_)});
    split_.has_notation |= kind == Segment::Kind::kLine;
    at_ = end;
    line_is_new_ = false;
    return absl::OkStatus();
  }

  const std::string_view text_;
  const std::string_view name_;
  const RecordKind& kind_;
  const int max_records_;
  JsonExtents extents_;
  SplitFile split_;
  size_t at_ = 0;
  // The offset at which the list's key was last found, in any role.
  size_t next_list_key_ = 0;
  // This is true while the line has had only spaces, commas and comments.
  bool line_is_new_ = true;
  ListState list_ = ListState::kNone;
  // This is true while each record in a list has had a line of its own. Only
  // then can the start of the next one be found after a broken one.
  bool record_on_each_line_ = true;
  int slash_lines_ = 0;
};

}  // namespace

absl::StatusOr<SplitFile> SplitRecords(std::string_view text,
                                       std::string_view name,
                                       const RecordKind& kind,
                                       int max_records) {
  return Splitter(text, name, kind, max_records).Run();
}

std::string ListNotClosed(const RecordKind& kind) {
  return "the text ends too soon; the list of " + kind.list + " is not closed";
}

absl::Status TooManyRecords(std::string_view name, int line,
                            const RecordKind& kind, int max_records) {
  return absl::ResourceExhaustedError(
      absl::StrCat(text::Escape(name), ":", line, ": more than ",
                   text::FormatInteger(max_records), " ", kind.list));
}

}  // namespace lanesim::decks
