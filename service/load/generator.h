// The load generator behind `lanesim load`: it sends calls on a schedule and
// measures their latency. The network and the clock come from an Endpoint, so
// that tests can replace them.
//
// A generator that waits for a stalled server skips the very calls that would
// have been slow, which is known as coordinated omission. So at a fixed rate
// each call is due at a set time, whatever happened to earlier calls, and its
// latency is measured from that time.

#ifndef LANESIM_SERVICE_LOAD_GENERATOR_H_
#define LANESIM_SERVICE_LOAD_GENERATOR_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "lanesim/v1/error.pb.h"
#include "service/load/endpoint.h"
#include "service/load/histogram.h"
#include "service/load/traffic.h"

namespace lanesim::load {

// A call that the generator delayed for longer than this counts as late.
inline constexpr std::chrono::milliseconds kLateAfter{1};

// How long outstanding calls may go on once a run is interrupted.
inline constexpr std::chrono::seconds kInterruptGrace{1};

struct LoadSchedule {
  // The calls per second. 0 selects a closed loop, in which a call is due
  // whenever another ends.
  int64_t rate = 0;
  // The most calls that may be outstanding, at least 1. A closed loop always
  // keeps this many.
  int64_t max_outstanding = 1;
  Nanos warm_up{0};
  // The length of the measured time, which follows the warm-up.
  Nanos duration{0};
  // How long a call may take, and also how long it may wait to be sent.
  Nanos deadline{0};

  bool closed_loop() const { return rate == 0; }
};

struct LoadReport {
  struct Successes {
    int64_t calls = 0;
    int64_t battles = 0;
  };
  struct Failures {
    int64_t calls = 0;
    std::string first_message;
  };
  // The reason is REASON_UNSPECIFIED if the error came without one.
  using Cause = std::pair<absl::StatusCode, v1::Reason>;
  struct CallsOfKind {
    int64_t calls() const { return latency.count() + failed; }

    // The latency of the successful calls.
    Histogram latency;
    int64_t failed = 0;
    // The sum of the sizes of the requests.
    int64_t request_bytes = 0;
  };

  // The number of calls that were due in the measured time.
  int64_t calls() const { return latency.count() + failed(); }
  // How many of those calls got an error or were never sent.
  int64_t failed() const;
  // How many of the failed calls the server refused with RESOURCE_EXHAUSTED.
  int64_t refused() const;

  bool interrupted = false;
  // The measured time: the schedule's duration, or less after an interrupt.
  Nanos measured{0};

  // The successful calls that ended in the measured time, and in the whole run.
  Successes throughput;
  Successes whole_run;

  // The fields below cover the calls that were due in the measured time,
  // whenever they ended. Each such call is counted in exactly one of `latency`,
  // `errors` and `unsent`.

  // The latency of successful calls. It runs from when a call was due or, in a
  // closed loop, from when it was sent.
  Histogram latency;
  std::map<Cause, Failures> errors;
  int64_t unsent = 0;

  // The same calls by their kind, but for the unsent ones, which have none.
  std::map<CallKind, CallsOfKind> kinds;

  // The number of calls that had to wait because of `max_outstanding`.
  int64_t held_back = 0;
  // The delay that the generator itself added to each call: the time from when
  // the call was due, and `max_outstanding` allowed it, until it was sent.
  Histogram generator_delay;
  // The sum of those delays, and the number of them that exceeded kLateAfter.
  std::chrono::duration<double> total_delay{0};
  int64_t late = 0;
};

// Runs the schedule, and returns once every call has ended, which is at most
// two deadlines after the measured time. `interrupted` is polled many times a
// second. When it returns true, the measured time ends at once.
LoadReport RunLoad(const LoadSchedule& schedule, Endpoint& endpoint,
                   const std::function<bool()>& interrupted);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_GENERATOR_H_
