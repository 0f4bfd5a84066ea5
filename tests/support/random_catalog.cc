#include "tests/support/random_catalog.h"

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace lanesim::support {
namespace {

struct ModifierRange {
  void (v1::Modifiers::*set)(int32_t);
  int usual;
  int limit = 1'000;
};

// The first kHpModifiers are barred from passives that depend on HP.
constexpr int kHpModifiers = 2;
constexpr std::array<ModifierRange, 21> kModifierRanges = {{
    {&v1::Modifiers::set_hp, 500, 10'000'000},
    {&v1::Modifiers::set_hp_pct, 60},
    {&v1::Modifiers::set_attack, 50, 10'000'000},
    {&v1::Modifiers::set_attack_pct, 60},
    {&v1::Modifiers::set_interval_ms, 500, 10'000'000},
    {&v1::Modifiers::set_interval_pct, 50},
    {&v1::Modifiers::set_defense, 50},
    {&v1::Modifiers::set_cooldown_pct, 60},
    {&v1::Modifiers::set_lifesteal_pct, 60},
    {&v1::Modifiers::set_thorns_pct, 80},
    {&v1::Modifiers::set_splash_pct, 60},
    {&v1::Modifiers::set_pierce_pct, 60},
    {&v1::Modifiers::set_max_hp_damage_pct, 10},
    {&v1::Modifiers::set_opening_crits, 4},
    {&v1::Modifiers::set_crit_pct, 60},
    {&v1::Modifiers::set_extra_attack_pct, 60},
    {&v1::Modifiers::set_revive_pct, 80},
    {&v1::Modifiers::set_area, 1},
    {&v1::Modifiers::set_true_damage, 1},
    {&v1::Modifiers::set_back_first, 1},
    {&v1::Modifiers::set_undying, 1},
}};

// Ids whose bytewise order is not the order in which they are listed.
std::string ScatteredId(char kind, int index) {
  return kind + std::to_string(index * 37 % 257);
}

bool HasOther(v1::Trigger on) {
  return on != v1::TRIGGER_START && on != v1::TRIGGER_TIMER &&
         on != v1::TRIGGER_LOW_HP;
}

class CatalogMaker {
 public:
  explicit CatalogMaker(Random& random) : random_(random) {}

  v1::Catalog Make() {
    v1::Catalog catalog;
    for (int i = 0; i < status_count_; ++i) Fill(i, *catalog.add_statuses());
    for (int i = 0; i < unit_count_; ++i) Fill(i, *catalog.add_units());
    for (int i = 0; i < 6; ++i) {
      v1::Equipment& item = *catalog.add_equipment();
      FillEntry(ScatteredId('e', i), /*banner=*/false, item);
      item.set_slot(static_cast<v1::Slot>(1 + i % 3));
    }
    for (int i = random_.Between(0, 5); i > 0; --i) {
      FillEntry(ScatteredId('a', i), /*banner=*/true, *catalog.add_artifacts());
    }
    for (int i = crowded_ ? 64 : random_.Between(0, 2); i > 0; --i) {
      FillEntry(ScatteredId('y', i), /*banner=*/true, *catalog.add_synergies());
    }
    for (int i = random_.Between(0, 3); i > 0; --i) {
      v1::Terrain& terrain = *catalog.add_terrain();
      FillEntry(ScatteredId('t', i), /*banner=*/true, terrain);
      terrain.set_extra_time_ms(random_.OneOf({0, 1, 1'000}));
    }
    return catalog;
  }

 private:
  // Some of the numbers from `first` to `last`, or all of them.
  std::vector<int> Vocabulary(int first, int last) {
    const int percent = random_.OneOf({15, 40, 100});
    std::vector<int> words = {random_.Between(first, last)};
    for (int word = first; word <= last; ++word) {
      if (random_.Percent(percent)) words.push_back(word);
    }
    return words;
  }

  // `usual`, unless an extreme of the range takes its place.
  int Number(int usual, int low, int high) {
    if (!random_.Percent(extreme_percent_)) return usual;
    return random_.OneOf({low, high, random_.Between(low, high)});
  }

  int Amount(int usual, int high = 10'000'000) {
    return Number(random_.Between(1, usual), 0, high);
  }

  // For the fields that have no upper limit.
  int Count(int usual) {
    return Number(random_.Between(0, usual), 0,
                  std::numeric_limits<int32_t>::max());
  }

  int Time(int low) {
    const int steps = random_.Between(1 + 99 / grid_ms_, 3'000 / grid_ms_);
    return Number(steps * grid_ms_, low, 600'000);
  }

  int Share() { return random_.OneOf({1, 50, 100, random_.Between(1, 100)}); }
  v1::Lane Lane() { return static_cast<v1::Lane>(random_.Between(1, 3)); }

  void Fill(int index, v1::Status& status) {
    status.set_id(ScatteredId('s', index));
    if (random_.Percent(70)) status.set_duration_ms(Time(1));
    status.set_max_stacks(random_.OneOf({1, 1, 2, 5, 99}));
    if (random_.Percent(70)) Fill(0, *status.mutable_modifiers());
    if (random_.Percent(50)) return;
    v1::Tick& tick = *status.mutable_tick();
    tick.set_every_ms(Time(100));
    if (random_.Percent(35)) {
      tick.set_heal(Amount(40));
    } else {
      tick.set_damage(Amount(40));
      if (random_.Percent(40)) tick.set_damage_max_hp_pct(Amount(5, 10'000));
    }
  }

  void Fill(int index, v1::Unit& unit) {
    FillEntry(ScatteredId('u', index), /*banner=*/false, unit);
    unit.set_grade(static_cast<v1::Grade>(random_.Between(0, 5)));
    if (random_.Percent(40)) unit.add_tags("red");
    if (random_.Percent(40)) unit.add_tags("blue");
    unit.set_hp(Number(random_.Between(50, 2'000), 1, 10'000'000));
    unit.set_attack(Amount(150, 1'000'000));
    unit.set_interval_ms(Time(1));
  }

  void Fill(int first_modifier, v1::Modifiers& modifiers) {
    for (int left = random_.OneOf({1, 1, 2, 5}); left > 0; --left) {
      int index = random_.Pick(modifiers_);
      if (index < first_modifier) index += first_modifier;
      const ModifierRange& range = kModifierRanges[index];
      const int sign = random_.Percent(30) ? -1 : 1;
      const int usual = sign * random_.Between(1, range.usual);
      (modifiers.*range.set)(Number(usual, -range.limit, range.limit));
    }
  }

  void Fill(v1::Filter& filter) {
    if (random_.Percent(50)) {
      const int lanes = random_.Between(1, 7);
      for (int lane = 0; lane < 3; ++lane) {
        if ((lanes >> lane & 1) != 0) {
          filter.add_lanes(static_cast<v1::Lane>(1 + lane));
        }
      }
    }
    if (random_.Percent(15)) {
      filter.set_grade(static_cast<v1::Grade>(random_.Between(1, 5)));
    }
    if (random_.Percent(25)) filter.set_tag(random_.OneOf({"red", "blue"}));
    if (random_.Percent(35))
      filter.set_interval_at_most_ms(random_.Percent(80) ? Time(0)
                                                         : Count(1'000));
  }

  void Fill(v1::Who who, v1::Selector& selector) {
    selector.set_who(who);
    if (random_.Percent(30)) Fill(*selector.mutable_filter());
  }

  void Fill(bool banner, v1::Condition& condition) {
    switch (random_.Between(0, banner ? 2 : 3)) {
      case 0:
        Fill(*condition.mutable_count());
        condition.set_at_least(Count(4));
        break;
      case 1:
        Fill(*condition.mutable_total_hp());
        condition.set_at_least(Count(6'000));
        break;
      case 2:
        condition.set_distinct_grades(Count(4));
        break;
      default:
        condition.set_own_lane(Lane());
    }
  }

  void Fill(v1::Trigger on, bool banner, v1::Effect& effect) {
    auto action = static_cast<v1::Action>(random_.Pick(actions_));
    if (action == v1::ACTION_MIMIC && (banner || !HasOther(on))) {
      action = v1::ACTION_STATUS;
    }
    effect.set_action(action);
    switch (action) {
      case v1::ACTION_MIMIC:
        return;
      case v1::ACTION_SUMMON:
        effect.set_unit(ScatteredId('u', random_.Between(0, unit_count_ - 1)));
        effect.set_lane(Lane());
        return;
      case v1::ACTION_DAMAGE:
        effect.set_amount(Amount(120));
        if (random_.Percent(40)) effect.set_attack_pct(Amount(150, 10'000));
        effect.set_ignores_defense(random_.Percent(30));
        break;
      case v1::ACTION_SHIELD:
        if (random_.Percent(60)) effect.set_duration_ms(Time(1));
        [[fallthrough]];
      case v1::ACTION_HEAL:
        effect.set_amount(Amount(120));
        break;
      case v1::ACTION_STATUS:
        effect.set_status(
            ScatteredId('s', random_.Between(0, status_count_ - 1)));
        break;
      case v1::ACTION_FREEZE:
      case v1::ACTION_STOP_TIME:
        effect.set_duration_ms(Time(0));
        break;
      default:
        break;
    }
    auto who = static_cast<v1::Who>(random_.Pick(selectors_));
    if (who == v1::WHO_OTHER && !HasOther(on)) who = v1::WHO_SELF;
    Fill(who, *effect.mutable_to());
  }

  void FillPassive(bool banner, v1::Ability& ability) {
    const bool conditional = random_.Percent(conditional_percent_);
    if (conditional) ability.set_while_hp_at_most_pct(Share());
    Fill(conditional ? kHpModifiers : 0, *ability.mutable_passive());
    Fill(random_.Percent(banner ? 5 : 70) ? v1::WHO_SELF : v1::WHO_ALLIES,
         *ability.mutable_to());
  }

  void FillTriggered(bool banner, v1::Ability& ability) {
    const v1::Trigger on =
        banner
            ? random_.OneOf({v1::TRIGGER_START, v1::TRIGGER_TIMER,
                             v1::TRIGGER_ALLY_DEATH, v1::TRIGGER_ENEMY_DEATH})
            : static_cast<v1::Trigger>(random_.Pick(triggers_));
    ability.set_on(on);
    if (on == v1::TRIGGER_TIMER) ability.set_every_ms(Time(100));
    if (on == v1::TRIGGER_LOW_HP) ability.set_hp_pct(Share());
    if (random_.Percent(30)) ability.set_chance_pct(Share());
    if (random_.Percent(30)) ability.set_max_uses(Count(4));
    for (int left = random_.OneOf({1, 1, 1, 1, 2, 2, 3, 8}); left > 0; --left) {
      Fill(on, banner, *ability.add_effects());
    }
  }

  void FillAbilities(
      bool banner, google::protobuf::RepeatedPtrField<v1::Ability>& abilities) {
    for (int left = random_.Between(0, most_abilities_); left > 0; --left) {
      v1::Ability& ability = *abilities.Add();
      ability.set_id(ScatteredId('b', left));
      for (int n = random_.OneOf({0, 0, 0, 0, 0, 1, 1, 2}); n > 0; --n) {
        Fill(banner, *ability.add_conditions());
      }
      if (random_.Percent(passive_percent_)) {
        FillPassive(banner, ability);
      } else {
        FillTriggered(banner, ability);
      }
    }
  }

  template <typename Entry>
  void FillEntry(const std::string& id, bool banner, Entry& entry) {
    entry.set_id(id);
    FillAbilities(banner, *entry.mutable_abilities());
  }

  Random& random_;

  // The catalog's character.
  const bool crowded_ = random_.Percent(4);
  const int status_count_ = crowded_ ? 256 : random_.OneOf({1, 3, 6, 70});
  const int unit_count_ = random_.Between(1, 8);
  const int most_abilities_ = random_.OneOf({1, 1, 2, 2, 3, 8});
  const int passive_percent_ = random_.OneOf({10, 40, 40, 70, 100});
  const int conditional_percent_ = random_.OneOf({0, 20, 60});
  const int extreme_percent_ = random_.OneOf({0, 0, 0, 2, 10, 60});
  // Times on a coarse grid bring timers due together.
  const int grid_ms_ = random_.OneOf({1, 100, 250, 500, 1'000});
  const std::vector<int> modifiers_ = Vocabulary(0, kModifierRanges.size() - 1);
  const std::vector<int> triggers_ = Vocabulary(1, v1::Trigger_MAX);
  const std::vector<int> selectors_ = Vocabulary(1, v1::Who_MAX);
  const std::vector<int> actions_ = Vocabulary(1, v1::Action_MAX);
};

}  // namespace

v1::Catalog RandomCatalog(Random& random) {
  return CatalogMaker(random).Make();
}

}  // namespace lanesim::support
