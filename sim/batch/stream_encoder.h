// Cuts a plan's results into serialized v1::StreamBatchResponse messages.
//
// A message is sent once it is large or has waited long, and normally ends
// between two matchups. A matchup is split across messages only if it is that
// large or that slow by itself.

#ifndef LANESIM_SIM_BATCH_STREAM_ENCODER_H_
#define LANESIM_SIM_BATCH_STREAM_ENCODER_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/plan.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// Receives the serialized messages of a stream.
class StreamOutput {
 public:
  virtual ~StreamOutput() = default;

  // Accepts the message without blocking, even when full() is true.
  virtual void Send(std::string message) = 0;
  // This has the same contract as Sink::full.
  virtual bool full() const = 0;
};

class StreamEncoder final : public Sink {
 public:
  // `output` must outlive the encoder.
  StreamEncoder(const Plan& plan, StreamOutput& output);

  // Sends the first message, which has no results.
  void Begin();
  // Returns the last message. Call it once the job has ended with an OK status.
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
  // Encodes the unfinished matchup's battles so far as a result of their own.
  void SplitMatchup();
  void MakeRoomForBattle();
  // Returns a message with the results from `start_` to `next_`, and starts the
  // next message there.
  std::string EndMessage();

  StreamOutput& output_;
  ResponseEncoder results_;
  const std::string base_version_;
  v1::Position start_;
  v1::Position next_;
  const v1::Position end_;
  // `seen_` totals the battles so far of the matchup under way, and
  // `split_off_` the part that SplitMatchup has already encoded.
  Totals seen_;
  Totals split_off_;
  bool has_results_ = false;
  int flushes_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STREAM_ENCODER_H_
