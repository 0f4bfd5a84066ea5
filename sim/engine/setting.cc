#include "sim/engine/setting.h"

#include <cstdint>
#include <utility>

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/set_up.h"

namespace lanesim::engine {

Setting::Setting(const Content& content, Rules rules)
    : content_(content),
      rules_(std::move(rules)),
      time_limit_ms_(rules_.time_limit_ms) {
  for (const int32_t terrain : rules_.terrain) {
    time_limit_ms_ += content.terrain[terrain].extra_time_ms;
  }
  summons_.reserve(content.summons.size());
  for (const Summon& summon : content.summons) {
    summons_.push_back(SetUpSummon(*this, summon));
  }
}

}  // namespace lanesim::engine
