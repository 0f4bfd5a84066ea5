#include "sim/describe/fielded.h"

#include <cstdint>
#include <utility>

#include "sim/engine/owner.h"
#include "sim/engine/set_up.h"

namespace lanesim::describe {

Fielder::Fielder()
    : opponent_(engine::SetUp(engine::Setting(nothing_, {}),
                              {.placement_count = 1})) {}

FieldedSide Fielder::Field(const engine::Setting& setting,
                           const engine::Lineup& lineup) {
  in_first_review_ = true;
  battle_.Start(setting, lineup, opponent_, /*seed=*/0, this);
  return std::exchange(side_, {});
}

void Fielder::Record(int32_t /*time_ms*/, const engine::Happening& happening) {
  if (happening.kind == engine::Happening::Kind::kBegin) {
    side_.units.resize(battle_.fielded(engine::kLeader));
    for (uint32_t number = 0; engine::OwnerState & unit : side_.units)
      unit = battle_.owner_state(engine::UnitId(engine::kLeader, number++));
    return;
  }
  in_first_review_ &= happening.passive != nullptr && happening.passive->aura;
  if (!in_first_review_ || engine::RoleOf(happening.target) != engine::kLeader)
    return;
  side_.units[happening.target - engine::kFirstUnitId] =
      battle_.owner_state(happening.target);
  if (happening.kind == engine::Happening::Kind::kAuraBegan)
    side_.auras.push_back(happening);
}

}  // namespace lanesim::describe
