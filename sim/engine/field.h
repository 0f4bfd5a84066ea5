// The whole state of a battle. The rules are free functions over it, one header
// for each section of docs/rules.md.
//
// Everything is at the capacity that the rules allow, except two vectors, whose
// size follows from the content and the rules before the battle starts.
//
// The rules are written once and compiled for three views of the same storage,
// so that a battle pays only for the options that it uses.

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
  uint16_t source = 0;
  int32_t stacks = 0;
};

// One status on each owner, by id.
using StatusRow = std::array<CarriedStatus, kOwnerCount>;

// A battle under the speed tie-break that nobody watches.
struct Field {
  Unit& UnitAt(size_t bit) { return owners[kFirstUnitId + bit]; }
  CarriedStatus& StatusOn(const Unit& unit, size_t status) {
    return carried[status][unit.id];
  }
  // The unit's sheet, to change.
  Sheet& OwnSheet(Unit& unit) {
    Sheet& own = own_sheets[unit.id];
    if (unit.sheet != &own) own = *unit.sheet;
    unit.sheet = &own;
    return own;
  }

  std::array<Unit, kOwnerCount> owners;
  TimerQueue queue;

  Timer now;
  // Timers from this one on never run. An elimination brings it forward.
  Timer end;
  // What is left of the work that the caller allowed.
  int64_t work = 0;
  // The units that settling has to look at.
  UnitSet down = 0;
  UnitSet low = 0;

  const Setting* setting = nullptr;
  // Copied from the setting, to save a step on the hot paths.
  const Status* statuses = nullptr;
  int32_t min_interval_ms = 0;

  // Counts the battles played here, from 1.
  uint64_t battle_number = 0;
  // A row for each of the content's statuses.
  std::vector<StatusRow> carried;
  std::array<Sheet, kOwnerCount> own_sheets;
  // Scratch for Spread, all 0 between swings.
  std::array<int64_t, kMaxFielded> swing_amounts = {};
  // By role.
  std::array<Side, 2> sides;
};

// A battle under either tie-break.
struct FifoField : Field {
  bool fifo = false;
  // The last rank given.
  uint32_t rank = 0;
  // Room to list every timer.
  std::vector<Timer*> scratch;
};

// A battle under either tie-break, with a recorder.
struct RecordedField : FifoField {
  Recorder* recorder = nullptr;
};

// A rule that sets a timer or records something, or calls one that does, must
// take this and not a plain Field.
template <typename T>
concept AnyField = std::derived_from<T, Field>;

inline void Record(const Field& /*field*/, const Happening& /*happening*/) {}
inline void Record(const RecordedField& field, const Happening& happening) {
  field.recorder->Record(field.now.ms(), happening);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FIELD_H_
