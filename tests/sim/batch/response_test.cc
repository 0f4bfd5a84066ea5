#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/response_reader.h"
#include "sim/catalog/builtin.h"
#include "tests/sim/batch/fixtures.h"
#include "tests/support/simulate.h"

namespace lanesim::batch {
namespace {

class ResponseTest : public testing::TestWithParam<v1::Detail> {
 protected:
  absl::StatusOr<std::string> Encode(int64_t max_bytes) {
    ResponseEncoder encoder(*plan_, max_bytes);
    if (absl::Status status = RunJob(*executor_, plan_, encoder); !status.ok())
      return status;
    return encoder.Take();
  }

  std::unique_ptr<Executor> executor_ = MakeTbbExecutor(2);
  v1::BatchSimulateRequest request_ = MixedRequest(3, 300, GetParam());
  std::shared_ptr<const Plan> plan_ = PlanOf(request_);
};

TEST_P(ResponseTest, EncoderWritesWhatProtobufWould) {
  MessageSink sink;
  ASSERT_TRUE(RunJob(*executor_, plan_, sink).ok());
  sink.response.set_catalog_version(catalog::BuiltIn()->version());
  sink.response.set_rules_version(1);
  EXPECT_TRUE(Encode(1 << 30).value() == sink.response.SerializeAsString());
}

TEST_P(ResponseTest, TheSizeLimitIsExactAndNeverForeseenWrongly) {
  const int64_t size = std::ssize(Encode(1 << 30).value());
  EXPECT_TRUE(ResponseEncoder::CheckSize(*plan_, size).ok());
  EXPECT_TRUE(Encode(size).ok());
  EXPECT_THAT(Encode(size - 1).status().ToString(),
              testing::AllOf(testing::StartsWith("RESOURCE_EXHAUSTED"),
                             testing::HasSubstr("DETAIL_TOTALS")));
  EXPECT_TRUE(
      absl::IsResourceExhausted(ResponseEncoder::CheckSize(*plan_, size / 5)));
}

TEST_P(ResponseTest, ReaderGivesBackWhatWasEncoded) {
  v1::BatchSimulateResponse response =
      support::Simulate(*executor_, catalog::BuiltIn(), request_).value();
  ResponseEncoder again(*plan_, 1 << 30);
  ASSERT_TRUE(ReadResponse(response, again).ok());
  EXPECT_TRUE(std::move(again).Take() == response.SerializeAsString());
}

INSTANTIATE_TEST_SUITE_P(EachDetail, ResponseTest,
                         testing::Values(v1::DETAIL_TOTALS, v1::DETAIL_BATTLES,
                                         v1::DETAIL_UNITS));

TEST(ResponseReaderTest, RefusesAnOutcomeThatItDoesNotKnow) {
  v1::BatchSimulateResponse response;
  v1::BattleResult& battle = *response.add_results()->add_battles();
  battle.set_end_reason(v1::END_REASON_ELIMINATION);
  battle.set_outcome(static_cast<v1::Outcome>(9));
  MessageSink sink;
  EXPECT_TRUE(absl::IsUnimplemented(ReadResponse(response, sink)));
}

}  // namespace

}  // namespace lanesim::batch
