// When an owner's attack and timer abilities next come due, if they are set at
// `now_ms` (docs/rules.md, "Timers"). The timers are ranked for the speed
// tie-break.

#ifndef LANESIM_SIM_ENGINE_WAITS_H_
#define LANESIM_SIM_ENGINE_WAITS_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/stats.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline Timer NextAttack(const Unit& unit, int32_t now_ms) {
  const int32_t wait_ms = unit.interval_ms;
  return {std::max(now_ms, unit.attack_hold_ms) + wait_ms, Phase::kAttack,
          static_cast<uint32_t>(wait_ms), 0};
}

// `index` counts the owner's timer abilities.
inline Timer NextUse(const Unit& owner, const HeldAbility& held, int index,
                     int32_t now_ms) {
  const int32_t cooldown_pct =
      std::clamp(owner.trait_totals.cooldown_pct, -90, 1000);
  const auto wait_ms = static_cast<int32_t>(std::max<int64_t>(
      Percent(100 + cooldown_pct, held.ability->every_ms), 100));
  return {std::max(now_ms, owner.skill_hold_ms) + wait_ms, held.phase, 0,
          kFirstAbilitySlot + index};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_WAITS_H_
