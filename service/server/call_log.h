// Logs each call that ends. Lines for RESOURCE_EXHAUSTED are rate-limited.

#ifndef LANESIM_SERVICE_SERVER_CALL_LOG_H_
#define LANESIM_SERVICE_SERVER_CALL_LOG_H_

#include "service/server/calls/call_runtime.h"
#include "service/server/log.h"
#include "service/server/log_throttle.h"

namespace lanesim::server {

// Thread-safe.
class CallLog {
 public:
  // `log` must outlive this object.
  explicit CallLog(Log& log) : log_(log) {}

  void Write(const CallRecord& call);

 private:
  Log& log_;
  LogThrottle refusals_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALL_LOG_H_
