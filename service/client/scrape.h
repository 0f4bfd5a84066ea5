// Reads a server's /metrics page.

#ifndef LANESIM_SERVICE_CLIENT_SCRAPE_H_
#define LANESIM_SERVICE_CLIENT_SCRAPE_H_

#include <string>

#include "absl/status/statusor.h"

namespace lanesim::client {

// The body of http://ADDRESS/metrics, where `address` is HOST:PORT. Uses no
// proxy, and gives up on a server that stays silent for a few seconds.
absl::StatusOr<std::string> ScrapeMetrics(const std::string& address);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_SCRAPE_H_
