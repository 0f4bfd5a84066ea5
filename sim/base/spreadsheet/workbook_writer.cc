#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <limits>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "sim/base/file/file.h"
#include "sim/base/spreadsheet/decimal.h"
#include "sim/base/spreadsheet/escapes.h"
#include "sim/base/spreadsheet/formula_guard.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"
#include "sim/base/spreadsheet/workbook.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"

namespace lanesim::spreadsheet {
namespace {

// The workbook owns these formats.
struct CellFormats {
  lxw_format* header;
  // This format keeps a cell from turning into a formula when it is edited.
  lxw_format* text;
  lxw_format* whole_percent;
  lxw_format* percent;
};

CellFormats AddFormats(lxw_workbook* workbook) {
  const auto add = [workbook](const char* code) {
    lxw_format* const format = workbook_add_format(workbook);
    format_set_num_format(format, code);
    return format;
  };
  const CellFormats formats = {add("@"), add("@"), add("0%"), add("0.0###%")};
  format_set_bold(formats.header);
  format_set_bottom(formats.header, LXW_BORDER_THIN);
  return formats;
}

std::vector<int> ColumnWidths(const Sheet& sheet) {
  constexpr int kNarrowest = 6;
  constexpr int kWidest = 60;
  // The header also holds the filter's button.
  int margin = 4;
  std::vector<int> widths;
  for (const std::vector<Cell>& row : sheet.rows) {
    widths.resize(std::max(widths.size(), row.size()), kNarrowest);
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::clamp(text::DisplayWidth(row[column].text) + margin,
                                  widths[column], kWidest);
    }
    margin = 2;
  }
  return widths;
}

lxw_error WriteCell(lxw_worksheet* worksheet, lxw_row_t row, lxw_col_t column,
                    const Cell& cell, const CellFormats& formats) {
  const std::string& text = cell.text;
  if (text.empty()) return LXW_NO_ERROR;
  lxw_format* format = nullptr;
  const std::optional<double> number =
      cell.kind == Cell::Kind::kNumber ? ParsePlainNumber(text) : std::nullopt;
  if (number) {
    if (text.ends_with('%')) {
      format = text.find('.') == std::string::npos ? formats.whole_percent
                                                   : formats.percent;
    }
    return worksheet_write_number(worksheet, row, column, *number, format);
  }
  if (NeedsFormulaGuard(text) || IsPlainNumber(text)) format = formats.text;
  if (row == 0) format = formats.header;
  // A workbook's text needs no guard, unless it starts with what the reader
  // would remove as one.
  const std::string stored =
      EncodeEscapes(HasFormulaGuard(text) ? AddFormulaGuard(text) : text);
  return worksheet_write_string(worksheet, row, column, stored.c_str(), format);
}

void LayOut(lxw_worksheet* worksheet, const Sheet& sheet) {
  const std::vector<int> widths = ColumnWidths(sheet);
  if (widths.empty()) return;
  for (size_t column = 0; column < widths.size(); ++column)
    worksheet_set_column(worksheet, column, column, widths[column], nullptr);
  worksheet_freeze_panes(worksheet, 1, 0);
  worksheet_autofilter(worksheet, 0, 0, sheet.rows.size() - 1,
                       widths.size() - 1);
}

absl::Status AddWorksheet(lxw_workbook* workbook, const Sheet& sheet,
                          const CellFormats& formats,
                          const std::string& place) {
  const char* const name = sheet.name.c_str();
  if (sheet.name.empty() ||
      workbook_validate_sheet_name(workbook, name) != LXW_NO_ERROR) {
    return text::FileError(
        place, "cannot have a worksheet named " + text::Quote(sheet.name));
  }
  lxw_worksheet* const worksheet = workbook_add_worksheet(workbook, name);
  for (size_t row = 0; row < sheet.rows.size(); ++row) {
    for (size_t column = 0; column < sheet.rows[row].size(); ++column) {
      const lxw_error error =
          WriteCell(worksheet, row, column, sheet.rows[row][column], formats);
      if (error == LXW_NO_ERROR) continue;
      return CellFault(
          absl::StrCat(place, "[", sheet.name, "]"), row, column,
          absl::StrCat("cannot be written: ", lxw_strerror(error)));
    }
  }
  LayOut(worksheet, sheet);
  return absl::OkStatus();
}

// `error` is errno, which the library may have changed since the failure.
absl::Status TemporaryFilesFailed(const std::string& place, int error) {
  const bool no_room = error == ENOSPC || error == EDQUOT || error == EFBIG;
  return absl::DataLossError(absl::StrCat(
      text::Escape(place), ": cannot be written: its temporary files failed",
      no_room ? ": " + std::generic_category().message(error) : ""));
}

// libxlsxwriter puts each part into a temporary file and does not check those
// writes, so on a full disk it zips parts that are cut short.
bool PartsAreWhole(const std::string& file) {
  zip_t* const archive = zip_open(file.c_str(), ZIP_RDONLY, nullptr);
  if (archive == nullptr) return false;
  const absl::Cleanup closer = [archive] { zip_discard(archive); };
  for (int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
    zip_stat_t info;
    if (zip_stat_index(archive, index, 0, &info) != 0) return false;
    zip_file_t* const part = zip_fopen_index(archive, index, 0);
    if (part == nullptr) return false;
    std::string xml(info.size, '\0');
    zip_fread(part, xml.data(), xml.size());
    zip_fclose(part);
    if (!pugi::xml_document().load_buffer_inplace(xml.data(), xml.size()))
      return false;
  }
  return true;
}

absl::Status FillWorkbook(absl::Span<const Sheet> sheets,
                          const std::string& file, const std::string& place) {
  lxw_workbook* const workbook = workbook_new(file.c_str());
  if (workbook == nullptr) return TemporaryFilesFailed(place, errno);
  // The creation time is fixed, so that the same sheets give the same bytes.
  constexpr time_t kYear2000 = 946'684'800;
  lxw_doc_properties properties = {.created = kYear2000};
  workbook_set_properties(workbook, &properties);

  const CellFormats formats = AddFormats(workbook);
  absl::Status status;
  for (const Sheet& sheet : sheets) {
    if (status.ok()) status = AddWorksheet(workbook, sheet, formats, place);
  }
  errno = 0;
  const bool closed = workbook_close(workbook) == LXW_NO_ERROR;
  const int error = errno;
  if (!closed || error == ENOSPC || error == EDQUOT || !PartsAreWhole(file))
    status.Update(TemporaryFilesFailed(place, error));
  return status;
}

}  // namespace

absl::StatusOr<std::string> FormatWorkbook(absl::Span<const Sheet> sheets,
                                           const std::string& place) {
  // The library writes only to a path, so it is given the path of a file in
  // memory.
  const int descriptor = memfd_create("workbook", MFD_CLOEXEC);
  if (descriptor < 0) return TemporaryFilesFailed(place, errno);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  RETURN_IF_ERROR(
      FillWorkbook(sheets, absl::StrCat("/proc/self/fd/", descriptor), place));
  return file::ReadBytes(descriptor, place,
                         std::numeric_limits<int64_t>::max());
}

}  // namespace lanesim::spreadsheet
