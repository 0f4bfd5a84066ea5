// Feeds any bytes to the readers of CSV and xlsx, and on to the catalog's
// check. docs/development.md tells how to run it.
//
// The first byte chooses a `Form`. Several files are separated by form feeds,
// and the first line of each is its name.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sim/base/spreadsheet/csv.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/check.h"
#include "sim/catalog/draft.h"
#include "tests/sim/base/spreadsheet/workbook_parts.h"
#include "tests/support/from_sheets.h"

namespace lanesim::spreadsheet {
namespace {

enum class Form : uint8_t {
  kCsvFiles,
  // The input is one file, as it is.
  kWorkbook,
  // The files replace those of a good workbook and are zipped, so that
  // mutations of the XML get past the zip's checksums.
  kWorkbookParts,
  kCount,
};

void Insist(bool holds) {
  if (!holds) std::abort();
}

// Bad input is InvalidArgument, with a message that can be printed.
bool Accepted(const absl::Status& status) {
  Insist(status.ok() || (absl::IsInvalidArgument(status) &&
                         text::IsUtf8(std::string(status.message()))));
  return status.ok();
}

Parts SplitFiles(const std::string& bytes, Parts files = {}) {
  for (const absl::string_view file : absl::StrSplit(bytes, '\f')) {
    const std::pair<std::string, std::string> split =
        absl::StrSplit(file, absl::MaxSplits('\n', 1));
    // Neither a folder nor a zip can hold such a name.
    if (split.first.empty() || split.first.find('\0') != std::string::npos) {
      continue;
    }
    files[split.first] = split.second;
  }
  return files;
}

absl::StatusOr<std::vector<Sheet>> ParseCsvFiles(const std::string& bytes) {
  std::vector<Sheet> sheets;
  InputBudget budget;
  for (const auto& [name, contents] : SplitFiles(bytes)) {
    absl::StatusOr<Sheet> sheet = ParseCsv(contents, name, name, budget);
    if (!sheet.ok()) return sheet.status();
    sheets.push_back(*std::move(sheet));
  }
  return sheets;
}

absl::StatusOr<std::vector<Sheet>> Parse(Form form, const std::string& bytes) {
  if (form == Form::kCsvFiles) return ParseCsvFiles(bytes);
  if (form == Form::kWorkbook) return ParseWorkbook(bytes, "book");
  return ParseWorkbook(Zip(SplitFiles(bytes, WorkbookParts(""))), "book");
}

// Whatever was read is UTF-8, and comes back from CSV as it was.
void CheckRoundTrip(const Sheet& sheet) {
  const std::string csv = FormatCsv(sheet);
  Insist(text::IsUtf8(csv));
  // The reader tidies these two away, also within a cell.
  const std::string tidied =
      absl::StrReplaceAll(csv, {{"\r\n", "\n"}, {"\xEF\xBB\xBF", ""}});
  if (tidied.size() + sheet.rows.size() + 3 != csv.size()) return;
  const absl::StatusOr<Sheet> again = ParseCsv(csv, "", "");
  Insist(again.ok() ? FormatCsv(*again) == csv
                    : std::ssize(csv) > kMaxFileBytes);
}

void FuzzTables(Form form, const std::string& bytes) {
  absl::StatusOr<std::vector<Sheet>> sheets = Parse(form, bytes);
  if (!Accepted(sheets.status())) return;
  for (const Sheet& sheet : *sheets) CheckRoundTrip(sheet);

  const absl::StatusOr<catalog::Draft> draft =
      tables::FromSheets(*std::move(sheets));
  if (!Accepted(draft.status())) return;
  Accepted(
      catalog::Check(draft->catalog)
          .ToStatus(draft->catalog, catalog::PrefixPlace(draft->place_of)));
}

}  // namespace
}  // namespace lanesim::spreadsheet

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using lanesim::spreadsheet::Form;
  if (size == 0) return 0;
  lanesim::spreadsheet::FuzzTables(
      static_cast<Form>(data[0] % static_cast<int>(Form::kCount)),
      std::string(data + 1, data + size));
  return 0;
}
