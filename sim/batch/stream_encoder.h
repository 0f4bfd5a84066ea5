// Cuts a plan's results into serialized v1::StreamBatchResponse messages.
//
// A message ends with a matchup once it is large, or has waited long. A matchup
// is split only if it is that large or that slow by itself.

#ifndef LANESIM_SIM_BATCH_STREAM_ENCODER_H_
#define LANESIM_SIM_BATCH_STREAM_ENCODER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// Where a stream's messages go.
class StreamOutput {
 public:
  virtual ~StreamOutput() = default;

  // Takes the message even when it is full, and does not wait.
  virtual void Send(std::string message) = 0;
  // As Sink::full.
  virtual bool full() const = 0;
};

class StreamEncoder final : public Sink {
 public:
  // `outlet` must outlive the encoder.
  StreamEncoder(const Plan& plan, StreamOutput& output);

  // Sends the first message, which has no results.
  void Begin();
  // The last message, once the job has ended well.
  std::string Take();

  void OnReplay(std::string_view serialized) override;
  void OnBattle(const engine::BattleResult& result,
                const UnitResults& units) override;
  void OnMatchup(const Totals& totals) override;
  void OnError(const absl::Status& error) override;
  void OnUnfinished(const Totals& totals) override { seen_ = totals; }
  absl::Status Flush() override;
  bool full() const override { return output_.full(); }

 private:
  void EndMatchup();
  // Makes a result of the battles that the matchup under way has had so far.
  void SplitMatchup();
  void MakeRoomForBattle();
  // The results from `start_` to `next_`, which is then the start.
  std::string Cut();

  StreamOutput& output_;
  ResponseEncoder results_;
  v1::Position start_;
  v1::Position next_;
  const v1::Position end_;
  // Of the matchup under way: its battles so far, and those of them that are in
  // a result.
  Totals seen_;
  Totals split_off_;
  bool has_results_ = false;
  int flushes_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STREAM_ENCODER_H_
