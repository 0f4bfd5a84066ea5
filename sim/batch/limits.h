// Limits how much one batch request may ask for.

#ifndef LANESIM_SIM_BATCH_LIMITS_H_
#define LANESIM_SIM_BATCH_LIMITS_H_

#include <cstdint>

namespace lanesim::batch {

struct Limits {
  // Whoever receives the encoded request must enforce this limit.
  int64_t max_request_bytes = 16 << 20;
  int64_t max_decks = 50'000;
  int64_t max_matchups = 1'000'000;
  int64_t max_battles = 100'000'000;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_LIMITS_H_
