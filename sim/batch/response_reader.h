// Feeds a server's response to a sink, so that the same sink can take results
// from a local job or from a server.

#ifndef LANESIM_SIM_BATCH_RESPONSE_READER_H_
#define LANESIM_SIM_BATCH_RESPONSE_READER_H_

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/sink.h"

namespace lanesim::batch {

// Delivers every result, and then flushes the sink. Fails if the sink does, or
// if the response has an outcome or end reason that this program does not know.
absl::Status ReadResponse(const v1::BatchSimulateResponse& response,
                          Sink& sink);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_RESPONSE_READER_H_
