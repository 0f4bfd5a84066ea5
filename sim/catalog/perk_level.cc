#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "sim/catalog/compile.h"

namespace lanesim::catalog {

google::protobuf::RepeatedPtrField<v1::Ability> AbilitiesAtLevel(
    const v1::Perk& perk, int level) {
  const int64_t pct =
      100 + int64_t{std::clamp(perk.growth_pct(), 0, 1'000'000)} * (level - 1);
  const auto grown = [pct](int32_t number) {
    constexpr int64_t kMost = std::numeric_limits<int32_t>::max();
    return static_cast<int32_t>(std::clamp(number * pct / 100, -kMost, kMost));
  };
  google::protobuf::RepeatedPtrField<v1::Ability> abilities = perk.abilities();
  for (v1::Ability& ability : abilities) {
    const google::protobuf::Reflection& reflection =
        *v1::Modifiers::GetReflection();
    std::vector<const google::protobuf::FieldDescriptor*> modifiers;
    reflection.ListFields(ability.passive(), &modifiers);
    for (const google::protobuf::FieldDescriptor* field : modifiers)
      reflection.SetInt32(ability.mutable_passive(), field,
                          grown(reflection.GetInt32(ability.passive(), field)));
    for (v1::Effect& effect : *ability.mutable_effects()) {
      effect.set_amount(grown(effect.amount()));
      effect.set_max_hp_pct(grown(effect.max_hp_pct()));
      effect.set_missing_hp_pct(grown(effect.missing_hp_pct()));
      effect.set_duration_ms(grown(effect.duration_ms()));
    }
  }
  return abilities;
}

}  // namespace lanesim::catalog
