// Error handling for benchmarks. A benchmark that meets an error has nothing to
// report, so these functions print a message and exit with status 1.

#ifndef LANESIM_BENCH_REQUIRE_H_
#define LANESIM_BENCH_REQUIRE_H_

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"

namespace lanesim::bench {

inline void Require(bool holds, const std::string& complaint) {
  if (holds) return;
  std::fprintf(stderr, "bench: %s\n", complaint.c_str());
  // Other threads may still be using what exit() would destroy.
  std::_Exit(1);
}

inline void Require(const absl::Status& status) {
  if (!status.ok()) Require(false, std::string(status.message()));
}

template <typename T>
T ValueOf(absl::StatusOr<T> result) {
  Require(result.status());
  return *std::move(result);
}

// Parses a command-line argument that must be a positive count.
inline int CountOf(const char* argument, const std::string& name) {
  int count = 0;
  Require(absl::SimpleAtoi(argument, &count) && count > 0,
          name + " must be a whole number above 0");
  return count;
}

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_REQUIRE_H_
