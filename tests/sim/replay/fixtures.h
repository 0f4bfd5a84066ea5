// What the replay tests share. It throws on an error, which fails the test.

#ifndef LANESIM_TESTS_SIM_REPLAY_FIXTURES_H_
#define LANESIM_TESTS_SIM_REPLAY_FIXTURES_H_

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/playback.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::replay {

// This battle was made up to hold the events of the further mechanics.
inline constexpr char kMechanicsFixture[] =
    "tests/data/replays/format_1_mechanics.binpb";
// This one holds energy, auras, a taunt, a dodge and an execution.
inline constexpr char kTacticsFixture[] =
    "tests/data/replays/format_1_tactics.binpb";

// Plays the replay back, and returns the first fault or "".
inline std::string PlaybackFault(const v1::Replay& replay) {
  Playback playback(replay.initial_state());
  for (const v1::Event& event : replay.events())
    playback.Apply(event).IgnoreError();
  return std::string(playback.status().message());
}

inline v1::ReplayInputs InputsOf(const std::string& text) {
  v1::ReplayInputs inputs;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &inputs));
  return inputs;
}

// Records the battle under the catalog that the inputs hold.
inline absl::StatusOr<v1::Replay> RecordInputs(const v1::ReplayInputs& inputs) {
  return ReplayRecorder(catalog::Catalog::Create(inputs.catalog()).value())
      .Record(inputs.deck_a(), inputs.deck_b(), inputs.rules(), inputs.seed());
}

// The names of the kinds of event that no replay so far has held.
class UnseenKinds {
 public:
  UnseenKinds() {
    const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
    for (int i = 0; i < kinds.field_count(); ++i)
      names_.emplace(kinds.field(i)->name());
  }

  void See(const v1::Replay& replay) {
    for (const v1::Event& event : replay.events()) {
      if (names_.empty()) return;
      names_.erase(std::string(v1::Event::descriptor()
                                   ->FindFieldByNumber(event.kind_case())
                                   ->name()));
    }
  }

  const std::set<std::string>& names() const { return names_; }

 private:
  std::set<std::string> names_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_TESTS_SIM_REPLAY_FIXTURES_H_
