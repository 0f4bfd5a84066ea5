#include "sim/batch/plan.h"

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/batch/limits.h"
#include "sim/catalog/builtin.h"
#include "tests/sim/batch/fixtures.h"

namespace lanesim::batch {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

v1::BatchSimulateRequest TwoGoodDecksAndABadOne() {
  return RequestOf(R"pb(
    decks { front { unit: "one_sin" } }
    decks { front { custom { hp: 5 interval_ms: 100 } } }
    decks { back { unit: "der_freischuts" } }
    matchups { deck_a: 0 deck_b: 1 count: 5 }
    matchups { deck_a: 0 deck_b: 2 count: 9 }
    matchups { deck_a: -1 deck_b: 0 }
    matchups { deck_a: 1 deck_b: 3 }
    matchups { deck_a: 1 deck_b: 0 }
    rules {})pb");
}

absl::Status Refusal(const v1::BatchSimulateRequest& request,
                     const Limits& limits = {}) {
  return Plan::Create(catalog::BuiltIn(), request, limits).status();
}

TEST(PlanTest, ABadDeckOrIndexFailsOnlyItsMatchups) {
  const auto plan = PlanOf(TwoGoodDecksAndABadOne());
  EXPECT_EQ(plan->battle_count(), 6);
  EXPECT_EQ(plan->step_count(), 9);
  EXPECT_TRUE(plan->Fault(plan->MatchupAt(4)).ok());
  EXPECT_EQ(plan->Fault(plan->MatchupAt(5)),
            absl::InvalidArgumentError(
                "decks[2].back[0].unit: unknown unit \"der_freischuts\"; did "
                "you mean \"der_freischutz\"?"));
  EXPECT_THAT(std::string(plan->Fault(plan->MatchupAt(6)).message()),
              StartsWith("matchups[2].deck_a: there is no deck -1"));
  EXPECT_THAT(std::string(plan->Fault(plan->MatchupAt(7)).message()),
              StartsWith("matchups[3].deck_b: there is no deck 3"));
  EXPECT_TRUE(plan->Fault(plan->MatchupAt(8)).ok());
}

TEST(PlanTest, EachLimitAllowsExactlyItsNumber) {
  const v1::BatchSimulateRequest request = TwoGoodDecksAndABadOne();
  const Limits exact = {.max_decks = 3, .max_matchups = 5, .max_battles = 17};
  EXPECT_TRUE(Refusal(request, exact).ok());
  for (const auto limit :
       {&Limits::max_decks, &Limits::max_matchups, &Limits::max_battles}) {
    Limits tight = exact;
    --(tight.*limit);
    EXPECT_TRUE(absl::IsResourceExhausted(Refusal(request, tight)));
  }
}

TEST(PlanTest, BadRulesAndUnknownDetailFailTheCall) {
  EXPECT_THAT(Refusal(RequestOf("rules { time_limit_ms: 600001 }")).ToString(),
              StartsWith("INVALID_ARGUMENT: rules.time_limit_ms: "));
  EXPECT_THAT(Refusal(RequestOf("detail: 77")).ToString(),
              StartsWith("INVALID_ARGUMENT: detail: unknown value 77"));
}

TEST(PlanTest, AnUnknownFieldAtAnyDepthFailsTheCall) {
  using Request = v1::BatchSimulateRequest;
  const auto refusal_with_field_in = [](auto find) {
    Request request = TwoGoodDecksAndABadOne();
    google::protobuf::Message* message = find(request);
    message->GetReflection()->MutableUnknownFields(message)->AddVarint(99, 1);
    return Refusal(request).ToString();
  };
  EXPECT_THAT(refusal_with_field_in([](Request& r) { return &r; }),
              HasSubstr("INVALID_ARGUMENT: request: unknown field number 99"));
  EXPECT_THAT(
      refusal_with_field_in([](Request& r) { return r.mutable_rules(); }),
      HasSubstr(" rules: unknown field"));
  EXPECT_THAT(
      refusal_with_field_in([](Request& r) { return r.mutable_matchups(4); }),
      HasSubstr(" matchups[4]: unknown field"));
  EXPECT_THAT(refusal_with_field_in([](Request& r) {
                return r.mutable_decks(1)->mutable_front(0)->mutable_custom();
              }),
              HasSubstr(" decks[1].front[0].custom: unknown field"));
}

TEST(PlanTest, AllPairsCountsThroughRoundsRowsAndColumns) {
  v1::BatchSimulateRequest request = TwoGoodDecksAndABadOne();
  request.clear_matchups();
  const auto plan =
      Plan::AllPairs(catalog::BuiltIn(), request, 2, Limits()).value();
  EXPECT_EQ(plan->matchup_count(), 18);
  EXPECT_EQ(plan->battle_count(), 8);
  Matchup matchup = plan->MatchupAt(0);
  for (int step = 1; step < 18; ++step) {
    matchup = plan->After(matchup);
    EXPECT_EQ(matchup.deck_a, step / 3 % 3);
    EXPECT_EQ(matchup.deck_b, step % 3);
    EXPECT_EQ(matchup.seed, step);
  }
  EXPECT_TRUE(absl::IsResourceExhausted(
      Plan::AllPairs(catalog::BuiltIn(), request,
                     std::numeric_limits<int64_t>::max(), Limits())
          .status()));
}

}  // namespace

}  // namespace lanesim::batch
