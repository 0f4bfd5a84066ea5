// The settings of a server, which the flags of `lanesim serve` fill in.

#ifndef LANESIM_SERVICE_SERVER_OPTIONS_H_
#define LANESIM_SERVICE_SERVER_OPTIONS_H_

#include <chrono>
#include <string>

#include "service/server/calls/call_options.h"

namespace lanesim::server {

struct Options {
  // Each address is HOST:PORT. Port 0 asks for any free port.
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  // An optional plaintext port for health alone, for probes that lack TLS.
  std::string health_listen{};
  // The number of threads in each of the two pools. 0 means DefaultThreads().
  int threads = 0;
  CallOptions calls;
  // The age at which a client is asked to reconnect. 0 means never.
  std::chrono::milliseconds max_connection_age = std::chrono::minutes(5);
  // How long a shutdown still accepts calls once health is NOT_SERVING.
  std::chrono::milliseconds shutdown_delay{};
  // How long running calls may continue after that.
  std::chrono::milliseconds shutdown_grace = std::chrono::seconds(2);
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_OPTIONS_H_
