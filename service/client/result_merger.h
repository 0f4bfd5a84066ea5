// Validates the chunks of a remote batch's results, and passes them to a sink
// as a local job would. A matchup that was split among several streams reaches
// the sink as one.

#ifndef LANESIM_SERVICE_CLIENT_RESULT_MERGER_H_
#define LANESIM_SERVICE_CLIENT_RESULT_MERGER_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/step_map.h"
#include "service/client/stream_reader.h"
#include "service/client/sub_batch.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::client {

// Not thread-safe.
class ResultMerger final : private batch::Sink {
 public:
  // `step_map` and `sink` must outlive the merger.
  ResultMerger(const StepMap& step_map, batch::Sink& sink)
      : step_map_(step_map), sink_(sink) {}

  // Delivers the next chunk in order, and flushes the sink. Results that do not
  // match the chunk's steps give a ProtocolError, and never reach the sink.
  absl::Status Deliver(const ResultChunk& chunk);

 private:
  // Whether `response` holds exactly the results of `steps`.
  bool MatchesSteps(const v1::BatchSimulateResponse& response,
                    const batch::Steps& steps) const;
  // Whether `result` is plausible for `battles` battles of matchup `index`.
  bool IsValidResult(const v1::MatchupResult& result, int64_t index,
                     int64_t battles) const;

  void OnReplay(std::string_view serialized) override {
    sink_.OnReplay(serialized);
  }
  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    sink_.OnBattle(result, units);
  }
  void OnMatchup(const batch::Totals& totals) override;
  void OnError(const absl::Status& error) override;
  absl::Status Flush() override;

  const StepMap& step_map_;
  batch::Sink& sink_;
  // The sub-batch of the chunk that is being delivered.
  const SubBatch* sub_batch_ = nullptr;
  // The index of the first unfinished matchup, and its totals so far.
  int64_t index_ = 0;
  batch::Totals played_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_RESULT_MERGER_H_
