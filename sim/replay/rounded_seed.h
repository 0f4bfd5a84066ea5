// Recognises a seed that may have lost its low bits by passing through a
// double, as numbers do in JavaScript and in many JSON tools. The seed is the
// only number of a replay that can be too large for a double.

#ifndef LANESIM_SIM_REPLAY_ROUNDED_SEED_H_
#define LANESIM_SIM_REPLAY_ROUNDED_SEED_H_

#include <cstdint>

namespace lanesim::replay {

// Returns whether `seed` is at least 2^53, and is what a double gives when it
// is converted back to an integer or printed. About one random seed in 180 is
// such a number by chance. Thread-safe.
bool LooksRounded(uint64_t seed);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_ROUNDED_SEED_H_
