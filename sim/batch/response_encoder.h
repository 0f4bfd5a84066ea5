// Writes results straight into a serialized v1::BatchSimulateResponse.
//
// Building a message for each battle, only to serialize it, would cost a good
// part of what playing the battle does. The bytes are the ones that protobuf
// itself would write, which a test checks.

#ifndef LANESIM_SIM_BATCH_RESPONSE_ENCODER_H_
#define LANESIM_SIM_BATCH_RESPONSE_ENCODER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// Appends a v1::BattleResult to `out`, as the field with the number `field`,
// which must be below 16. `replay` is a serialized v1::Replay, or empty.
void AppendBattle(int field, const engine::BattleResult& result,
                  const UnitResults& units, std::string_view replay,
                  std::string& out);

class ResponseEncoder final : public Sink {
 public:
  // Flush fails with ResourceExhausted once the response is past `max_bytes`.
  ResponseEncoder(const Plan& plan, int64_t max_bytes);

  // Returns ResourceExhausted if even the smallest possible response would
  // exceed `max_bytes`. Call it before anything is played.
  static absl::Status CheckSize(const Plan& plan, int64_t max_bytes);
  // Returns an upper bound on the response's size, capped at `max_bytes`.
  static int64_t MostBytes(const Plan& plan, int64_t max_bytes);

  void OnReplay(std::string_view serialized) override { replay_ = serialized; }
  void OnBattle(const engine::BattleResult& result,
                const UnitResults& units) override;
  void OnMatchup(const Totals& totals) override;
  void OnError(const absl::Status& error) override;
  absl::Status Flush() override;

  // Returns the response with the matchups that have ended so far. Later ones
  // go into a new response.
  std::string Take();
  // Works like Take, but leaves out `base_catalog_version`. That field has
  // another number in a stream's message.
  std::string TakeWithoutBase() { return std::exchange(response_, empty_); }
  // ended_bytes is the size of what TakeWithoutBase would return. open_bytes is
  // the size of the battles so far of the matchup that is under way.
  int64_t ended_bytes() const { return std::ssize(response_); }
  int64_t open_bytes() const { return std::ssize(battles_); }

 private:
  int64_t max_bytes_;
  // A serialized response with the versions and no results.
  const std::string empty_;
  // The serialized field `base_catalog_version`.
  const std::string base_version_;
  std::string response_;
  // This holds the encoded `battles` of the matchup that is under way.
  std::string battles_;
  std::string_view replay_;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_RESPONSE_ENCODER_H_
