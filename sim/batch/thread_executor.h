// Provides an executor made of plain threads and one queue.
//
// Its threads sleep as soon as they are idle and wake when a task is posted,
// which suits short, occasional tasks. oneTBB's workers spin before they sleep,
// and are shared by all its arenas. ThreadSanitizer also understands this
// executor, but not Debian's build of oneTBB.

#ifndef LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_
#define LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_

#include <memory>

#include "sim/batch/executor.h"

namespace lanesim::batch {

// `threads` must be at least 1.
std::unique_ptr<Executor> MakeThreadExecutor(int threads);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_
