// Turns what the engine reports during a battle into a replay's encoded events,
// and enforces the limits of format.h.

#ifndef LANESIM_SIM_REPLAY_EVENT_WRITER_H_
#define LANESIM_SIM_REPLAY_EVENT_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "sim/base/wire/writer.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/recorder.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/participants.h"

namespace lanesim::replay {

// Not thread-safe. The constructor's arguments must outlive the writer.
class EventWriter final : public engine::Recorder {
 public:
  // A limit and its unit for an error message, such as 100000 "events".
  struct Limit {
    int64_t count;
    const char* of_what;
  };

  // The writer adds the initial state and the events to `replay`, which holds
  // the earlier fields of a v1::Replay. Once it has added `kept_events` events,
  // further ones are only counted.
  EventWriter(const catalog::Catalog& catalog, const CauseIndex& causes,
              const engine::Battle& battle, Participants& participants,
              wire::Writer& replay, int kept_events);
  ~EventWriter() override;

  void Record(int32_t time_ms, const engine::Happening& happening) override;

  // Returns the exceeded limit, if any. No event is added after that.
  const std::optional<Limit>& passed_limit() const { return passed_limit_; }
  int64_t happenings() const { return happenings_; }
  // Returns the replay's size, with the events that were counted but not kept.
  int64_t bytes() const {
    return static_cast<int64_t>(replay_.size() + dropped_bytes_);
  }

 private:
  class Translator;

  const std::unique_ptr<Translator> translator_;
  wire::Writer& replay_;
  const int kept_events_;

  int64_t events_ = 0;
  size_t dropped_bytes_ = 0;
  int64_t happenings_ = 0;
  std::optional<Limit> passed_limit_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EVENT_WRITER_H_
