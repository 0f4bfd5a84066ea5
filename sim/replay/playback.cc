#include "sim/replay/playback.h"

#include <memory>

#include "absl/status/status.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/playback_rules.h"

namespace lanesim::replay {

Playback::Playback(const v1::BattleState& initial)
    : rules_(std::make_unique<PlaybackRules>(initial)) {}
Playback::~Playback() = default;

absl::Status Playback::Apply(const v1::Event& event) {
  return rules_->Apply(event);
}

const v1::BattleState& Playback::state() const { return rules_->state(); }
const absl::Status& Playback::status() const { return rules_->status(); }
bool Playback::ended() const { return rules_->ended(); }

}  // namespace lanesim::replay
