// The named numbers that passives and statuses add to a unit (docs/rules.md,
// "Stats").

#ifndef LANESIM_SIM_ENGINE_MODIFIERS_H_
#define LANESIM_SIM_ENGINE_MODIFIERS_H_

#include <cstdint>

namespace lanesim::engine {

// The modifiers behind max HP, attack, interval and defense. Most passives and
// statuses hold no others. The flat ones are wide because 99 stacks of 256
// statuses can add up.
struct StatModifiers {
  int64_t hp = 0;
  int64_t attack = 0;
  int64_t interval_ms = 0;
  int32_t hp_pct = 0;
  int32_t attack_pct = 0;
  int32_t interval_pct = 0;
  int32_t defense = 0;

  friend bool operator==(const StatModifiers&, const StatModifiers&) = default;
};

// The remaining modifiers, each of which switches on a rule of its own.
struct TraitModifiers {
  int32_t cooldown_pct = 0;
  int32_t lifesteal_pct = 0;
  int32_t thorns_pct = 0;
  int32_t splash_pct = 0;
  int32_t pierce_pct = 0;
  int32_t max_hp_damage_pct = 0;
  int32_t opening_crits = 0;
  int32_t crit_pct = 0;
  int32_t extra_attack_pct = 0;
  int32_t revive_pct = 0;
  int32_t area = 0;
  int32_t true_damage = 0;
  int32_t back_first = 0;
  int32_t undying = 0;

  friend bool operator==(const TraitModifiers&,
                         const TraitModifiers&) = default;
};

// What one passive, or one stack of a status, adds.
class Modifiers {
 public:
  Modifiers() = default;
  Modifiers(const StatModifiers& stats, const TraitModifiers& traits)
      : stats_(stats),
        has_stats_(stats != StatModifiers()),
        has_traits_(traits != TraitModifiers()),
        traits_(traits) {}

  const StatModifiers& stats() const { return stats_; }
  const TraitModifiers& traits() const { return traits_; }
  bool has_stats() const { return has_stats_; }
  bool has_traits() const { return has_traits_; }

 private:
  StatModifiers stats_;
  bool has_stats_ = false;
  bool has_traits_ = false;
  TraitModifiers traits_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_MODIFIERS_H_
