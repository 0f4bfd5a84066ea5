// How a server is set up.

#ifndef LANESIM_SERVICE_SERVER_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "sim/batch/limits.h"

namespace lanesim::server {

struct Options {
  // HOST:PORT. Port 0 asks for any free port.
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  // The threads that play battles. 0 means one per core.
  int threads = 0;
  batch::Limits limits;
  // The cap on a request's own `max_response_bytes`.
  int64_t max_response_bytes = 64 << 20;
  // How long calls may go on once shutdown has begun.
  std::chrono::milliseconds shutdown_grace = std::chrono::seconds(2);
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_OPTIONS_H_
