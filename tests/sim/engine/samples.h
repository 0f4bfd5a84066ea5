// Seeded random matches for the property tests.
//
// LANESIM_TEST_SCALE=N plays N times as many; a larger run includes the
// smaller.
//
//   bazel test //tests/sim/engine:property_test
//   --test_env=LANESIM_TEST_SCALE=20

#ifndef LANESIM_TESTS_SIM_ENGINE_SAMPLES_H_
#define LANESIM_TESTS_SIM_ENGINE_SAMPLES_H_

#include <functional>

#include "tests/sim/engine/match.h"

namespace lanesim::engine_test {

using MatchCheck = std::function<void(const Match&)>;

// Each of these calls `check` on about `count` matches under random rules, and
// stops when the test has failed.
void ForBuiltInMatches(int count, const MatchCheck& check);
void ForRandomCatalogMatches(int count, const MatchCheck& check);
// Draws half of its matches from each of the two kinds above.
void ForAnyMatches(int count, const MatchCheck& check);

}  // namespace lanesim::engine_test

#endif  // LANESIM_TESTS_SIM_ENGINE_SAMPLES_H_
