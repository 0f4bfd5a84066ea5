// Turns what gRPC and protobuf would print into lines of the server's log.

#ifndef LANESIM_SERVICE_SERVER_LIBRARY_LOG_H_
#define LANESIM_SERVICE_SERVER_LIBRARY_LOG_H_

#include <memory>

#include "service/server/log.h"

namespace lanesim::server {

// Redirects both libraries to `log` for the rest of the process, and keeps
// `log` alive. Call it once, before either library has started a thread.
void CaptureLibraryLogs(std::shared_ptr<Log> log);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_LIBRARY_LOG_H_
