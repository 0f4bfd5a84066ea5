// Splits the text of a deck file into a segment for each deck, and drops
// comments and the brackets of lists. It parses no deck, so a file with too
// many is refused quickly.

#ifndef LANESIM_SIM_DECKS_DECK_FILE_SPLITTER_H_
#define LANESIM_SIM_DECKS_DECK_FILE_SPLITTER_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace lanesim::decks {

struct Segment {
  enum class Kind : uint8_t {
    // The segment is a JSON object, which may be broken.
    kJson,
    // The segment is a line of notation.
    kLine,
    // The segment is a line that starts with "//". It is a comment, or a deck
    // in notation that has only a back lane.
    kSlashes,
    // The file ends here without closing its JSON list of one deck a line.
    kMissingEnd,
  };

  Kind kind;
  // This points into the text of the whole file.
  std::string_view text;
};

struct SplitFile {
  std::vector<Segment> segments;
  bool has_json = false;
  // This is true if some segment is a kLine.
  bool has_notation = false;
  // This is true if the text has a JSON list, or an object of several lines,
  // and no notation. It is false for JSON Lines.
  bool is_json_document = false;
};

inline constexpr char kListNotClosed[] =
    "the text ends too soon; the list of decks is not closed";

// An error starts with `name` and the line. It is ResourceExhausted for more
// than `max_decks`, and InvalidArgument if the syntax is so broken that the
// decks cannot be told apart. It is thread-safe.
absl::StatusOr<SplitFile> SplitDeckFile(std::string_view text,
                                        std::string_view name, int max_decks);

// Returns the error for a file that exceeds `max_decks` at `line`.
absl::Status TooManyDecks(std::string_view name, int line, int max_decks);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_SPLITTER_H_
