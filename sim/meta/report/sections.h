// Declares the steps with which BuildReport fills in a meta report. Each has a
// source file of its own. A step that takes `battles` plays at most that many,
// and one that writes to the bands needs the report to have them already.

#ifndef LANESIM_SIM_META_REPORT_SECTIONS_H_
#define LANESIM_SIM_META_REPORT_SECTIONS_H_

#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Reports how each archetype scores, overall, in each band and against each
// other one, and whether the best one dominates (v1::Ruling). Each list has
// every archetype, in the order of kArchetypes.
void AddArchetypeStats(const BattleCounts& counts, v1::MetaReport& report);

// Returns the score of the archetype that the report's ruling names.
const v1::Estimate& BestArchetypeScore(const v1::MetaReport& report);

// Lists where each entry does best and worst. The report must have its entries.
void AddFits(const BattleCounts& counts, v1::MetaReport& report);

// Lists the entries that moved significantly, and the change in each archetype.
v1::Movement MovementSince(const v1::MetaReport& previous,
                           const v1::MetaReport& report);

// Measures how often each triggered ability fires, and returns how many battles
// that took. Results do not show abilities, so the battles are watched in this
// process, even when a server plays the rest.
int64_t AddFiring(const Population& population, int64_t battles,
                  v1::Health& health);

// Returns whether no copy of the ability fires for the member `a`, in its
// battle against `b` on that seed.
bool NeverFires(const Population& population, const v1::AbilityFiring& ability,
                int a, int b, uint64_t seed);

// Holds the inputs of the follow-up battles. The steps below play those after
// the schedule, because its results decide which battles they need.
struct FollowUpContext {
  const Population& population;
  const BattleCounts& counts;
  const BatchRunner& runner;
};

// Reports each band's best decks, their Nash mixture, and the decks that beat
// them.
absl::Status AddTopDecks(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report);

// Measures how well the design's counter mechanics, such as pierce and freeze,
// work against the best archetype, which `ruling` names. It finds the entries
// to try by their effects, never by their ids.
absl::Status AddCounters(const FollowUpContext& context, int64_t battles,
                         v1::Ruling& ruling);

// Measures what the best archetype's style is worth at equal wealth. If only
// wealth explains its lead, it no longer counts as ruling.
absl::Status AddStyleValue(const FollowUpContext& context, int64_t battles,
                           v1::MetaReport& report);

// Tests the pairs of entries that seem to be worth more together than apart.
absl::Status AddPairs(const FollowUpContext& context, int64_t battles,
                      v1::MetaReport& report);

// Returns the holder's deck without any copy of the pair's first entry.
// A unit gives way to a peer, which keeps its equipment.
v1::Deck DeckApart(const Population& population, int holder,
                   std::pair<int, int> pair);

// Writes the findings that the report opens with, in English and in Korean, and
// finds example battles for them. The rest of the report must be complete.
absl::Status AddFindings(const FollowUpContext& context, int64_t battles,
                         v1::MetaReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_SECTIONS_H_
