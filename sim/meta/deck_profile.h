// Classifies a deck after set-up: its archetype, its main attacker, its HP and
// its active synergies.

#ifndef LANESIM_SIM_META_DECK_PROFILE_H_
#define LANESIM_SIM_META_DECK_PROFILE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/describe/fielded.h"
#include "sim/engine/inputs.h"
#include "sim/engine/setting.h"

namespace lanesim::meta {

// A deck belongs to the first archetype whose rule it meets. The rules are in
// docs/statistics.md.
enum Archetype : uint8_t { kArea, kSpeed, kTank, kDealer, kSupport, kMixed };

struct ArchetypeName {
  const char* id;
  const char* korean;
};
inline constexpr auto kArchetypes = std::to_array<ArchetypeName>({
    {"area", "광역"},
    {"speed", "속도"},
    {"tank", "탱커"},
    {"dealer", "딜러"},
    {"support", "서포터"},
    {"mixed", "혼합"},
});
inline constexpr int kArchetypeCount = kArchetypes.size();

// Names an archetype as reports name entries.
v1::EntryName ArchetypeEntry(Archetype archetype);

struct DeckProfile {
  Archetype archetype = kMixed;
  // This is the placement number of the unit with the most attack per second.
  int main_attacker = 0;
  int64_t total_hp = 0;
  // These index the catalog's synergies.
  std::vector<int> synergies;
};

// Returns the indexes of the synergies that the deck sets off. Thread-safe.
std::vector<int> ActiveSynergies(const engine::Setting& setting,
                                 const engine::Deck& deck);

// `catalog` must outlive the profiler. Not thread-safe.
class DeckProfiler {
 public:
  DeckProfiler(const catalog::Catalog& catalog, const engine::Rules& rules)
      : catalog_(catalog), setting_(catalog.content(), rules) {}

  // `deck` must have been resolved with the same catalog.
  DeckProfile Of(const engine::Deck& deck);

 private:
  const catalog::Catalog& catalog_;
  const engine::Setting setting_;
  describe::Fielder fielder_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_DECK_PROFILE_H_
