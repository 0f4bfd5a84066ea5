#include "sim/engine/setting.h"

#include <atomic>
#include <cstdint>
#include <utility>

#include "sim/base/fiber/pause.h"
#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/set_up.h"

namespace lanesim::engine {

namespace {

uint64_t NextSerial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

}  // namespace

Setting::Setting(const Content& content, Rules rules)
    : serial_(NextSerial()),
      content_(content),
      rules_(std::move(rules)),
      time_limit_ms_(rules_.time_limit_ms) {
  for (const int32_t terrain : rules_.terrain)
    time_limit_ms_ += content.terrain[terrain].extra_time_ms;
  summons_.reserve(content.summons.size());
  fiber::PauseCounter pause(64);
  for (const Summon& summon : content.summons) {
    pause.Step();
    const LineupImage& lineup =
        summons_.emplace_back(SetUpSummon(*this, summon)).image();
    summons_mourn_ |= (lineup.With(Trigger::kAllyDeath) |
                       lineup.With(Trigger::kEnemyDeath)) != 0;
  }
}

}  // namespace lanesim::engine
