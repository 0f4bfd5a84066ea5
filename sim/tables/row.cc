#include "sim/tables/row.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/sheets/sheet.h"
#include "sim/tables/cell.h"
#include "sim/tables/number.h"

namespace lanesim::tables {
namespace {

// Reports a cell that holds an error, a date or the like.
bool ExpectReadable(const Source& source, Report& report) {
  const sheets::Cell& cell = source.grid->At(source.row, source.column);
  if (cell.kind != sheets::Cell::Kind::kUnreadable) return true;
  report.Add(source.grid->Locate(source.row, source.column), cell.text);
  return false;
}

Row WithPosition(const Grid& grid, int number, Report& report) {
  Row row = {.grid = &grid, .number = number};
  // It follows the keys, where a table has one.
  const int column = grid.table().keys;
  if (column == std::ssize(grid.table().columns) ||
      grid.table().columns[column].role != Column::Role::kPosition ||
      grid.At(number, column).text.empty() ||
      !ExpectReadable({&grid, number, column}, report)) {
    return row;
  }
  const absl::StatusOr<int64_t> position =
      ReadNumber(grid.At(number, column), "position");
  if (position.ok()) {
    row.position = *position;
  } else {
    report.Add(grid.Locate(number, column),
               std::string(position.status().message()));
  }
  return row;
}

}  // namespace

std::vector<Row> RowsInOrder(const std::vector<const Grid*>& grids,
                             Report& report) {
  std::vector<Row> rows;
  for (const Grid* grid : grids) {
    for (const int number : grid->rows()) {
      rows.push_back(WithPosition(*grid, number, report));
    }
  }
  std::ranges::stable_sort(rows, {}, [](const Row& row) {
    return std::pair(!row.position.has_value(), row.position.value_or(0));
  });
  return rows;
}

std::optional<std::string> ReadKey(const Row& row, int column, Report& report) {
  if (!ExpectReadable({row.grid, row.number, column}, report)) {
    return std::nullopt;
  }
  const std::string& text = row.grid->At(row.number, column).text;
  if (!text.empty()) return text;
  report.Add(row.grid->Locate(row.number, column), "is required");
  return std::nullopt;
}

bool ReadValue(const Source& source, const Column& column, bool overlay,
               google::protobuf::Message& message, Report& report) {
  if (!ExpectReadable(source, report)) return false;
  const sheets::Cell& cell = source.grid->At(source.row, source.column);
  absl::Status read;
  if (cell.kind == sheets::Cell::Kind::kHiddenZero && overlay) {
    read = absl::InvalidArgumentError(
        "holds a 0 that its number format or the sheet's view hides; show the "
        "0 to set it, or empty the cell to leave the value alone");
  } else if (!cell.text.empty()) {
    read =
        ReadCell(cell, column, overlay ? Zeros::kKeep : Zeros::kSkip, message);
  } else if (column.required && !overlay) {
    // A fault has named the column, if all of it is missing.
    if (!source.grid->Has(source.column)) return false;
    read = absl::InvalidArgumentError("is required");
  }
  if (read.ok()) return true;
  report.Add(source.grid->Locate(source.row, source.column),
             std::string(read.message()));
  return false;
}

std::vector<catalog::Path> ReadValues(const Row& row, bool overlay,
                                      google::protobuf::Message& message,
                                      Report& report) {
  std::vector<catalog::Path> spoiled;
  const Table& table = row.grid->table();
  for (int i = table.keys; i < std::ssize(table.columns); ++i) {
    const Column& column = table.columns[i];
    if (column.fields.empty()) continue;
    if (row.grid->IsMisspelled(i) ||
        !ReadValue({row.grid, row.number, i}, column, overlay, message,
                   report)) {
      spoiled.push_back(PathOf(column));
    }
  }
  return spoiled;
}

catalog::Path PathOf(const Column& column) {
  catalog::Path path;
  if (column.role != Column::Role::kValue) return path;
  for (const auto* field : column.fields) path.push_back({field});
  return path;
}

}  // namespace lanesim::tables
