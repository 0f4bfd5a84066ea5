// An executor of plain threads and one queue.
//
// Its threads sleep as soon as they are idle and wake at a post, which suits
// short tasks that come now and then. oneTBB's workers spin first, and belong
// to all its arenas. ThreadSanitizer can follow this one, and not Debian's
// oneTBB.

#ifndef LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_
#define LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_

#include <memory>

#include "sim/batch/executor.h"

namespace lanesim::batch {

// `threads` is at least 1.
std::unique_ptr<Executor> MakeThreadExecutor(int threads);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_THREAD_EXECUTOR_H_
