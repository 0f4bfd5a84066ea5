// Reads or draws ladders, which are the lists of decks that studies play. A
// broken deck is skipped, and does not fail its file.

#ifndef LANESIM_SIM_META_LADDER_H_
#define LANESIM_SIM_META_LADDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::meta {

// Skipped decks count towards this limit too.
inline constexpr int kMaxLadderDecks = 100'000;

// Adds the good decks of the file `name` to `ladder`, and counts the faulty
// ones as skipped. A deck without a weight gets the weight 1. Returns the
// warnings and the errors of decks::ReadDecks, or ResourceExhausted if the
// ladder grows past the limit. Thread-safe.
absl::StatusOr<std::vector<std::string>> ReadLadder(
    std::string_view bytes, const std::string& name,
    const catalog::Catalog& catalog, v1::Ladder& ladder);

// Finishes a ladder after its last file. It counts the decks of weight 0 as
// excluded or, if that would be all of them, gives each the weight 1.
void SettleWeights(v1::Ladder& ladder);

// Counts a deck or a match as skipped, in a LadderSummary or a MatchLogSummary.
// `cause` should begin with where it is.
void NoteSkipped(std::string cause, auto& summary) {
  constexpr int kMaxListed = 1000;
  summary.set_skipped(summary.skipped() + 1);
  if (summary.skipped_lines_size() < kMaxListed)
    summary.add_skipped_lines(std::move(cause));
}

// Draws a plausible ladder of `count` decks, for when there are no real ones.
// Their days are 3, 10 and 20 in turn. Decks of later days have more units,
// more stars and rarer items. Returns InvalidArgument if no unit is playable.
// Thread-safe.
absl::StatusOr<v1::Ladder> SampleLadder(const v1::Catalog& catalog, int count,
                                        uint64_t seed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_LADDER_H_
