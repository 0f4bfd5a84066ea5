// The whole state of a battle. The rules are free functions over it, one header
// for each section of docs/rules.md.
//
// Everything is at the capacity that the rules allow, except the two vectors,
// whose size follows from the content and the rules before the battle starts.

#ifndef LANESIM_SIM_ENGINE_FIELD_H_
#define LANESIM_SIM_ENGINE_FIELD_H_

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/setting.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/timer_queue.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// One status on one unit.
struct CarriedStatus {
  // The unit carries it only while this is Field::battle_number, so that the
  // table never needs clearing.
  uint64_t battle_number = 0;
  Timer tick;
  Timer expiry;
  // The next status in the unit's list.
  uint16_t next = kNoStatus;
  uint8_t stacks = 0;
  uint8_t source = 0;
};

struct Field {
  Unit& UnitAt(int bit) { return owners[kFirstUnitId + bit]; }
  CarriedStatus& StatusOn(const Unit& unit, size_t status) {
    return carried[status * kOwnerCount + unit.id];
  }

  std::array<Unit, kOwnerCount> owners;
  TimerQueue queue;

  int32_t now_ms = 0;
  // Timers from this one on never run. An elimination brings it forward.
  Timer end;
  // What is left of the work that the caller allowed.
  int64_t work = 0;
  // The units that settling has to look at.
  UnitSet down = 0;
  UnitSet low = 0;

  // Copied from the setting, to save a step on the hot paths.
  const Status* statuses = nullptr;
  int32_t min_interval_ms = 0;
  bool fifo = false;
  const Setting* setting = nullptr;

  // The last rank given under FIFO.
  uint32_t fifo_rank = 0;
  // Counts the battles played here, from 1.
  uint64_t battle_number = 0;
  // A row of kOwnerCount for each of the content's statuses.
  std::vector<CarriedStatus> carried;
  // Room to list every timer, for FIFO.
  std::vector<Timer*> fifo_scratch;

  // By role.
  std::array<Side, 2> sides;
};

struct RecordedField : Field {
  Recorder* recorder = nullptr;
};

// A rule that records something, or calls one that does, takes either kind.
template <typename T>
concept AnyField = std::derived_from<T, Field>;

inline void Record(const Field& /*field*/, const Happening& /*happening*/) {}
inline void Record(const RecordedField& field, const Happening& happening) {
  field.recorder->Record(field.now_ms, happening);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FIELD_H_
