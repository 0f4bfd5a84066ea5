#include "sim/batch/job.h"

#include <atomic>
#include <cstdint>
#include <latch>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/slice.h"
#include "sim/batch/step_scheduler.h"
#include "sim/engine/battle.h"
#include "tests/sim/batch/fixtures.h"

namespace lanesim::batch {
namespace {

v1::BatchSimulateResponse Played(const v1::BatchSimulateRequest& request,
                                 int threads) {
  MessageSink sink;
  EXPECT_TRUE(RunJob(*MakeTbbExecutor(threads), PlanOf(request), sink).ok());
  return sink.response;
}

// Runs a job on a ManualExecutor, so that a test can watch each task.
struct WatchedJob {
  WatchedJob(Executor& executor, const v1::BatchSimulateRequest& request)
      : job(StartJob(executor, PlanOf(request), sink,
                     {[this](const Totals& totals) { played += totals; },
                      [this](absl::Status result) {
                        EXPECT_FALSE(status.has_value());
                        status = std::move(result);
                      }})) {}

  MessageSink sink;
  Totals played;
  std::optional<absl::Status> status;
  std::shared_ptr<Job> job;
};

TEST(JobTest, GivesWhatPlayingOneBattleAfterAnotherGives) {
  const v1::BatchSimulateRequest request =
      MixedRequest(1, 600, v1::DETAIL_UNITS);
  const auto plan = PlanOf(request);
  MessageSink expected;
  engine::Battle battle;
  for (int64_t step = 0; step < plan->steps().end;) {
    const Matchup matchup = plan->MatchupAt(step);
    if (const absl::Status fault = plan->CheckMatchup(matchup); !fault.ok()) {
      expected.OnError(fault);
      step = matchup.end_step;
      continue;
    }
    Totals totals;
    for (uint64_t seed = matchup.seed; step < matchup.end_step; ++step) {
      battle.Start(plan->setting(), *plan->lineup(matchup.deck_a),
                   *plan->lineup(matchup.deck_b), seed++);
      battle.Finish();
      std::array<std::vector<engine::UnitResult>, 2> units;
      for (const int side : {engine::kSideA, engine::kSideB}) {
        for (int n = 0; n < battle.placement_count(side); ++n) {
          units[side].push_back(battle.unit_result(side, n));
        }
      }
      expected.OnBattle(battle.result(), {units[0], units[1]});
      totals.Add(battle.outcome(), battle.duration_ms());
    }
    expected.OnMatchup(totals);
  }
  ASSERT_EQ(expected.response.results_size(), 600);
  for (const int threads : {1, 2, 7}) {
    EXPECT_TRUE(Played(request, threads).SerializeAsString() ==
                expected.response.SerializeAsString())
        << threads << " threads";
  }
}

TEST(JobTest, SeedsWrapAround) {
  v1::BatchSimulateRequest request = MixedRequest(2, 0, v1::DETAIL_UNITS);
  // In a mirror match the seed decides who wins.
  request.MergeFrom(RequestOf(R"pb(
    matchups { deck_a: 1 deck_b: 1 seed: 18446744073709551615 count: 2 }
    matchups { deck_a: 1 deck_b: 1 seed: 0 })pb"));
  const v1::BatchSimulateResponse response = Played(request, 1);
  EXPECT_EQ(response.results(0).battles(1).DebugString(),
            response.results(1).battles(0).DebugString());
  EXPECT_NE(response.results(0).battles(0).DebugString(),
            response.results(1).battles(0).DebugString());
}

TEST(JobTest, AnEmptyPlanEnds) {
  EXPECT_EQ(Played(v1::BatchSimulateRequest(), 2).results_size(), 0);
}

TEST(JobTest, ALongBattleTakesSeveralSlices) {
  ManualExecutor executor(1);
  const WatchedJob watched(executor, EndlessRequest(1));
  EXPECT_GE(executor.RunAll(), 288'000 / StepScheduler::kWorkPerSlice);
  EXPECT_EQ(watched.status, absl::OkStatus());
  EXPECT_EQ(watched.played, (Totals{.draws = 1, .duration_ms = 600'000}));
}

TEST(JobTest, ALongRecordingTakesManySlicesAndCanBeCancelled) {
  v1::BatchSimulateRequest request = EndlessRequest(1);
  request.set_detail(v1::DETAIL_REPLAY);
  request.mutable_rules()->set_time_limit_ms(100'000);
  ManualExecutor executor(1);
  const WatchedJob whole(executor, request);
  EXPECT_GE(executor.RunAll(), 20);
  EXPECT_EQ(whole.played, (Totals{.draws = 1, .duration_ms = 100'000}));

  const WatchedJob cancelled(executor, request);
  ASSERT_TRUE(executor.RunOne());
  cancelled.job->Cancel(absl::CancelledError("gone"));
  EXPECT_EQ(executor.RunAll(), 1);
  EXPECT_EQ(cancelled.played.battles(), 0);
}

TEST(JobTest, LongBattlesMoveBetweenThreads) {
  const v1::BatchSimulateResponse response = Played(EndlessRequest(5), 3);
  EXPECT_EQ(response.results(0).battles_size(), 5);
  EXPECT_EQ(response.results(0).total_duration_ms(), 5 * 600'000);
}

TEST(JobTest, CancelStopsInsideABattle) {
  ManualExecutor executor(2);
  const WatchedJob watched(executor, EndlessRequest(1000));
  ASSERT_TRUE(executor.RunOne());
  watched.job->Cancel(absl::CancelledError("gone"));
  EXPECT_LE(executor.RunAll(), 2);
  EXPECT_EQ(watched.status, absl::CancelledError("gone"));
  EXPECT_EQ(watched.played.battles(), 0);
}

TEST(JobTest, ASmallJobFinishesBesideALargeOne) {
  ManualExecutor executor(2);
  const WatchedJob large(executor, EndlessRequest(1000));
  ASSERT_TRUE(executor.RunOne());
  const WatchedJob small(executor,
                         RequestOf(R"pb(decks { front { unit: "boss" } }
                                        matchups { count: 64 })pb"));
  for (int i = 0; i < 3; ++i) ASSERT_TRUE(executor.RunOne());
  EXPECT_EQ(small.status, absl::OkStatus());
  EXPECT_FALSE(large.status.has_value());
  large.job->Cancel(absl::CancelledError(""));
  executor.RunAll();
}

TEST(JobTest, ASinkThatFailsStopsTheJob) {
  struct FullSink : MessageSink {
    absl::Status Flush() override { return absl::DataLossError("full"); }
  } sink;
  std::atomic<int64_t> played = 0;
  const auto plan = PlanOf(RequestOf(R"pb(decks { front { unit: "boss" } }
                                          matchups { count: 100000000 })pb"));
  EXPECT_EQ(RunJob(*MakeTbbExecutor(2), plan, sink,
                   [&](const Totals& totals) { played += totals.battles(); }),
            absl::DataLossError("full"));
  EXPECT_LT(played, 1'000'000);
}

TEST(JobTest, AFullSinkHoldsTheJobUntilItIsWoken) {
  struct SlowSink : MessageSink {
    bool full() const override { return is_full; }
    absl::Status Flush() override {
      is_full = true;
      return absl::OkStatus();
    }
    bool is_full = false;
  } sink;
  const v1::BatchSimulateRequest request =
      MixedRequest(3, 600, v1::DETAIL_BATTLES);
  ManualExecutor executor(2);
  std::optional<absl::Status> status;
  const auto job =
      StartJob(executor, PlanOf(request), sink,
               {.on_done = [&](absl::Status end) { status = std::move(end); }});
  int wakes = 0;
  for (executor.RunAll(); !status.has_value(); executor.RunAll(), ++wakes) {
    ASSERT_TRUE(std::exchange(sink.is_full, false));
    job->Wake();
  }
  EXPECT_GT(wakes, 3);
  EXPECT_EQ(status, absl::OkStatus());
  EXPECT_TRUE(sink.response.SerializeAsString() ==
              Played(request, 1).SerializeAsString());
}

TEST(JobTest, AHugeMatchupOfABadDeckTakesFewSlices) {
  ManualExecutor executor(1);
  const WatchedJob watched(executor,
                           RequestOf("decks {} matchups { count: 100000000 }"));
  EXPECT_LT(executor.RunAll(), 30);
  EXPECT_EQ(watched.sink.response.results_size(), 1);
}

TEST(StepSchedulerTest, StopsHandingOutStepsWhileTheFirstAreOutstanding) {
  const auto plan = PlanOf(RequestOf(R"pb(
                             decks { front { unit: "boss" } }
                             matchups { count: 100000000 }
                             detail: DETAIL_TOTALS)pb"),
                           {.reuse_results = false});
  StepScheduler scheduler(*plan, /*threads=*/2);
  const auto play = [&](Assignment assignment) {
    int64_t work = StepScheduler::kWorkPerSlice;
    Slice slice(*plan, assignment, work);
    scheduler.Return(std::move(slice), StepScheduler::kWorkPerSlice - work,
                     std::move(assignment));
  };
  Assignment first = scheduler.Assign();
  int ahead = 0;
  for (; scheduler.CanAssign() && ahead < 100; ++ahead)
    play(scheduler.Assign());
  EXPECT_EQ(ahead, 32);
  EXPECT_FALSE(scheduler.TakeNext().has_value());

  play(std::move(first));
  int taken = 0;
  while (scheduler.TakeNext()) ++taken;
  EXPECT_EQ(taken, 33);
  EXPECT_TRUE(scheduler.CanAssign());
}

TEST(ExecutorTest, RunsAsManyTasksAtOnceAsItHasThreadsEvenBesideAnother) {
  const auto small = MakeTbbExecutor(1);
  std::latch all_running(5);
  std::atomic<int> finished = 0;
  {
    const auto executor = MakeTbbExecutor(5);
    for (int i = 0; i < 5; ++i) {
      executor->Post([&] {
        all_running.arrive_and_wait();
        ++finished;
      });
    }
  }
  EXPECT_EQ(finished, 5);
}

}  // namespace

}  // namespace lanesim::batch
