// Bots play alike whatever the scale of a catalog's stats, times and prices.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/catalog/catalog.h"
#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/bots/yardsticks.h"
#include "tests/sim/run/test_run.h"

namespace lanesim::run {
namespace {

using FieldNames = std::span<const std::string_view>;

// `at_least` is scaled only where it is a sum of HP.
constexpr auto kHealth =
    std::to_array<std::string_view>({"hp", "at_least", "free_hp", "point_hp"});
constexpr auto kAttack =
    std::to_array<std::string_view>({"attack", "point_attack"});
constexpr auto kAmounts =
    std::to_array<std::string_view>({"damage", "heal", "amount"});
constexpr auto kTimes = std::to_array<std::string_view>(
    {"interval_ms", "interval_at_most_ms", "every_ms", "duration_ms",
     "extra_time_ms"});
constexpr auto kGold = std::to_array<std::string_view>(
    {"start_gold", "purse_lows", "purse_highs", "gold_low", "gold_high",
     "level_gold", "equipment_values", "artifact_values", "unit_values",
     "gold"});

void MultiplyByTen(FieldNames names, google::protobuf::Message& message) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  access.ListFields(message, &fields);
  const auto* condition = dynamic_cast<const v1::Condition*>(&message);
  if (condition != nullptr && !condition->has_total_hp())
    std::erase_if(fields,
                  [](auto* field) { return field->name() == "at_least"; });
  for (const auto* field : fields) {
    const bool nested = field->message_type() != nullptr;
    if (!nested && !absl::c_linear_search(names, field->name())) continue;
    if (field->is_repeated()) {
      for (int i = 0; i < access.FieldSize(message, field); ++i) {
        if (nested) {
          MultiplyByTen(names,
                        *access.MutableRepeatedMessage(&message, field, i));
        } else {
          access.SetRepeatedInt32(
              &message, field, i,
              10 * access.GetRepeatedInt32(message, field, i));
        }
      }
    } else if (nested) {
      MultiplyByTen(names, *access.MutableMessage(&message, field));
    } else {
      access.SetInt32(&message, field, 10 * access.GetInt32(message, field));
    }
  }
}

std::shared_ptr<const Rulebook> Tenfold(
    std::initializer_list<FieldNames> groups) {
  v1::Catalog content = BuiltInRules().content();
  // Only accounts use the upgrades, whose `amount` is no damage.
  content.clear_upgrades();
  for (FieldNames names : groups) MultiplyByTen(names, content);
  return Rulebook::Create(catalog::Catalog::Create(std::move(content)).value())
      .value();
}

std::shared_ptr<const Rulebook> TenTimesSlower() {
  v1::Rules rules;
  rules.set_time_limit_ms(600'000);
  rules.set_min_attack_interval_ms(2'000);
  return Tenfold({kTimes})->WithBattleRules(rules).value();
}

// Holds one value for each run.
struct RunFigures {
  std::vector<double> days;
  std::vector<double> pve_win_rates;
  std::vector<double> picks_taken;
};

RunFigures FiguresOf(const std::shared_ptr<const Rulebook>& rules,
                     uint64_t seed) {
  RunFigures figures;
  const auto add = [&figures](const RunRecord& record) {
    const auto days = static_cast<double>(record.days.size());
    const auto wins = absl::c_count_if(
        record.monster_fights,
        [](const auto& fight) { return fight.won && !fight.trial; });
    const auto taken = absl::c_count_if(
        record.picks, [](const auto& pick) { return pick.taken; });
    figures.days.push_back(days);
    figures.pve_win_rates.push_back(static_cast<double>(wins) / days);
    figures.picks_taken.push_back(static_cast<double>(taken) / days);
  };
  v1::SimulateRunsRequest request;
  request.set_count(120);
  request.set_seed(seed);
  EXPECT_TRUE(Simulation::Create(rules, request, {.on_run = add})
                  .value()
                  ->Run(*batch::MakeTbbExecutor(2))
                  .ok());
  return figures;
}

// Checks that the mean difference of the pairs is within four standard errors.
void ExpectSameWithinNoise(const std::vector<double>& a,
                           const std::vector<double>& b) {
  double sum = 0;
  double squares = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    sum += a[i] - b[i];
    squares += (a[i] - b[i]) * (a[i] - b[i]);
  }
  EXPECT_LE(std::abs(sum), 4 * std::sqrt(squares));
}

void ExpectSameRuns(const std::shared_ptr<const Rulebook>& scaled) {
  for (const uint64_t seed : {1, 2, 3}) {
    SCOPED_TRACE(seed);
    const RunFigures plain = FiguresOf(RulesWith(), seed);
    const RunFigures other = FiguresOf(scaled, seed);
    ExpectSameWithinNoise(plain.days, other.days);
    ExpectSameWithinNoise(plain.pve_win_rates, other.pve_win_rates);
    ExpectSameWithinNoise(plain.picks_taken, other.picks_taken);
  }
}

TEST(TenfoldCatalog, OfStatsPlaysTheSameRuns) {
  ExpectSameRuns(Tenfold({kHealth, kAttack, kAmounts}));
}

TEST(TenfoldCatalog, OfTimesPlaysTheSameRuns) {
  ExpectSameRuns(TenTimesSlower());
}

TEST(TenfoldCatalog, OfGoldPlaysTheSameRuns) {
  ExpectSameRuns(Tenfold({kGold}));
}

// Lists the worth of every unit, item and perk.
std::vector<double> Worths(const Rulebook& rules) {
  const Appraiser appraiser(RateCatalog(rules), {.speed = 2.5});
  std::vector<double> worths;
  const auto add = [&](v1::Ware ware, const auto& entries) {
    for (const auto& entry : entries)
      worths.push_back(appraiser.Worth(ware, entry.id(), {}));
  };
  add(v1::WARE_UNIT, rules.content().units());
  add(v1::WARE_EQUIPMENT, rules.content().equipment());
  add(v1::WARE_ARTIFACT, rules.content().artifacts());
  for (const v1::Perk* perk : rules.perks())
    worths.push_back(appraiser.WorthOfPerk(*perk, {}));
  return worths;
}

TEST(Worth, IsTheSameIfOnlyHpOrAttackOrTimeIsScaled) {
  const std::vector<double> plain = Worths(BuiltInRules());
  for (const auto& rules :
       {Tenfold({kHealth}), Tenfold({kAttack}), TenTimesSlower()}) {
    for (size_t i = 0; const double worth : Worths(*rules))
      EXPECT_NEAR(worth, plain[i++], 1e-9);
  }
}

TEST(Worth, OfAShorterIntervalIsNothingIfAllUnitsAreAtTheFloor) {
  v1::Rules floor;
  floor.set_min_attack_interval_ms(3000);
  const auto slow = BuiltInRules().WithBattleRules(floor).value();
  EXPECT_EQ(Appraiser(RateCatalog(*slow), {})
                .Worth(v1::WARE_EQUIPMENT, "crystal_rare", {}),
            0);
  EXPECT_GT(Appraiser(RateCatalog(BuiltInRules()), {})
                .Worth(v1::WARE_EQUIPMENT, "crystal_rare", {}),
            0);
}

TEST(Yardsticks, MoveLittleWhicheverUnitBecomesAGiant) {
  const Yardsticks plain = YardsticksOf(BuiltInRules());
  for (const v1::Unit& unit : BuiltInRules().content().units()) {
    const std::string key = "units." + unit.id();
    const Yardsticks found = YardsticksOf(
        *RulesWith({key + ".hp=" + std::to_string(30 * unit.hp()),
                    key + ".attack=" + std::to_string(30 * unit.attack())}));
    EXPECT_NEAR(found.hp / plain.hp, 1, 0.12) << key;
    EXPECT_NEAR(found.attack / plain.attack, 1, 0.12) << key;
  }
}

TEST(Yardsticks, ArePositiveIfNoUnitAttacksAndAllIsFree) {
  v1::Catalog content = BuiltInRules().content();
  for (v1::Unit& unit : *content.mutable_units()) unit.set_attack(0);
  v1::ShopRules& shop = *content.mutable_economy()->mutable_shop();
  for (auto* values :
       {shop.mutable_equipment_values(), shop.mutable_artifact_values(),
        shop.mutable_unit_values()})
    absl::c_fill(*values, 0);
  const Yardsticks found = YardsticksOf(
      *Rulebook::Create(catalog::Catalog::Create(content).value()).value());
  EXPECT_GT(found.attack, 0);
  EXPECT_GT(found.price, 0);
}

// Returns the move of a bot of level 2 that has a stat point.
v1::Move MoveOf(const std::string& bot, v1::Phase phase,
                const Rulebook& rules) {
  TestRun run(1, 1, 5, "one_sin", rules);
  run.view().set_phase(phase);
  run.view().set_level(2);
  run.view().set_stat_points(1);
  run.view().set_unarranged(false);
  BotContext context = {random::Random(1)};
  return MakeBot(bot, rules).value()->Choose(run.view(), context).choice.move();
}

TEST(Bots, PassUpBonusesThatAPatchHasLeftBehind) {
  EXPECT_EQ(MoveOf("tank", v1::PHASE_PVP, BuiltInRules()), v1::MOVE_RAISE_HP);
  EXPECT_EQ(MoveOf("tank", v1::PHASE_FREE_OPTION, BuiltInRules()),
            v1::MOVE_TAKE_HP);
  const auto tough = Tenfold({std::to_array<std::string_view>({"hp"})});
  EXPECT_EQ(MoveOf("tank", v1::PHASE_PVP, *tough), v1::MOVE_RAISE_ATTACK);
  EXPECT_EQ(MoveOf("tank", v1::PHASE_FREE_OPTION, *tough),
            v1::MOVE_TAKE_EXPERIENCE);
  EXPECT_EQ(MoveOf("dealer", v1::PHASE_PVP, BuiltInRules()),
            v1::MOVE_RAISE_ATTACK);
  EXPECT_EQ(MoveOf("dealer", v1::PHASE_PVP,
                   *Tenfold({std::to_array<std::string_view>({"attack"})})),
            v1::MOVE_RAISE_HP);
}

}  // namespace
}  // namespace lanesim::run
