// Converts a battle's result and its enums between the engine's types and the
// API's, in the way that sim/catalog/enums.h explains.

#ifndef LANESIM_SIM_REPLAY_RESULT_ENUMS_H_
#define LANESIM_SIM_REPLAY_RESULT_ENUMS_H_

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/enums.h"
#include "sim/engine/result.h"

namespace lanesim::replay {

constexpr v1::Outcome ToProto(engine::Outcome value) {
  switch (value) {
    case engine::Outcome::kAWins:
      return v1::OUTCOME_A_WINS;
    case engine::Outcome::kBWins:
      return v1::OUTCOME_B_WINS;
    case engine::Outcome::kDraw:
      return v1::OUTCOME_DRAW;
  }
  __builtin_unreachable();
}

constexpr v1::EndReason ToProto(engine::EndReason value) {
  switch (value) {
    case engine::EndReason::kElimination:
      return v1::END_REASON_ELIMINATION;
    case engine::EndReason::kTimeLimit:
      return v1::END_REASON_TIME_LIMIT;
  }
  __builtin_unreachable();
}

// Each of these needs a value that is valid and not unspecified.
inline engine::Outcome FromProto(v1::Outcome value) {
  return catalog::Inverse<engine::Outcome, v1::Outcome, v1::Outcome_MAX,
                          ToProto>(value);
}
inline engine::EndReason FromProto(v1::EndReason value) {
  return catalog::Inverse<engine::EndReason, v1::EndReason, v1::EndReason_MAX,
                          ToProto>(value);
}

// Returns what a replay's last event says of a battle with this result.
inline v1::End EndOf(const engine::BattleResult& result) {
  v1::End end;
  end.set_outcome(ToProto(result.outcome));
  end.set_end_reason(ToProto(result.end_reason));
  end.set_hp_a(result.hp[engine::kSideA]);
  end.set_hp_b(result.hp[engine::kSideB]);
  return end;
}

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_RESULT_ENUMS_H_
