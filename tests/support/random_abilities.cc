#include "tests/support/random_abilities.h"

#include <array>
#include <cstdint>

#include "sim/base/random/random.h"

namespace lanesim::support {
namespace {

struct ModifierRange {
  void (v1::Modifiers::*set)(int32_t);
  int usual;
  int limit = 1'000;
};

// The rows are in the order of the fields' numbers.
constexpr std::array<ModifierRange, 33> kModifierRanges = {{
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
    {&v1::Modifiers::set_skill_repeats, 3},
    {&v1::Modifiers::set_hit_cap_pct, 99},
    {&v1::Modifiers::set_dodge_pct, 70},
    {&v1::Modifiers::set_taunt, 1},
    {&v1::Modifiers::set_cleave_pct, 80},
    {&v1::Modifiers::set_energy_max, 100},
    {&v1::Modifiers::set_energy_start, 100},
    {&v1::Modifiers::set_energy_per_second, 40},
    {&v1::Modifiers::set_energy_per_attack, 40},
    {&v1::Modifiers::set_energy_per_hit, 40},
    {&v1::Modifiers::set_energy_cost, 30},
    {&v1::Modifiers::set_energy_cost_pct, 100},
}};

// How long modifiers count, which decides the ones that are allowed.
enum class Span : uint8_t { kWholeBattle, kPartOfBattle, kAtLowHp };

// Returns the modifier with this field number or, if `span` bars it, another.
int AllowedModifier(int number, Span span) {
  using M = v1::Modifiers;
  if (span == Span::kWholeBattle) return number;
  if (number == M::kEnergyMaxFieldNumber) return M::kEnergyCostFieldNumber;
  if (number == M::kEnergyStartFieldNumber) return M::kEnergyCostPctFieldNumber;
  if (span == Span::kPartOfBattle) return number;
  if (number == M::kHpFieldNumber) return M::kAttackFieldNumber;
  return number == M::kHpPctFieldNumber ? M::kAttackPctFieldNumber : number;
}

bool IsByPosition(v1::Who who) {
  return who >= v1::WHO_NEIGHBORS && who <= v1::WHO_LANE_BEHIND;
}

bool HasOther(v1::Trigger on) {
  if (on == v1::TRIGGER_ALLY_CAST || on == v1::TRIGGER_ENEMY_CAST) return true;
  return on != v1::TRIGGER_START && on != v1::TRIGGER_TIMER &&
         on != v1::TRIGGER_LOW_HP && on < v1::TRIGGER_ORDER_GIVEN;
}

class AbilityMaker {
 public:
  AbilityMaker(CatalogStyle& style, Holder holder)
      : style_(style), random_(style.random), holder_(holder) {}

  void Fill(Span span, v1::Modifiers& modifiers) {
    for (int left = random_.OneOf({1, 1, 2, 5}); left > 0; --left) {
      const int number = AllowedModifier(
          style_.Word(style_.modifiers, style_.tactical_modifiers), span);
      const ModifierRange& range = kModifierRanges[number - 1];
      const int sign = random_.Percent(30) ? -1 : 1;
      const int usual = sign * random_.Between(1, range.usual);
      (modifiers.*range.set)(style_.Number(usual, -range.limit, range.limit));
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
      filter.set_interval_at_most_ms(random_.Percent(80) ? style_.Time(0)
                                                         : style_.Count(1'000));
  }

  void Fill(v1::Who who, v1::Selector& selector) {
    selector.set_who(who);
    if (random_.Percent(30)) Fill(*selector.mutable_filter());
  }

  // Adds the filter's fields that are only read during a battle.
  void FillFurther(v1::Filter& filter) {
    if (style_.Further()) filter.set_status(style_.AnyStatus());
    if (style_.Further()) filter.set_hp_at_most_pct(style_.Share());
    filter.set_in_order_lane(holder_ == Holder::kOrder && random_.Percent(50));
  }

  void FillScaling(int usual, int high, v1::Effect& effect) {
    const bool by_energy = has_cost_ && random_.Percent(30);
    if (!by_energy && !style_.Further()) return;
    v1::Scaling& per = *effect.mutable_per();
    per.set_count(by_energy ? v1::COUNT_ENERGY_SPENT
                            : static_cast<v1::Count>(
                                  random_.Between(1, v1::COUNT_FALLEN_ALLIES)));
    per.set_amount(style_.Amount(by_energy ? 3 : usual, high));
    if (per.count() == v1::COUNT_ENEMY_STACKS)
      per.set_status(style_.AnyStatus());
  }

  // Sets the terms of the size of damage, a heal or a shield.
  void FillSize(v1::Effect& effect) {
    effect.set_amount(style_.Amount(120));
    FillScaling(30, 10'000'000, effect);
    if (style_.Tactical()) effect.set_max_hp_pct(style_.Amount(10, 1'000));
    if (style_.Tactical()) effect.set_missing_hp_pct(style_.Amount(40, 1'000));
    if (banner_) return;
    if (style_.Tactical()) effect.set_own_max_hp_pct(style_.Amount(10, 1'000));
    if (style_.Tactical()) effect.set_attack_pct(style_.Amount(150, 10'000));
  }

  void FillDamage(v1::Effect& effect) {
    FillSize(effect);
    if (random_.Percent(40)) effect.set_attack_pct(style_.Amount(150, 10'000));
    effect.set_ignores_defense(random_.Percent(30));
    effect.set_repeat_on_kill(style_.Further());
    if (!style_.Further()) return;
    v1::Bonus& bonus = *effect.mutable_bonus();
    bonus.set_pct(style_.Amount(200, 1'000));
    if (random_.Percent(30)) Fill(*bonus.mutable_against());
    FillFurther(*bonus.mutable_against());
  }

  void Fill(v1::Condition& condition) {
    switch (random_.Between(0, banner_ ? 2 : 3)) {
      case 0:
        Fill(*condition.mutable_count());
        condition.set_at_least(style_.Count(4));
        break;
      case 1:
        Fill(*condition.mutable_total_hp());
        condition.set_at_least(style_.Count(6'000));
        break;
      case 2:
        condition.set_distinct_grades(style_.Count(4));
        break;
      default:
        condition.set_own_lane(style_.Lane());
    }
  }

  v1::Action AnyAction(v1::Trigger on) {
    // Most of the further mechanics feed on statuses.
    if (!style_.plain && random_.Percent(25)) return v1::ACTION_STATUS;
    const auto action = static_cast<v1::Action>(
        style_.Word(style_.actions, style_.tactical_actions));
    if (action == v1::ACTION_MIMIC && (banner_ || !HasOther(on)))
      return v1::ACTION_STATUS;
    if (action == v1::ACTION_STEAL_ENERGY && banner_)
      return v1::ACTION_DRAIN_ENERGY;
    return action;
  }

  v1::Who AnyWho(v1::Trigger on) {
    // Only a death ability selects from a place in which nobody stands.
    if (on == v1::TRIGGER_DEATH && style_.Tactical()) return v1::WHO_NEIGHBORS;
    const auto who = static_cast<v1::Who>(
        style_.Word(style_.selectors, style_.tactical_selectors));
    if (who == v1::WHO_OTHER && !HasOther(on)) return v1::WHO_SELF;
    return IsByPosition(who) && banner_ ? v1::WHO_ALLIES : who;
  }

  void FillPasses(v1::Effect& effect) {
    if (has_cost_ && random_.Percent(20)) {
      effect.set_once_per_energy(style_.Energy(40));
    } else if (style_.Further()) {
      effect.set_times(random_.OneOf({1, 2, 3, 8}));
    }
  }

  void Fill(v1::Trigger on, v1::Effect& effect) {
    // Only a low-HP dispel can end a status while its own tick is settling.
    if (on == v1::TRIGGER_LOW_HP && !style_.plain && random_.Percent(50)) {
      effect.set_action(v1::ACTION_DISPEL);
      effect.mutable_to()->set_who(v1::WHO_SELF);
      return;
    }
    effect.set_action(AnyAction(on));
    if (effect.action() == v1::ACTION_MIMIC) return;
    FillPasses(effect);
    FillFieldsOfAction(effect);
    if (effect.action() == v1::ACTION_SUMMON) return;
    Fill(AnyWho(on), *effect.mutable_to());
    if (!style_.plain) FillFurther(*effect.mutable_to()->mutable_filter());
  }

  void FillFieldsOfAction(v1::Effect& effect) {
    switch (effect.action()) {
      case v1::ACTION_SUMMON:
        effect.set_unit(
            ScatteredId('u', random_.Between(0, style_.unit_count - 1)));
        effect.set_lane(style_.Lane());
        effect.set_inherits_stars(!banner_ && style_.Tactical());
        break;
      case v1::ACTION_DAMAGE:
        FillDamage(effect);
        break;
      case v1::ACTION_SHIELD:
        if (random_.Percent(60)) effect.set_duration_ms(style_.Time(1));
        [[fallthrough]];
      case v1::ACTION_HEAL:
        FillSize(effect);
        break;
      case v1::ACTION_EXECUTE:
        effect.set_hp_pct(style_.Share());
        effect.set_repeat_on_kill(random_.Percent(30));
        break;
      case v1::ACTION_GIVE_ENERGY:
      case v1::ACTION_DRAIN_ENERGY:
      case v1::ACTION_STEAL_ENERGY:
        effect.set_amount(style_.Energy(50));
        FillScaling(10, 1'000, effect);
        break;
      case v1::ACTION_STATUS:
        effect.set_status(style_.AnyStatus());
        break;
      case v1::ACTION_TICK:
      case v1::ACTION_DISPEL:
        if (random_.Percent(40)) effect.set_status(style_.AnyStatus());
        break;
      case v1::ACTION_WARD:
      case v1::ACTION_FREE_CAST:
        effect.set_amount(style_.Number(random_.OneOf({1, 1, 2, 15}), 1, 99));
        break;
      case v1::ACTION_MOVE:
        effect.set_lane(style_.Lane());
        break;
      case v1::ACTION_DELAY_SKILLS:
      case v1::ACTION_FREEZE:
      case v1::ACTION_STOP_TIME:
        effect.set_duration_ms(style_.Time(0));
        break;
      default:
        break;
    }
  }

  void FillEffects(v1::Ability& ability) {
    int unshared = style_.Further() ? 100 : 0;
    for (int left = random_.OneOf({1, 1, 1, 1, 2, 2, 3, 8}); left > 0; --left) {
      v1::Effect& effect = *ability.add_effects();
      Fill(ability.on(), effect);
      const int some = random_.Percent(30) ? 0 : random_.Between(0, unshared);
      effect.set_share_pct(left == 1 ? unshared : some);
      unshared -= effect.share_pct();
    }
  }

  v1::Trigger AnyTrigger() {
    // A reaction casts only if another ability provokes it and a pool pays.
    if (style_.Further() && style_.Tactical()) {
      return random_.OneOf(
          {v1::TRIGGER_STATUS_APPLIED, v1::TRIGGER_ALLY_SKILL});
    }
    const auto on = static_cast<v1::Trigger>(
        style_.Word(style_.triggers, style_.tactical_triggers));
    if (!banner_ ||
        (on >= v1::TRIGGER_STATUS_APPLIED && on != v1::TRIGGER_ENERGY))
      return on;
    return random_.OneOf({v1::TRIGGER_START, v1::TRIGGER_TIMER,
                          v1::TRIGGER_ALLY_DEATH, v1::TRIGGER_ENEMY_DEATH});
  }

  v1::Who AnyReceivers(bool aura) {
    if (aura && random_.Percent(25)) return v1::WHO_ENEMIES;
    if (!banner_ && style_.Tactical()) {
      return random_.OneOf(
          {v1::WHO_NEIGHBORS, v1::WHO_LANE_AHEAD, v1::WHO_LANE_BEHIND});
    }
    return random_.Percent(banner_ || aura ? 5 : 70) ? v1::WHO_SELF
                                                     : v1::WHO_ALLIES;
  }

  void FillPassive(v1::Ability& ability) {
    Span span = Span::kWholeBattle;
    if (style_.Tactical()) {
      ability.set_aura(true);
      span = Span::kPartOfBattle;
    } else if (random_.Percent(style_.conditional_percent)) {
      ability.set_while_hp_at_most_pct(style_.Share());
      span = Span::kAtLowHp;
    }
    Fill(span, *ability.mutable_passive());
    v1::Selector& to = *ability.mutable_to();
    Fill(AnyReceivers(ability.aura()), to);
    if (ability.aura() && to.has_filter())
      to.mutable_filter()->clear_interval_at_most_ms();
    if (to.who() != v1::WHO_SELF || !ability.aura())
      ability.set_max_copies(style_.Copies());
  }

  void FillCost(v1::Ability& ability) {
    const bool needs_price = ability.on() == v1::TRIGGER_ENERGY;
    // Few battles offer this reaction, so it needs more chances to be cast.
    const int weight = ability.on() == v1::TRIGGER_STATUS_APPLIED ? 3 : 1;
    has_cost_ = needs_price || (!banner_ && ability.on() != v1::TRIGGER_DEATH &&
                                random_.Percent(weight * style_.cost_percent));
    if (!has_cost_) return;
    ability.set_spends_all_energy(random_.Percent(30));
    if (needs_price || !ability.spends_all_energy() || random_.Percent(50))
      ability.set_energy_cost(style_.Energy(50, /*low=*/1));
  }

  void FillTriggered(v1::Ability& ability) {
    const v1::Trigger on = AnyTrigger();
    ability.set_on(on);
    if (on == v1::TRIGGER_TIMER) ability.set_every_ms(style_.Time(100));
    if (on == v1::TRIGGER_LOW_HP) ability.set_hp_pct(style_.Share());
    const bool takes_every_chance = on == v1::TRIGGER_ENERGY;
    if (!takes_every_chance && random_.Percent(30))
      ability.set_chance_pct(style_.Share());
    if (random_.Percent(30)) ability.set_max_uses(style_.Count(4));
    if (on == v1::TRIGGER_STATUS_APPLIED && random_.Percent(40))
      ability.set_status(style_.AnyStatus());
    const bool comes_once = on == v1::TRIGGER_START ||
                            on == v1::TRIGGER_LOW_HP || on == v1::TRIGGER_DEATH;
    if (!comes_once && !takes_every_chance && style_.Further())
      ability.set_every_nth(style_.Amount(4, 100));
    ability.set_max_copies(style_.Copies());
    FillCost(ability);
    FillEffects(ability);
  }

  void Fill(v1::Ability& ability) {
    if (holder_ == Holder::kOrder) {
      ability.set_on(
          random_.OneOf({v1::TRIGGER_ORDER_GIVEN, v1::TRIGGER_ORDER_STEP,
                         v1::TRIGGER_ORDER_DONE}));
      FillEffects(ability);
      return;
    }
    for (int n = random_.OneOf({0, 0, 0, 0, 0, 1, 1, 2}); n > 0; --n) {
      Fill(*ability.add_conditions());
    }
    if (random_.Percent(style_.passive_percent)) {
      FillPassive(ability);
    } else {
      FillTriggered(ability);
    }
  }

 private:
  CatalogStyle& style_;
  random::Random& random_;
  const Holder holder_;
  const bool banner_ = holder_ != Holder::kUnit;
  // Whether the one ability that this object makes has a cost.
  bool has_cost_ = false;
};

}  // namespace

google::protobuf::RepeatedPtrField<v1::Ability> RandomAbilities(
    CatalogStyle& style, Holder holder) {
  google::protobuf::RepeatedPtrField<v1::Ability> abilities;
  for (int left = style.random.Between(0, style.most_abilities); left > 0;
       --left) {
    v1::Ability& ability = *abilities.Add();
    ability.set_id(ScatteredId('b', left));
    AbilityMaker(style, holder).Fill(ability);
  }
  return abilities;
}

v1::Modifiers RandomModifiers(CatalogStyle& style) {
  v1::Modifiers modifiers;
  AbilityMaker(style, Holder::kUnit).Fill(Span::kPartOfBattle, modifiers);
  return modifiers;
}

v1::Selector RandomNeeds(CatalogStyle& style) {
  v1::Selector needs;
  AbilityMaker maker(style, Holder::kOrder);
  maker.Fill(style.random.OneOf({v1::WHO_ALLIES, v1::WHO_ENEMIES}), needs);
  maker.FillFurther(*needs.mutable_filter());
  return needs;
}

}  // namespace lanesim::support
