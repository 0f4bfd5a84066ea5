// Writes the one battle of a plan as a serialized v1::SimulateResponse.

#ifndef LANESIM_SERVICE_SERVER_CALLS_SIMULATE_ENCODER_H_
#define LANESIM_SERVICE_SERVER_CALLS_SIMULATE_ENCODER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::server {

class SimulateEncoder final : public batch::Sink {
 public:
  // `plan` must have one battle, at Detail::kBattles or more. Flush fails with
  // ResourceExhausted if the response exceeds `max_bytes`.
  SimulateEncoder(const batch::Plan& plan, int64_t max_bytes);

  void OnReplay(std::string_view serialized) override { replay_ = serialized; }
  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override;
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_ = error; }
  absl::Status Flush() override;

  // Returns the response, once the job has succeeded.
  std::string Take() { return std::move(response_); }

 private:
  int64_t max_bytes_;
  std::string response_;
  std::string_view replay_;
  bool has_result_ = false;
  absl::Status error_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_SIMULATE_ENCODER_H_
