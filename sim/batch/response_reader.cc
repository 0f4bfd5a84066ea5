#include "sim/batch/response_reader.h"

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/result.pb.h"
#include "sim/base/text/fault_message.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::batch {
namespace {

bool HasKnownEnums(const v1::BattleResult& battle) {
  return battle.outcome() != v1::OUTCOME_UNSPECIFIED &&
         v1::Outcome_IsValid(battle.outcome()) &&
         battle.end_reason() != v1::END_REASON_UNSPECIFIED &&
         v1::EndReason_IsValid(battle.end_reason());
}

void ReadUnits(const v1::SideResult& side,
               std::vector<engine::UnitResult>& units) {
  units.clear();
  for (const v1::UnitResult& unit : side.units())
    units.push_back({unit.hp(), unit.attacks(), unit.damage_dealt()});
}

}  // namespace

absl::Status ReadResponse(const v1::BatchSimulateResponse& response,
                          Sink& sink) {
  std::vector<engine::UnitResult> units_a;
  std::vector<engine::UnitResult> units_b;
  for (const v1::MatchupResult& result : response.results()) {
    if (result.has_error()) {
      const v1::MatchupError& error = result.error();
      sink.OnError(text::ReadFault(
          {static_cast<absl::StatusCode>(error.code()), error.message()},
          error.reason(), error.field(), error.value()));
      continue;
    }
    for (const v1::BattleResult& battle : result.battles()) {
      if (!HasKnownEnums(battle)) {
        return absl::UnimplementedError(
            "the response has an outcome or an end reason that this program "
            "does not know");
      }
      ReadUnits(battle.side_a(), units_a);
      ReadUnits(battle.side_b(), units_b);
      std::string recorded;
      if (battle.has_replay())
        sink.OnReplay(recorded = battle.replay().SerializeAsString());
      sink.OnBattle({replay::FromProto(battle.outcome()),
                     replay::FromProto(battle.end_reason()),
                     battle.duration_ms(),
                     {battle.side_a().hp(), battle.side_b().hp()}},
                    {units_a, units_b});
    }
    sink.OnMatchup({result.wins_a(), result.wins_b(), result.draws(),
                    result.total_duration_ms()});
  }
  return sink.Flush();
}

}  // namespace lanesim::batch
