#include "service/server/calls/simulate_encoder.h"

#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle_service.pb.h"
#include "sim/batch/response_encoder.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {

SimulateEncoder::SimulateEncoder(const batch::Plan& plan, int64_t max_bytes)
    : max_bytes_(max_bytes) {
  v1::SimulateResponse versions;
  versions.set_catalog_version(plan.catalog().version());
  versions.set_rules_version(engine::kRulesVersion);
  response_ = versions.SerializeAsString();
}

void SimulateEncoder::OnBattle(const engine::BattleResult& result,
                               const batch::UnitResults& units) {
  batch::AppendBattle(v1::SimulateResponse::kResultFieldNumber, result, units,
                      std::exchange(replay_, {}), response_);
  has_result_ = true;
}

absl::Status SimulateEncoder::Flush() {
  const int64_t bytes = std::ssize(response_);
  // A battle that is paused has no result yet, and so no size to report.
  if (!has_result_ || bytes <= max_bytes_) return error_;
  return absl::ResourceExhaustedError(absl::StrCat(
      "the response needs ", bytes, " bytes and may hold ", max_bytes_,
      "; raise max_response_bytes as far as the server allows, or ask for less "
      "detail, such as DETAIL_UNITS"));
}

}  // namespace lanesim::server
