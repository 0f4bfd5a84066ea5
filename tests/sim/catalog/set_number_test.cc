#include "sim/catalog/set_number.h"

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/catalog/path.h"
#include "tests/sim/catalog/helpers.h"

namespace lanesim::catalog {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

constexpr char kSetCatalog[] = R"pb(
  units {
    id: "knight"
    name_ko: "기사"
    hp: 50
    attack: 5
    interval_ms: 1000
    abilities {
      id: "stats"
      passive { hp: -5 crit_pct: 20 defense: 10 }
    }
    abilities {
      id: "smite"
      every_ms: 3000
      chance_pct: 50
      effects {
        action: ACTION_DAMAGE
        amount: 30
        per { amount: 4 }
      }
      effects { action: ACTION_SHIELD amount: 20 }
      effects { action: ACTION_WARD amount: 2 }
    }
  }
  units { id: "night_owl" hp: 7 interval_ms: 500 }
  statuses {
    id: "poison"
    tick { damage: 8 }
  }
  statuses {
    id: "balm"
    tick { heal: 6 }
  }
)pb";

// Returns the numbers that the setting reaches, by key.
std::map<std::string, int32_t> NumbersAfter(
    const std::string& setting,
    v1::Catalog catalog = FromText<v1::Catalog>(kSetCatalog)) {
  std::map<std::string, int32_t> numbers;
  const std::vector<Path> paths = SetNumbers(setting, catalog).value();
  for (const Path& path : paths)
    numbers[FormatKey(catalog, path)] = NumberAt(catalog, path);
  return numbers;
}

// Also checks that the catalog is left as it was.
std::string RefusalOf(const std::string& setting) {
  auto catalog = FromText<v1::Catalog>(kSetCatalog);
  const std::string before = catalog.SerializeAsString();
  std::string error = ErrorOf(SetNumbers(setting, catalog));
  EXPECT_EQ(catalog.SerializeAsString(), before) << setting;
  return error;
}

TEST(SetNumbersTest, AppliesEachOperationAndRoundsHalvesAwayFromZero) {
  for (const auto& [change, expected] :
       std::vector<std::pair<std::string, int>>{
           {"hp=7", 7},
           {"hp+=10", 60},
           {"hp -= 10", 40},
           {"hp+=10%", 55},
           {"hp-=10%", 45},
           {"hp*=2", 100},
           {"hp*=150%", 75},
           {"hp/=4", 13},
           {"hp/=3", 17},
           {"hp*=1.15", 58},
           {"hp*=1.149", 57},
           {"interval_ms+=250ms", 1250},
           {"abilities.stats.passive.hp*=0.5", -3},
           {"abilities.stats.passive.hp=-10", -10},
           {"abilities.stats.passive.crit_pct+=5", 25},
           {"abilities.stats.passive.crit_pct*=150%", 30}}) {
    EXPECT_THAT(NumbersAfter("units.knight." + change),
                ElementsAre(Pair(testing::_, expected)))
        << change;
  }
}

TEST(SetNumbersTest, APlusAfterTheSignIsRefusedWithBothSpellings) {
  EXPECT_EQ(RefusalOf("units.knight.hp=+10"),
            "units.knight.hp=+10 could mean two things: write "
            "units.knight.hp+=10 to add, or units.knight.hp=10 to set");
  EXPECT_EQ(RefusalOf("units.knight.hp=+10%"),
            "units.knight.hp=+10% has its signs swapped: write "
            "units.knight.hp+=10%");
  EXPECT_THAT(RefusalOf("units.knight.abilities.smite.chance_pct=+10%"),
              HasSubstr("chance_pct+=10 to add"));
}

TEST(SetNumbersTest, APercentageOfAPercentageIsRefusedWithBothSpellings) {
  for (const std::string field : {"crit_pct", "defense"}) {
    EXPECT_THAT(
        RefusalOf("units.knight.abilities.stats.passive." + field + "+=10%"),
        HasSubstr("write +=10 for points, or *=1.1 to scale it"));
  }
}

TEST(SetNumbersTest, AnErrorNamesItsCauseAndChangesNothing) {
  for (const auto& [setting, cause] : std::map<std::string, std::string>{
           {"units.knight.hp/=0", "cannot be divided by 0"},
           {"units.knight.hp*=nan", "needs a factor"},
           {"units.knight.hp+=1.5", "must be a whole number"},
           {"units.knight.*=2", "write units.knight.* *= 2"},
           {"units.knight.abilities.stats.chance_pct*=2", "has no value"},
           // These two fail only after some numbers that could be changed.
           {"units.knight.**=3000000", "interval_ms: would no longer fit"},
           {"units.knight.abilities.stats.passive.*+=10%", "is a percentage"},
           {"units.*.hpp*=2", "did you mean \"hp\""},
           {"units.z*.hp*=2", "matches no number"},
           {"units.*.id=2", "matches no number"},
           {"all.hpp*=2", "did you mean \"all.hp\""},
           {"all.hp=5", "can only be scaled"},
           {"all.hp=+10%", "all.hp+=10%"},
           {"format_version+=1", "must be set"}})
    EXPECT_THAT(RefusalOf(setting), HasSubstr(cause)) << setting;
}

TEST(SetNumbersTest, AWildcardFitsIdsPositionsAndFields) {
  EXPECT_THAT(NumbersAfter("Units.*.HP*=2"),
              ElementsAre(Pair("units.knight.hp", 100),
                          Pair("units.night_owl.hp", 14)));
  EXPECT_THAT(NumbersAfter("units.n*_*l.hp=1"),
              ElementsAre(Pair("units.night_owl.hp", 1)));
  EXPECT_THAT(NumbersAfter("units.기사.*_ms*=2"),
              ElementsAre(Pair("units.knight.interval_ms", 2000)));
  EXPECT_EQ(
      NumbersAfter("units.knight.abilities.smite.effects[*].amount+=1").size(),
      3);
}

TEST(SetNumbersTest, AWildcardSetsAZeroOnlyWhereItMeansSomething) {
  EXPECT_THAT(NumbersAfter("units.*.attack+=1"),
              Contains(Pair("units.night_owl.attack", 1)));
  EXPECT_THAT(
      NumbersAfter("units.*.abilities.*.passive.splash_pct=30"),
      ElementsAre(Pair("units.knight.abilities.stats.passive.splash_pct", 30)));
  EXPECT_THAT(NumbersAfter("units.*.abilities.*.every_ms+=1"),
              ElementsAre(Pair("units.knight.abilities.smite.every_ms", 3001)));
}

TEST(SetNumbersTest, DamageAndHealingGoByTheirActions) {
  const std::string smite = "units.knight.abilities.smite.effects.";
  EXPECT_THAT(NumbersAfter("all.damage*=2"),
              ElementsAre(Pair("statuses.poison.tick.damage", 16),
                          Pair(smite + "0.amount", 60),
                          Pair(smite + "0.per.amount", 8)));
  EXPECT_THAT(NumbersAfter("all.healing-=50%"),
              ElementsAre(Pair("statuses.balm.tick.heal", 3),
                          Pair(smite + "1.amount", 10)));
}

TEST(SetNumbersTest, NoGroupHoldsEnergyAndAPatternGivesNoUnitAPool) {
  const auto catalog = FromText<v1::Catalog>(R"pb(
    units {
      id: "mage"
      hp: 1
      attack: 1
      energy { max: 50 per_attack: 5 }
      abilities {
        id: "zap"
        energy_cost: 10
        effects {
          action: ACTION_GIVE_ENERGY
          amount: 5
          per { amount: 1 }
        }
        effects { action: ACTION_DAMAGE amount: 7 max_hp_pct: 5 }
        effects { action: ACTION_HEAL amount: 9 missing_hp_pct: 5 }
      }
    }
    units { id: "squire" }
  )pb");
  const std::string zap = "units.mage.abilities.zap.effects.";
  EXPECT_THAT(NumbersAfter("all.hp*=2", catalog),
              ElementsAre(Pair("units.mage.hp", 2)));
  EXPECT_THAT(NumbersAfter("all.attack*=2", catalog),
              ElementsAre(Pair("units.mage.attack", 2)));
  EXPECT_THAT(NumbersAfter("all.damage*=2", catalog),
              ElementsAre(Pair(zap + "1.amount", 14)));
  EXPECT_THAT(NumbersAfter("all.healing*=2", catalog),
              ElementsAre(Pair(zap + "2.amount", 18)));
  EXPECT_THAT(NumbersAfter("units.*.energy.start+=10", catalog),
              ElementsAre(Pair("units.mage.energy.start", 10)));
}

TEST(SetNumbersTest, OneEditScalesAllThatIsLikeHpInTheBuiltInCatalog) {
  const auto numbers = NumbersAfter("all.hp*=2", BuiltIn()->proto());
  EXPECT_EQ(numbers.size(), 36);
  EXPECT_THAT(numbers, Contains(Pair("units.one_sin.hp", 1000)));
  EXPECT_THAT(numbers, Contains(Pair("economy.event.free_hp", 80)));
  EXPECT_THAT(numbers, Contains(Pair(testing::EndsWith(".point_hp"), 80)));
  EXPECT_THAT(numbers, Contains(Pair(testing::EndsWith(".at_least"), 4000)));
}

TEST(SetNumbersTest, SettingsApplyInOrderAndAreThenChecked) {
  EXPECT_EQ(Load("", {"all.hp*=2", "all.hp/=2"}).value()->version(),
            BuiltIn()->version());
  EXPECT_THAT(ErrorOf(Load("", {"units.one_*.hp-=500"})),
              HasSubstr("--set: units.one_sin.hp: must be 1 to"));
}

}  // namespace
}  // namespace lanesim::catalog
