#include "sim/sheets/write.h"

#include <filesystem>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/types/span.h"
#include "sim/sheets/csv.h"
#include "sim/sheets/fault.h"
#include "sim/sheets/sheet.h"
#include "sim/sheets/staging.h"
#include "sim/sheets/workbook_writer.h"
#include "sim/text/quote.h"

namespace lanesim::sheets {

absl::Status WriteCsvFolder(absl::Span<const Sheet> sheets,
                            const std::string& folder) {
  if (folder.empty()) {
    return absl::InvalidArgumentError("a folder name is empty");
  }
  Staging staging;
  absl::flat_hash_set<std::string> names;
  for (const Sheet& sheet : sheets) {
    const std::string file = sheet.name + ".csv";
    if (file.starts_with('.') || file.find('/') != std::string::npos ||
        !names.insert(absl::AsciiStrToLower(file)).second) {
      return FileFault(folder,
                       "cannot have a table named " + text::Quote(sheet.name));
    }
    absl::Status status =
        staging.Add(std::filesystem::path(folder) / file, FormatCsv(sheet));
    if (!status.ok()) return status;
  }
  return staging.Commit();
}

absl::Status WriteWorkbook(absl::Span<const Sheet> sheets,
                           const std::string& path) {
  Staging staging;
  const absl::StatusOr<std::string> file = staging.Reserve(path);
  if (!file.ok()) return file.status();
  const absl::Status status = FillWorkbook(sheets, *file, path);
  return status.ok() ? staging.Commit() : status;
}

}  // namespace lanesim::sheets
