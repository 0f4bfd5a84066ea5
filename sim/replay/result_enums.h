// The enums of a result, between the engine's types and the API's.

#ifndef LANESIM_SIM_REPLAY_RESULT_ENUMS_H_
#define LANESIM_SIM_REPLAY_RESULT_ENUMS_H_

#include "lanesim/v1/battle.pb.h"
#include "sim/engine/result.h"

namespace lanesim::replay {

// The API's values are the engine's, after one for "unspecified".
constexpr v1::Outcome ToProto(engine::Outcome outcome) {
  return static_cast<v1::Outcome>(static_cast<int>(outcome) + 1);
}
constexpr v1::EndReason ToProto(engine::EndReason reason) {
  return static_cast<v1::EndReason>(static_cast<int>(reason) + 1);
}

// For a value that is valid and not unspecified.
constexpr engine::Outcome FromProto(v1::Outcome outcome) {
  return static_cast<engine::Outcome>(outcome - 1);
}
constexpr engine::EndReason FromProto(v1::EndReason reason) {
  return static_cast<engine::EndReason>(reason - 1);
}

static_assert(ToProto(engine::Outcome::kAWins) == v1::OUTCOME_A_WINS &&
              ToProto(engine::Outcome::kBWins) == v1::OUTCOME_B_WINS &&
              ToProto(engine::Outcome::kDraw) == v1::OUTCOME_DRAW);
static_assert(ToProto(engine::EndReason::kElimination) ==
                  v1::END_REASON_ELIMINATION &&
              ToProto(engine::EndReason::kTimeLimit) ==
                  v1::END_REASON_TIME_LIMIT);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_RESULT_ENUMS_H_
