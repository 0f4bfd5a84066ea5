// What a run owns: gaining and losing things, merges and fusion.

#ifndef LANESIM_SIM_RUN_HOLDINGS_H_
#define LANESIM_SIM_RUN_HOLDINGS_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

inline int StarsOf(const v1::Placement& unit) {
  return std::max(unit.stars(), 1);
}

// The units of the deck, by number, and then those of the bench.
std::vector<const v1::Placement*> OwnedUnits(const v1::RunView& view);

// The most spare things of one ware. Arranging may put a deck's worth on top.
inline constexpr int kMaxSpare = 1'000;

// A unit or an artifact joins the deck if there is room. Units merge. Past
// kMaxSpare, the run gets the selling price instead.
void Gain(Turn& turn, v1::Ware ware, const std::string& id, const char* source);

// Negative to spend.
void AddGold(Turn& turn, int64_t amount, const char* source);

// Within the limits of a deck.
void AddBonus(v1::Placement& unit, int64_t hp, int64_t attack);

bool CanFuse(const Rulebook& rules, const v1::RunView& view);
void Fuse(Turn& turn);

// The run owns it, and it has an upgrade.
void UpgradeEquipment(Turn& turn, const std::string& id);

// Takes one copy out of the list. False if there is none.
bool TakeOne(google::protobuf::RepeatedPtrField<std::string>& list,
             const std::string& id);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_HOLDINGS_H_
