// How a server is set up.

#ifndef LANESIM_SERVICE_SERVER_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "service/server/calls/call_options.h"

namespace lanesim::server {

struct Options {
  // HOST:PORT. Port 0 asks for any free port.
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  // The threads that play battles. 0 means one per core.
  int threads = 0;
  CallOptions calls;
  // How long calls may go on once shutdown has begun.
  std::chrono::milliseconds shutdown_grace = std::chrono::seconds(2);
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_OPTIONS_H_
