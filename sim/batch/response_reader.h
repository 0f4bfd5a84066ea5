// Feeds a response from a server to a sink, so that whatever takes results
// takes them from a local job and from a server alike.

#ifndef LANESIM_SIM_BATCH_RESPONSE_READER_H_
#define LANESIM_SIM_BATCH_RESPONSE_READER_H_

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/sink.h"

namespace lanesim::batch {

// Delivers every result and flushes. Fails if the sink does, or at an outcome
// or end reason that this program does not know.
absl::Status ReadResponse(const v1::BatchSimulateResponse& response,
                          Sink& sink);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_RESPONSE_READER_H_
