// Estimates how much work an encoded request asks for, without parsing its
// decks, which are most of the cost of parsing.

#ifndef LANESIM_SERVICE_SERVER_CALLS_REQUEST_SUMMARY_H_
#define LANESIM_SERVICE_SERVER_CALLS_REQUEST_SUMMARY_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "lanesim/v1/batch.pb.h"
#include "service/server/calls/method.h"

namespace lanesim::server {

struct BatchSummary {
  int64_t decks = 0;
  // All fields but the decks. `start` and `end` are set only for StreamBatch.
  v1::StreamBatchRequest rest;
};

// Summarizes a BatchSimulate or StreamBatch request. Returns nothing if it is
// malformed, or has more than `max_fields` decks, matchups and other fields.
// Thread-safe.
std::optional<BatchSummary> SummarizeBatch(Method method,
                                           std::string_view bytes,
                                           int64_t max_fields);

// Whether a request belongs in the live pool: reading it and playing its
// battles should take about a millisecond. This looks at no more than a few
// hundred fields, so a gRPC reaction may call it. Thread-safe.
bool IsLive(Method method, std::string_view bytes);

// A larger request is never live.
inline constexpr int64_t kMaxLiveRequestBytes = 128 << 10;

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_SUMMARY_H_
