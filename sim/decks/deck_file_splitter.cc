#include "sim/decks/deck_file_splitter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

namespace lanesim::decks {
namespace {

// A line that starts with "//" takes memory until the reader knows whether it
// is a comment, so the number of such lines is limited.
constexpr int kMaxSlashLines = 1'000'000;

// Returns the length of the `{"decks": [` with which `json` starts, or else 0.
size_t WrapperLength(std::string_view json) {
  if (FirstKey(json) != "decks") return 0;
  size_t length = 0;
  int tokens = 0;
  json::ParseJson(json, json::JsonValueCount::kOne,
                  [&](const json::JsonToken& token) {
                    if (token.kind == json::JsonToken::Kind::kStartArray)
                      length = token.offset + 1;
                    return ++tokens < 3;
                  });
  return length;
}

// Returns whether the "[" at the start of `rest` opens a list. Otherwise it
// starts a unit's name.
bool OpensList(std::string_view rest) {
  const size_t next = rest.find_first_not_of(" \t", 1);
  return next == std::string_view::npos ||
         std::string_view("\n{]/#").find(rest[next]) != std::string_view::npos;
}

class Splitter {
 public:
  Splitter(std::string_view text, std::string_view name, int max_decks)
      : text_(text), name_(name), max_decks_(max_decks), extents_(text) {}

  absl::StatusOr<SplitFile> Run() && {
    while (at_ < text_.size()) RETURN_IF_ERROR(Step());
    if (list_ != ListState::kNone) {
      if (!deck_on_each_line_) return ErrorAt(at_, kListNotClosed);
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
        json::ParseJson(rest(), json::JsonValueCount::kOne,
                        [](const json::JsonToken&) { return true; })
            .value_or(json::JsonSyntaxError{0, "this is nested too deeply"});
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
    if (next == '{') return TakeObject();
    if (list_ != ListState::kNone && !(line_is_new_ && deck_on_each_line_))
      return ErrorAt(at_, "expected a deck in { }, or ]");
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

  absl::Status CloseWrapper() {
    if (text_[at_] != '}')
      return ErrorAt(at_, R"(expected }, since "decks" is the only field)");
    list_ = ListState::kNone;
    ++at_;
    return absl::OkStatus();
  }

  bool TakeListBracket() {
    size_t length = 0;
    if (list_ != ListState::kNone) {
      if (text_[at_] != ']') return false;
      length = 1;
      list_ = list_ == ListState::kWrapped ? ListState::kAwaitsBrace
                                           : ListState::kNone;
    } else if (text_[at_] == '[' && OpensList(rest())) {
      length = 1;
      list_ = ListState::kBare;
    } else if (text_[at_] == '{') {
      length = WrapperLength(rest());
      if (length == 0) return false;
      list_ = ListState::kWrapped;
    } else {
      return false;
    }
    at_ += length;
    line_is_new_ = false;
    split_.has_json = split_.is_json_document = true;
    return true;
  }

  absl::Status TakeObject() {
    const std::optional<size_t> whole = extents_.End(at_);
    if (extents_.exhausted()) return SyntaxError();
    const size_t end = whole ? *whole : extents_.EndOfBroken(at_);
    const bool one_line =
        text_.substr(at_, end - at_).find('\n') == std::string_view::npos;
    if (list_ != ListState::kNone) {
      deck_on_each_line_ &= line_is_new_ && one_line;
      if (!whole && !deck_on_each_line_) return SyntaxError();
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
    } else if (std::ssize(split_.segments) - slash_lines_ == max_decks_) {
      return TooManyDecks(name_, text::PositionFinder(text_).At(at_).line,
                          max_decks_);
    }
    split_.segments.push_back({kind, text_.substr(at_, end - at_)});
    split_.has_notation |= kind == Segment::Kind::kLine;
    at_ = end;
    line_is_new_ = false;
    return absl::OkStatus();
  }

  const std::string_view text_;
  const std::string_view name_;
  const int max_decks_;
  JsonExtents extents_;
  SplitFile split_;
  size_t at_ = 0;
  // This is true while the line has had only spaces, commas and comments.
  bool line_is_new_ = true;
  ListState list_ = ListState::kNone;
  // This is true while each deck in a list has had a line of its own. Only then
  // can the start of the next deck be found after a broken one.
  bool deck_on_each_line_ = true;
  int slash_lines_ = 0;
};

}  // namespace

absl::StatusOr<SplitFile> SplitDeckFile(std::string_view text,
                                        std::string_view name, int max_decks) {
  return Splitter(text, name, max_decks).Run();
}

absl::Status TooManyDecks(std::string_view name, int line, int max_decks) {
  return absl::ResourceExhaustedError(
      absl::StrCat(text::Escape(name), ":", line, ": more than ",
                   text::FormatCount(max_decks, "deck")));
}

}  // namespace lanesim::decks
