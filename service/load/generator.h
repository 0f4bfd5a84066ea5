// The schedule and the bookkeeping of a load run, with no network and no clock
// of their own.
//
// A generator that waits for a stalled server skips the very calls that would
// have been slow, which is known as coordinated omission. So at a fixed rate
// each call has a time at which it is due, whatever became of those before it,
// and its latency runs from then.

#ifndef LANESIM_SERVICE_LOAD_GENERATOR_H_
#define LANESIM_SERVICE_LOAD_GENERATOR_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "service/load/endpoint.h"
#include "service/load/histogram.h"

namespace lanesim::load {

// A call that the generator delayed for longer than this counts as late.
inline constexpr std::chrono::milliseconds kLateAfter{1};

// How long outstanding calls may go on once a run is interrupted.
inline constexpr std::chrono::seconds kInterruptGrace{1};

struct LoadSchedule {
  // Calls a second. 0 is a closed loop, in which a call is due when another
  // ends.
  int64_t rate = 0;
  // At least 1. A closed loop keeps this many calls outstanding.
  int64_t max_outstanding = 1;
  Nanos warm_up{0};
  // The measured time, which follows the warm-up.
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

  // The calls that were due in the measured time.
  int64_t calls() const { return latency.count() + failed(); }
  // Those of them that got an error or were never sent.
  int64_t failed() const;
  // Those of the failed that the server turned away, with RESOURCE_EXHAUSTED.
  int64_t refused() const;

  bool interrupted = false;
  // The schedule's duration, or less if interrupted.
  Nanos measured{0};

  // The successes that ended in the measured time, and those of the whole run.
  Successes throughput;
  Successes whole_run;

  // The rest is about the calls that were due in the measured time, whenever
  // they ended. Each is in exactly one of the first three.

  // Of successes. It runs from `due` at a fixed rate, and from `sent` in a
  // closed loop.
  Histogram latency;
  std::map<absl::StatusCode, Failures> errors;
  int64_t unsent = 0;

  // The calls that had to wait for room under max_outstanding.
  int64_t held_back = 0;
  // From when a call was due and had room until it was sent.
  Histogram generator_delay;
  // Its sum, and the calls for which it was more than kLateAfter.
  std::chrono::duration<double> total_delay{0};
  int64_t late = 0;
};

// Returns once every call has ended: at most two deadlines after the measured
// time. `interrupted` is asked many times a second, and true ends the measured
// time at once.
LoadReport RunLoad(const LoadSchedule& schedule, Endpoint& endpoint,
                   const std::function<bool()>& interrupted);

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_GENERATOR_H_
