#include "service/server/calls/simulate_encoder.h"

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/unknown_field_set.h"
#include "lanesim/v1/result.pb.h"
#include "sim/engine/inputs.h"
#include "sim/replay/result_enums.h"

namespace lanesim::server {
namespace {

void FillSide(int64_t hp, std::span<const engine::UnitResult> units,
              v1::SideResult& side) {
  side.set_hp(hp);
  for (const engine::UnitResult& result : units) {
    v1::UnitResult& unit = *side.add_units();
    unit.set_hp(result.hp);
    unit.set_attacks(result.attacks);
    unit.set_damage_dealt(result.damage_dealt);
  }
}

}  // namespace

SimulateEncoder::SimulateEncoder(const batch::Plan& plan, int64_t max_bytes)
    : max_bytes_(max_bytes) {
  response_.set_catalog_version(plan.catalog().version());
  response_.set_rules_version(engine::kRulesVersion);
}

void SimulateEncoder::OnReplay(std::string_view serialized) {
  // Stored as an unknown field, the replay is written out without being parsed.
  v1::BattleResult::GetReflection()
      ->MutableUnknownFields(response_.mutable_result())
      ->AddLengthDelimited(v1::BattleResult::kReplayFieldNumber)
      ->assign(serialized);
}

void SimulateEncoder::OnBattle(const engine::BattleResult& result,
                               const batch::UnitResults& units) {
  v1::BattleResult& battle = *response_.mutable_result();
  battle.set_outcome(replay::ToProto(result.outcome));
  battle.set_end_reason(replay::ToProto(result.end_reason));
  battle.set_duration_ms(result.duration_ms);
  FillSide(result.hp[engine::kSideA], units[engine::kSideA],
           *battle.mutable_side_a());
  FillSide(result.hp[engine::kSideB], units[engine::kSideB],
           *battle.mutable_side_b());
}

absl::Status SimulateEncoder::Flush() {
  const auto bytes = static_cast<int64_t>(response_.ByteSizeLong());
  // A battle that is paused has no result yet, and so no size to report.
  if (!response_.has_result() || bytes <= max_bytes_) return error_;
  return absl::ResourceExhaustedError(absl::StrCat(
      "the response needs ", bytes, " bytes and may hold ", max_bytes_,
      "; raise max_response_bytes as far as the server allows, or ask for less "
      "detail, such as DETAIL_UNITS"));
}

}  // namespace lanesim::server
