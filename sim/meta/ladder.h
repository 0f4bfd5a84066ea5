// Reads ladders, which are files of decks. A broken deck is skipped, and does
// not fail the file.

#ifndef LANESIM_SIM_META_LADDER_H_
#define LANESIM_SIM_META_LADDER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::meta {

// Skipped decks count towards this limit too.
inline constexpr int kMaxLadderDecks = 100'000;

// Adds the good decks of the file `name` to `ladder`, and counts the faulty
// ones as skipped. Returns the warnings and the errors of decks::ReadDecks, or
// ResourceExhausted if the ladder grows past the limit. Thread-safe.
absl::StatusOr<std::vector<std::string>> ReadLadder(
    std::string_view bytes, const std::string& name,
    const catalog::Catalog& catalog, v1::Ladder& ladder);

// Counts a deck as skipped. `cause` should begin with where the deck is.
void NoteSkipped(std::string cause, v1::LadderSummary& summary);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_LADDER_H_
