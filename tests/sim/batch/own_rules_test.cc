#include "sim/batch/own_rules.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/random/random.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"
#include "tests/support/simulate.h"

namespace lanesim::batch {
namespace {

constexpr int kRandomDecks = 4;
constexpr int kRandomMatchups = 12;
// This many distinct rules use up the memory for prepared lineups.
constexpr int kFillers = 9000;

// Neighbours often have the same decks, so that a result that is known under
// one set of rules could be taken for another's.
void AddRandomMatchups(random::Random& random,
                       const std::vector<v1::Rules>& rules, int decks,
                       v1::BatchSimulateRequest& request) {
  v1::Matchup matchup;
  for (int i = 0; i < kRandomMatchups; ++i) {
    if (random.Between(0, 2) == 0) {
      matchup.set_deck_a(random.Between(0, decks - 1));
      matchup.set_deck_b(random.Between(0, decks - 1));
    }
    matchup.set_seed(random.Between(0, 3));
    matchup.set_count(
        random.Between(1, request.detail() == v1::DETAIL_REPLAY ? 2 : 12));
    const int choice = random.Between(-1, static_cast<int>(rules.size()) - 1);
    matchup.clear_rules();
    if (choice >= 0) *matchup.mutable_rules() = rules[choice];
    *request.add_matchups() = matchup;
  }
}

// Adds matchups that end before any blow, each under rules of its own.
void AddFillers(int count, v1::BatchSimulateRequest& request) {
  const int deck = request.decks_size();
  *request.add_decks() = EndlessRequest(1).decks(0);
  request.mutable_decks(deck)->clear_perks();
  for (int i = 0; i < count; ++i) {
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(deck);
    matchup.set_deck_b(deck);
    matchup.mutable_rules()->set_time_limit_ms(1 + i / 1000);
    matchup.mutable_rules()->set_min_attack_interval_ms(200 + i % 1000);
  }
}

v1::BatchSimulateRequest RequestWithOwnRules(random::Random& random,
                                             const v1::Catalog& content,
                                             v1::Detail detail, int fillers) {
  v1::BatchSimulateRequest request;
  request.set_detail(detail);
  std::vector<v1::Rules> rules(4);
  for (v1::Rules& each : rules) {
    each = support::RandomRules(random, content);
    // Longer battles may be too long to record.
    if (detail == v1::DETAIL_REPLAY)
      each.set_time_limit_ms(random.Between(500, 5000));
  }
  *request.mutable_rules() = rules.back();
  rules.back().add_terrain("nowhere");
  if (detail != v1::DETAIL_REPLAY) rules.emplace_back();
  for (int i = 0; i < kRandomDecks; ++i)
    *request.add_decks() = support::PlausibleDeck(random, content);
  // After the fillers come prepared pairings, new decks under prepared rules,
  // and new rules.
  AddRandomMatchups(random, {rules[0], rules[1]}, kRandomDecks / 2, request);
  AddFillers(fillers, request);
  AddRandomMatchups(random, rules, kRandomDecks, request);
  return request;
}

TEST(OwnRulesTest, GiveWhatSeparateCallsGiveOnAnyThreads) {
  random::Random random(16);
  const auto one_thread = MakeTbbExecutor(1);
  int played = 0;
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const auto detail = static_cast<v1::Detail>(v1::DETAIL_TOTALS + trial % 4);
    const auto catalog =
        trial % 3 == 0 || detail == v1::DETAIL_REPLAY
            ? catalog::BuiltIn()
            : catalog::Catalog::Create(support::RandomCatalog(random)).value();
    const int fillers = trial < 8 ? kFillers : 0;
    const v1::BatchSimulateRequest request =
        RequestWithOwnRules(random, catalog->proto(), detail, fillers);
    if (fillers > 0) {
      ASSERT_GT(Plan::Create(catalog, request, {}).value()->bytes(),
                OwnRules::kMaxPreparedBytes);
    }
    const v1::BatchSimulateResponse together =
        support::Simulate(*MakeTbbExecutor(1 + trial % 5), catalog, request)
            .value();
    v1::BatchSimulateRequest alone = request;
    for (int i = 0; i < request.matchups_size();
         i += i == kRandomMatchups - 1 ? fillers + 1 : 1) {
      SCOPED_TRACE(absl::StrCat("trial ", trial, ", matchup ", i));
      const v1::Matchup& matchup = request.matchups(i);
      alone.clear_matchups();
      (*alone.add_matchups() = matchup).clear_rules();
      *alone.mutable_rules() =
          matchup.has_rules() ? matchup.rules() : request.rules();
      const auto expected = support::Simulate(*one_thread, catalog, alone);
      if (expected.ok()) {
        ++played;
        ASSERT_TRUE(together.results(i).SerializeAsString() ==
                    expected->results(0).SerializeAsString());
      } else {
        ++refused;
        ASSERT_EQ(
            together.results(i).error().message(),
            absl::StrCat("matchups[", i, "].", expected.status().message()));
      }
    }
  }
  EXPECT_GT(played, 1000);
  EXPECT_GT(refused, 50);
}

TEST(OwnRulesTest, BadRulesPlayNothingAndSayWhy) {
  v1::BatchSimulateRequest request = RequestOf(R"pb(
    decks { front { unit: "one_sin" } }
    matchups {
      count: 5
      rules { time_limit_ms: -4 }
    }
    matchups {
      count: 7
      rules {}
    }
    matchups {
      count: 9
      rules {}
    })pb");
  for (int i = 0; i < 100; ++i)
    request.mutable_matchups(1)->mutable_rules()->add_terrain("long_night");
  const auto plan = PlanOf(request);
  EXPECT_EQ(plan->battle_count(), 9);
  const auto fault_of = [&](int index) {
    return text::FaultOf(plan->CheckMatchup(plan->MatchupNumbered(index)))
        .value_or(text::FieldFault());
  };
  EXPECT_EQ(fault_of(0).path, "matchups[0].rules.time_limit_ms");
  EXPECT_EQ(fault_of(0).reason, v1::REASON_NUMBER_OUT_OF_RANGE);
  EXPECT_EQ(fault_of(0).value, "-4");
  EXPECT_EQ(fault_of(1).path, "matchups[1].rules.terrain");
  EXPECT_EQ(fault_of(1).reason, v1::REASON_TOO_MANY);
  EXPECT_TRUE(plan->CheckMatchup(plan->MatchupNumbered(2)).ok());
}

TEST(OwnRulesTest, APlansMemoryStopsGrowingWithItsLineups) {
  constexpr int kMatchups = 10 * kFillers;
  constexpr int64_t kBytesPerMatchup = 100;
  v1::BatchSimulateRequest request;
  AddFillers(kMatchups, request);
  EXPECT_LT(PlanOf(request)->bytes(),
            OwnRules::kMaxPreparedBytes + kMatchups * kBytesPerMatchup);
}

}  // namespace
}  // namespace lanesim::batch
