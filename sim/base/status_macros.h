// Two macros that pass an error on to the caller. The enclosing function must
// return absl::Status or absl::StatusOr.
//
//   absl::StatusOr<int> CountLines(const std::string& path) {
//     RETURN_IF_ERROR(CheckName(path));
//     ASSIGN_OR_RETURN(const std::string text, Read(path));
//     return absl::c_count(text, '\n');
//   }
//
// Other libraries define the same names, so no public header includes this one.

#ifndef LANESIM_SIM_BASE_STATUS_MACROS_H_
#define LANESIM_SIM_BASE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

// Evaluates an absl::Status, and returns it unless it is OK.
#define RETURN_IF_ERROR(...)                                                 \
  do {                                                                       \
    if (::absl::Status lanesim_status = (__VA_ARGS__); !lanesim_status.ok()) \
      return lanesim_status;                                                 \
  } while (false)

// Evaluates an absl::StatusOr, and returns its error or moves its value into
// `target`, which is a declaration or a variable. It expands to several
// statements, so it needs braces under an `if` or a loop.
#define ASSIGN_OR_RETURN(target, ...)                                       \
  LANESIM_ASSIGN_THROUGH(LANESIM_JOIN(lanesim_result, __COUNTER__), target, \
                         __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): declarations cannot have them.
#define LANESIM_ASSIGN_THROUGH(result, target, ...)    \
  auto result = (__VA_ARGS__);                         \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

// The second step lets __COUNTER__ expand before the two are joined.
#define LANESIM_JOIN(first, second) LANESIM_JOIN_EXPANDED(first, second)
#define LANESIM_JOIN_EXPANDED(first, second) first##second

#endif  // LANESIM_SIM_BASE_STATUS_MACROS_H_
