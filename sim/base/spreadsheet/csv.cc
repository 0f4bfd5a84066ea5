#include "sim/base/spreadsheet/csv.h"

#include <csv.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/spreadsheet/delimiter.h"
#include "sim/base/spreadsheet/fault.h"
#include "sim/base/spreadsheet/formula_guard.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/field_error.h"

namespace lanesim::spreadsheet {
namespace {

constexpr std::string_view kSepLine = "sep=";

bool OpensLikeSepLine(std::string_view text) {
  return absl::StartsWithIgnoreCase({text.data(), text.size()},
                                    {kSepLine.data(), kSepLine.size()});
}

// Removes an opening line such as "sep=;" from `text`, and returns its
// delimiter.
std::optional<char> TakeSepLine(std::string_view& text) {
  const size_t end = kSepLine.size() + 1;
  if (!OpensLikeSepLine(text) || text.find('\n') != end) return std::nullopt;
  const char delimiter = text[end - 1];
  text.remove_prefix(end + 1);
  return delimiter;
}

// Passes libcsv's cells to a builder. It is strict about quotes, since one that
// is left open would otherwise swallow rows up to the next quoted cell.
class CsvParser {
 public:
  CsvParser(char delimiter, SheetBuilder& builder) : builder_(builder) {
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, kBlockBytes);
  }
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  absl::Status Parse(std::string_view text) {
    while (!text.empty() && status_.ok()) {
      if (Feed(text, kBlockBytes)) continue;
      if (parser_.quoted != 0) return OpenQuote("");
      // A quote in the middle of a cell, as in 5" blade, is just a character.
      csv_set_opts(&parser_, CSV_REPALL_NL);
      if (!Feed(text, 1)) return builder_.Fault(row_, column_, "is too long");
      csv_set_opts(&parser_, kStrict);
    }
    if (csv_fini(&parser_, OnCell, OnRowEnd, this) != 0)
      return OpenQuote(", or the file is cut short");
    return status_;
  }

 private:
  static constexpr int kStrict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;
  static constexpr size_t kBlockBytes = 1 << 18;

  // Parses and removes the next `bytes` of `text`. Returns false if libcsv
  // stops early at a fault.
  bool Feed(std::string_view& text, size_t bytes) {
    bytes = std::min(bytes, text.size());
    const size_t taken =
        csv_parse(&parser_, text.data(), bytes, OnCell, OnRowEnd, this);
    text.remove_prefix(taken);
    return taken == bytes;
  }

  absl::Status OpenQuote(const std::string& other_cause) const {
    RETURN_IF_ERROR(status_);
    return builder_.Fault(row_, column_,
                          "opens with a quote, but does not end with one; a "
                          "quote inside quotes is written twice" +
                              other_cause);
  }

  static void OnCell(void* bytes, size_t size, void* context) {
    CsvParser& self = *static_cast<CsvParser*>(context);
    if (size > 0 && self.status_.ok()) {
      self.status_ = self.builder_.Put(
          self.row_, self.column_,
          {DropFormulaGuard({static_cast<char*>(bytes), size})});
    }
    ++self.column_;
  }

  static void OnRowEnd(int /*terminator*/, void* context) {
    CsvParser& self = *static_cast<CsvParser*>(context);
    ++self.row_;
    self.column_ = 0;
  }

  SheetBuilder& builder_;
  csv_parser parser_ = {};
  absl::Status status_;
  int64_t row_ = 0;
  int64_t column_ = 0;
};

void AppendCsvCell(std::string* out, const Cell& cell) {
  const std::string text = AddFormulaGuard(cell.text);
  // Quotes also keep a reader from trimming the cell, and from taking it for
  // the sign of another delimiter.
  if (text.find_first_of(",;\t\"\r\n") != std::string::npos ||
      text.starts_with(' ') || text.ends_with(' ') || OpensLikeSepLine(text)) {
    absl::StrAppend(out, "\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}),
                    "\"");
  } else {
    out->append(text);
  }
}

}  // namespace

absl::StatusOr<Sheet> ParseCsv(std::string_view bytes, std::string name,
                               std::string place) {
  InputBudget budget;
  return ParseCsv(bytes, std::move(name), std::move(place), budget);
}

absl::StatusOr<Sheet> ParseCsv(std::string_view bytes, std::string name,
                               std::string place, InputBudget& budget) {
  if (std::ssize(bytes) > kMaxFileBytes) return FileTooLong(place);
  if (bytes.starts_with("PK\3\4")) {
    return text::FileError(
        place,
        "is a workbook, not text; end its name in .xlsx, or save "
        "it as CSV");
  }
  ASSIGN_OR_RETURN(
      const std::string decoded,
      text::DecodeText(std::string(bytes), place, /*keep_lone_cr=*/true));

  std::string_view text = decoded;
  const std::optional<char> stated = TakeSepLine(text);
  SheetBuilder builder(std::move(name), std::move(place), budget);
  RETURN_IF_ERROR(
      CsvParser(stated ? *stated : FindDelimiter(text), builder).Parse(text));
  return std::move(builder).Finish();
}

std::string FormatCsv(const Sheet& sheet) {
  // Without the mark, Korean Excel takes the file for CP949.
  std::string bytes = "\xEF\xBB\xBF";
  for (const std::vector<Cell>& row : sheet.rows)
    absl::StrAppend(&bytes, absl::StrJoin(row, ",", AppendCsvCell), "\r\n");
  return bytes;
}

}  // namespace lanesim::spreadsheet
