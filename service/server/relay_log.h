// Logs the requests that the relays refuse and the connections that they drop,
// and counts the former. Neither becomes a Call, so the call log misses them.

#ifndef LANESIM_SERVICE_SERVER_RELAY_LOG_H_
#define LANESIM_SERVICE_SERVER_RELAY_LOG_H_

#include <array>
#include <string_view>

#include "prometheus/counter.h"
#include "prometheus/registry.h"
#include "service/server/log.h"
#include "service/server/log_throttle.h"
#include "service/server/transport/refusal.h"

namespace lanesim::server {

// Thread-safe.
class RelayLog {
 public:
  // `log` and `registry` must outlive this object.
  RelayLog(Log& log, prometheus::Registry& registry);

  void Refused(std::string_view peer, const Refusal& refusal);
  void Dropped(std::string_view peer, std::string_view cause);

 private:
  Log& log_;
  // The counters are indexed by RefusalReason.
  const std::array<prometheus::Counter*, 3> refused_;
  LogThrottle refusals_;
  LogThrottle drops_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELAY_LOG_H_
