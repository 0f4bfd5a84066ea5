// Defines the formats of rows, and the flag that chooses one.

#ifndef LANESIM_SERVICE_CLI_ROWS_ROW_FORMAT_H_
#define LANESIM_SERVICE_CLI_ROWS_ROW_FORMAT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "service/cli/flags/command.h"

namespace lanesim::cli {

enum class RowFormat : uint8_t { kCsv, kJsonl };

// Holds the value of `--format`.
struct FormatOptions {
  // The position of the flag's word, counted from 1, or 0 without the flag.
  int word = 0;

  // Returns nothing unless the flag asks for rows.
  std::optional<RowFormat> rows() const;
  // Refuses the flag if `--json` was given too.
  absl::Status CheckAgainstJson(bool json) const;
};

// `target` must outlive the flag.
Flag FormatFlag(const std::string& help, FormatOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_ROW_FORMAT_H_
