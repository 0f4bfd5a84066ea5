#include "service/cli/files/deck_argument.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "service/cli/files/input.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/decks/deck_file.h"
#include "sim/decks/notation_parser.h"

namespace lanesim::cli {
namespace {

namespace fs = std::filesystem;

constexpr decks::DeckFileLimits kDeckLimits = {.max_bytes = 16 << 20};

// Parses a line of notation. An error opens with `place`, followed by the
// column.
absl::StatusOr<v1::Deck> DeckOfLine(std::string_view line,
                                    const std::string& place,
                                    const catalog::Catalog& catalog) {
  size_t offset = 0;
  absl::StatusOr<v1::Deck> deck = decks::ParseDeckLine(line, catalog, &offset);
  if (deck.ok()) return deck;
  return absl::InvalidArgumentError(
      absl::StrCat(place, text::PositionFinder(line).At(offset).column, ": ",
                   deck.status().message(), "\n", CaretUnder(line, offset)));
}

// A line of notation may start with "//" too, but only JSON has a brace after
// it.
bool IsJson(const std::string& text) {
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  if (start.empty()) return false;
  return start[0] == '{' || start[0] == '[' ||
         (start[0] == '/' && text.find('{') != std::string::npos);
}

absl::StatusOr<v1::Deck> OnlyDeck(const InputFile& input,
                                  const catalog::Catalog& catalog) {
  ASSIGN_OR_RETURN(const decks::DeckFile file,
                   ReadValidDecks(input, catalog, kDeckLimits));
  if (file.decks.size() == 1) return file.decks[0];
  const std::vector<int>& lines = file.lines;
  return absl::InvalidArgumentError(absl::StrCat(
      text::Escape(input.name), ":", lines[1], ": ",
      lines[1] > lines[0] ? "a second line with a deck" : "a second deck",
      "; the file holds ", text::FormatCount(file.decks.size(), "deck"),
      ", and a DECK is one"));
}

// Guesses whether an argument that is neither a file nor a deck was meant as a
// file.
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

// Returns a "did you mean" that names the most similar file in the folder of
// `path`. Only files with the same first letter or extension are compared.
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

absl::StatusOr<v1::Deck> ReadDeck(const std::string& argument,
                                  const std::string& label,
                                  const catalog::Catalog& catalog) {
  std::error_code ignored;
  const fs::file_status file = fs::status(argument, ignored);
  if (argument == "-" || (fs::exists(file) && !fs::is_directory(file))) {
    ASSIGN_OR_RETURN(const InputFile input,
                     ReadDeckBytes(argument, kDeckLimits.max_bytes));
    return OnlyDeck(input, catalog);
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
