// The interface between the connection of a load run and what it sends.

#ifndef LANESIM_SERVICE_LOAD_TRAFFIC_H_
#define LANESIM_SERVICE_LOAD_TRAFFIC_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace lanesim::load {

// Each kind of call has its own latency in a report. All but the first two are
// the steps of a run.
enum class CallKind : uint8_t {
  kBatchSimulate,
  kSimulate,
  kStartRun,
  kPveStep,
  kPvpStep,
  // A choice that leads to no battle, such as a purchase.
  kOtherStep,
};

struct Request {
  CallKind kind = CallKind::kBatchSimulate;
  // The encoded request is `bytes` and then, unless it is null, `shared`. Many
  // requests send the same `shared` without copying it.
  std::string bytes;
  std::shared_ptr<const std::string> shared;
  // Tells the Traffic, when the call ends, whose call it was.
  int sender = 0;
};

// An endless series of requests, which may depend on earlier responses. Not
// thread-safe.
class Traffic {
 public:
  virtual ~Traffic() = default;

  virtual Request Next() = 0;

  // Takes the encoded response or the error of a request from Next, once for
  // each. Returns the number of battles that the call played, or an error if
  // the call failed or its response is wrong.
  virtual absl::StatusOr<int64_t> Finish(
      int sender, const absl::StatusOr<std::string>& response) = 0;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_TRAFFIC_H_
