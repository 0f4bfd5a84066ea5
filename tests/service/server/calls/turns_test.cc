// Every kind of long work gives up its thread, and stops at a cancel. The clock
// moves only when it is read, so the turns are the same on any machine.

#include <chrono>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "service/server/calls/call.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "tests/service/server/calls/call_harness.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/manual_executor.h"

namespace lanesim::server {
namespace {

using ::google::protobuf::MessageLite;

// Nobody is hurt, and everybody keeps healing, so each battle is long.
std::shared_ptr<const catalog::Catalog> CatalogOfLongBattles() {
  v1::Catalog content = catalog::BuiltIn()->proto();
  v1::Ability healing;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"pb(id: "heal"
           on: TRIGGER_TIMER
           every_ms: 100
           effects {
             action: ACTION_HEAL
             amount: 10000000
             times: 8
             to { who: WHO_ALLIES }
           })pb",
      &healing));
  for (v1::Unit& unit : *content.mutable_units()) {
    unit.set_hp(10'000'000);
    unit.set_attack(0);
    unit.clear_abilities();
    *unit.add_abilities() = healing;
  }
  return catalog::Catalog::Create(content).value();
}

class TurnsTest : public testing::Test {
 protected:
  static std::unique_ptr<batch::Executor> NewPool(
      support::ManualExecutor*& pool) {
    auto made = std::make_unique<support::ManualExecutor>(1);
    pool = made.get();
    return made;
  }

  // From now on a turn ends at its second chance to pause.
  void StartClock() { harness_.clock_step = std::chrono::milliseconds(1); }
  void StopClock() { harness_.clock_step = std::chrono::milliseconds(0); }

  // Returns the number of turns.
  int RunAll() {
    int turns = 0;
    while (const int more = live_->RunAll() + bulk_->RunAll()) turns += more;
    return turns;
  }

  std::string Answer(Method method, const MessageLite& request) {
    FakeCaller caller(harness_, method, request.SerializeAsString());
    RunAll();
    return caller.WaitForResult().value();
  }

  // Returns the first request that makes `move`, in a run that avoids shopping.
  v1::ApplyChoiceRequest StepThatMakes(v1::Move move) {
    v1::StartRunResponse start;
    start.ParseFromString(Answer(Method::kStartRun, v1::StartRunRequest()));
    v1::ApplyChoiceRequest step;
    *step.mutable_state() = start.state();
    auto choices = start.choices();
    while (true) {
      *step.mutable_choice() = choices[0];
      for (const v1::RunChoice& choice : choices) {
        if (choice.move() == move || choice.move() == v1::MOVE_LEAVE)
          *step.mutable_choice() = choice;
      }
      if (step.choice().move() == move) return step;
      v1::ApplyChoiceResponse next;
      next.ParseFromString(Answer(Method::kApplyChoice, step));
      *step.mutable_state() = next.state();
      choices = next.choices();
    }
  }

  // Two such calls take turns on one thread, and answer as one does alone.
  void ExpectSameAnswerInTurns(Method method, const MessageLite& request,
                               int least_turns) {
    StopClock();
    const std::string expected = Answer(method, request);
    StartClock();
    FakeCaller first(harness_, method, request.SerializeAsString());
    FakeCaller second(harness_, method, request.SerializeAsString());
    EXPECT_GE(RunAll(), 2 * least_turns);
    EXPECT_TRUE(first.WaitForResult().value() == expected);
    EXPECT_TRUE(second.WaitForResult().value() == expected);
  }

  void ExpectYieldsAndStops(Method method, const MessageLite& request) {
    StartClock();
    FakeCaller slow(harness_, method, request.SerializeAsString());
    EXPECT_LE(live_->RunAll(), 5);
    // This caller weighs as much as a player's call does.
    harness_.SetCallers({.named = {{"quick", {.weight = 10}}}});
    FakeCaller quick(harness_, Method::kStreamBatch, "", /*room=*/10,
                     {.caller = "quick", .is_named = true});
    for (int turn = 0; turn < 10; ++turn) bulk_->RunOne();
    EXPECT_TRUE(quick.finished());
    EXPECT_FALSE(slow.finished());
    slow.call().Cancel(absl::DeadlineExceededError("late"));
    RunAll();
    EXPECT_EQ(slow.WaitForResult().status(),
              absl::DeadlineExceededError("late"));
  }

  support::ManualExecutor* live_ = nullptr;
  support::ManualExecutor* bulk_ = nullptr;
  CallHarness harness_{{}, NewPool(live_), NewPool(bulk_)};
};

TEST_F(TurnsTest, ALongStepMovesToTheBulkPoolAndCanBeCancelled) {
  harness_.SetCatalogs({{CatalogOfLongBattles()}});
  for (const v1::Move move : {v1::MOVE_FIGHT_MONSTER, v1::MOVE_FIGHT_GHOST}) {
    StopClock();
    const v1::ApplyChoiceRequest step = StepThatMakes(move);
    ExpectSameAnswerInTurns(Method::kApplyChoice, step, 20);
    EXPECT_EQ(harness_.last_tier, Tier::kMoved);
    ExpectYieldsAndStops(Method::kApplyChoice, step);
    EXPECT_EQ(harness_.last_battles, 0);
  }
}

TEST_F(TurnsTest, EveryBotStopsInsideItsBattles) {
  harness_.SetCatalogs({{CatalogOfLongBattles()}});
  for (const char* bot : {"random", "greedy", "search"}) {
    v1::SimulateRunsRequest request;
    request.set_count(3);
    request.add_bots(bot);
    ExpectYieldsAndStops(Method::kSimulateRuns, request);
    EXPECT_EQ(harness_.last_battles, 0) << bot;
  }
}

TEST_F(TurnsTest, PausesDoNotChangeRuns) {
  v1::SimulateRunsRequest request;
  request.set_count(6);
  request.set_return_ghosts(true);
  ExpectSameAnswerInTurns(Method::kSimulateRuns, request, 500);
}

TEST_F(TurnsTest, ALargeRequestIsReadInTurns) {
  v1::BatchSimulateRequest request =
      batch::MixedRequest(1, 0, v1::DETAIL_TOTALS);
  const auto decks = request.decks();
  for (int i = 0; i < 20; ++i) request.mutable_decks()->MergeFrom(decks);
  request.add_matchups();
  ExpectSameAnswerInTurns(Method::kBatchSimulate, request, 400);
  ExpectYieldsAndStops(Method::kBatchSimulate, request);

  v1::ValidateDecksRequest validate;
  *validate.mutable_decks() = request.decks();
  ExpectSameAnswerInTurns(Method::kValidateDecks, validate, 400);
  ExpectYieldsAndStops(Method::kValidateDecks, validate);
}

TEST_F(TurnsTest, AReplayIsRecordedAndVerifiedInTurns) {
  v1::SimulateRequest request;
  *request.mutable_deck_a() = *request.mutable_deck_b() =
      batch::EndlessRequest(1).decks(0);
  request.mutable_rules()->set_time_limit_ms(10'000);
  ExpectSameAnswerInTurns(Method::kSimulate, request, 5);

  v1::SimulateResponse played;
  ASSERT_TRUE(played.ParseFromString(Answer(Method::kSimulate, request)));
  v1::VerifyReplayRequest verify;
  *verify.mutable_replay() = played.result().replay();
  ExpectSameAnswerInTurns(Method::kVerifyReplay, verify, 1000);
  ExpectYieldsAndStops(Method::kVerifyReplay, verify);
}

TEST_F(TurnsTest, OddsAreFoundInTurnsAndStopInsideABattle) {
  const v1::BatchSimulateRequest endless = batch::EndlessRequest(1);
  v1::OddsRequest request;
  *request.mutable_deck_a() = *request.mutable_deck_b() = endless.decks(0);
  *request.mutable_rules() = endless.rules();
  // Without chance, the walk plays two battles.
  request.mutable_rules()->set_chance(v1::CHANCE_COUNTER);
  ExpectSameAnswerInTurns(Method::kOdds, request, 50);
  EXPECT_EQ(harness_.last_battles, 2);
  ExpectYieldsAndStops(Method::kOdds, request);
  EXPECT_EQ(harness_.last_battles, 0);

  // Each attack may now crit, so these odds are sampled.
  request.mutable_rules()->clear_chance();
  request.mutable_rules()->set_time_limit_ms(5000);
  request.set_precision(0.1);
  ExpectSameAnswerInTurns(Method::kOdds, request, 50);
  ExpectYieldsAndStops(Method::kOdds, request);
}

TEST_F(TurnsTest, TheSearchForASuggestionPausesAndStops) {
  v1::Catalog content = catalog::BuiltIn()->proto();
  for (int i = 0; i < 3000; ++i) {
    v1::Unit& unit = *content.add_units();
    unit.set_id("spare_" + std::to_string(i));
    unit.set_hp(1);
    unit.set_interval_ms(1);
  }
  harness_.SetCatalogs({{catalog::Catalog::Create(content).value()}});
  v1::ValidateDecksRequest request;
  request.add_decks()->add_front()->set_unit("spare_x");
  ExpectSameAnswerInTurns(Method::kValidateDecks, request, 50);

  FakeCaller slow(harness_, Method::kValidateDecks,
                  request.SerializeAsString());
  live_->RunAll();
  slow.call().Cancel(absl::CancelledError("gone"));
  EXPECT_LT(RunAll(), 5);
}

TEST_F(TurnsTest, AChangedCatalogIsBuiltInTurnsAndNotKeptAfterACancel) {
  v1::SimulateRequest request;
  request.mutable_deck_a()->add_front()->set_unit("boss");
  *request.mutable_deck_b() = request.deck_a();
  request.add_catalog_changes("units.boss.hp=7");
  StartClock();
  FakeCaller whole(harness_, Method::kSimulate, request.SerializeAsString());
  const int all_turns = RunAll();
  EXPECT_GT(all_turns, 200);

  for (int turns = 10; turns < all_turns / 2; turns *= 2) {
    harness_.SetCatalogs({{catalog::BuiltIn()}});
    FakeCaller cut(harness_, Method::kSimulate, request.SerializeAsString());
    for (int turn = 0; turn < turns; ++turn)
      ASSERT_TRUE(live_->RunOne() || bulk_->RunOne());
    cut.call().Cancel(absl::CancelledError("gone"));
    EXPECT_LT(turns + RunAll(), all_turns * 3 / 4);
    EXPECT_TRUE(Answer(Method::kSimulate, request) ==
                whole.WaitForResult().value());
  }
}

TEST_F(TurnsTest, MatchupsOwnRulesAreSetUpInTurns) {
  v1::BatchSimulateRequest request =
      batch::MixedRequest(1, 300, v1::DETAIL_UNITS);
  for (int limit = 0; v1::Matchup & matchup : *request.mutable_matchups())
    matchup.mutable_rules()->set_time_limit_ms(limit += 20);
  ExpectSameAnswerInTurns(Method::kBatchSimulate, request, 150);
}

TEST_F(TurnsTest, OnlyTheFirstRunOfACatalogPreparesItsRules) {
  StartClock();
  const FakeCaller first(harness_, Method::kStartRun, "");
  const int first_turns = RunAll();
  const FakeCaller second(harness_, Method::kStartRun, "");
  EXPECT_LT(4 * RunAll(), first_turns);
}

TEST_F(TurnsTest, OnlyTheFirstReplayOfACatalogPreparesItAndThatPauses) {
  v1::Catalog content = catalog::BuiltIn()->proto();
  for (int i = 0; i < 3000; ++i) {
    v1::Artifact& artifact = *content.add_artifacts();
    artifact = content.artifacts(0);
    artifact.set_id("spare_" + std::to_string(i));
  }
  harness_.SetCatalogs({{catalog::Catalog::Create(content).value()}});
  v1::SimulateRequest request;
  request.mutable_deck_a()->add_front()->set_unit("boss");
  *request.mutable_deck_b() = request.deck_a();
  StartClock();
  FakeCaller first(harness_, Method::kSimulate, request.SerializeAsString());
  const int first_turns = RunAll();
  FakeCaller second(harness_, Method::kSimulate, request.SerializeAsString());
  EXPECT_LT(20 * RunAll(), first_turns);
  EXPECT_TRUE(first.WaitForResult().value() == second.WaitForResult().value());
}

}  // namespace
}  // namespace lanesim::server
