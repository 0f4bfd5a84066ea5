#include "sim/replay/recording.h"

#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/field_error.h"
#include "sim/base/wire/writer.h"
#include "sim/engine/result.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"

namespace lanesim::replay {

Recording::Recording(const ReplayCatalog& catalog, wire::Writer head,
                     engine::Battle& battle, const Inputs& inputs,
                     int kept_events)
    : battle_(battle),
      replay_(std::move(head)),
      participants_(catalog.catalog(), catalog.causes(), battle, inputs.seed),
      writer_(catalog.catalog(), catalog.causes(), battle, participants_,
              replay_, kept_events) {
  participants_.AddDeck(inputs.roster_a);
  participants_.AddDeck(inputs.roster_b);
  battle.Start(inputs.setting, inputs.lineup_a, inputs.lineup_b, inputs.seed,
               &writer_);
}

bool Recording::Run(int64_t& work) {
  // Abilities that fail their roll take work and leave no event.
  constexpr int64_t kMaxEngineWork = int64_t{20} * kMaxEvents;
  constexpr int64_t kWorkAtATime = 100;
  while (work > 0) {
    int64_t left = kWorkAtATime;
    const bool ended = battle_.Run(left);
    engine_work_ += kWorkAtATime - left;
    if (const auto& limit = writer_.passed_limit()) {
      Refuse(limit->count, limit->of_what);
    } else if (ended) {
      End();
    } else if (engine_work_ >= kMaxEngineWork) {
      Refuse(kMaxEngineWork, "steps of the engine");
    }
    const int64_t done = WorkDone();
    work -= done - std::exchange(charged_work_, done);
    if (ended || !status_.ok()) return true;
    fiber::MayPause();
  }
  return false;
}

int64_t Recording::WorkDone() const {
  // Charging for bytes also bounds the memory that an allowance can fill.
  constexpr int64_t kBytesPerWork = 5;
  constexpr int64_t kWorkPerHappening = 10;
  return engine_work_ + kWorkPerHappening * writer_.happenings() +
         writer_.bytes() / kBytesPerWork;
}

void Recording::End() {
  const engine::BattleResult result = battle_.result();
  replay_.Message(v1::Replay::kEventsFieldNumber, [&] {
    replay_.Number(v1::Event::kTimeMsFieldNumber, result.duration_ms);
    replay_.Encoded(v1::Event::kEndFieldNumber,
                    EndOf(result).SerializeAsString());
  });
  replay_.Message(v1::Replay::kFinalStateFieldNumber, [&] {
    participants_.WriteState(result.duration_ms, replay_);
  });
  if (writer_.bytes() > kMaxBytes) Refuse(kMaxBytes, "bytes");
}

void Recording::Refuse(int64_t limit, const char* of_what) {
  status_ = text::WithReason(
      v1::REASON_REPLAY_TOO_LARGE,
      absl::OutOfRangeError(absl::StrCat(
          "the battle is too long to record: a replay may take ", limit, " ",
          of_what,
          "; lower time_limit_ms, or ask for the result without the replay")));
}

}  // namespace lanesim::replay
