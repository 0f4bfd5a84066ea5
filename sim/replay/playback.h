// Applies a replay's events to its initial state, as a client does, and checks
// each event against the state that it meets. It shares no code with the
// engine, and needs no catalog.
//
//   Playback playback(replay.initial_state());
//   for (const v1::Event& event : replay.events()) {
//     RETURN_IF_ERROR(playback.Apply(event));
//     Draw(playback.state());
//   }

#ifndef LANESIM_SIM_REPLAY_PLAYBACK_H_
#define LANESIM_SIM_REPLAY_PLAYBACK_H_

#include <memory>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

class PlaybackRules;

// A Playback is safe on any messages, however wrong. It is not thread-safe.
class Playback {
 public:
  explicit Playback(const v1::BattleState& initial);
  ~Playback();

  // Returns InvalidArgument, with the cause, for an event that cannot follow
  // those before it. After a fault, in an event or in the initial state, every
  // call returns that fault and state() is not to be trusted.
  absl::Status Apply(const v1::Event& event);

  const v1::BattleState& state() const;
  // Returns the first fault so far.
  const absl::Status& status() const;
  // Returns whether the `end` event has been applied.
  bool ended() const;

 private:
  const std::unique_ptr<PlaybackRules> rules_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_PLAYBACK_H_
