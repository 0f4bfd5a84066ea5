// Reads ladders: files of decks in which a broken line costs only itself.

#ifndef LANESIM_SIM_META_LADDER_H_
#define LANESIM_SIM_META_LADDER_H_

#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::meta {

// The skipped ones count too.
inline constexpr int kMaxLadderDecks = 100'000;

// Adds the decks of the file `name` to `ladder`. Its `bytes` hold a deck on
// each line, in JSON or in the notation of docs/decks.md, or are one JSON text
// with a list of decks. InvalidArgument if no deck in it is good, or past the
// limit. Thread-safe.
absl::Status ReadLadder(const std::string& bytes, const std::string& name,
                        const catalog::Catalog& catalog, v1::Ladder& ladder);

// Counts a deck as skipped, for a cause that opens with its place.
void NoteSkipped(std::string cause, v1::LadderSummary& summary);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_LADDER_H_
