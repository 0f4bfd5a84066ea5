// Battles with the built-in catalog whose results are known.

#include "sim/catalog/builtin.h"

#include <cstdint>
#include <fstream>
#include <string>

#include "google/protobuf/struct.pb.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "tests/sim/engine/match.h"
#include "tests/sim/engine/scenario.h"

namespace lanesim::engine_test {
namespace {

// The arguments are text protos.
Ending PlayBuiltIn(const std::string& a, const std::string& b,
                   const std::string& rules) {
  using google::protobuf::TextFormat;
  Match match = {.catalog = catalog::BuiltIn()};
  EXPECT_TRUE(TextFormat::ParseFromString(a, &match.a) &&
              TextFormat::ParseFromString(b, &match.b) &&
              TextFormat::ParseFromString(rules, &match.rules));
  return PlayMatch(match);
}

Ending PlayWorkedBattle(const std::string& rules) {
  return PlayBuiltIn(
      "front { unit: 'one_sin' } mid { unit: 'scarecrow' } "
      "back { unit: 'der_freischutz' }",
      "front { unit: 'soldier' } mid { unit: 'soldier' } "
      "back { unit: 'boss' }",
      rules);
}

TEST(WorkedBattle, EndsAsTheDesignSays) {
  const Ending end = PlayWorkedBattle("");
  EXPECT_EQ(end.outcome, v1::OUTCOME_A_WINS);
  EXPECT_EQ(end.reason, v1::END_REASON_ELIMINATION);
  EXPECT_EQ(end.duration, 2000);
  EXPECT_EQ(end.a.hp, Numbers({320, 200, 150}));
  EXPECT_EQ(end.b.hp, Numbers({0, 0, 0}));
  EXPECT_EQ(end.a.swings, Numbers({0, 1, 4}));
  EXPECT_EQ(end.b.swings, Numbers({0, 0, 2}));
  EXPECT_EQ(end.a.dealt, Numbers({0, 80, 420}));
  EXPECT_EQ(end.b.dealt, Numbers({0, 0, 180}));
}

TEST(WorkedBattle, HasTheDesignsHpAfterEveryHit) {
  struct Moment {
    int time;
    int64_t one_sin;
    Numbers enemies;
  };
  for (const Moment& moment :
       {Moment{499, 500, {100, 100, 300}}, Moment{500, 500, {0, 100, 300}},
        Moment{800, 400, {0, 100, 300}}, Moment{1000, 400, {0, 0, 220}},
        Moment{1500, 400, {0, 0, 70}}, Moment{1600, 320, {0, 0, 70}}}) {
    const Ending end =
        PlayWorkedBattle("time_limit_ms: " + std::to_string(moment.time));
    EXPECT_EQ(end.a.hp[0], moment.one_sin) << moment.time;
    EXPECT_EQ(end.b.hp, moment.enemies) << moment.time;
  }
}

template <typename Message>
Message FieldAs(const google::protobuf::Struct& object,
                const std::string& name) {
  std::string json;
  Message message;
  EXPECT_TRUE(google::protobuf::util::MessageToJsonString(
                  object.fields().at(name), &json)
                  .ok() &&
              google::protobuf::util::JsonStringToMessage(json, &message).ok());
  return message;
}

void ExpectConforms(const v1::BatchSimulateRequest& request,
                    const v1::BatchSimulateResponse& response) {
  ASSERT_EQ(request.matchups_size(), response.results_size());
  for (int i = 0; i < request.matchups_size(); ++i) {
    const v1::Matchup& matchup = request.matchups(i);
    Match match = {catalog::BuiltIn(), request.rules(),
                   request.decks(matchup.deck_a()),
                   request.decks(matchup.deck_b()), matchup.seed()};
    ASSERT_GT(response.results(i).battles_size(), 0);
    for (const v1::BattleResult& right : response.results(i).battles()) {
      EXPECT_EQ(Text(PlayFast(match)), Text(right));
      EXPECT_EQ(Text(PlayReference(match).result), Text(right));
      EXPECT_EQ(Text(PlayReference(match, reference::Clock::kStepping).result),
                Text(right));
      ++match.seed;
    }
  }
}

// They include a case for each entry of the catalog.
TEST(Conformance, BothEnginesGiveEveryCasesResponse) {
  std::ifstream file("tests/data/conformance.jsonl");
  int cases = 0;
  for (std::string line; std::getline(file, line); ++cases) {
    google::protobuf::Struct object;
    ASSERT_TRUE(
        google::protobuf::util::JsonStringToMessage(line, &object).ok());
    SCOPED_TRACE(object.fields().at("name").string_value());
    ExpectConforms(FieldAs<v1::BatchSimulateRequest>(object, "request"),
                   FieldAs<v1::BatchSimulateResponse>(object, "response"));
  }
  EXPECT_EQ(cases, 123);
}

}  // namespace
}  // namespace lanesim::engine_test
