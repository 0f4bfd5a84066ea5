// Tests which pool a call runs on and whether it is admitted, running one task
// at a time.

#include "service/server/calls/call.h"

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lanesim/v1/battle_service.pb.h"
#include "service/net/trailers.h"
#include "tests/service/server/calls/call_harness.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/manual_executor.h"

namespace lanesim::server {
namespace {

std::string BossBatch(int64_t count,
                      const std::string& more = "detail: DETAIL_TOTALS") {
  return batch::RequestOf(
             "decks { front { unit: 'boss' } } matchups { count: " +
             std::to_string(count) + " } " + more)
      .SerializeAsString();
}

std::string RetryHintOf(const absl::Status& status) {
  return std::string(
      status.GetPayload(net::kRetryTrailer).value_or(absl::Cord()));
}

class CallTest : public testing::Test {
 protected:
  void TearDown() override {
    for (FakeCaller& caller : callers_)
      caller.call().Cancel(absl::CancelledError(""));
    RunAll();
    for (const FakeCaller& caller : callers_) EXPECT_TRUE(caller.finished());
    callers_.clear();
    for (const char* gauge :
         {"lanesim_reserved_bytes", "lanesim_admitted_calls",
          "lanesim_battles_in_flight", "lanesim_calls_in_flight"}) {
      EXPECT_EQ(harness_->Gauge(gauge), 0) << gauge;
    }
  }

  void Serve(const Capacity& capacity = {}) {
    auto live = std::make_unique<support::ManualExecutor>(1);
    auto bulk = std::make_unique<support::ManualExecutor>(1);
    live_ = live.get();
    bulk_ = bulk.get();
    harness_ = std::make_unique<CallHarness>(CallOptions{.capacity = capacity},
                                             std::move(live), std::move(bulk));
  }
  FakeCaller& Batch(const std::string& request, const CallOrigin& origin = {}) {
    return callers_.emplace_back(*harness_, Method::kBatchSimulate, request,
                                 /*room=*/1, origin);
  }
  void RunAll() {
    while (live_->RunAll() + bulk_->RunAll() > 0) {
    }
  }
  static void ExpectBusy(FakeCaller& caller, const std::string& short_of) {
    ASSERT_TRUE(caller.finished());
    const absl::Status status = caller.WaitForResult().status();
    EXPECT_TRUE(absl::IsResourceExhausted(status));
    EXPECT_THAT(std::string(status.message()),
                testing::HasSubstr("limit on " + short_of));
    EXPECT_GT(std::stoi(RetryHintOf(status)), 0);
    EXPECT_FALSE(status.GetPayload(net::kResponseLimitTrailer).has_value());
  }

  std::unique_ptr<CallHarness> harness_;
  support::ManualExecutor* live_ = nullptr;
  support::ManualExecutor* bulk_ = nullptr;
  std::deque<FakeCaller> callers_;
};

TEST_F(CallTest, UpTo64BattlesNeedNoBulkThread) {
  Serve();
  FakeCaller& small = Batch(BossBatch(64));
  FakeCaller& large = Batch(BossBatch(65));
  live_->RunAll();
  EXPECT_TRUE(small.finished());
  EXPECT_EQ(harness_->last_tier, Tier::kLive);
  EXPECT_FALSE(large.finished());
  bulk_->RunAll();
  EXPECT_TRUE(large.WaitForResult().ok());
  EXPECT_EQ(harness_->last_tier, Tier::kMoved);
}

TEST_F(CallTest, CallersShareTheThreadsByWeightAndBackgroundGetsATenth) {
  Serve();
  CallerTable table;
  table.named["heavy"].weight = 3;
  table.named["many"];
  table.named["nightly"];
  harness_->SetCallers(table);
  v1::BatchSimulateRequest request = batch::EndlessRequest(1'000'000);
  request.set_detail(v1::DETAIL_TOTALS);
  const std::string endless = request.SerializeAsString();
  for (int i = 0; i < 8; ++i) Batch(endless, {"many", true});
  Batch(endless, {"heavy", true});
  Batch(endless, {"nightly", true, /*is_background=*/true});
  // The clock stands still, so every turn is charged the same.
  for (int turn = 0; turn < 410; ++turn) ASSERT_TRUE(bulk_->RunOne());
  const auto seconds_of = [&](const char* name) {
    return table.named[name].counts->thread_seconds.load();
  };
  EXPECT_NEAR(seconds_of("heavy") / seconds_of("many"), 3, 0.1);
  EXPECT_NEAR(seconds_of("nightly") / seconds_of("many"), 0.1, 0.015);
}

TEST_F(CallTest, ACancelledCallOfALightPartyEndsWithinAFewTurns) {
  Serve();
  v1::BatchSimulateRequest request = batch::EndlessRequest(1'000'000);
  request.set_detail(v1::DETAIL_TOTALS);
  const std::string endless = request.SerializeAsString();
  Batch(endless, {"heavy"});
  for (int i = 0; i < 10; ++i) Batch(endless, {.is_background = true});
  for (int turn = 0; turn < 30; ++turn) ASSERT_TRUE(bulk_->RunOne());
  callers_.back().call().Cancel(absl::CancelledError(""));
  for (int turn = 0; turn < 3; ++turn) ASSERT_TRUE(bulk_->RunOne());
  EXPECT_TRUE(callers_.back().finished());
}

TEST_F(CallTest, ALiveCallThatTurnsOutLongMovesAndFreesItsPlace) {
  Serve({.live_calls_per_thread = 1});
  FakeCaller& endless = Batch(batch::EndlessRequest(2).SerializeAsString());
  EXPECT_LE(live_->RunAll(), 5);
  EXPECT_FALSE(endless.finished());
  FakeCaller& next = Batch(BossBatch(1));
  live_->RunAll();
  EXPECT_TRUE(next.WaitForResult().ok());
  bulk_->RunAll();
  EXPECT_TRUE(endless.WaitForResult().ok());
  EXPECT_EQ(harness_->last_tier, Tier::kMoved);
}

TEST_F(CallTest, EachTierHasItsOwnRoom) {
  Serve({.live_calls_per_thread = 2, .bulk_calls_per_thread = 1});
  FakeCaller& bulk = Batch(BossBatch(2000));
  ExpectBusy(Batch(BossBatch(2000)), "calls");
  FakeCaller& moves = Batch(batch::EndlessRequest(1).SerializeAsString());
  FakeCaller& cannot_move = Batch(batch::EndlessRequest(1).SerializeAsString());
  ExpectBusy(Batch(BossBatch(1)), "calls");
  RunAll();
  EXPECT_TRUE(bulk.WaitForResult().ok());
  EXPECT_TRUE(moves.WaitForResult().ok());
  ExpectBusy(cannot_move, "calls");
  EXPECT_FALSE(Batch(BossBatch(2000)).finished());
}

TEST_F(CallTest, QueuedBattlesAreBoundedAndGivenBackAsTheyArePlayed) {
  Serve({.queued_battles = 100'000});
  // Any swing may crit, so few of these battles have a known result.
  FakeCaller& alone =
      Batch(batch::RequestOf(R"pb(
              decks {
                front { custom { hp: 60 attack: 1 interval_ms: 200 } }
                perks { perk: "keen_eye" }
              }
              matchups { count: 150000 }
              detail: DETAIL_TOTALS)pb")
                .SerializeAsString());
  FakeCaller& second = Batch(BossBatch(2000));
  ASSERT_TRUE(bulk_->RunOne() && bulk_->RunOne());
  ExpectBusy(second, "battles");
  while (harness_->Gauge("lanesim_battles_in_flight") > 90'000) bulk_->RunOne();
  FakeCaller& third = Batch(BossBatch(2000));
  while (!third.finished()) bulk_->RunOne();
  EXPECT_TRUE(third.WaitForResult().ok());
  EXPECT_FALSE(alone.finished());
}

TEST_F(CallTest, BatchesCannotTakeTheMemoryOfLiveCalls) {
  Serve({.memory_bytes = 64 << 20});
  const std::string large = BossBatch(500'000, "max_response_bytes: 50000000");
  Batch(large);
  FakeCaller& second = Batch(large);
  ASSERT_TRUE(bulk_->RunOne() && bulk_->RunOne());
  ExpectBusy(second, "memory");
  FakeCaller& live = Batch(BossBatch(1));
  live_->RunAll();
  EXPECT_TRUE(live.WaitForResult().ok());
}

TEST_F(CallTest, ARequestPastALimitIsToldNotToRetry) {
  Serve();
  FakeCaller& caller = Batch(BossBatch(100'000'001));
  RunAll();
  EXPECT_EQ(RetryHintOf(caller.WaitForResult().status()), "-1");
}

TEST_F(CallTest, ACancelBeforeItsTurnPlaysNothing) {
  Serve();
  FakeCaller& caller = Batch(BossBatch(2000));
  caller.call().Cancel(absl::DeadlineExceededError("late"));
  EXPECT_EQ(bulk_->RunAll(), 1);
  EXPECT_EQ(caller.WaitForResult().status(),
            absl::DeadlineExceededError("late"));
}

TEST_F(CallTest, AStreamThatIsNotReadTakesNoThreadAndCanBeCancelled) {
  Serve();
  v1::StreamBatchRequest request;
  ASSERT_TRUE(
      request.mutable_batch()->ParseFromString(BossBatch(100'000'000, "")));
  FakeCaller& caller = callers_.emplace_back(
      *harness_, Method::kStreamBatch, request.SerializeAsString(), /*room=*/1);
  EXPECT_LT(bulk_->RunAll(), 200);
  const double left = harness_->Gauge("lanesim_battles_in_flight");
  EXPECT_EQ(caller.TakeMessages().size(), 2);
  bulk_->RunAll();
  EXPECT_LT(harness_->Gauge("lanesim_battles_in_flight"), left);
  caller.call().Cancel(absl::CancelledError("gone"));
  EXPECT_EQ(bulk_->RunAll(), 1);
  EXPECT_EQ(caller.WaitForResult().status(), absl::CancelledError("gone"));
}

}  // namespace
}  // namespace lanesim::server
