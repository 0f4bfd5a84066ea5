// Checks a batch, and plays it into the caller's arrays.

#ifndef LANESIM_SERVICE_BINDINGS_C_SIMULATE_H_
#define LANESIM_SERVICE_BINDINGS_C_SIMULATE_H_

#include "absl/status/status.h"
#include "service/bindings/c/call_threads.h"
#include "service/bindings/c/compiled_decks.h"
#include "service/bindings/c/lanesim.h"

namespace lanesim::bindings {

// Does the work of lanesim_simulate, once the structs' sizes have been checked.
// `battles` and `totals` may be null. It is thread-safe.
absl::Status Simulate(const CompiledDecks& decks, const lanesim_batch& asked,
                      const CallThreads& threads,
                      const lanesim_battles* battles,
                      const lanesim_totals* totals);

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_SIMULATE_H_
