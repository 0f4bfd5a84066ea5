#include "service/load/generator.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lanesim/v1/error.pb.h"
#include "service/cli/print/load_summary.h"
#include "service/load/endpoint.h"
#include "service/load/histogram.h"
#include "service/load/traffic.h"
#include "sim/base/text/field_error.h"

namespace lanesim::load {
namespace {

using ::std::chrono_literals::operator""ms;
using ::std::chrono_literals::operator""s;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(HistogramTest, IsNeverLowAndLessThanOnePartIn128High) {
  std::mt19937_64 random(1);
  std::vector<Nanos> samples = {Nanos(0), Nanos::max()};
  while (samples.size() < 5000) {
    const int shift = 1 + static_cast<int>(random() % 63);
    samples.emplace_back(random() >> shift);
  }
  Histogram histogram;
  for (const Nanos sample : samples) histogram.Add(sample);
  std::ranges::sort(samples);
  for (int per_mille = 1; per_mille <= 1000; ++per_mille) {
    const Nanos exact = samples[5 * per_mille - 1];
    const Nanos error = histogram.Percentile(per_mille).value_or(-1s) - exact;
    EXPECT_GE(error.count(), 0) << per_mille;
    EXPECT_LE(error.count(), exact.count() / 128) << per_mille;
  }
}

TEST(HistogramTest, RanksFailedSamplesLast) {
  Histogram histogram;
  EXPECT_EQ(histogram.Percentile(500), std::nullopt);
  for (const int sample : {10, 20, 1'000'001}) histogram.Add(Nanos(sample));
  EXPECT_EQ(histogram.Percentile(500), Nanos(20));
  EXPECT_EQ(histogram.Percentile(500, /*failed=*/3), Nanos(1'000'001));
  EXPECT_EQ(histogram.Percentile(501, /*failed=*/3), std::nullopt);
}

// A server that plays 3 battles a call in 1 ms, any number of calls at once,
// and a clock that moves only when it is waited on.
class FakeEndpoint final : public Endpoint {
 public:
  Nanos Now() override { return now; }

  Nanos Send(Nanos due, Nanos deadline) override {
    now += send_cost;
    const bool stalled = now >= stall_from && now < stall_until;
    CallResult answer = {due, now, (stalled ? stall_until : now) + 1ms, 3};
    if (stalled && refuses) {
      answer = {due, now, now, absl::UnavailableError("down\x1b")};
    } else if (answer.ended > now + deadline) {
      answer = {due, now, now + deadline, absl::DeadlineExceededError("slow")};
    }
    if (alter) alter(answer);
    answers_.emplace(answer.ended, answer);
    most_outstanding = std::max(most_outstanding, std::ssize(answers_));
    return now;
  }

  std::optional<CallResult> Wait(Nanos until) override {
    now = std::max(now, answers_.empty()
                            ? until
                            : std::min(until, answers_.begin()->first));
    if (answers_.empty() || answers_.begin()->first > now) return std::nullopt;
    return answers_.extract(answers_.begin()).mapped();
  }

  void CancelAll() override {
    while (!answers_.empty() && answers_.rbegin()->first > now) {
      const CallResult call = answers_.extract(--answers_.end()).mapped();
      answers_.emplace(
          now, CallResult{call.due, call.sent, now, absl::CancelledError()});
    }
  }

  Nanos now{0};
  Nanos send_cost{0};
  // A call that arrives between these times waits until the second, or is
  // refused.
  Nanos stall_from{0};
  Nanos stall_until{0};
  bool refuses = false;
  // If set, this may change each answer.
  std::function<void(CallResult&)> alter;
  int64_t most_outstanding = 0;

 private:
  std::multimap<Nanos, CallResult> answers_;
};

class LoadTest : public testing::Test {
 protected:
  void Stall(Nanos from, Nanos until) {
    endpoint_.stall_from = from;
    endpoint_.stall_until = until;
  }

  void Load(Nanos interrupt_at = Nanos::max()) {
    report_ = RunLoad(schedule_, endpoint_,
                      [&] { return endpoint_.now >= interrupt_at; });
  }

  // The count is exact for up to 1,000 calls.
  int64_t CallsSlowerThan(Nanos time) const {
    int64_t slow = 0;
    for (int per_mille = 1; per_mille <= 1000; ++per_mille) {
      if (report_.latency.Percentile(per_mille) > time) ++slow;
    }
    return (slow * report_.latency.count() + 999) / 1000;
  }

  int64_t Failed(absl::StatusCode code) {
    return report_.errors[{code, v1::REASON_UNSPECIFIED}].calls;
  }

  std::string Text() const {
    return cli::LoadSummary{schedule_, report_}.Text();
  }
  std::string Json() const {
    return cli::LoadSummary{schedule_, report_}.Json();
  }

  LoadSchedule schedule_ = {
      .rate = 100, .max_outstanding = 1000, .duration = 10s, .deadline = 5s};
  FakeEndpoint endpoint_;
  LoadReport report_;
};

TEST_F(LoadTest, KeepsARateThatDoesNotDivideASecond) {
  schedule_.rate = 3;
  schedule_.duration = 1000s;
  Load();
  EXPECT_EQ(report_.calls(), 3000);
  EXPECT_EQ(report_.throughput.battles, 9000);
  EXPECT_EQ(report_.latency.Percentile(1000), 1ms);
  EXPECT_THAT(Text(), HasSubstr("9 a second, in 3.0 calls a second"));
  EXPECT_THAT(Text(), ContainsRegex("Latency +3,000 +1.000 +1.000 +~1.000"));
  EXPECT_THAT(Json(), HasSubstr(R"("too_few_samples":["p99.9"])"));
}

TEST_F(LoadTest, AStallSlowsEveryCallThatWasDueDuringIt) {
  Stall(2s, 3s);
  Load();
  EXPECT_EQ(report_.calls(), 1000);
  EXPECT_EQ(CallsSlowerThan(5ms), 100);
  EXPECT_EQ(CallsSlowerThan(506ms), 50);
  EXPECT_EQ(report_.latency.Percentile(1000), 1001ms);
  EXPECT_EQ(report_.held_back, 0);
}

TEST_F(LoadTest, TheCapOnOutstandingCallsDoesNotHideAStall) {
  schedule_.max_outstanding = 1;
  Stall(2s, 3s);
  Load();
  EXPECT_EQ(endpoint_.most_outstanding, 1);
  EXPECT_EQ(report_.calls(), 1000);
  // The backlog shrinks by 9 ms a call, so it outlasts the stall.
  EXPECT_EQ(CallsSlowerThan(5ms), 111);
  EXPECT_EQ(report_.held_back, 111);
  EXPECT_THAT(Text(), HasSubstr("111 calls that --max-outstanding held back"));
  EXPECT_THAT(Text(), Not(HasSubstr("could not keep up")));
}

TEST_F(LoadTest, AClosedLoopSeesAStallOnceAndSaysSo) {
  schedule_ = {.max_outstanding = 1, .duration = 1500ms, .deadline = 5s};
  Stall(200ms, 1200ms);
  Load();
  EXPECT_EQ(report_.calls(), 500);
  EXPECT_EQ(CallsSlowerThan(5ms), 1);
  EXPECT_THAT(Text(), HasSubstr("understates"));
  EXPECT_THAT(Json(), HasSubstr(R"("latency_from":"sent")"));
}

TEST_F(LoadTest, AClosedLoopKeepsItsCallsOutstanding) {
  schedule_ = {.max_outstanding = 7, .duration = 100ms, .deadline = 5s};
  Load();
  EXPECT_EQ(endpoint_.most_outstanding, 7);
  EXPECT_EQ(report_.calls(), 700);
}

TEST_F(LoadTest, ASlowGeneratorCountsItsDelayAndOwnsUp) {
  endpoint_.send_cost = 12ms;
  Load();
  EXPECT_EQ(report_.late, 1000);
  // The last call is due at 9,990 ms, and sent at 12,000 ms.
  EXPECT_EQ(report_.latency.Percentile(1000), 2011ms);
  EXPECT_LT(report_.throughput.calls, 850);
  EXPECT_THAT(Text(), HasSubstr("the generator could not keep up"));
  EXPECT_THAT(Json(), HasSubstr(R"("kept_up":false)"));
}

TEST_F(LoadTest, AClosedLoopWarnsWhenTheGeneratorTakesMuchOfItsTime) {
  schedule_ = {.max_outstanding = 1, .duration = 100ms, .deadline = 5s};
  endpoint_.send_cost = Nanos(50'000);
  Load();
  EXPECT_THAT(Json(), HasSubstr(R"("kept_up":true)"));
  endpoint_.send_cost = Nanos(500'000);
  Load();
  EXPECT_THAT(Json(), HasSubstr(R"("kept_up":false)"));
  EXPECT_EQ(report_.latency.Percentile(1000), 1ms);
}

TEST_F(LoadTest, QuickFailuresDoNotImproveThePercentiles) {
  Stall(2s, 3s);
  endpoint_.refuses = true;
  Load();
  EXPECT_EQ(report_.calls(), 1000);
  EXPECT_EQ(report_.throughput.calls, 900);
  EXPECT_THAT(Text(), ContainsRegex("Latency +1,000 +1.000 +failed"));
  EXPECT_THAT(Text(), ContainsRegex("UNAVAILABLE +100 +down"));
  EXPECT_THAT(Text(), Not(HasSubstr("\x1b")));
  EXPECT_THAT(Json(), HasSubstr(R"("errors":{"UNAVAILABLE":100})"));
  EXPECT_THAT(Json(), HasSubstr(R"("p50":1,"p99":null)"));
}

TEST_F(LoadTest, CountsFailuresByTheirReasonsWithinACode) {
  int call = 0;
  endpoint_.alter = [&](Endpoint::CallResult& answer) {
    const absl::Status full = absl::ResourceExhaustedError("full");
    if (++call <= 2) {
      answer.battles = text::WithReason(v1::REASON_SERVER_BUSY, full);
    } else if (call <= 5) {
      answer.battles = text::WithReason(v1::REASON_CALLER_AT_LIMIT, full);
    } else if (call <= 9) {
      answer.battles = full;
    }
  };
  Load();
  EXPECT_EQ(report_.refused(), 9);
  EXPECT_THAT(Text(), ContainsRegex("EXHAUSTED +REASON_SERVER_BUSY +2 +full"));
  EXPECT_THAT(Text(), ContainsRegex("EXHAUSTED +4 +full"));
  EXPECT_THAT(Json(), HasSubstr(R"("errors":{"RESOURCE_EXHAUSTED":9})"));
  EXPECT_THAT(Json(), HasSubstr(R"("REASON_CALLER_AT_LIMIT":3)"));
  EXPECT_THAT(Json(), Not(HasSubstr("REASON_UNSPECIFIED")));
}

TEST_F(LoadTest, EachKindOfStepHasItsOwnPercentiles) {
  int call = 0;
  endpoint_.alter = [&](Endpoint::CallResult& answer) {
    answer.kind = CallKind::kOtherStep;
    if (++call % 10 != 0) return;
    answer.kind = CallKind::kPvpStep;
    answer.request_bytes = call % 20 == 0 ? 5000 : 3000;
    answer.ended += 6ms;
    if (call % 500 == 0) answer.battles = absl::UnavailableError("down");
  };
  Load();
  EXPECT_THAT(Text(), ContainsRegex("Other steps +900 +1.000 +~1.000"));
  EXPECT_THAT(Text(), ContainsRegex("PvP steps +100 +7.000 +~failed"));
  EXPECT_THAT(Text(), HasSubstr("4,000 bytes on average"));
  EXPECT_THAT(Text(), Not(HasSubstr("PvE")));
  EXPECT_THAT(Json(), HasSubstr(R"("pvp":{"calls":100,"failed":2,)"));
  EXPECT_THAT(Json(), HasSubstr(R"("p50":7,"p99":null,)"));
}

TEST_F(LoadTest, AccountsForEveryCallToAServerThatNeverAnswers) {
  schedule_.max_outstanding = 10;
  Stall(0s, 1000s);
  Load();
  EXPECT_EQ(report_.failed(), 1000);
  EXPECT_EQ(Failed(absl::StatusCode::kDeadlineExceeded), 30);
  EXPECT_EQ(report_.unsent, 970);
  EXPECT_LE(endpoint_.now, schedule_.duration + 2 * schedule_.deadline);
}

TEST_F(LoadTest, LeavesTheWarmUpOut) {
  schedule_.warm_up = 2s;
  Stall(0s, 1s);
  Load();
  EXPECT_EQ(report_.calls(), 1000);
  EXPECT_EQ(report_.throughput.calls, 1000);
  EXPECT_EQ(report_.whole_run.calls, 1200);
  EXPECT_EQ(report_.latency.Percentile(1000), 1ms);
}

TEST_F(LoadTest, AnInterruptKeepsTheCallsThatItCutsShort) {
  schedule_.max_outstanding = 10;
  Stall(2s, 1000s);
  Load(/*interrupt_at=*/3s);
  EXPECT_TRUE(report_.interrupted);
  EXPECT_EQ(report_.calls(), (report_.measured + 9ms) / 10ms);
  EXPECT_EQ(report_.latency.count(), 200);
  EXPECT_EQ(Failed(absl::StatusCode::kCancelled), 10);
  EXPECT_LE(endpoint_.now, 3s + kInterruptGrace + 100ms);
}

TEST_F(LoadTest, AnInterruptedWarmUpMeasuresNothing) {
  schedule_.warm_up = 2s;
  Load(/*interrupt_at=*/1s);
  EXPECT_THAT(Text(), HasSubstr("interrupted.\nNo call was due"));
  EXPECT_THAT(Json(), HasSubstr(R"("calls_per_second":0,)"));
}

}  // namespace
}  // namespace lanesim::load
