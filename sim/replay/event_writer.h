// Turns what the engine reports into a replay's events.

#ifndef LANESIM_SIM_REPLAY_EVENT_WRITER_H_
#define LANESIM_SIM_REPLAY_EVENT_WRITER_H_

#include <array>
#include <cstdint>
#include <optional>

#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/recorder.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/participants.h"

namespace lanesim::replay {

// Not thread-safe. The constructor's arguments must outlive it.
class EventWriter final : public engine::Recorder {
 public:
  // Fills in the initial state and the events of `replay`, which may be cleared
  // between two happenings. While it holds `kept_events` events, further ones
  // are only counted.
  EventWriter(const catalog::Catalog& catalog, const CauseIndex& causes,
              const engine::Battle& battle, Participants& participants,
              v1::Replay& replay, int kept_events)
      : catalog_(catalog),
        causes_(causes),
        battle_(battle),
        participants_(participants),
        replay_(replay),
        kept_events_(kept_events) {}

  void Record(int32_t time_ms, const engine::Happening& happening) override;

  struct Limit {
    int64_t count;
    const char* of_what;
  };
  // The limit that the battle has passed, if any. No event is added after it.
  const std::optional<Limit>& passed_limit() const { return passed_limit_; }
  int64_t happenings() const { return happenings_; }
  // What the events that were not kept would add to the encoded replay.
  int64_t dropped_bytes() const { return dropped_bytes_; }

 private:
  // Who did something, and by what.
  struct Agent {
    engine::OwnerId source = 0;
    v1::Cause cause;
  };
  // What later events need to know of a unit.
  struct Memory {
    engine::Stats stats;
    int32_t lasting_shield = 0;
    int32_t timed_shield = 0;
    Agent last_damage;
    Agent last_timed_shield;
  };

  v1::Event& Add(const Agent& agent, engine::OwnerId target);
  // By the source of `happening`, in the swing, ability or tick under way.
  v1::Event& Add(const engine::Happening& happening);

  // Adds one event at most.
  void Write(const engine::Happening& happening);
  void Begin();
  void Swing(const engine::Happening& happening);
  void Skill(const engine::Happening& happening);
  void Damage(const engine::Happening& happening);
  void Heal(const engine::Happening& happening);
  void Shield(const engine::Happening& happening);
  void Status(const engine::Happening& happening);
  void StatChange(const engine::Happening& happening);
  void Summon(const engine::Happening& happening);
  void Freeze(const engine::Happening& happening);
  void Pull(const engine::Happening& happening);
  void Mimic(const engine::Happening& happening);
  void StripShields(const engine::Happening& happening);
  void Ward(const engine::Happening& happening);
  void Order(const engine::Happening& happening);

  const catalog::Catalog& catalog_;
  const CauseIndex& causes_;
  const engine::Battle& battle_;
  Participants& participants_;
  v1::Replay& replay_;
  const int kept_events_;

  int64_t events_ = 0;
  int64_t bytes_ = 0;
  int64_t dropped_bytes_ = 0;
  int64_t happenings_ = 0;
  std::optional<Limit> passed_limit_;

  int32_t time_ms_ = 0;
  // The swing, ability or tick that is under way.
  Agent acting_;
  // The status or mimicry that a change of stats would come from.
  Agent modifying_;
  bool extra_swing_ = false;
  bool dispelling_ = false;
  std::array<Memory, engine::kOwnerCount> memory_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EVENT_WRITER_H_
