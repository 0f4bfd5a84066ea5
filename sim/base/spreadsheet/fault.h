// Builds the errors about files and worksheets. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_
#define LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/text/field_error.h"

namespace lanesim::spreadsheet {

inline absl::Status FileTooLong(std::string_view place) {
  return text::FileError(place, "is longer than the limit of " +
                                    std::to_string(kMaxFileBytes) + " bytes");
}

inline absl::Status TooManyInWorkbook(std::string_view place, int limit,
                                      const char* things) {
  return text::FileError(
      place, absl::StrCat("has more than the limit of ", limit, " ", things));
}

// Returns InvalidArgument, with a line for each of `faults`.
inline absl::Status JoinFaults(const std::vector<absl::Status>& faults) {
  return absl::InvalidArgumentError(absl::StrJoin(
      faults, "\n", [](std::string* out, const absl::Status& fault) {
        out->append(std::string(fault.message()));
      }));
}

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FAULT_H_
