// What set-up makes of a deck: its archetype, and the synergies that are on.

#ifndef LANESIM_SIM_META_DECK_PROFILE_H_
#define LANESIM_SIM_META_DECK_PROFILE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/setting.h"

namespace lanesim::meta {

// A deck has the first whose rule it meets (docs/statistics.md).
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

struct DeckProfile {
  Archetype archetype = kMixed;
  // The number of the unit with the most attack per second.
  int main_attacker = 0;
  // Indexes of the catalog's synergies.
  std::vector<int> synergies;
};

// `catalog` must outlive it. Not thread-safe.
class DeckProfiler {
 public:
  DeckProfiler(const catalog::Catalog& catalog, const engine::Rules& rules)
      : catalog_(catalog), setting_(catalog.content(), rules) {}

  // `deck` was resolved with the catalog.
  DeckProfile Of(const engine::Deck& deck);

 private:
  const catalog::Catalog& catalog_;
  const engine::Setting setting_;
  engine::Battle battle_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_DECK_PROFILE_H_
