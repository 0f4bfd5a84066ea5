// The whole state of a battle. The rules are free functions over it, one header
// for each section of docs/rules.md.
//
// Everything is at the capacity that the rules allow, except three vectors,
// whose size follows from the content and the rules before the battle starts.
//
// The rules are templates, compiled for Field, FifoField, GeneralField and
// RecordedField, so that a battle pays only for the options that it uses.
//
// A battle is tactical if either deck uses energy, auras, taunt, dodge or
// cleave. Those rules are left out of the code for the first two.

#ifndef LANESIM_SIM_ENGINE_FIELD_H_
#define LANESIM_SIM_ENGINE_FIELD_H_

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "sim/base/fiber/pause.h"
#include "sim/engine/content.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/prefetcher.h"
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
  // Links to the next status in the unit's list.
  uint16_t next = kNoStatus;
  uint16_t source = 0;
  int32_t stacks = 0;
};

// One status of the content, and who carries it.
struct StatusRow {
  Status status;
  // A status that lacks one of these timers has a wait past any time limit.
  Wait tick;
  Wait expiry;
  // The index is the owner's id.
  std::array<CarriedStatus, kOwnerCount> carried;
};

// Counts the reaction offers and counted passes (see limits.h) that one event
// has left. `battle_number` and `event` identify that event.
struct EventAllowance {
  uint64_t battle_number = 0;
  Timer event;
  int offers = kMaxOffers;
  int counted_passes = kMaxCountedPasses;
};

// A battle under the speed tie-break that is not tactical, with no recorder.
struct Field {
  Field() {
    for (OwnerId id = 0; id < kOwnerCount; ++id) {
      const OwnerId role =
          IsBanner(id) ? id : (id - kFirstUnitId) / kMaxFielded;
      owners[id].id = static_cast<uint8_t>(id);
      owners[id].allies = &sides[role];
      owners[id].enemies = &sides[role ^ 1];
    }
    sides[kFollower].role = kFollower;
  }
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  Unit& Owner(size_t id) {
    Unit* owner = &owners[id];
    // Hides where the address came from, or GCC works it out again at each use.
    asm("" : "+r"(owner));
    return *owner;
  }
  Unit& UnitAt(size_t bit) { return Owner(kFirstUnitId + bit); }
  CarriedStatus& StatusOn(const Unit& unit, size_t status) {
    return statuses[status].carried[unit.id];
  }
  Timer now() const { return running.moment(); }
  // Returns the unit's details for writing. The first call copies them from the
  // lineup.
  UnitDetails& MutableDetails(Unit& unit) {
    UnitDetails& own = own_details[unit.id];
    if (unit.details != &own) own = *unit.details;
    unit.details = &own;
    return own;
  }

  std::array<Unit, kOwnerCount> owners;
  TimerQueue queue;

  // The running timer gives the current time.
  Timer running;
  // No timer at or after this one runs. It is the time limit, or earlier
  // than any timer while a side has no unit standing.
  Timer end;
  // What is left of the budget that was passed to Battle::Run.
  int64_t work = 0;

  Prefetcher prefetcher;

  // The units that need settling: at 0 HP, and at a low_hp threshold.
  UnitSet down = 0;
  UnitSet low = 0;

  // Counts the battles played here, from 1.
  uint64_t battle_number = 0;

  // These change only with the setting.
  const Setting* setting = nullptr;
  // This is the first moment past the time limit.
  Timer time_limit;
  int32_t min_interval_ms = 0;
  // This is true if a timer ability may be an order, repeat, or be reacted to.
  bool elaborate_timers = false;
  std::vector<StatusRow> statuses;

  // SpendAllowance resets this lazily, so most events never touch it.
  EventAllowance allowance;
  // The order that is running was given to this lane.
  Lane order_lane = Lane::kFront;

  std::array<UnitDetails, kOwnerCount> own_details;
  // Spread uses this as scratch space, and leaves it all 0 between swings.
  std::array<int64_t, kMaxFielded> swing_amounts = {};
  // The index is the side's role.
  std::array<Side, 2> sides;
};

// A battle under either tie-break that is not tactical.
struct FifoField : Field {
  bool fifo = false;
  // This is the last FIFO rank that a timer was given.
  uint32_t rank = 0;
  // RenumberTimers lists every timer here, so that it need not allocate.
  std::vector<Timer*> scratch;
};

// One owner's aura, and the units on which it counts.
struct HeldAura {
  const Passive* passive = nullptr;
  OwnerId giver = 0;
  UnitSet reached = 0;
};

// All that can change which units an aura reaches, on one side.
struct LineState {
  Places standing = 0;
  uint32_t version = 0;

  friend bool operator==(LineState, LineState) = default;
};

// Any battle without a recorder.
struct GeneralField : FifoField {
  bool tactical = false;
  // The fields below are stale unless the battle is tactical.
  UnitSet taunting = 0;
  // These units may be able to pay for an `energy` ability whose timer is
  // unset.
  UnitSet may_cast = 0;
  // The copies of an aura with a limit lie together.
  std::vector<HeldAura> auras;
  // The two sides' lines, as they were when the auras were last reviewed.
  std::array<LineState, 2> reviewed_lines;
};

// Any battle with a recorder.
struct RecordedField : GeneralField {
  Recorder* recorder = nullptr;
};

// A function that sets a timer or records something, even indirectly, must take
// an AnyField. A Field& would lose the FIFO ranks and the recorder.
template <typename T>
concept AnyField = std::derived_from<T, Field>;

// Returns whether either side has no unit standing.
inline bool Eliminated(const Field& field) {
  return std::min(field.sides[kLeader].standing,
                  field.sides[kFollower].standing) == 0;
}

// Returns the units that the two sides have fielded so far, dead or alive.
inline UnitSet FieldedUnits(const Field& field) {
  const auto of_side = [&](OwnerId role) {
    return ((UnitSet{1} << field.sides[role].fielded) - 1)
           << role * kMaxFielded;
  };
  return of_side(kLeader) | of_side(kFollower);
}

// Returns `end` if the battle goes on, and otherwise a timer earlier than any.
// It uses arithmetic, because the processor cannot guess which death is last.
inline Timer EndUnless(bool goes_on, Timer end) {
  return Timer::FromBits(end.bits() & -uint64_t{goes_on});
}

// Works out `field.end` afresh, after a side may have gained a standing unit.
inline void ReviewEnd(Field& field) {
  field.end = EndUnless(!Eliminated(field), field.time_limit);
}

// Calls MayPause once an event has far overrun the work budget. Battle::Run
// cannot return in mid-event, and a legal event can take tens of milliseconds,
// so the loops inside an event call this.
inline void MayPauseInLongEvent(const Field& field) {
  constexpr int64_t kLongOverrun = 1000;
  if (field.work < -kLongOverrun) [[unlikely]]
    fiber::MayPause();
}

inline bool IsFifo(const Field& /*field*/) { return false; }
inline bool IsFifo(const FifoField& field) { return field.fifo; }

inline bool IsTactical(const Field& /*field*/) { return false; }
inline bool IsTactical(const GeneralField& field) { return field.tactical; }

// The functions that only a tactical battle calls take this kind of field.
// Their callers test for it with `if constexpr`.
template <typename T>
concept TacticalField = std::derived_from<std::remove_cvref_t<T>, GeneralField>;

template <AnyField F>
constexpr bool kIsRecorded = std::same_as<F, RecordedField>;

using Did = Happening::Kind;

inline void Record(const Field& /*field*/, const Happening& /*happening*/) {}
inline void Record(const RecordedField& field, const Happening& happening) {
  field.recorder->Record(field.now().ms(), happening);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FIELD_H_
