#include "sim/engine/held_abilities.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/energy.h"
#include "sim/engine/lineup.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

std::vector<AbilityCopy> HeldAbilitiesOf(const Lineup& lineup) {
  const LineupImage& image = lineup.image();
  std::vector<AbilityCopy> copies;
  for (size_t owner = 0; owner < image.owners.size(); ++owner) {
    const auto& starts = image.owners[owner].details->trigger_starts;
    for (size_t index = starts.front(); index < starts.back(); ++index) {
      const Ability& ability = *image.abilities[index].ability;
      if (ability.on == Trigger::kOrderStep || ability.on == Trigger::kRecharge)
        continue;
      copies.push_back({owner, &ability,
                        IsSurplusCopy(ability, image.abilities.first(index))});
    }
  }
  return copies;
}

int64_t PriceWith(const TacticalModifiers& totals, const Ability& ability) {
  return PriceOf(ability, Tactics{.totals = totals});
}

}  // namespace lanesim::engine
