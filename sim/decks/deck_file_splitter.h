// Cuts the text of a file of decks into one piece for each deck, and drops the
// comments and the lists' brackets. It builds no deck, so a file with too many
// is refused quickly.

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
    // An object, which may be broken.
    kJson,
    // A line of notation.
    kLine,
    // A line that opens with "//". It is a comment, or a deck in notation that
    // has only a back lane.
    kSlashes,
    // The end of a text whose list is still open, with a deck on each line.
    kMissingEnd,
  };

  Kind kind;
  // A part of the whole text.
  std::string_view text;
};

struct SplitFile {
  std::vector<Segment> segments;
  bool has_json = false;
  // Whether there is a piece of the kind kLine.
  bool has_notation = false;
  // Whether the text is JSON that does not have simply a deck on each line: it
  // has a list, or an object of several lines, and no notation.
  bool is_json_document = false;
};

inline constexpr char kListNotClosed[] =
    "the text ends too soon; the list of decks is not closed";

// Errors open with `name` and the line. They are ResourceExhausted for more
// than `max_decks`, and InvalidArgument for syntax that is so broken that the
// decks cannot be told apart. Thread-safe.
absl::StatusOr<SplitFile> SplitDeckFile(std::string_view text,
                                        std::string_view name, int max_decks);

// The error of a file whose `line` holds one deck more than `max_decks`.
absl::Status TooManyDecks(std::string_view name, int line, int max_decks);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_SPLITTER_H_
