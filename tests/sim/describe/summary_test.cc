// Tests the summaries of a recorded battle's units and orders.
// tests/service/cli/battle_test.py tests how they are printed.

#include "sim/describe/summary.h"

#include <cstdint>
#include <ranges>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/decks/notation_parser.h"
#include "sim/describe/orders.h"
#include "sim/engine/battle.h"
#include "sim/replay/replay_recorder.h"
#include "tests/support/deck_fixtures.h"

namespace lanesim::describe {
namespace {

using support::CatalogWithOrders;
using support::ForRandomInputs;
using support::Pairing;
using support::SharedCatalog;

TEST(Orders, TheForecastAgreesWithTheOutcome) {
  const SharedCatalog catalog = CatalogWithOrders();
  const auto deck = [&](const std::string& orders) {
    return decks::ParseDeckLine("(hp=9 attack=1 interval=1000);" + orders,
                                *catalog)
        .value();
  };
  const v1::Deck a =
      deck("hold(mid at=400), hold(front allies<=1), hold(back at=2000)");
  EXPECT_EQ(ForecastOrder(catalog->proto(), a.orders(0)).certain_refusal,
            v1::ORDER_REASON_TOO_EARLY);
  const OrderForecast forecast = ForecastOrder(catalog->proto(), a.orders(1));
  EXPECT_THAT(forecast, ::testing::FieldsAre(500, 30, 10, 600,
                                             v1::ORDER_REASON_UNSPECIFIED));

  const v1::Replay replay =
      replay::ReplayRecorder(catalog)
          .Record(a, deck("hold(mid enemies>=1)"), {}, /*seed=*/0)
          .value();
  const std::vector<OrderOutcome> outcomes = OrderOutcomes(replay);
  ASSERT_EQ(outcomes.size(), 4U);
  EXPECT_EQ(VerdictText(outcomes[0].last.order()),
            "refused, as orders are not open yet");
  EXPECT_EQ(outcomes[1].given_ms, forecast.from_ms);
  EXPECT_EQ(outcomes[1].spent, forecast.cost + forecast.upkeep);
  EXPECT_EQ(outcomes[1].last.time_ms(), forecast.from_ms + forecast.lasts_ms);
  EXPECT_EQ(VerdictText(outcomes[2].last.order()),
            "refused, as the supply is short");
  EXPECT_FALSE(outcomes[3].last.has_order());
  const OwnerSummary banner = Summarize(replay)[1];
  ASSERT_EQ(banner.counters.size(), Counters().size());
  for (size_t i = 0; const Counter& counter : Counters())
    EXPECT_EQ(banner.counters[i++], counter.name == "skills_delayed" ? 1 : 0);
}

// Returns each unit's damage as the engine counts it: with its summons' damage.
std::vector<int64_t> DamageWithSummons(
    const v1::Replay& replay, const std::vector<OwnerSummary>& owners) {
  std::vector<int64_t> damage(owners.size());
  for (const v1::UnitState& unit :
       std::views::reverse(replay.final_state().units())) {
    damage[unit.id()] += owners[unit.id()].damage_dealt;
    damage[unit.summoner()] += damage[unit.id()];
  }
  return damage;
}

TEST(Summary, AgreesWithTheEngine) {
  int compared = 0;
  ForRandomInputs(3, [&](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& rules) {
    const absl::StatusOr<v1::Replay> replay =
        replay::ReplayRecorder(catalog).Record(a, b, rules, /*seed=*/1);
    if (!replay.ok()) return;
    const Pairing pairing(*catalog, a, b, rules);
    engine::Battle battle;
    battle.Start(pairing.setting, pairing.a, pairing.b, /*seed=*/1);
    battle.Finish();
    const std::vector<OwnerSummary> owners = Summarize(*replay);
    const std::vector<int64_t> damage = DamageWithSummons(*replay, owners);
    for (const v1::UnitState& unit : replay->initial_state().units()) {
      const OwnerSummary& owner = owners[unit.id()];
      const engine::UnitResult result =
          battle.unit_result(unit.side() - v1::SIDE_A, unit.number());
      EXPECT_EQ(
          std::tuple(owner.hp, owner.attacks, damage[unit.id()]),
          std::tuple(result.hp, int64_t{result.attacks}, result.damage_dealt));
      EXPECT_TRUE(owner.hp == 0 || owner.alive_ms == battle.duration_ms());
      ++compared;
    }
  });
  EXPECT_GT(compared, 500);
}

}  // namespace
}  // namespace lanesim::describe
