#include "service/server/relay_log.h"

#include <cstddef>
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
               AddRefusedRequests(registry, "no_room")} {}

void RelayLog::Refused(std::string_view peer, RefusalReason reason,
                       std::string_view message) {
  refused_[static_cast<size_t>(reason)]->Increment();
  Write(refusals_, "request_refused", peer, message);
}

void RelayLog::Dropped(std::string_view peer, std::string_view cause) {
  Write(drops_, "connection_dropped", peer, cause);
}

void RelayLog::Write(LogThrottle& throttle, std::string_view event,
                     std::string_view peer, std::string_view error) {
  throttle.Write(log_, LogLevel::kWarn, event,
                 {{"peer", peer}, {"error", error}});
}

}  // namespace lanesim::server
