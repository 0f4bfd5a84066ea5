// A batch without its decks, which are most of what it costs to parse.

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
  // Everything else. Only StreamBatch can have a start or an end.
  v1::StreamBatchRequest rest;
};

// `bytes` are a request of BatchSimulate or StreamBatch. Nothing if they are
// malformed or the batch has more than `max_fields` decks, matchups and other
// fields. Thread-safe.
std::optional<BatchSummary> SummarizeBatch(Method method,
                                           std::string_view bytes,
                                           int64_t max_fields);

// Whether a request is for the live pool: small enough that reading it and
// playing its battles should take about a millisecond. It looks at no more than
// a few hundred fields. Thread-safe.
bool IsLive(Method method, std::string_view bytes);

// No request of more bytes is live.
inline constexpr int64_t kMaxLiveRequestBytes = 128 << 10;

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_SUMMARY_H_
