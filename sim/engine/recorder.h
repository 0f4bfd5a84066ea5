// Watches a battle as it is played. The rules are compiled twice, with and
// without the calls to it, so a battle that nobody watches pays nothing.

#ifndef LANESIM_SIM_ENGINE_RECORDER_H_
#define LANESIM_SIM_ENGINE_RECORDER_H_

#include <cstdint>

#include "sim/engine/owner.h"

namespace lanesim::engine {

struct Happening {
  enum class Kind : uint8_t {
    // A timer of `source` runs as an event.
    kEvent,
    kSwing,
    // `source` fires an ability.
    kAbility,
    // `target` loses or gains `amount` HP.
    kDamage,
    kHeal,
    kRevive,
    kDeath,
  };

  Kind kind = Kind::kEvent;
  OwnerId source = 0;
  OwnerId target = 0;
  int64_t amount = 0;
};

class Recorder {
 public:
  virtual ~Recorder() = default;
  virtual void Record(int32_t time_ms, const Happening& happening) = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_RECORDER_H_
