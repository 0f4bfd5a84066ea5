#include "service/cli/rows/row_format.h"

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"

namespace lanesim::cli {

Flag FormatFlag(const std::string& help, FormatOptions& target) {
  return EnumFlag("--format", help, {"table", "csv", "jsonl"}, target.word);
}

std::optional<RowFormat> FormatOptions::rows() const {
  if (word <= 1) return std::nullopt;
  return word == 2 ? RowFormat::kCsv : RowFormat::kJsonl;
}

absl::Status FormatOptions::CheckAgainstJson(bool json) const {
  if (word == 0 || !json) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--format cannot go with --json, which prints one JSON object; for an "
      "object on each line, give --format jsonl alone");
}

}  // namespace lanesim::cli
