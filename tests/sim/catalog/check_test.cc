#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "google/protobuf/unknown_field_set.h"
#include "gtest/gtest.h"
#include "sim/catalog/catalog.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string FaultsOf(const std::string& text) {
  return ErrorOf(Catalog::Create(FromText<v1::Catalog>(text)));
}

std::string UnitWith(const std::string& fields) {
  return "units { id: 'u' hp: 1 interval_ms: 1 " + fields + " }";
}

std::string AbilityWith(const std::string& fields) {
  return UnitWith("abilities { id: 'a' " + fields + " }");
}

std::string EffectWith(const std::string& fields) {
  return AbilityWith("on: TRIGGER_START effects { " + fields + " }");
}

std::string CastWith(const std::string& fields) {
  return AbilityWith("on: TRIGGER_ENERGY energy_cost: 1 effects { " + fields +
                     " }");
}

std::string PassiveWith(const std::string& fields) {
  return AbilityWith("to { who: WHO_SELF } " + fields);
}

std::string StatusWith(const std::string& fields) {
  return "statuses { id: 's' max_stacks: 1 " + fields + " }";
}

std::string OrderWith(const std::string& fields) {
  return "orders { id: 'o' " + fields + " }";
}

std::string Repeat(int times, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < times; ++i) {
    text += absl::StrReplaceAll(pattern, {{"$", absl::StrCat(i)}});
  }
  return text;
}

// Expects the catalog's only fault to end with `fault`, after part of its path.
void ExpectOneFault(const std::string& text, const std::string& fault) {
  const std::string faults = FaultsOf(text);
  EXPECT_THAT(faults, EndsWith("." + fault)) << text;
  EXPECT_EQ(std::ranges::count(faults, '\n'), 0) << faults;
}

constexpr char kPull[] =
    " effects { action: ACTION_PULL to { who: WHO_SELF } }";

TEST(Check, EveryRangeHoldsAtBothEnds) {
  const std::string pull = kPull;
  const std::string to = " to { who: WHO_SELF }";
  const struct {
    std::string pattern;
    int32_t min;
    int32_t max;
  } ranges[] = {
      {"units { id: 'u' hp: $ interval_ms: 1 }", 1, 10'000'000},
      {"units { id: 'u' hp: 1 interval_ms: $ }", 1, 600'000},
      {UnitWith("attack: $"), 0, 1'000'000},
      {"terrain { id: 't' extra_time_ms: $ }", 0, 600'000},
      {"statuses { id: 's' max_stacks: $ }", 1, 99},
      {StatusWith("duration_ms: $"), 0, 600'000},
      {StatusWith("modifiers { hp: $ }"), -10'000'000, 10'000'000},
      {StatusWith("modifiers { undying: $ }"), -1'000, 1'000},
      {StatusWith("tick { every_ms: $ }"), 100, 600'000},
      {StatusWith("tick { every_ms: 100 damage: $ }"), 0, 10'000'000},
      {StatusWith("tick { every_ms: 100 heal: $ }"), 0, 10'000'000},
      {StatusWith("tick { every_ms: 100 damage_max_hp_pct: $ }"), 0, 10'000},
      {PassiveWith("passive { attack: $ }"), -10'000'000, 10'000'000},
      {PassiveWith("passive { interval_ms: $ }"), -10'000'000, 10'000'000},
      {PassiveWith("passive { hp_pct: $ }"), -1'000, 1'000},
      {PassiveWith("passive {} while_hp_at_most_pct: $"), 1, 100},
      {AbilityWith("on: TRIGGER_TIMER every_ms: $" + pull), 100, 600'000},
      {AbilityWith("on: TRIGGER_LOW_HP hp_pct: $" + pull), 1, 100},
      {AbilityWith("on: TRIGGER_HIT chance_pct: $" + pull), 1, 100},
      {EffectWith("action: ACTION_HEAL amount: $" + to), 0, 10'000'000},
      {EffectWith("action: ACTION_DAMAGE attack_pct: $" + to), 0, 10'000},
      {EffectWith("action: ACTION_FREEZE duration_ms: $" + to), 0, 600'000},
      {EffectWith("action: ACTION_HEAL times: $" + to), 0, 8},
      {AbilityWith("on: TRIGGER_HIT every_nth: $" + pull), 0, 100},
      {EffectWith("action: ACTION_HEAL per { count: COUNT_SWINGS amount: $ }" +
                  to),
       0, 10'000'000},
      {EffectWith("action: ACTION_DAMAGE bonus { pct: $ }" + to), 0, 1'000},
      {EffectWith("action: ACTION_WARD amount: $" + to), 1, 99},
      {EffectWith("action: ACTION_PULL to { who: WHO_SELF filter { "
                  "hp_at_most_pct: $ } }"),
       1, 100},
      {EffectWith(
           "action: ACTION_DAMAGE bonus { against { hp_at_most_pct: $ } }" +
           to),
       1, 100},
      {OrderWith("needs { who: WHO_ALLIES filter { hp_at_most_pct: $ } }"), 1,
       100},
      {OrderWith("cost: $"), 0, 1'000'000},
      {OrderWith("steps: 1 every_ms: 100 upkeep: $"), 0, 1'000'000},
      {OrderWith("steps: 1 every_ms: $"), 100, 600'000},
      {"order_rules { supply: $ }", 0, 1'000'000},
      {"order_rules { opens_at_ms: $ }", 0, 600'000},
      {"order_rules { repeat_after_ms: $ }", 0, 600'000},
      {"lane_rules { max_units: $ }", 0, 12},
      {"artifacts { id: 'r' max_copies: $ }", 0, 99},
      {AbilityWith("on: TRIGGER_HIT max_copies: $" + pull), 0, 99},
      {AbilityWith("passive {} to { who: WHO_ALLIES } max_copies: $"), 0, 99},
      {PassiveWith("passive {} max_copies: $"), 0, 99},
      {UnitWith("energy { max: $ }"), 0, 1'000},
      {UnitWith("energy { per_second: $ }"), 0, 1'000},
      {UnitWith("energy { per_attack: $ }"), 0, 1'000},
      {UnitWith("energy { per_hit: $ }"), 0, 1'000},
      {PassiveWith("passive { energy_max: $ }"), -1'000, 1'000},
      {StatusWith("modifiers { dodge_pct: $ }"), -1'000, 1'000},
      {AbilityWith("on: TRIGGER_HIT energy_cost: $" + pull), 0, 1'000},
      {AbilityWith("on: TRIGGER_ENERGY energy_cost: $" + pull), 1, 1'000},
      {CastWith("action: ACTION_PULL once_per_energy: $" + to), 0, 1'000},
      {CastWith("action: ACTION_GIVE_ENERGY per { count: COUNT_ENERGY_SPENT "
                "amount: $ }" +
                to),
       0, 1'000},
      {EffectWith("action: ACTION_GIVE_ENERGY amount: $" + to), 0, 1'000},
      {EffectWith("action: ACTION_DRAIN_ENERGY amount: $" + to), 0, 1'000},
      {EffectWith("action: ACTION_STEAL_ENERGY amount: $" + to), 0, 1'000},
      {EffectWith("action: ACTION_FREE_CAST amount: $" + to), 1, 99},
      {EffectWith("action: ACTION_EXECUTE hp_pct: $" + to), 1, 100},
      {EffectWith("action: ACTION_HEAL attack_pct: $" + to), 0, 10'000},
      {EffectWith("action: ACTION_HEAL max_hp_pct: $" + to), 0, 1'000},
      {EffectWith("action: ACTION_SHIELD missing_hp_pct: $" + to), 0, 1'000},
      {EffectWith("action: ACTION_DAMAGE own_max_hp_pct: $" + to), 0, 1'000},
  };
  for (const auto& [pattern, min, max] : ranges) {
    for (const int32_t value : {min - 1, min, max, max + 1}) {
      const std::string text =
          absl::StrReplaceAll(pattern, {{"$", absl::StrCat(value)}});
      if (value == min || value == max) {
        EXPECT_EQ(FaultsOf(text), "") << text;
      } else {
        const std::string range = absl::StrCat("must be ", min, " to ", max);
        // A 0 may be taken for a missing value.
        EXPECT_THAT(
            FaultsOf(text),
            testing::ContainsRegex(
                value == 0 ? absl::StrCat(range, "(, not 0)?$")
                           : absl::StrCat(": ", range, ", not ", value, "$")));
      }
    }
  }
}

TEST(Check, SharesSumToAHundred) {
  const auto table = [](int a, int b) {
    const std::string effect =
        " effects { action: ACTION_PULL to { who: WHO_SELF } share_pct: ";
    return FaultsOf(AbilityWith(
        absl::StrCat("on: TRIGGER_HIT", effect, a, "}", effect, b, "}")));
  };
  EXPECT_EQ(table(0, 0), "");
  EXPECT_EQ(table(100, 0), "");
  EXPECT_EQ(table(1, 99), "");
  EXPECT_EQ(table(60, 30),
            "units.u.abilities.a.effects.1.share_pct: the ability's shares "
            "must sum to 100, not 90");
  EXPECT_THAT(table(60, 41), EndsWith("must sum to 100, not 101"));
  EXPECT_EQ(
      table(101, -1),
      "units.u.abilities.a.effects.0.share_pct: must be 0 to 100, not 101\n"
      "units.u.abilities.a.effects.1.share_pct: must be 0 to 100, not -1");
}

TEST(Check, NamesEachMisuseOfAFurtherMechanic) {
  const std::string pull = kPull;
  const std::string to = " to { who: WHO_SELF }";
  const std::string cases[][2] = {
      {AbilityWith(
           "on: TRIGGER_KILL effects { action: ACTION_MIMIC times: 2 }"),
       "times: does not belong to ACTION_MIMIC"},
      {AbilityWith("on: TRIGGER_START every_nth: 2" + pull),
       "every_nth: does not belong to TRIGGER_START"},
      {AbilityWith("on: TRIGGER_LOW_HP hp_pct: 1 every_nth: 2" + pull),
       "every_nth: does not belong to TRIGGER_LOW_HP"},
      {AbilityWith("on: TRIGGER_DEATH every_nth: 2" + pull),
       "every_nth: does not belong to TRIGGER_DEATH"},
      {PassiveWith("passive {} every_nth: 2"),
       "every_nth: does not belong to a passive"},
      {StatusWith("") + AbilityWith("on: TRIGGER_HIT status: 's'" + pull),
       "status: does not belong to TRIGGER_HIT"},
      {AbilityWith("on: TRIGGER_STATUS_APPLIED status: 'x'" + pull),
       "status: unknown status \"x\"; the catalog has none"},
      {AbilityWith("on: TRIGGER_ORDER_STEP" + pull),
       "on: TRIGGER_ORDER_STEP is only for an order"},
      {AbilityWith("passive {} to { who: WHO_SELF filter { status: 's' } }"),
       "status: does not belong to a condition or a passive"},
      {PassiveWith("passive {} conditions { count { hp_at_most_pct: 5 } }"),
       "hp_at_most_pct: does not belong to a condition or a passive"},
      {EffectWith("action: ACTION_PULL to { who: WHO_SELF filter { "
                  "in_order_lane: true } }"),
       "in_order_lane: is only for an order"},
      {EffectWith(
           "action: ACTION_PULL to { who: WHO_SELF filter { status: 'x' } }"),
       "status: unknown status \"x\"; the catalog has none"},
      {EffectWith("action: ACTION_TICK status: 'x'" + to),
       "status: unknown status \"x\"; the catalog has none"},
      {EffectWith("action: ACTION_DISPEL status: 'x'" + to),
       "status: unknown status \"x\"; the catalog has none"},
      {EffectWith("action: ACTION_MOVE" + to), "lane: is required"},
      {EffectWith("action: ACTION_HEAL repeat_on_kill: true" + to),
       "repeat_on_kill: does not belong to ACTION_HEAL"},
      {EffectWith("action: ACTION_HEAL bonus { pct: 1 }" + to),
       "bonus: does not belong to ACTION_HEAL"},
      {EffectWith("action: ACTION_PULL per { count: COUNT_SWINGS }" + to),
       "per: does not belong to ACTION_PULL"},
      {EffectWith("action: ACTION_HEAL per { amount: 1 }" + to),
       "count: is required"},
      {EffectWith("action: ACTION_HEAL per { count: COUNT_ENEMY_STACKS }" + to),
       "status: is required"},
      {EffectWith(
           "action: ACTION_HEAL per { count: COUNT_SWINGS status: 's' }" + to),
       "status: is only for COUNT_ENEMY_STACKS"},
  };
  for (const auto& [text, fault] : cases) ExpectOneFault(text, fault);
}

TEST(Check, SaysThatAMissingNumberIsRequired) {
  const std::string pull = kPull;
  const std::string to = " to { who: WHO_SELF }";
  const std::string cases[][2] = {
      {AbilityWith("on: TRIGGER_ENERGY" + pull),
       "energy_cost: is required for TRIGGER_ENERGY, and must be 1 to 1000"},
      {AbilityWith("on: TRIGGER_TIMER" + pull),
       "every_ms: is required for TRIGGER_TIMER, and must be 100 to 600000"},
      {AbilityWith("on: TRIGGER_LOW_HP" + pull),
       "hp_pct: is required for TRIGGER_LOW_HP, and must be 1 to 100"},
      {EffectWith("action: ACTION_EXECUTE" + to),
       "hp_pct: is required for ACTION_EXECUTE, and must be 1 to 100"},
      {EffectWith("action: ACTION_FREE_CAST" + to),
       "amount: is required for ACTION_FREE_CAST, and must be 1 to 99"},
      {StatusWith("tick { heal: 1 }"),
       "every_ms: is required for a tick, and must be 100 to 600000"},
  };
  for (const auto& [text, fault] : cases) ExpectOneFault(text, fault);
}

TEST(Check, NamesEachMisuseOfEnergy) {
  const std::string pull = kPull;
  const std::string to = " to { who: WHO_SELF }";
  const std::string cast = "on: TRIGGER_ENERGY energy_cost: 1 ";
  const std::string needs_cost =
      ": counts the energy spent, so the ability needs energy_cost or "
      "spends_all_energy";
  const std::string cases[][2] = {
      {UnitWith("energy { max: 10 start: 11 }"),
       "energy.start: must be at most the pool's max, which is 10, not 11"},
      {UnitWith("energy { start: -1 }"),
       "energy.start: must be 0 to 1000, not -1"},
      {AbilityWith("energy_cost: 5" + pull),
       "a: needs `on`; use TRIGGER_ENERGY to fire as soon as the cost can be "
       "paid"},
      {AbilityWith("on: TRIGGER_ENERGY spends_all_energy: true" + pull),
       "energy_cost: is required for TRIGGER_ENERGY even with "
       "spends_all_energy, as the least energy that a use needs; to cast when "
       "the pool is full, set it to the pool's max"},
      {AbilityWith(cast + "chance_pct: 50" + pull),
       "chance_pct: does not belong to TRIGGER_ENERGY"},
      {AbilityWith(cast + "every_nth: 2" + pull),
       "every_nth: does not belong to TRIGGER_ENERGY"},
      {AbilityWith("on: TRIGGER_DEATH energy_cost: 1" + pull),
       "energy_cost: does not belong to TRIGGER_DEATH"},
      {PassiveWith("passive {} spends_all_energy: true"),
       "spends_all_energy: does not belong to a passive"},
      {CastWith("action: ACTION_PULL to { who: WHO_OTHER }"),
       "who: WHO_OTHER needs a trigger that has an `other`, and TRIGGER_ENERGY "
       "has none"},
      {CastWith("action: ACTION_PULL once_per_energy: 1 times: 2" + to),
       "times: cannot go with once_per_energy"},
      {AbilityWith("on: TRIGGER_HIT energy_cost: 1 effects { action: "
                   "ACTION_MIMIC once_per_energy: 1 }"),
       "once_per_energy: does not belong to ACTION_MIMIC"},
      {EffectWith("action: ACTION_PULL once_per_energy: 1" + to),
       "once_per_energy" + needs_cost},
      {EffectWith("action: ACTION_HEAL per { count: COUNT_ENERGY_SPENT }" + to),
       "per.count" + needs_cost},
      {EffectWith("action: ACTION_GIVE_ENERGY max_hp_pct: 1" + to),
       "max_hp_pct: does not belong to ACTION_GIVE_ENERGY"},
      {StatusWith("modifiers { energy_max: 1 }"),
       "energy_max: is fixed at set-up, so a status cannot change it"},
      {PassiveWith("passive { energy_start: 1 } aura: true"),
       "energy_start: is fixed at set-up, so an aura cannot change it"},
      {PassiveWith("passive { energy_max: 1 } while_hp_at_most_pct: 5"),
       "energy_max: is fixed at set-up, so a passive with "
       "while_hp_at_most_pct cannot change it"},
  };
  for (const auto& [text, fault] : cases) ExpectOneFault(text, fault);
}

TEST(Check, NamesEachMisuseOfAnAuraACopyLimitOrAnExecution) {
  const std::string pull = kPull;
  const std::string to = " to { who: WHO_SELF }";
  const std::string aura = "passive {} aura: true ";
  const std::string cases[][2] = {
      {PassiveWith(aura + "while_hp_at_most_pct: 5"),
       "while_hp_at_most_pct: does not belong to an aura"},
      {AbilityWith(aura +
                   "to { who: WHO_ALLIES filter { interval_at_most_ms: 1 } }"),
       "interval_at_most_ms: does not belong to an aura"},
      {AbilityWith(aura +
                   "to { who: WHO_ALLIES filter { hp_at_most_pct: 1 } }"),
       "hp_at_most_pct: does not belong to an aura"},
      {AbilityWith("on: TRIGGER_HIT aura: true" + pull),
       "aura: does not belong to TRIGGER_HIT"},
      {PassiveWith(aura + "max_copies: 1"),
       "max_copies: limits nothing, since an aura's copies are counted on each "
       "unit, and an aura to WHO_SELF reaches only its owner; without `aura`, "
       "the limit is for the whole side"},
      {OrderWith("abilities { id: 'a' on: TRIGGER_ORDER_GIVEN max_copies: 1" +
                 pull + "}"),
       "max_copies: does not belong to TRIGGER_ORDER_GIVEN"},
      {EffectWith("action: ACTION_DAMAGE hp_pct: 1" + to),
       "hp_pct: does not belong to ACTION_DAMAGE"},
      {EffectWith("action: ACTION_EXECUTE hp_pct: 1 amount: 1" + to),
       "amount: does not belong to ACTION_EXECUTE"},
      {EffectWith("action: ACTION_PULL inherits_stars: true" + to),
       "inherits_stars: does not belong to ACTION_PULL"},
  };
  for (const auto& [text, fault] : cases) ExpectOneFault(text, fault);
  EXPECT_THAT(FaultsOf(AbilityWith(aura + "to { who: WHO_LOWEST_HP_ENEMY }")),
              EndsWith("WHO_ENEMIES, not WHO_LOWEST_HP_ENEMY"));
}

TEST(Check, RefusesABannerWhatOnlyAUnitHas) {
  const std::string pull = kPull;
  const auto effect = [](const std::string& fields) {
    return "on: TRIGGER_ENEMY_CAST effects { action: " + fields + " }";
  };
  const std::string to = " to { who: WHO_ALLIES }";
  const std::string no_lane =
      "who: an artifact belongs to no unit, so it stands in no lane, and "
      "cannot use ";
  const std::string cases[][2] = {
      {"on: TRIGGER_START energy_cost: 1" + pull,
       "energy_cost: an artifact belongs to no unit, so it has no energy to "
       "pay with"},
      {"on: TRIGGER_ALLY_CAST spends_all_energy: true" + pull,
       "spends_all_energy: an artifact belongs to no unit, so it has no energy "
       "to pay with"},
      {effect("ACTION_STEAL_ENERGY" + to),
       "action: an artifact belongs to no unit, so it has no pool to steal "
       "for; use ACTION_DRAIN_ENERGY"},
      {effect("ACTION_SUMMON unit: 'u' lane: LANE_MID inherits_stars: true"),
       "inherits_stars: an artifact belongs to no unit, so it has no stars"},
      {effect("ACTION_DAMAGE own_max_hp_pct: 1" + to),
       "own_max_hp_pct: an artifact belongs to no unit, so it has no HP"},
      {effect("ACTION_SHIELD attack_pct: 1" + to),
       "attack_pct: an artifact belongs to no unit, so it has no attack"},
      {effect("ACTION_PULL to { who: WHO_NEIGHBORS }"),
       no_lane + "WHO_NEIGHBORS"},
      {"passive {} aura: true to { who: WHO_LANE_AHEAD }",
       no_lane + "WHO_LANE_AHEAD"},
  };
  for (const auto& [fields, fault] : cases) {
    ExpectOneFault(
        absl::StrCat(UnitWith(""), "artifacts { id: 'r' abilities { id: 'a' ",
                     fields, " } }"),
        fault);
  }
}

TEST(Check, NamesEachFaultOfAnOrder) {
  const auto given = [](const std::string& fields) {
    return "abilities { id: 'a' on: TRIGGER_ORDER_GIVEN " + fields + " }";
  };
  const std::string pull = kPull;
  const std::string foreign = ": does not belong to TRIGGER_ORDER_GIVEN";
  const std::string cases[][2] = {
      {"steps: -1 every_ms: 100", "steps: must be 0 to 1000, not -1"},
      {"steps: 1001 every_ms: 100", "steps: must be 0 to 1000, not 1001"},
      {"every_ms: 100", "every_ms: needs `steps`"},
      {"upkeep: 1", "upkeep: needs `steps`"},
      {"needs { who: WHO_SELF }",
       "needs.who: must be WHO_ALLIES or WHO_ENEMIES"},
      {given("every_nth: 2" + pull), "abilities.a.every_nth" + foreign},
      {given("chance_pct: 50" + pull), "abilities.a.chance_pct" + foreign},
      {given("max_uses: 1" + pull), "abilities.a.max_uses" + foreign},
      {given("conditions { distinct_grades: 1 }" + pull),
       "abilities.a.conditions" + foreign},
      {given("effects { action: ACTION_PULL to { who: WHO_OTHER } }"),
       "abilities.a.effects.0.to.who: WHO_OTHER needs a trigger that has an "
       "`other`, and TRIGGER_ORDER_GIVEN has none"},
      {"abilities { id: 'a' on: TRIGGER_START" + pull + "}",
       "abilities.a.on: an order's ability needs TRIGGER_ORDER_GIVEN, "
       "TRIGGER_ORDER_STEP or TRIGGER_ORDER_DONE"},
  };
  for (const auto& [fields, fault] : cases) {
    EXPECT_EQ(FaultsOf(OrderWith(fields)), "orders.o." + fault);
  }
  EXPECT_EQ(FaultsOf(OrderWith("steps: 1000 every_ms: 100")), "");
  // A passive would escape the checks of an order's abilities.
  EXPECT_THAT(FaultsOf(OrderWith(given("passive {} to { who: WHO_ALLIES }"))),
              HasSubstr("on: does not belong to a passive"));
}

TEST(Check, ListsHaveLimits) {
  const std::string status = "statuses { id: 's$' max_stacks: 1 }";
  EXPECT_EQ(FaultsOf(Repeat(256, status)), "");
  EXPECT_EQ(FaultsOf(Repeat(257, status)),
            "statuses: may hold at most 256, not 257");
  EXPECT_EQ(FaultsOf(Repeat(64, "synergies { id: 's$' }")), "");
  EXPECT_EQ(FaultsOf(Repeat(65, "synergies { id: 's$' }")),
            "synergies: may hold at most 64, not 65");
  const std::string ability =
      "abilities { id: 'a$' on: TRIGGER_HIT" + Repeat(8, kPull) + "}";
  EXPECT_EQ(FaultsOf(UnitWith(Repeat(8, ability))), "");
  EXPECT_EQ(FaultsOf(UnitWith(Repeat(9, ability))),
            "units.u.abilities: may hold at most 8, not 9");
  EXPECT_EQ(FaultsOf(AbilityWith("on: TRIGGER_HIT" + Repeat(9, kPull))),
            "units.u.abilities.a.effects: must hold 1 to 8, not 9");
}

TEST(Check, NamesEachFaultOfAnAbility) {
  const std::string pull = kPull;
  const auto condition = [](const std::string& fields) {
    return PassiveWith("passive {} conditions { " + fields + " }");
  };
  const std::string cases[][2] = {
      {AbilityWith(""), ": needs either `passive` or `on`"},
      {AbilityWith("on: TRIGGER_HIT"), ".effects: must hold 1 to 8, not 0"},
      {AbilityWith("on: 77" + pull), ".on: unknown enum value 77"},
      {AbilityWith("on: TRIGGER_HIT max_uses: -1" + pull),
       ".max_uses: must be 0 or more, not -1"},
      {AbilityWith("on: TRIGGER_HIT every_ms: 500" + pull),
       ".every_ms: does not belong to TRIGGER_HIT"},
      {AbilityWith("on: TRIGGER_HIT to {}" + pull),
       ".to: does not belong to TRIGGER_HIT"},
      {PassiveWith("passive {} on: TRIGGER_HIT"),
       ".on: does not belong to a passive"},
      {AbilityWith("passive {}"), ".to: is required"},
      {AbilityWith("passive {} to { who: WHO_ENEMIES }"),
       ".to.who: a passive needs `aura` to go to WHO_ENEMIES"},
      {PassiveWith("passive { hp: 1 } while_hp_at_most_pct: 5"),
       ".passive.hp: cannot go with while_hp_at_most_pct"},
      {PassiveWith("passive { hp_pct: 1 } while_hp_at_most_pct: 5"),
       ".passive.hp_pct: cannot go with while_hp_at_most_pct"},
      {condition(""),
       ".conditions.0: needs one of count, total_hp, distinct_grades and "
       "own_lane"},
      {condition("own_lane: LANE_MID at_least: 1"),
       ".conditions.0.at_least: does not belong to own_lane"},
      {condition("own_lane: LANE_UNSPECIFIED"),
       ".conditions.0.own_lane: must be LANE_FRONT, LANE_MID or LANE_BACK"},
      {condition("count { lanes: [1, 0] }"),
       ".conditions.0.count.lanes.1: must be LANE_FRONT, LANE_MID or "
       "LANE_BACK"},
      {condition("total_hp { lanes: [9] }"),
       ".conditions.0.total_hp.lanes.0: unknown enum value 9"},
      {EffectWith(""), ".effects.0.action: is required"},
      {EffectWith("action: ACTION_HEAL to {}"),
       ".effects.0.to.who: is required"},
      {EffectWith("action: ACTION_PULL to { who: WHO_SELF } attack_pct: 1"),
       ".effects.0.attack_pct: does not belong to ACTION_PULL"},
      {EffectWith("action: ACTION_HEAL to { who: WHO_OTHER }"),
       ".effects.0.to.who: WHO_OTHER needs a trigger that has an `other`, and "
       "TRIGGER_START has none"},
      {EffectWith("action: ACTION_MIMIC"),
       ".effects.0.action: ACTION_MIMIC needs a trigger that has an `other`, "
       "and TRIGGER_START has none"},
      {EffectWith("action: ACTION_SUMMON unit: 'u'"),
       ".effects.0.lane: is required"},
      {EffectWith("action: ACTION_SUMMON unit: 'u' lane: LANE_MID to {}"),
       ".effects.0.to: does not belong to ACTION_SUMMON"},
      {EffectWith("action: ACTION_SUMMON unit: 'v' lane: LANE_MID"),
       R"(.effects.0.unit: unknown unit "v")"},
      {EffectWith("action: ACTION_STATUS status: 's' to { who: WHO_SELF }"),
       R"(.effects.0.status: unknown status "s"; the catalog has none)"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_EQ(FaultsOf(text), "units.u.abilities.a" + fault);
  }
}

TEST(Check, BannersAreLimited) {
  const std::string kinds[][2] = {{"artifacts", "an artifact"},
                                  {"synergies", "a synergy"},
                                  {"terrain", "terrain"}};
  for (const auto& [kind, noun] : kinds) {
    const std::string opening = kind + " { id: 'b' abilities { id: 'a' ";
    EXPECT_THAT(
        FaultsOf(opening + "on: TRIGGER_KILL" + kPull + "}}"),
        HasSubstr(absl::StrCat(".b.abilities.a.on: ", noun,
                               " belongs to no unit, so it may use only")));
    EXPECT_EQ(FaultsOf(opening + "on: TRIGGER_ALLY_DEATH "
                                 "effects { action: ACTION_MIMIC }}}"),
              absl::StrCat(kind, ".b.abilities.a.effects.0.action: ", noun,
                           " belongs to no unit, so it cannot mimic"));
  }
}

TEST(Check, ReportsEveryFault) {
  EXPECT_EQ(
      FaultsOf(StatusWith("tick { every_ms: 100 heal: 1 damage: 1 }") +
               UnitWith("name: '\\377' tags: ''") + UnitWith("attack: -1") +
               "equipment { id: 'Big\\n' } artifacts {}"),
      R"(units.u.name: is not UTF-8
statuses.s.tick: heals or damages, never both
units.u.tags.0: is empty
units[1].id: "u" is already taken
units[1].attack: must be 0 to 1000000, not -1
equipment[0].id: must be lower-case letters, digits and underscores, not "Big\n"
equipment[0].slot: is required
artifacts[0].id: is required)");
}

TEST(Check, OnlyCountsFaultsPastAHundred) {
  const std::string faults = FaultsOf(Repeat(5'000, "terrain {}"));
  EXPECT_EQ(std::ranges::count(faults, '\n'), 100);
  EXPECT_THAT(faults, EndsWith("\nand 4900 more"));
}

TEST(Check, RefusesUnknownFields) {
  auto proto = FromText<v1::Catalog>(UnitWith(""));
  v1::Unit::GetReflection()
      ->MutableUnknownFields(proto.mutable_units(0))
      ->AddVarint(99, 1);
  EXPECT_EQ(ErrorOf(Catalog::Create(proto)),
            "units.u: unknown field number 99");
}

TEST(Check, ANewerFormatIsTheOnlyFault) {
  EXPECT_EQ(FaultsOf("format_version: 2 units {}"),
            "format_version: format 2 needs a newer lanesim; this one reads up "
            "to format 1");
}

TEST(Check, AllowsWhatIsOddButLegal) {
  const std::string pull = kPull;
  for (const std::string& text : {
           std::string(),
           UnitWith("") + "artifacts { id: 'u' }",
           EffectWith("action: ACTION_SUMMON unit: 'u' lane: LANE_BACK"),
           AbilityWith("on: TRIGGER_HIT max_uses: 0" + pull),
           AbilityWith("on: TRIGGER_DEATH effects { action: ACTION_MIMIC }"),
           PassiveWith("passive {} conditions { count { tag: 'nobody' } }"),
           std::string("terrain { id: 't' abilities { id: 'a' passive {} "
                       "to { who: WHO_SELF } conditions { own_lane: 1 } } }"),
       }) {
    EXPECT_EQ(FaultsOf(text), "") << text;
  }
}

}  // namespace
}  // namespace lanesim::catalog
