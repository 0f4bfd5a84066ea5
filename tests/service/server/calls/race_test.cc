// Makes concurrent calls, with cancels, refusals, evictions, and changes of
// catalog and of callers. It runs as an ordinary test, and also under
// ThreadSanitizer.

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "tests/service/server/calls/call_harness.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/simulate.h"

namespace lanesim::server {
namespace {

using batch::MakeThreadExecutor;

std::shared_ptr<const catalog::Catalog> WithDoubleHp() {
  v1::Catalog patched = catalog::BuiltIn()->proto();
  for (v1::Unit& unit : *patched.mutable_units()) unit.set_hp(2 * unit.hp());
  return catalog::Catalog::Create(patched).value();
}

// A request, and its response under each of the two catalogs.
struct KnownBatch {
  v1::BatchSimulateRequest request;
  std::array<std::string, 2> responses;
};

class RaceTest : public testing::Test {
 protected:
  RaceTest() {
    // A moving clock makes tasks pause, and resume on other threads.
    harness_.clock_step = std::chrono::microseconds(20);
    v1::BatchSimulateRequest moves = batch::EndlessRequest(2);
    moves.mutable_rules()->set_time_limit_ms(300'000);
    for (const v1::BatchSimulateRequest& request :
         {batch::MixedRequest(1, 6, v1::DETAIL_REPLAY),
          batch::MixedRequest(2, 300, v1::DETAIL_UNITS), moves}) {
      const auto executor = MakeThreadExecutor(1);
      batches_.push_back({request,
                          {support::Simulate(*executor, catalogs_[0], request)
                               ->SerializeAsString(),
                           support::Simulate(*executor, catalogs_[1], request)
                               ->SerializeAsString()}});
    }
  }

  void MakeCall(random::Random& random) {
    const KnownBatch& known = batches_[random.Between(0, 2)];
    const bool streams = random.Percent(30);
    v1::StreamBatchRequest stream;
    *stream.mutable_batch() = known.request;
    FakeCaller caller(harness_,
                      streams ? Method::kStreamBatch : Method::kBatchSimulate,
                      streams ? stream.SerializeAsString()
                              : known.request.SerializeAsString(),
                      /*room=*/0,
                      {.caller = std::to_string(random.Between(0, 2)),
                       .is_named = true,
                       .is_background = random.Percent(25)});
    if (random.Percent(30)) {
      for (int i = random.Between(0, 20); i > 0; --i) std::this_thread::yield();
      caller.call().Cancel(absl::CancelledError(""));
    }
    while (!caller.TakeMessages().empty()) {
    }
    const absl::StatusOr<std::string> last = caller.WaitForResult();
    ++by_code_[static_cast<size_t>(last.status().code())];
    if (!last.ok() || streams) return;
    EXPECT_TRUE(*last == known.responses[0] || *last == known.responses[1]);
  }

  int CallsThatEnded(absl::StatusCode code) const {
    return by_code_[static_cast<size_t>(code)];
  }

  const std::array<std::shared_ptr<const catalog::Catalog>, 2> catalogs_ = {
      catalog::BuiltIn(), WithDoubleHp()};
  std::vector<KnownBatch> batches_;
  std::array<std::atomic<int>, 17> by_code_ = {};
  CallHarness harness_{
      {.capacity = {.live_calls_per_thread = 1, .bulk_calls_per_thread = 1}},
      MakeThreadExecutor(2),
      MakeThreadExecutor(2)};
};

TEST_F(RaceTest, EveryCallEndsRightOrRefusedAndGivesItsRoomBack) {
  constexpr int kCallers = 6;
  constexpr int kCallsEach = 80;
  {
    std::vector<std::jthread> callers;
    callers.reserve(kCallers);
    for (int seed = 0; seed < kCallers; ++seed) {
      callers.emplace_back([this, seed] {
        random::Random random(seed);
        for (int i = 0; i < kCallsEach; ++i) {
          // WithDoubleHp makes a new catalog, which the last call to use it
          // frees.
          if (random.Percent(10))
            harness_.SetCatalogs(
                {{random.Percent(50) ? WithDoubleHp() : catalog::BuiltIn()}});
          if (random.Percent(10)) {
            CallerTable table;
            table.named["0"] = {.weight = 1.0 * random.Between(1, 5),
                                .max_bulk_calls = random.Between(1, 2)};
            harness_.SetCallers(table);
          }
          MakeCall(random);
        }
      });
    }
  }
  using enum absl::StatusCode;
  for (const absl::StatusCode code : {kOk, kCancelled, kResourceExhausted})
    EXPECT_GT(CallsThatEnded(code), 0);
  EXPECT_EQ(CallsThatEnded(kOk) + CallsThatEnded(kCancelled) +
                CallsThatEnded(kResourceExhausted),
            kCallers * kCallsEach);
  EXPECT_GT(harness_.Gauge("lanesim_evicted_calls_total"), 0);
  EXPECT_EQ(harness_.Gauge("lanesim_admitted_calls"), 0);
  EXPECT_EQ(harness_.Gauge("lanesim_battles_in_flight"), 0);
}

TEST_F(RaceTest, ThreadsShareTheSampleOfAnOddsCall) {
  v1::OddsRequest request;
  v1::Placement& unit = *request.mutable_deck_a()->add_front();
  unit.set_unit("boss");
  unit.set_bonus_hp(2000);
  unit.set_accessory("butterfly_hour");
  *request.mutable_deck_b() = request.deck_a();
  request.set_precision(0.03);
  std::vector<std::string> answers;
  for (int round = 0; round < 12; ++round) {
    FakeCaller caller(harness_, Method::kOdds, request.SerializeAsString());
    if (round % 2 == 1) {
      for (int i = 0; i < 20 * round; ++i) std::this_thread::yield();
      caller.call().Cancel(absl::CancelledError(""));
    }
    const absl::StatusOr<std::string> last = caller.WaitForResult();
    ASSERT_TRUE(last.ok() || round % 2 == 1) << last.status();
    if (last.ok()) answers.push_back(*last);
  }
  for (const std::string& answer : answers) EXPECT_TRUE(answer == answers[0]);
  EXPECT_EQ(harness_.Gauge("lanesim_battles_in_flight"), 0);
}

// Wrong on purpose: slices end on several threads at once, and this counts them
// without a lock. .ci/run requires that ThreadSanitizer reports it.
TEST(PlantedRace, DISABLED_CountsSlicesWithoutALock) {
  int64_t slices = 0;
  batch::MessageSink sink;
  const auto executor = MakeThreadExecutor(4);
  EXPECT_TRUE(batch::RunJob(*executor, batch::PlanOf(batch::EndlessRequest(16)),
                            sink,
                            [&](const batch::Totals& /*totals*/) { ++slices; })
                  .ok());
  EXPECT_GT(slices, 0);
}

}  // namespace
}  // namespace lanesim::server
