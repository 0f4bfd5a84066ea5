// Serves a registry as /metrics over HTTP.

#ifndef LANESIM_SERVICE_SERVER_METRICS_PAGE_H_
#define LANESIM_SERVICE_SERVER_METRICS_PAGE_H_

#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "prometheus/collectable.h"
#include "prometheus/exposer.h"
#include "service/net/address.h"

namespace lanesim::server {

// Answers on threads of its own until it is destroyed.
class MetricsPage {
 public:
  // `listen` is HOST:PORT. Fails as ResolveListenAddress does.
  static absl::StatusOr<std::unique_ptr<MetricsPage>> Open(
      std::string_view listen,
      const std::vector<std::weak_ptr<prometheus::Collectable>>& sources);

  ~MetricsPage();

  // With the real port where 0 was asked for.
  const net::Address& address() const { return address_; }

 private:
  explicit MetricsPage(net::Address address);

  net::Address address_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_METRICS_PAGE_H_
