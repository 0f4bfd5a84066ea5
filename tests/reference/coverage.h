// Counts what happened in a battle of the reference engine, so that a test can
// tell whether its samples reach each rule.

#ifndef LANESIM_TESTS_REFERENCE_COVERAGE_H_
#define LANESIM_TESTS_REFERENCE_COVERAGE_H_

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::reference {

struct Coverage {
  int64_t events = 0;
  int64_t swings = 0;
  // Counts the timers that were set or moved.
  int64_t timer_settings = 0;
  int64_t revivals = 0;
  // Counts the summons that found their side full.
  int64_t refused_summons = 0;
  // Counts the abilities that were used, by trigger.
  std::array<int64_t, v1::Trigger_ARRAYSIZE> triggers = {};
  // Counts those of them that were casts.
  std::array<int64_t, v1::Trigger_ARRAYSIZE> casts = {};
  // These count the effects that found a target, by selector and by action.
  std::array<int64_t, v1::Who_ARRAYSIZE> selectors = {};
  std::array<int64_t, v1::Action_ARRAYSIZE> actions = {};
  // Counts the uses of the rules' other "Further mechanics", by description.
  std::map<std::string_view, int64_t> mechanics;
};

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_COVERAGE_H_
