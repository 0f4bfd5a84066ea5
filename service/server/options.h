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
  // A plaintext port with health alone, for probes under TLS. Empty for none.
  std::string health_listen{};
  // The threads of each pool. 0 means DefaultThreads().
  int threads = 0;
  CallOptions calls;
  // When a connection is asked to take no new calls. 0 means never.
  std::chrono::milliseconds max_connection_age = std::chrono::minutes(5);
  // How long new calls are still taken once health is NOT_SERVING.
  std::chrono::milliseconds shutdown_delay{};
  // How long calls may go on after that.
  std::chrono::milliseconds shutdown_grace = std::chrono::seconds(2);
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_OPTIONS_H_
