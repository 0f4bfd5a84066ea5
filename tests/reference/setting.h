// The catalog and the rules of a battle (docs/rules.md, "Inputs").
//
// This package is a second engine, written to be read beside the rules and to
// be obviously right. It works straight from the protos and shares no code with
// //sim. Tests hold the real engine against it; benchmarks use it as a
// baseline.
//
//   const reference::Setting setting(catalog, rules);
//   const reference::Lineup a = reference::SetUp(setting, deck_a);
//   const reference::Lineup b = reference::SetUp(setting, deck_b);
//   v1::BattleResult result = reference::Battle(setting, a, b, seed).Play();
//
// It checks nothing: the catalog, the rules and the decks must be valid.

#ifndef LANESIM_TESTS_REFERENCE_SETTING_H_
#define LANESIM_TESTS_REFERENCE_SETTING_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::reference {

// Returns the entry with this id, which must exist.
template <typename Entries>
const auto& ById(const Entries& entries, const std::string& id) {
  return *std::find_if(entries.begin(), entries.end(),
                       [&](const auto& entry) { return entry.id() == id; });
}

// SetUp fills a cache in the Setting, so it is not thread-safe; battles only
// read. The Setting must outlive its lineups, and the catalog must outlive it.
class Setting {
 public:
  Setting(const v1::Catalog& catalog, v1::Rules rules)
      : catalog_(catalog), rules_(std::move(rules)) {}

  const v1::Catalog& catalog() const { return catalog_; }
  const v1::Rules& rules() const { return rules_; }

  int64_t min_interval() const {
    return OrDefault(rules_.min_attack_interval_ms(), 200);
  }

  int64_t TimeLimit() const {
    int64_t limit = OrDefault(rules_.time_limit_ms(), 60'000);
    for (const std::string& id : rules_.terrain()) {
      limit += ById(catalog_.terrain(), id).extra_time_ms();
    }
    return limit;
  }

  const v1::Perk& PerkAt(const std::string& id, int level) const {
    const auto [found, is_new] = perks_.try_emplace({id, level});
    if (is_new) found->second = Grown(ById(catalog_.perks(), id), level);
    return found->second;
  }

 private:
  static v1::Perk Grown(v1::Perk perk, int level) {
    const auto grow = [&](int64_t listed) {
      return static_cast<int32_t>(
          listed * (100 + perk.growth_pct() * (level - 1)) / 100);
    };
    for (v1::Ability& ability : *perk.mutable_abilities()) {
      for (v1::Effect& effect : *ability.mutable_effects()) {
        effect.set_amount(grow(effect.amount()));
        effect.set_max_hp_pct(grow(effect.max_hp_pct()));
        effect.set_missing_hp_pct(grow(effect.missing_hp_pct()));
        effect.set_duration_ms(grow(effect.duration_ms()));
      }
      if (!ability.has_passive()) continue;
      v1::Modifiers& passive = *ability.mutable_passive();
      const auto& fields = *v1::Modifiers::descriptor();
      const auto& access = *v1::Modifiers::GetReflection();
      for (int i = 0; i < fields.field_count(); ++i) {
        access.SetInt32(&passive, fields.field(i),
                        grow(access.GetInt32(passive, fields.field(i))));
      }
    }
    return perk;
  }

  static int64_t OrDefault(int64_t value, int64_t fallback) {
    return value == 0 ? fallback : value;
  }

  const v1::Catalog& catalog_;
  v1::Rules rules_;
  mutable std::map<std::pair<std::string, int>, v1::Perk> perks_;
};

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_SETTING_H_
