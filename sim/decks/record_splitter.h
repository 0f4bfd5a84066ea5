// Splits the text of a deck file, or of a match log, into a segment for each
// record, and drops comments and what surrounds a list. It parses no record, so
// a file with too many is refused quickly.

#ifndef LANESIM_SIM_DECKS_RECORD_SPLITTER_H_
#define LANESIM_SIM_DECKS_RECORD_SPLITTER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/decks/ignored_columns.h"

namespace lanesim::decks {

// Says what the records of a file are.
struct RecordKind {
  // One record is called this, such as "deck".
  std::string noun;
  // This is the noun's plural, and the key of a list that an object wraps.
  std::string list;
  // Every record has one of these keys.
  std::vector<std::string_view> own_keys;
};

struct Segment {
  enum class Kind : uint8_t {
    // The segment is a JSON object, which may be broken.
    kJson,
    // The segment is a line of notation.
    kLine,
    // The segment is a line that starts with "//". It is a comment, or a deck
    // in notation that has only a back lane.
    kSlashes,
    // The file ends here without closing its JSON list of one record a line.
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
  // The keys that stand beside a wrapped list.
  ColumnList ignored_columns;
};

// An error starts with `name` and the line. It is ResourceExhausted for more
// than `max_records`, and InvalidArgument if the syntax is so broken that the
// records cannot be told apart. It is thread-safe.
absl::StatusOr<SplitFile> SplitRecords(std::string_view text,
                                       std::string_view name,
                                       const RecordKind& kind, int max_records);

// Returns the cause of the fault of a file that ends inside its list.
std::string ListNotClosed(const RecordKind& kind);

// Returns the error for a file that exceeds `max_records` at `line`.
absl::Status TooManyRecords(std::string_view name, int line,
                            const RecordKind& kind, int max_records);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_RECORD_SPLITTER_H_
