#include "sim/replay/recording.h"

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/engine/result.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"

namespace lanesim::replay {

Recording::Recording(const catalog::Catalog& catalog, const CauseIndex& causes,
                     engine::Battle& battle, v1::Replay head,
                     engine::Rules rules, const engine::Deck& a,
                     const engine::Deck& b, int kept_events)
    : battle_(battle),
      replay_(std::move(head)),
      setting_(catalog.content(), std::move(rules)),
      a_(setting_, a),
      b_(setting_, b),
      participants_(catalog, causes, battle, replay_.inputs().seed()),
      writer_(catalog, causes, battle, participants_, replay_, kept_events) {
  const v1::ReplayInputs& inputs = replay_.inputs();
  participants_.AddDeck(inputs.deck_a(), a_.passives);
  participants_.AddDeck(inputs.deck_b(), b_.passives);
  battle.Start(setting_, a_.lineup, b_.lineup, inputs.seed(), &writer_);
}

bool Recording::Run(int64_t& work) {
  // Abilities that fail their roll take work and leave no event.
  constexpr int64_t kMaxEngineWork = int64_t{20} * kMaxEvents;
  constexpr int64_t kWorkAtATime = 100;
  constexpr int64_t kWorkPerHappening = 25;
  while (work > 0) {
    const int64_t happenings = writer_.happenings();
    int64_t left = kWorkAtATime;
    const bool ended = battle_.Run(left);
    engine_work_ += kWorkAtATime - left;
    work -= kWorkAtATime - left +
            kWorkPerHappening * (writer_.happenings() - happenings);
    if (const auto& limit = writer_.passed_limit()) {
      Refuse(limit->count, limit->of_what);
    } else if (ended) {
      End();
    } else if (engine_work_ >= kMaxEngineWork) {
      Refuse(kMaxEngineWork, "steps of the engine");
    }
    if (ended || !status_.ok()) return true;
    fiber::MayPause();
  }
  return false;
}

void Recording::Drain(std::string& serialized) {
  const int64_t before = std::ssize(serialized);
  replay_.AppendToString(&serialized);
  drained_bytes_ += std::ssize(serialized) - before;
  replay_.Clear();
}

void Recording::End() {
  const engine::BattleResult result = battle_.result();
  v1::Event& event = *replay_.add_events();
  event.set_time_ms(result.duration_ms);
  *event.mutable_end() = EndOf(result);
  *replay_.mutable_final_state() = participants_.State(result.duration_ms);
  if (drained_bytes_ + writer_.dropped_bytes() +
          static_cast<int64_t>(replay_.ByteSizeLong()) >
      kMaxBytes)
    Refuse(kMaxBytes, "bytes");
}

void Recording::Refuse(int64_t limit, const char* of_what) {
  // One event of the engine may have written all of these events, so erasing
  // them must be able to pause.
  fiber::EraseAll(*replay_.mutable_events());
  status_ = absl::OutOfRangeError(absl::StrCat(
      "the battle is too long to record: a replay may take ", limit, " ",
      of_what,
      "; lower time_limit_ms, or ask for the result without the replay"));
}

}  // namespace lanesim::replay
