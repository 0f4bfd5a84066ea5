#include "service/load/messages.h"

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle_service.pb.h"
#include "sim/base/text/field_error.h"

namespace lanesim::load {
namespace {

TEST(BattleTrafficTest, VariesPairsAndSeedsAndListsOnlyTheDecksInUse) {
  v1::BatchSimulateRequest pattern;
  for (int i = 0; i < 10; ++i) pattern.add_decks()->set_day(i);
  for (int i = 0; i < 4; ++i) pattern.add_matchups()->set_count(3);
  pattern.set_detail(v1::DETAIL_UNITS);
  BattleTraffic traffic(CallKind::kBatchSimulate, pattern,
                        /*seed=*/UINT64_MAX - 100);

  std::set<std::pair<int, int>> pairs;
  std::set<uint64_t> seeds;
  for (int call = 0; call < 500; ++call) {
    v1::BatchSimulateRequest request;
    ASSERT_TRUE(request.ParseFromString(traffic.Next().bytes));
    EXPECT_EQ(request.detail(), v1::DETAIL_UNITS);
    std::set<int> used;
    for (const v1::Matchup& matchup : request.matchups()) {
      const int a = request.decks().at(matchup.deck_a()).day();
      const int b = request.decks().at(matchup.deck_b()).day();
      used.insert({a, b});
      pairs.emplace(a, b);
      for (uint32_t i = 0; i < matchup.count(); ++i) {
        seeds.insert(matchup.seed() + i);
      }
    }
    EXPECT_EQ(request.decks_size(), std::ssize(used));
  }
  EXPECT_EQ(std::ssize(pairs), 10 * 10);
  EXPECT_EQ(std::ssize(seeds), 500 * 4 * 3);
}

TEST(BattleTrafficTest, MakesSingleBattles) {
  v1::BatchSimulateRequest pattern;
  for (int i = 0; i < 3; ++i) pattern.add_decks()->set_day(i);
  pattern.set_detail(v1::DETAIL_UNITS);
  BattleTraffic traffic(CallKind::kSimulate, pattern, /*seed=*/7);

  std::set<std::pair<int, int>> pairs;
  for (uint64_t call = 0; call < 100; ++call) {
    v1::SimulateRequest request;
    ASSERT_TRUE(request.ParseFromString(traffic.Next().bytes));
    EXPECT_TRUE(request.has_deck_a() && request.has_deck_b());
    EXPECT_EQ(request.detail(), v1::DETAIL_UNITS);
    EXPECT_EQ(request.seed(), 7 + call);
    pairs.emplace(request.deck_a().day(), request.deck_b().day());
  }
  EXPECT_EQ(std::ssize(pairs), 3 * 3);
}

v1::BatchSimulateResponse TwoResults() {
  v1::BatchSimulateResponse response;
  response.set_catalog_version("abc");
  response.set_rules_version(1);
  v1::MatchupResult& first = *response.add_results();
  first.set_wins_a(1000);
  first.set_wins_b(200);
  first.set_total_duration_ms(77);
  first.add_battles()->set_duration_ms(77);
  response.add_results()->set_draws(34);
  return response;
}

TEST(CountBattlesTest, AddsUpTheTotals) {
  EXPECT_EQ(CountBattles(TwoResults().SerializeAsString()).value_or(-1), 1234);
}

TEST(CountBattlesTest, FailsForAMatchupWithAnError) {
  v1::BatchSimulateResponse response = TwoResults();
  response.add_results()->mutable_error()->set_message("bad deck");
  EXPECT_EQ(CountBattles(response.SerializeAsString()).status(),
            absl::InvalidArgumentError("bad deck"));
  response.mutable_results(2)->mutable_error()->set_reason(
      v1::REASON_UNKNOWN_ID);
  EXPECT_EQ(text::ReasonOf(CountBattles(response.SerializeAsString()).status()),
            v1::REASON_UNKNOWN_ID);
}

TEST(CountBattlesTest, RefusesTheSameCutsAsProtobuf) {
  std::string bytes = TwoResults().SerializeAsString();
  EXPECT_FALSE(CountBattles(bytes + '\0').ok());
  for (; !bytes.empty(); bytes.pop_back()) {
    EXPECT_EQ(CountBattles(bytes).ok(),
              v1::BatchSimulateResponse().ParseFromString(bytes))
        << bytes.size();
  }
}

}  // namespace
}  // namespace lanesim::load
