// The one reader of files of decks, whose format is in docs/decks.md. Callers
// differ only in what they do with a faulty deck:
//
//   absl::StatusOr<DeckFile> file = ReadDecks(
//       bytes, "ghosts.jsonl", catalog, {}, [](const Fault& fault) {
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
#include "sim/catalog/catalog.h"

namespace lanesim::decks {

struct DeckFileLimits {
  // Faulty decks count too.
  int max_decks = 1'000'000;
  // The most that a gzipped file may inflate to.
  int64_t max_bytes = 256 << 20;
};

// Something that stands where a deck should, and is no legal deck.
struct DeckFault {
  // One line: "NAME:LINE:COLUMN: CAUSE".
  std::string message;
  // For a deck in notation, its text and the fault's offset in that. The text
  // is valid only while the handler runs.
  std::string_view notation;
  size_t offset = 0;
};

// Returns OK to skip the deck, or the error with which the reading ends.
using FaultHandler = absl::FunctionRef<absl::Status(const DeckFault&)>;

struct DeckFile {
  // At least one. All are legal in the catalog.
  google::protobuf::RepeatedPtrField<v1::Deck> decks;
  // The line on which each starts.
  std::vector<int> lines;
  // What the user should be told about lines that could be meant in two ways.
  std::vector<std::string> warnings;
};

// Reads the `bytes` of a file that errors call `name`. Besides the handler's
// errors, it gives ResourceExhausted for too many decks, and InvalidArgument
// for a file that is damaged as a whole or has no good deck. Thread-safe.
absl::StatusOr<DeckFile> ReadDecks(std::string_view bytes,
                                   std::string_view name,
                                   const catalog::Catalog& catalog,
                                   const DeckFileLimits& limits,
                                   FaultHandler on_fault);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_H_
