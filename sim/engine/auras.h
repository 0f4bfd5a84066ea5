// Keeps each aura on the units that it reaches (docs/rules.md, "Auras"). Only a
// tactical battle has auras.

#ifndef LANESIM_SIM_ENGINE_AURAS_H_
#define LANESIM_SIM_ENGINE_AURAS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/targets.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Every ability of every entry that the two sides can hold may be an aura.
inline constexpr size_t kMaxAuras =
    size_t{2} * kMaxAbilitiesPerEntry *
    (kMaxSynergies + kMaxTerrains + kMaxArtifacts + kMaxPerks + kMaxFielded +
     kMaxPlacements * kSlotCount);

// The aura reaches nobody until the next review.
inline void AddAura(GeneralField& field, const Passive& passive,
                    OwnerId giver) {
  auto place = field.auras.end();
  if (passive.max_copies != kUnlimited) {
    field.work -= std::ssize(field.auras) / 8;
    const auto last_copy = std::ranges::find(
        field.auras.rbegin(), field.auras.rend(), &passive, &HeldAura::passive);
    if (last_copy != field.auras.rend()) place = last_copy.base();
  }
  field.auras.insert(place, {&passive, giver});
}

inline std::array<LineState, 2> LinesOf(const Field& field) {
  const auto state = [](const Side& side) {
    return LineState{side.standing, side.line_version};
  };
  return {state(field.sides[kLeader]), state(field.sides[kFollower])};
}

// Makes one review of the auras. No unit may be down.
template <TacticalField F>
class AuraReview {
 public:
  explicit AuraReview(F& field) : field_(field) {}

  [[gnu::noinline]] void Run() {
    field_.reviewed_lines = LinesOf(field_);
    for (HeldAura& aura : field_.auras) {
      const UnitSet reached = Reach(aura);
      const UnitSet changed = reached ^ std::exchange(aura.reached, reached);
      for (const size_t bit : Bits(changed))
        Switch(aura, bit, (reached >> bit & 1) != 0);
      MayPauseInLongEvent(field_);
    }
    for (const size_t bit : Bits(resized_)) {
      Unit& unit = field_.UnitAt(bit);
      RefreshMaxHp(field_, unit, Report(Did::kStats, *resized_by_[bit], unit));
    }
  }

 private:
  static Happening Report(Did kind, const HeldAura& aura, const Unit& unit) {
    return {.kind = kind,
            .source = aura.giver,
            .target = unit.id,
            .passive = aura.passive};
  }

  // Returns the units on which the aura counts now.
  UnitSet Reach(const HeldAura& aura) {
    const Unit& giver = field_.owners[aura.giver];
    --field_.work;
    if (!giver.standing()) return 0;
    const Passive& passive = *aura.passive;
    if (std::exchange(counted_, &passive) != &passive) copies_ = {};
    UnitSet reached = 0;
    for (const Unit& unit : Select(passive.to, giver, giver)) {
      --field_.work;
      if (++copies_[unit.id] <= passive.max_copies) reached |= UnitBit(unit.id);
    }
    return reached;
  }

  // Adds the aura's modifiers to a unit, or takes them away. Max HP follows
  // only at the end of the review.
  void Switch(const HeldAura& aura, size_t bit, bool on) {
    Unit& unit = field_.UnitAt(bit);
    if (!unit.standing()) return;
    const Modifiers& modifiers = aura.passive->modifiers;
    const int times = on ? 1 : -1;
    Record(field_, Report(on ? Did::kAuraBegan : Did::kAuraEnded, aura, unit));
    ChangeCombatStats(field_, unit, modifiers, times);
    Record(field_, Report(Did::kStats, aura, unit));
    if (!modifiers.Affects(Modifiers::kMaxHp)) return;
    AddToMaxHp(field_.MutableDetails(unit), modifiers.stats(), times);
    resized_ |= UnitBit(unit.id);
    resized_by_[bit] = &aura;
  }

  F& field_;
  // By owner id, how many copies of the aura `counted_` have reached each unit.
  const Passive* counted_ = nullptr;
  std::array<uint8_t, kOwnerCount> copies_ = {};
  // The units whose totals of max HP have changed, and the last cause of each.
  UnitSet resized_ = 0;
  std::array<const HeldAura*, size_t{2} * kMaxFielded> resized_by_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_AURAS_H_
