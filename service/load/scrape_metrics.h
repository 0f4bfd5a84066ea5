// Reads a server's /metrics page.

#ifndef LANESIM_SERVICE_LOAD_SCRAPE_METRICS_H_
#define LANESIM_SERVICE_LOAD_SCRAPE_METRICS_H_

#include <string>

#include "absl/status/statusor.h"

namespace lanesim::load {

// Returns the body of http://ADDRESS/metrics, where `address` is HOST:PORT. It
// uses no proxy, and gives up on a server that stays silent for a few seconds.
absl::StatusOr<std::string> ScrapeMetrics(const std::string& address);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_SCRAPE_METRICS_H_
