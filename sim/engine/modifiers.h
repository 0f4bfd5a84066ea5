// The named numbers that passives and statuses add to a unit (docs/rules.md,
// "Stats").

#ifndef LANESIM_SIM_ENGINE_MODIFIERS_H_
#define LANESIM_SIM_ENGINE_MODIFIERS_H_

#include <algorithm>
#include <cstdint>

namespace lanesim::engine {

// The modifiers behind max HP, attack, interval and defense. Most passives and
// statuses hold no others.
struct StatModifiers {
  int32_t hp = 0;
  int32_t attack = 0;
  int32_t interval_ms = 0;
  int32_t hp_pct = 0;
  int32_t attack_pct = 0;
  int32_t interval_pct = 0;
  int32_t defense = 0;
};

// Each of these modifiers switches on a rule of its own.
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
  int32_t skill_repeats = 0;
  int32_t hit_cap_pct = 0;

  friend bool operator==(const TraitModifiers&,
                         const TraitModifiers&) = default;
};

// The modifiers that only a tactical battle reads (see field.h).
struct TacticalModifiers {
  void Add(const TacticalModifiers& add, int times) {
    dodge_pct += add.dodge_pct * times;
    taunt += add.taunt * times;
    cleave_pct += add.cleave_pct * times;
    energy_max += add.energy_max * times;
    energy_start += add.energy_start * times;
    energy_per_second += add.energy_per_second * times;
    energy_per_attack += add.energy_per_attack * times;
    energy_per_hit += add.energy_per_hit * times;
    energy_cost += add.energy_cost * times;
    energy_cost_pct += add.energy_cost_pct * times;
  }

  int32_t dodge_pct = 0;
  int32_t taunt = 0;
  int32_t cleave_pct = 0;
  int32_t energy_max = 0;
  int32_t energy_start = 0;
  int32_t energy_per_second = 0;
  int32_t energy_per_attack = 0;
  int32_t energy_per_hit = 0;
  int32_t energy_cost = 0;
  int32_t energy_cost_pct = 0;

  friend bool operator==(const TacticalModifiers&,
                         const TacticalModifiers&) = default;
};

// Returns what the cap on one hit leaves of `damage`, for a unit with these
// totals.
inline int64_t Capped(int64_t damage, const TraitModifiers& totals,
                      int64_t max_hp) {
  if (totals.hit_cap_pct <= 0) return damage;
  const int64_t cap = max_hp * (100 - std::min(totals.hit_cap_pct, 99)) / 100;
  return std::min(damage, std::max<int64_t>(cap, 1));
}

// What one passive, or one stack of a status, adds.
class Modifiers {
 public:
  // Each bit names a stat that must be worked out again when the modifiers are
  // added or taken away.
  enum Part : uint32_t {
    kMaxHp = 1,
    kAttack = 2,
    kInterval = 4,
    kDefense = 8,
    kTraits = 16,
    kTactics = 32,
  };

  Modifiers() = default;
  Modifiers(const StatModifiers& stats, const TraitModifiers& traits,
            const TacticalModifiers& tactics)
      : stats_(stats), traits_(traits), tactics_(tactics) {
    if (stats.hp != 0 || stats.hp_pct != 0) parts_ |= kMaxHp;
    if (stats.attack != 0 || stats.attack_pct != 0) parts_ |= kAttack;
    if (stats.interval_ms != 0 || stats.interval_pct != 0) parts_ |= kInterval;
    if (stats.defense != 0) parts_ |= kDefense;
    if (traits != TraitModifiers()) parts_ |= kTraits;
    if (tactics != TacticalModifiers()) parts_ |= kTactics;
  }

  const StatModifiers& stats() const { return stats_; }
  const TraitModifiers& traits() const { return traits_; }
  const TacticalModifiers& tactics() const { return tactics_; }
  // Returns whether the modifiers change any of these Part bits.
  bool Affects(uint32_t any_of) const { return (parts_ & any_of) != 0; }

 private:
  uint32_t parts_ = 0;
  StatModifiers stats_;
  TraitModifiers traits_;
  TacticalModifiers tactics_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_MODIFIERS_H_
