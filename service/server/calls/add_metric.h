// Each function here adds one series to a Prometheus registry, which owns it.
// They are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_ADD_METRIC_H_
#define LANESIM_SERVICE_SERVER_CALLS_ADD_METRIC_H_

#include "prometheus/counter.h"
#include "prometheus/family.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/labels.h"
#include "prometheus/registry.h"

namespace lanesim::server {

inline prometheus::Counter* AddCounter(prometheus::Registry& registry,
                                       const char* name, const char* help,
                                       const prometheus::Labels& labels = {}) {
  return &prometheus::BuildCounter()
              .Name(name)
              .Help(help)
              .Register(registry)
              .Add(labels);
}

inline prometheus::Gauge* AddGauge(prometheus::Registry& registry,
                                   const char* name, const char* help,
                                   const prometheus::Labels& labels = {}) {
  return &prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(
      labels);
}

inline prometheus::Histogram* AddHistogram(
    prometheus::Registry& registry, const char* name, const char* help,
    const prometheus::Histogram::BucketBoundaries& buckets,
    const prometheus::Labels& labels = {}) {
  return &prometheus::BuildHistogram()
              .Name(name)
              .Help(help)
              .Register(registry)
              .Add(labels, buckets);
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_ADD_METRIC_H_
