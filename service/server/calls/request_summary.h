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

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_SUMMARY_H_
