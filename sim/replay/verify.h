// Verifies a replay: whether its events lead to its final state, whether its
// inputs give those events, and whether its catalog entries match `held`, the
// catalog that this program has loaded.

#ifndef LANESIM_SIM_REPLAY_VERIFY_H_
#define LANESIM_SIM_REPLAY_VERIFY_H_

#include <stop_token>

#include "absl/status/statusor.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::replay {

// Any message is safe to pass, and takes bounded time and memory. A replay that
// fails a check, or has a newer version, gets a verdict. An error means that it
// cannot be judged: InvalidArgument if it is incomplete or has unknown fields,
// and OutOfRange if it is past a limit. Returns Cancelled soon after `stop` is
// requested. Thread-safe.
absl::StatusOr<v1::VerifyReplayResponse> Verify(
    const v1::Replay& replay, const catalog::Catalog& held,
    const std::stop_token& stop = {});

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_VERIFY_H_
