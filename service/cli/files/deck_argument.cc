#include "service/cli/files/deck_argument.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/files/input.h"
#include "service/cli/print/table.h"
#include "sim/explain/parse.h"
#include "sim/text/position.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::cli {
namespace {

namespace fs = std::filesystem;

// `line`, or the part of it around `offset`, over a caret.
std::string PointAt(std::string_view line, size_t offset) {
  constexpr size_t kMostBefore = 70;
  constexpr int kMostAfter = 40;
  size_t start = offset - std::min(offset, kMostBefore);
  while (start > 0 && (line[start] & 0xC0) == 0x80) --start;
  const std::string before = (start > 0 ? "  ..." : "  ") +
                             text::Escape(line.substr(start, offset - start));
  return absl::StrCat(before, text::Escape(line.substr(offset), kMostAfter),
                      "\n", std::string(DisplayWidth(before), ' '), "^");
}

// `place` is what errors put before the column.
absl::StatusOr<v1::Deck> DeckOfLine(std::string_view line,
                                    const std::string& place,
                                    const catalog::Catalog& catalog) {
  size_t offset = 0;
  absl::StatusOr<v1::Deck> deck =
      explain::ParseDeckLine(line, catalog, &offset);
  if (deck.ok()) return deck;
  return absl::InvalidArgumentError(
      absl::StrCat(place, text::Locator(line).At(offset).column, ": ",
                   deck.status().message(), "\n", PointAt(line, offset)));
}

// A line may open with "//" too, but only JSON goes on to a brace.
bool IsJson(const std::string& text) {
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return false;
  return start[0] == '{' || start[0] == '[' ||
         (start[0] == '/' && text.find('{') != std::string::npos);
}

// `excess` is the cause given for notation past the `most` lines.
absl::StatusOr<v1::BatchSimulateRequest> DecksOf(
    const Input& input, const catalog::Catalog& catalog, size_t most,
    const std::string& excess) {
  if (IsJson(input.text)) return ParseDecks(input, catalog);
  const std::string name = text::Escape(input.name);
  std::vector<std::pair<int, std::string_view>> lines;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(input.text, '\n')) {
    ++number;
    const absl::string_view words = absl::StripAsciiWhitespace(line);
    if (words.empty() || words[0] == '#') continue;
    if (lines.size() == most) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, ":", number, ": ", excess));
    }
    lines.emplace_back(number, std::string_view(line.data(), line.size()));
  }
  if (lines.empty())
    return absl::InvalidArgumentError(name + ": holds no decks");
  v1::BatchSimulateRequest request;
  for (const auto& [line_number, line] : lines) {
    absl::StatusOr<v1::Deck> deck =
        DeckOfLine(line, absl::StrCat(name, ":", line_number, ":"), catalog);
    if (!deck.ok()) return deck.status();
    *request.add_decks() = *std::move(deck);
  }
  return request;
}

absl::StatusOr<v1::Deck> OnlyDeck(const Input& input,
                                  const catalog::Catalog& catalog) {
  const absl::StatusOr<v1::BatchSimulateRequest> decks = DecksOf(
      input, catalog, 1, "a second line; a DECK is one deck, on one line");
  if (!decks.ok()) return decks.status();
  if (decks->decks_size() == 1) return decks->decks(0);
  return absl::InvalidArgumentError(absl::StrCat(
      text::Escape(input.name), ": holds ",
      Counted(decks->decks_size(), "deck"), ", and a DECK is one"));
}

// Whether an argument that is neither a file nor a deck was meant as a file.
bool LooksLikePath(const fs::path& path) {
  const std::string extension = path.extension();
  const bool has_extension =
      extension.size() > 2 &&
      std::all_of(extension.begin() + 1, extension.end(), absl::ascii_isalpha);
  std::error_code ignored;
  return has_extension || fs::is_directory(path, ignored) ||
         (path.parent_path().has_filename() &&
          fs::is_directory(path.parent_path(), ignored));
}

// An ending for an error that names the nearest file beside `path`, among those
// that start or end as it does.
std::string NearestFile(const fs::path& path) {
  constexpr size_t kMaxCompared = 10'000;
  const std::string name = path.filename();
  std::vector<std::string> files;
  std::error_code error;
  for (fs::directory_iterator file(fs::path(".") / path.parent_path(), error);
       file != fs::directory_iterator() && files.size() < kMaxCompared;
       file.increment(error)) {
    const fs::path other = file->path().filename();
    if (absl::StartsWithIgnoreCase(other.string(), name.substr(0, 1)) ||
        (path.has_extension() && other.extension() == path.extension())) {
      files.push_back(other);
    }
  }
  std::ranges::sort(files);
  return text::DidYouMean(
      name, std::vector<std::string_view>(files.begin(), files.end()));
}

}  // namespace

absl::StatusOr<v1::BatchSimulateRequest> ReadDecks(
    const Input& input, const catalog::Catalog& catalog) {
  return DecksOf(input, catalog, kMaxDecksInFile,
                 "more than " + Counted(kMaxDecksInFile, "deck"));
}

absl::StatusOr<v1::Deck> ReadDeck(const std::string& argument,
                                  const std::string& label,
                                  const catalog::Catalog& catalog) {
  std::error_code ignored;
  const fs::file_status file = fs::status(argument, ignored);
  if (argument == "-" || (fs::exists(file) && !fs::is_directory(file))) {
    constexpr int kMaxBytes = 16 << 20;
    const absl::StatusOr<Input> input = ReadInput(argument, kMaxBytes);
    return input.ok() ? OnlyDeck(*input, catalog) : input.status();
  }
  if (IsJson(argument)) return OnlyDeck({label, argument}, catalog);
  absl::StatusOr<v1::Deck> deck =
      DeckOfLine(argument, label + ", column ", catalog);
  if (deck.ok()) return deck;
  if (LooksLikePath(argument)) {
    const absl::Status unread = ReadInput(argument, 0).status();
    return absl::InvalidArgumentError(
        absl::StrCat(unread.message(),
                     absl::IsNotFound(unread) ? NearestFile(argument) : ""));
  }
  if (argument.find_first_of(" ,*+@(") != std::string::npos) return deck;
  return absl::InvalidArgumentError(absl::StrCat(
      deck.status().message(), "\nthere is no file of that name either"));
}

}  // namespace lanesim::cli
