#include "sim/meta/balance/lever_range.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "sim/catalog/actions.h"
#include "sim/engine/limits.h"

namespace lanesim::meta {
namespace {

// A dodge, an execute's threshold or a discount that is any larger would hardly
// leave a battle to play.
constexpr int32_t kMostSharePct = 90;
constexpr int32_t kMostScaledPct = 1000;

// Returns the cap of the unit that has the number, or the largest cap if the
// number is no unit's or the unit lists none.
int32_t CapAround(const v1::Catalog& catalog, const catalog::Path& number) {
  if (number.front().field->number() != v1::Catalog::kUnitsFieldNumber)
    return engine::kMaxEnergy;
  const int32_t cap = catalog.units(number.front().index).energy().max();
  return cap > 0 ? cap : engine::kMaxEnergy;
}

// A cap is never lowered, and a start or a cost never passes today's cap. So
// any edits together leave the start within the pool, and each cost payable.
NumberRange RangeInPool(const std::string& field, int32_t cap) {
  return field == "max" ? NumberRange{cap, engine::kMaxEnergy}
                        : NumberRange{0, cap};
}

NumberRange RangeOfModifier(const std::string& field) {
  if (field == "dodge_pct" || field == "energy_cost_pct")
    return {-kMostSharePct,
            field == "dodge_pct" ? kMostSharePct : kMostScaledPct};
  if (field == "cleave_pct") return {-kMostScaledPct, kMostScaledPct};
  if (field.starts_with("energy_"))
    return {-engine::kMaxEnergy, engine::kMaxEnergy};
  return {};
}

NumberRange RangeInEffect(const v1::Effect& effect, const std::string& field,
                          int32_t cap) {
  if (field == "hp_pct") return {1, kMostSharePct};
  if (field == "once_per_energy") return {1, cap};
  if (field == "max_hp_pct" || field == "missing_hp_pct") return {0, 100};
  if (field == "own_max_hp_pct") return {0, kMostScaledPct};
  if (field != "amount") return {};
  switch (effect.action()) {
    case v1::ACTION_GIVE_ENERGY:
    case v1::ACTION_DRAIN_ENERGY:
    case v1::ACTION_STEAL_ENERGY:
    case v1::ACTION_FREE_CAST: {
      const catalog::ActionInfo& info = catalog::InfoOf(effect.action());
      return {info.min_amount, info.max_amount};
    }
    default:
      return {};
  }
}

NumberRange RangeByField(const v1::Catalog& catalog, catalog::Path number) {
  const std::string field(number.back().field->name());
  const int32_t cap = CapAround(catalog, number);
  // The amount of a scaling has the range of its effect's amount.
  if (number.back().field->containing_type() == v1::Scaling::descriptor())
    number.pop_back();
  const auto* const type = number.back().field->containing_type();
  if (type == v1::EnergyPool::descriptor()) return RangeInPool(field, cap);
  if (type == v1::Modifiers::descriptor()) return RangeOfModifier(field);
  if (type == v1::Effect::descriptor()) {
    return RangeInEffect(
        static_cast<const v1::Effect&>(catalog::Parent(catalog, number)), field,
        cap);
  }
  return field == "energy_cost" ? NumberRange{1, cap} : NumberRange();
}

}  // namespace

NumberRange LeverRangeOf(const v1::Catalog& catalog,
                         const catalog::Path& number) {
  const int32_t today = catalog::NumberAt(catalog, number);
  const auto& field = number.back().field->name();
  if (field == "taunt" || field == "max_copies") return {today, today};
  const auto [low, high] = RangeByField(catalog, number);
  return {std::min(low, today), std::max(high, today)};
}

}  // namespace lanesim::meta
