#include "sim/meta/ladder.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "sim/catalog/resolve.h"
#include "sim/explain/parse.h"
#include "sim/text/encoding.h"
#include "sim/text/grouped.h"
#include "sim/text/json_reader.h"
#include "sim/text/quote.h"
#include "sim/text/utf8.h"

namespace lanesim::meta {
namespace {

constexpr int kMaxListedSkips = 1000;
// No list in a legal deck comes near this.
constexpr int kMaxListInDeck = 100;

const google::protobuf::FieldDescriptor& DecksField() {
  return *v1::Ladder::descriptor()->FindFieldByNumber(
      v1::Ladder::kDecksFieldNumber);
}

absl::Status TooManyDecks() {
  return absl::ResourceExhaustedError(absl::StrCat(
      "the ladder has more than ", text::Counted(kMaxLadderDecks, "deck")));
}

absl::Status GuardList(const google::protobuf::FieldDescriptor& list,
                       int size) {
  if (&list == &DecksField())
    return size <= kMaxLadderDecks ? absl::OkStatus() : TooManyDecks();
  return size <= kMaxListInDeck
             ? absl::OkStatus()
             : absl::InvalidArgumentError("the list is too long");
}

// The cause opens with "." or ":", as ResolveDeck's does.
absl::Status CheckLadderDeck(const catalog::Catalog& catalog,
                             const v1::Deck& deck) {
  if (!std::isfinite(deck.weight()) || deck.weight() < 0)
    return absl::InvalidArgumentError(".weight: must be a number from 0 up");
  if (deck.day() < 0)
    return absl::InvalidArgumentError(".day: must be 0 or more");
  return catalog::ResolveDeck(catalog, deck).status();
}

// A line without what a list puts around its elements. Empty if that is all.
std::string DeckText(absl::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  // Files that were joined keep their byte order marks.
  absl::ConsumePrefix(&line, "\xEF\xBB\xBF");
  absl::ConsumeSuffix(&line, ",");
  constexpr size_t kLongestWrapper = 32;
  if (line.size() < kLongestWrapper) {
    const std::string bare = absl::StrReplaceAll(line, {{" ", ""}});
    if (bare == "[" || bare == "]" || bare == "]}" || bare == R"({"decks":[)")
      return "";
  }
  const bool comment = line.substr(0, 1) == "#" || line.substr(0, 3) == "// ";
  return comment ? "" : std::string(line);
}

absl::StatusOr<v1::Deck> ReadLadderLine(const std::string& line,
                                        const catalog::Catalog& catalog) {
  if (!text::IsUtf8(line)) return absl::InvalidArgumentError(": is not UTF-8");
  if (!line.starts_with('{')) {
    absl::StatusOr<v1::Deck> deck = explain::ParseDeckLine(line, catalog);
    if (deck.ok()) return deck;
    return absl::InvalidArgumentError(
        absl::StrCat(": ", deck.status().message()));
  }
  v1::Deck deck;
  if (const absl::Status read =
          text::ReadJson(line, "", deck, nullptr, GuardList);
      !read.ok()) {
    // What is left is the column and the cause.
    return absl::InvalidArgumentError(absl::StripPrefix(read.message(), ":1"));
  }
  const absl::Status fault = CheckLadderDeck(catalog, deck);
  if (fault.ok()) return deck;
  return absl::InvalidArgumentError(absl::StrCat(": deck", fault.message()));
}

absl::StatusOr<v1::Ladder> ReadByLine(const std::string& contents,
                                      const std::string& name,
                                      const catalog::Catalog& catalog) {
  std::vector<std::pair<int, std::string>> lines;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(contents, '\n')) {
    ++number;
    if (std::string deck = DeckText(line); !deck.empty())
      lines.emplace_back(number, std::move(deck));
    if (lines.size() > kMaxLadderDecks) return TooManyDecks();
  }
  v1::Ladder ladder;
  for (const auto& [line_number, line] : lines) {
    absl::StatusOr<v1::Deck> deck = ReadLadderLine(line, catalog);
    if (deck.ok()) {
      *ladder.add_decks() = *std::move(deck);
    } else {
      NoteSkipped(absl::StrCat(text::Escape(name), ":", line_number,
                               deck.status().message()),
                  *ladder.mutable_summary());
    }
  }
  return ladder;
}

absl::StatusOr<v1::Ladder> ReadAsList(const std::string& contents,
                                      const std::string& name,
                                      const catalog::Catalog& catalog) {
  v1::Ladder all;
  absl::Status read =
      text::ReadJsonList(contents, name, DecksField(), all, GuardList);
  if (!read.ok()) return read;
  v1::Ladder ladder;
  for (int i = 0; i < all.decks_size(); ++i) {
    if (const absl::Status fault = CheckLadderDeck(catalog, all.decks(i));
        fault.ok()) {
      *ladder.add_decks() = std::move(*all.mutable_decks(i));
    } else {
      NoteSkipped(
          absl::StrCat(text::Escape(name), ": decks[", i, "]", fault.message()),
          *ladder.mutable_summary());
    }
  }
  return ladder;
}

// By line where that can be done, since a line's number is the better place.
absl::StatusOr<v1::Ladder> ReadEitherWay(const std::string& bytes,
                                         const std::string& name,
                                         const catalog::Catalog& catalog) {
  const absl::StatusOr<std::string> decoded = text::DecodeText(bytes, name);
  // A line that was cut off may end inside a character.
  const std::string& contents = decoded.ok() ? *decoded : bytes;
  const std::string first = DeckText(contents.substr(0, contents.find('\n')));
  if (ReadLadderLine(first, catalog).ok())
    return ReadByLine(contents, name, catalog);

  absl::StatusOr<v1::Ladder> list =
      decoded.ok() ? ReadAsList(contents, name, catalog) : decoded.status();
  if (list.ok() || absl::IsResourceExhausted(list.status())) return list;
  absl::StatusOr<v1::Ladder> lines = ReadByLine(contents, name, catalog);
  const bool notation = decoded.ok() && contents.find('{') == std::string::npos;
  return notation || (lines.ok() && !lines->decks().empty()) ? lines : list;
}

}  // namespace

absl::Status ReadLadder(const std::string& bytes, const std::string& name,
                        const catalog::Catalog& catalog, v1::Ladder& ladder) {
  absl::StatusOr<v1::Ladder> read = ReadEitherWay(bytes, name, catalog);
  if (!read.ok()) return read.status();
  const v1::LadderSummary& skips = read->summary();
  if (read->decks().empty()) {
    return absl::InvalidArgumentError(
        skips.skipped() == 0
            ? text::Escape(name) + ": holds no decks"
            : absl::StrCat(skips.skipped_lines(0), "\n", text::Escape(name),
                           ": none of its decks is good"));
  }
  v1::LadderSummary& summary = *ladder.mutable_summary();
  for (const std::string& cause : skips.skipped_lines())
    NoteSkipped(cause, summary);
  summary.set_skipped(summary.skipped() + skips.skipped() -
                      skips.skipped_lines_size());
  for (v1::Deck& deck : *read->mutable_decks())
    *ladder.add_decks() = std::move(deck);
  summary.set_decks(ladder.decks_size());
  return summary.decks() + summary.skipped() > kMaxLadderDecks
             ? TooManyDecks()
             : absl::OkStatus();
}

void NoteSkipped(std::string cause, v1::LadderSummary& summary) {
  summary.set_skipped(summary.skipped() + 1);
  if (summary.skipped_lines_size() < kMaxListedSkips)
    summary.add_skipped_lines(std::move(cause));
}

}  // namespace lanesim::meta
