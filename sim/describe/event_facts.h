// Answers the questions about an event that its sentence depends on in every
// language.

#ifndef LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_
#define LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// Returns whether the sentence needs no note of its cause. An attack needs
// none, and the sentences name thorns and lifesteal.
inline bool CauseIsObvious(const v1::Event& event) {
  const v1::Via via = event.cause().via();
  return via == v1::VIA_ATTACK || via == v1::VIA_THORNS ||
         via == v1::VIA_LIFESTEAL;
}

// A pull and a move are one kind of event, told apart by where they end.
inline bool IsPull(const v1::Reposition& to) {
  return to.place() == 0 && to.lane() == v1::LANE_FRONT;
}

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_
