#include "sim/decks/split.h"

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
#include "sim/decks/json_extent.h"
#include "sim/explain/names.h"
#include "sim/text/grouped.h"
#include "sim/text/json_parser.h"
#include "sim/text/position.h"
#include "sim/text/quote.h"

namespace lanesim::decks {
namespace {

// Each takes memory until the catalog tells whether it is a comment.
constexpr int kMaxSlashLines = 1'000'000;

// The length of the `{"decks": [` that `json` opens with, or 0.
size_t WrapperLength(std::string_view json) {
  if (FirstKey(json) != "decks") return 0;
  size_t length = 0;
  int tokens = 0;
  text::ParseJson(json, text::JsonValues::kOne,
                  [&](const text::JsonToken& token) {
                    if (token.kind == text::JsonToken::Kind::kStartArray)
                      length = token.offset + 1;
                    return ++tokens < 3;
                  });
  return length;
}

// Whether the "[" that `rest` opens with starts a list, and not a unit's name.
bool OpensList(std::string_view rest) {
  const size_t next = rest.find_first_not_of(" \t", 1);
  return next == std::string_view::npos ||
         std::string_view("\n{]/#").find(rest[next]) != std::string_view::npos;
}

class Splitter {
 public:
  Splitter(std::string_view text, std::string_view name, int max_decks)
      : text_(text), name_(name), max_decks_(max_decks), extents_(text) {}

  absl::StatusOr<Pieces> Run() && {
    while (at_ < text_.size()) {
      if (absl::Status status = Step(); !status.ok()) return status;
    }
    if (list_ != List::kNone) {
      if (!deck_on_each_line_) return ErrorAt(at_, kListNotClosed);
      pieces_.all.push_back({Piece::Kind::kMissingEnd, rest()});
    }
    pieces_.is_json_document &= !pieces_.has_notation;
    return std::move(pieces_);
  }

 private:
  enum class List : uint8_t {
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
    return absl::InvalidArgumentError(
        absl::StrCat(text::FormatPlace(name_, text::Locator(text_).At(offset)),
                     ": ", cause));
  }

  // For the object that starts here.
  absl::Status SyntaxError() const {
    const text::SyntaxError error =
        text::ParseJson(rest(), text::JsonValues::kOne,
                        [](const text::JsonToken&) { return true; })
            .value_or(text::SyntaxError{0, "this is nested too deeply"});
    return ErrorAt(at_ + error.offset, error.cause);
  }

  // Passes over the next space, comment, bracket or piece.
  absl::Status Step() {
    const char next = text_[at_];
    if (next == '\n') line_is_new_ = true;
    if (const size_t space = explain::LeadingSpace(rest());
        space > 0 || next == ',') {
      at_ += std::max<size_t>(space, 1);
      return absl::OkStatus();
    }
    if (rest().starts_with("/*")) return SkipBlockComment();
    const bool slashes = rest().starts_with("//");
    const bool within_json =
        !line_is_new_ || (list_ != List::kNone && !pieces_.has_notation);
    if (next == '#' || (slashes && within_json)) {
      at_ = LineEnd();
      return absl::OkStatus();
    }
    if (list_ == List::kAwaitsBrace) return CloseWrapper();
    if (TakeListBracket()) return absl::OkStatus();
    if (next == '{') return TakeObject();
    if (list_ != List::kNone && !(line_is_new_ && deck_on_each_line_))
      return ErrorAt(at_, "expected a deck in { }, or ]");
    return Take(slashes ? Piece::Kind::kSlashes : Piece::Kind::kLine,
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
    list_ = List::kNone;
    ++at_;
    return absl::OkStatus();
  }

  bool TakeListBracket() {
    size_t length = 0;
    if (list_ != List::kNone) {
      if (text_[at_] != ']') return false;
      length = 1;
      list_ = list_ == List::kWrapped ? List::kAwaitsBrace : List::kNone;
    } else if (text_[at_] == '[' && OpensList(rest())) {
      length = 1;
      list_ = List::kBare;
    } else if (text_[at_] == '{') {
      length = WrapperLength(rest());
      if (length == 0) return false;
      list_ = List::kWrapped;
    } else {
      return false;
    }
    at_ += length;
    line_is_new_ = false;
    pieces_.has_json = pieces_.is_json_document = true;
    return true;
  }

  absl::Status TakeObject() {
    const std::optional<size_t> whole = extents_.End(at_);
    if (extents_.exhausted()) return SyntaxError();
    const size_t end = whole ? *whole : extents_.EndOfBroken(at_);
    const bool one_line =
        text_.substr(at_, end - at_).find('\n') == std::string_view::npos;
    if (list_ != List::kNone) {
      deck_on_each_line_ &= line_is_new_ && one_line;
      if (!whole && !deck_on_each_line_) return SyntaxError();
    }
    pieces_.has_json = true;
    pieces_.is_json_document |= whole && !one_line;
    return Take(Piece::Kind::kJson, end);
  }

  absl::Status Take(Piece::Kind kind, size_t end) {
    if (kind == Piece::Kind::kSlashes) {
      if (++slash_lines_ > kMaxSlashLines) {
        return ErrorAt(at_, absl::StrCat("more than ",
                                         text::Counted(kMaxSlashLines, "line"),
                                         " open with //"));
      }
    } else if (std::ssize(pieces_.all) - slash_lines_ == max_decks_) {
      return TooManyDecks(name_, text::Locator(text_).At(at_).line, max_decks_);
    }
    pieces_.all.push_back({kind, text_.substr(at_, end - at_)});
    pieces_.has_notation |= kind == Piece::Kind::kLine;
    at_ = end;
    line_is_new_ = false;
    return absl::OkStatus();
  }

  const std::string_view text_;
  const std::string_view name_;
  const int max_decks_;
  JsonExtents extents_;
  Pieces pieces_;
  size_t at_ = 0;
  // Whether this line has had only spaces, commas and comments so far.
  bool line_is_new_ = true;
  List list_ = List::kNone;
  // Whether each deck in a list has had a line of its own. Only then is it
  // known where the next deck starts after a broken one.
  bool deck_on_each_line_ = true;
  int slash_lines_ = 0;
};

}  // namespace

absl::StatusOr<Pieces> Split(std::string_view text, std::string_view name,
                             int max_decks) {
  return Splitter(text, name, max_decks).Run();
}

absl::Status TooManyDecks(std::string_view name, int line, int max_decks) {
  return absl::ResourceExhaustedError(
      absl::StrCat(text::Escape(name), ":", line, ": more than ",
                   text::Counted(max_decks, "deck")));
}

}  // namespace lanesim::decks
