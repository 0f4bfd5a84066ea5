// Words the faults of files and worksheets. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_
#define LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_join.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/text/quote.h"

namespace lanesim::spreadsheet {

// InvalidArgument: "PLACE: CAUSE". Users' text in `cause` must be escaped.
inline absl::Status FileFault(std::string_view place, std::string_view cause) {
  return absl::InvalidArgumentError(
      text::Escape(place).append(": ").append(cause));
}

inline absl::Status FileTooLong(std::string_view place) {
  return FileFault(place, "is longer than the limit of " +
                              std::to_string(kMaxFileBytes) + " bytes");
}

// InvalidArgument, with a line for each of `faults`.
inline absl::Status JoinFaults(const std::vector<absl::Status>& faults) {
  return absl::InvalidArgumentError(absl::StrJoin(
      faults, "\n", [](std::string* out, const absl::Status& fault) {
        out->append(std::string(fault.message()));
      }));
}

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_
