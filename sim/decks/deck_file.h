// Reads a file of decks, in JSON or in the one-line notation (docs/decks.md).
// Every command uses this reader, and decides only what to do with a faulty
// deck:
//
//   absl::StatusOr<DeckFile> file = ReadDecks(
//       bytes, "ghosts.jsonl", catalog, {}, [](const DeckFault& fault) {
//         return absl::InvalidArgumentError(fault.message);
//       });

#ifndef LANESIM_SIM_DECKS_DECK_FILE_H_
#define LANESIM_SIM_DECKS_DECK_FILE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/ignored_columns.h"

namespace lanesim::decks {

struct DeckFileLimits {
  // Faulty decks count towards this limit too.
  int max_decks = 1'000'000;
  // A gzipped file may inflate to at most this size.
  int64_t max_bytes = 256 << 20;
};

// Describes a part of the file that should be a deck, but is not a legal one.
struct DeckFault {
  // The message is one line: "NAME:LINE:COLUMN: CAUSE".
  std::string message;
  // For a deck in notation, these give its text and the fault's offset in it.
  // The text is valid only while the handler runs.
  std::string_view notation;
  size_t offset = 0;
  // The parts of the message, with the reason if one is known.
  text::FieldFault parts;
};

// Returns OK to skip the faulty deck, or an error to stop the reading.
using FaultHandler = absl::FunctionRef<absl::Status(const DeckFault&)>;

struct DeckFile {
  // There is at least one deck, and all are legal in the catalog.
  google::protobuf::RepeatedPtrField<v1::Deck> decks;
  // The number of the line on which each deck starts.
  std::vector<int> lines;
  // Whether each deck's `weight` was written, which tells 0 from none.
  std::vector<bool> has_weight;
  // The columns of the backend's own that were passed over.
  ColumnList ignored_columns;
  // Up to ten warnings, each saying how an ambiguous "//" line was read.
  std::vector<std::string> warnings;
};

// Reads `bytes`, the contents of the file `name`. Besides the handler's errors,
// it returns ResourceExhausted for too many decks, and InvalidArgument for a
// file that is damaged as a whole or has no good deck. It is thread-safe.
absl::StatusOr<DeckFile> ReadDecks(std::string_view bytes,
                                   std::string_view name,
                                   const catalog::Catalog& catalog,
                                   const DeckFileLimits& limits,
                                   FaultHandler on_fault);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_H_
