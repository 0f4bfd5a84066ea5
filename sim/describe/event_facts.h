// Answers the questions about an event that its sentence depends on in every
// language.

#ifndef LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_
#define LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_

#include <cstdint>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// The most HP and energy that an event's target can have after the event.
struct UnitCaps {
  int32_t hp = 0;
  int32_t energy = 0;
};

// Returns whether the event pays for a cast, with energy or with a free cast.
inline bool IsPayment(const v1::Event& event) {
  const v1::EnergyReason reason = event.energy().reason();
  return reason == v1::ENERGY_REASON_PAID ||
         reason == v1::ENERGY_REASON_FREE_CAST_USED;
}

// Returns whether the sentence needs no note of its cause. An attack needs
// none, and the sentences name thorns, lifesteal and a unit's own energy.
inline bool CauseIsObvious(const v1::Event& event) {
  const v1::Via via = event.cause().via();
  return via == v1::VIA_ATTACK || via == v1::VIA_THORNS ||
         via == v1::VIA_LIFESTEAL || via == v1::VIA_ENERGY;
}

// A pull and a move are one kind of event, told apart by where they end.
inline bool IsPull(const v1::Reposition& to) {
  return to.place() == 0 && to.lane() == v1::LANE_FRONT;
}

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_EVENT_FACTS_H_
