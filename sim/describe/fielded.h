// Reads the state of a lineup's units at the start of a battle: after the first
// review of its own auras, and before anything else happens.

#ifndef LANESIM_SIM_DESCRIBE_FIELDED_H_
#define LANESIM_SIM_DESCRIBE_FIELDED_H_

#include <cstdint>
#include <vector>

#include "sim/engine/battle.h"
#include "sim/engine/content.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/recorder.h"
#include "sim/engine/setting.h"

namespace lanesim::describe {

struct FieldedSide {
  // These are in placement order, from the front lane to the back.
  std::vector<engine::OwnerState> units;
  // There is a kAuraBegan for each copy of an aura, and each of the units on
  // which it counts. The side is the battle's leader.
  std::vector<engine::Happening> auras;
};

// One fielder serves any number of lineups. Not thread-safe.
class Fielder final : private engine::Recorder {
 public:
  Fielder();

  FieldedSide Field(const engine::Setting& setting,
                    const engine::Lineup& lineup);

 private:
  void Record(int32_t time_ms, const engine::Happening& happening) override;

  // The opponent is one custom unit, with no synergy or terrain behind it.
  const engine::Content nothing_;
  const engine::Lineup opponent_;
  engine::Battle battle_;
  FieldedSide side_;
  bool in_first_review_ = false;
};

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_FIELDED_H_
