// The metrics that describe the process, which are computed at each scrape.
// docs/operations.md lists them.

#ifndef LANESIM_SERVICE_SERVER_PROCESS_METRICS_H_
#define LANESIM_SERVICE_SERVER_PROCESS_METRICS_H_

#include <memory>

#include "prometheus/collectable.h"
#include "service/server/resources.h"

namespace lanesim::server {

// The returned collector is thread-safe.
std::shared_ptr<prometheus::Collectable> MakeProcessMetrics(
    ServerResources resources, int threads);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_PROCESS_METRICS_H_
