// Serves Prometheus-cpp's metrics as /metrics over HTTP.
//
// The library's own server has a thread for each connection, so a few idle
// sockets would block every scrape. This one polls all its sockets on one
// thread.

#ifndef LANESIM_SERVICE_SERVER_METRICS_PAGE_H_
#define LANESIM_SERVICE_SERVER_METRICS_PAGE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "prometheus/collectable.h"
#include "service/server/resources.h"

namespace lanesim::server {

// The page is served until this object is destroyed.
class MetricsPage {
 public:
  // The limit on connections. One more evicts the one that is idle the longest.
  static constexpr int kMaxConnections = 128;

  // `listen` is HOST:PORT. See transport/listen_socket.h for the errors.
  static absl::StatusOr<std::unique_ptr<MetricsPage>> Open(
      std::string_view listen,
      std::vector<std::shared_ptr<prometheus::Collectable>> sources);

  virtual ~MetricsPage() = default;

  // Returns HOST:PORT, with the actual port if `listen` asked for 0.
  virtual const std::string& address() const = 0;
};

// Returns the metrics that describe the process, which are computed at each
// scrape. docs/operations.md lists them. The collector is thread-safe.
std::shared_ptr<prometheus::Collectable> MakeProcessMetrics(
    ServerResources resources, int threads);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_METRICS_PAGE_H_
