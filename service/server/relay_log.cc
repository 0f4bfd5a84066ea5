#include "service/server/relay_log.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "service/server/calls/add_metric.h"

namespace lanesim::server {
namespace {

prometheus::Counter* AddRefusedRequests(prometheus::Registry& registry,
                                        const char* reason) {
  return AddCounter(registry, "lanesim_refused_requests_total",
                    "Requests refused while they arrived, before any handler.",
                    {{"reason", reason}});
}

}  // namespace

RelayLog::RelayLog(Log& log, prometheus::Registry& registry)
    : log_(log),
      refused_{AddRefusedRequests(registry, "too_large"),
               AddRefusedRequests(registry, "no_room"),
               AddRefusedRequests(registry, "compression")} {}

void RelayLog::Refused(std::string_view peer, const Refusal& refusal) {
  refused_[static_cast<size_t>(refusal.reason)]->Increment();
  const std::string error(refusal.error.message());
  refusals_.Write(log_, LogLevel::kWarn, "request_refused",
                  {{"peer", peer},
                   {"caller", refusal.caller},
                   {"request_id", refusal.request_id},
                   {"error", error}});
}

void RelayLog::Dropped(std::string_view peer, std::string_view cause) {
  drops_.Write(log_, LogLevel::kWarn, "connection_dropped",
               {{"peer", peer}, {"error", cause}});
}

}  // namespace lanesim::server
