#include "sim/batch/plan.h"

#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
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
  EXPECT_EQ(plan->steps().size(), 17);
  EXPECT_TRUE(plan->CheckMatchup(plan->MatchupAt(4)).ok());
  EXPECT_EQ(plan->CheckMatchup(plan->MatchupAt(5)),
            text::FieldError(v1::REASON_UNKNOWN_ID, "decks[2].back[0].unit",
                             "der_freischuts",
                             "unknown unit \"der_freischuts\"; did "
                             "you mean \"der_freischutz\"?"));
  EXPECT_THAT(std::string(plan->CheckMatchup(plan->MatchupAt(14)).message()),
              StartsWith("matchups[2].deck_a: there is no deck -1"));
  EXPECT_THAT(std::string(plan->CheckMatchup(plan->MatchupAt(15)).message()),
              StartsWith("matchups[3].deck_b: there is no deck 3"));
  EXPECT_TRUE(plan->CheckMatchup(plan->MatchupAt(16)).ok());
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
  request.MergeFrom(RequestOf("all_pairs { rounds: 2 count: 5 seed: 100 }"));
  const auto plan = PlanOf(request);
  EXPECT_EQ(plan->matchup_count(), 18);
  EXPECT_EQ(plan->battle_count(), 40);
  Matchup matchup = plan->MatchupAt(0);
  for (int index = 1; index < 18; ++index) {
    matchup = plan->NextMatchup(matchup);
    EXPECT_EQ(matchup.index, index);
    EXPECT_EQ(matchup.deck_a, index / 3 % 3);
    EXPECT_EQ(matchup.deck_b, index % 3);
    EXPECT_EQ(matchup.seed, 100 + 5 * index);
  }
  request.MergeFrom(
      RequestOf("all_pairs { rounds: 4294967295 count: 4294967295 }"));
  EXPECT_TRUE(absl::IsResourceExhausted(
      Refusal(request, {.max_battles = std::numeric_limits<int64_t>::max()})));
  request.add_matchups();
  EXPECT_TRUE(absl::IsInvalidArgument(Refusal(request)));
}

TEST(PlanTest, APinToAnotherCatalogFails) {
  v1::BatchSimulateRequest request = RequestOf("catalog_version: 'old'");
  EXPECT_TRUE(absl::IsFailedPrecondition(Refusal(request)));
  request.set_catalog_version(catalog::BuiltIn()->version());
  EXPECT_TRUE(Refusal(request).ok());
}

TEST(PlanTest, ARangeMustLieInTheBatch) {
  const auto refusal = [](const std::string& positions) {
    v1::StreamBatchRequest stream;
    EXPECT_TRUE(
        google::protobuf::TextFormat::ParseFromString(positions, &stream));
    return Plan::Create(catalog::BuiltIn(), TwoGoodDecksAndABadOne(),
                        {.max_battles = 5}, {.range = BatchRange::Of(stream)})
        .status()
        .ToString();
  };
  EXPECT_EQ(refusal("start { matchup: 5 }"), "OK");
  EXPECT_EQ(refusal("start { battle: 4 } end { matchup: 1 battle: 4 }"), "OK");
  EXPECT_THAT(refusal("start { battle: 3 } end { matchup: 1 battle: 4 }"),
              HasSubstr("has 6 battles"));
  EXPECT_THAT(refusal("start { matchup: 6 }"), HasSubstr("start.matchup"));
  EXPECT_THAT(refusal("start { matchup: 5 battle: 1 }"),
              HasSubstr("start.matchup"));
  EXPECT_THAT(refusal("end { matchup: 18446744073709551615 }"),
              HasSubstr("end.matchup"));
  EXPECT_THAT(refusal("start { battle: 5 }"), HasSubstr("start.battle"));
  EXPECT_THAT(refusal("start { battle: 2 } end { battle: 1 }"),
              HasSubstr("before start"));
}

}  // namespace

}  // namespace lanesim::batch
