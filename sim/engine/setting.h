// What every battle of a request shares: the content and the rules.

#ifndef LANESIM_SIM_ENGINE_SETTING_H_
#define LANESIM_SIM_ENGINE_SETTING_H_

#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"

namespace lanesim::engine {

// A Setting is immutable, so any number of threads may share one.
class Setting {
 public:
  // `content` must outlive the Setting and every Lineup made with it.
  Setting(const Content& content, Rules rules);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

  // Returns a number that no other Setting in the process has or has had. It is
  // never 0.
  uint64_t serial() const { return serial_; }
  const Content& content() const { return content_; }
  const Rules& rules() const { return rules_; }
  // The limit includes the terrain's extra time.
  int32_t time_limit_ms() const { return time_limit_ms_; }
  // Returns whether any summon has an ally_death or enemy_death ability.
  bool summons_mourn() const { return summons_mourn_; }
  // Returns the unit that Content::summons[index] brings, as a lineup of one.
  const Lineup& summon(int32_t index) const { return summons_[index]; }

 private:
  const uint64_t serial_;
  const Content& content_;
  Rules rules_;
  int32_t time_limit_ms_;
  std::vector<Lineup> summons_;
  bool summons_mourn_ = false;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SETTING_H_
