#include "sim/catalog/tables/row.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/cell.h"
#include "sim/catalog/tables/number.h"

namespace lanesim::tables {
namespace {

// Reports a cell that holds an error, a date or the like.
bool ExpectReadable(const SourceCell& source, TableFaults& faults) {
  const spreadsheet::Cell& cell = source.grid->At(source.row, source.column);
  if (cell.kind != spreadsheet::Cell::Kind::kUnreadable) return true;
  faults.Add(source.grid->Locate(source.row, source.column), cell.text);
  return false;
}

GridRow WithPosition(const Grid& grid, int number, TableFaults& faults) {
  GridRow row = {.grid = &grid, .number = number};
  // If the table has a position column, it follows the keys.
  const int column = grid.schema().keys;
  if (column == std::ssize(grid.schema().columns) ||
      grid.schema().columns[column].role != ColumnSchema::Role::kPosition ||
      grid.At(number, column).text.empty() ||
      !ExpectReadable({&grid, number, column}, faults)) {
    return row;
  }
  const absl::StatusOr<int64_t> position =
      ReadNumber(grid.At(number, column), "position");
  if (position.ok()) {
    row.position = *position;
  } else {
    faults.Add(grid.Locate(number, column),
               std::string(position.status().message()));
  }
  return row;
}

}  // namespace

std::vector<GridRow> RowsInOrder(const std::vector<const Grid*>& grids,
                                 TableFaults& faults) {
  std::vector<GridRow> rows;
  for (const Grid* grid : grids) {
    for (const int number : grid->rows())
      rows.push_back(WithPosition(*grid, number, faults));
  }
  std::ranges::stable_sort(rows, {}, [](const GridRow& row) {
    return std::pair(!row.position.has_value(), row.position.value_or(0));
  });
  return rows;
}

std::optional<std::string> ReadKeyCell(const GridRow& row, int column,
                                       TableFaults& faults) {
  if (!ExpectReadable({row.grid, row.number, column}, faults))
    return std::nullopt;
  const std::string& text = row.grid->At(row.number, column).text;
  if (!text.empty()) return text;
  faults.Add(row.grid->Locate(row.number, column), "is required");
  return std::nullopt;
}

bool ReadValue(const SourceCell& source, const ColumnSchema& column,
               bool overlay, google::protobuf::Message& message,
               TableFaults& faults) {
  if (!ExpectReadable(source, faults)) return false;
  const spreadsheet::Cell& cell = source.grid->At(source.row, source.column);
  absl::Status read;
  if (cell.kind == spreadsheet::Cell::Kind::kHiddenZero && overlay) {
    read = absl::InvalidArgumentError(
        "holds a 0 that its number format or the sheet's view hides; show the "
        "0 to set it, or empty the cell to leave the value alone");
  } else if (!cell.text.empty()) {
    read = ReadCell(cell, column,
                    overlay ? ZeroPolicy::kKeep : ZeroPolicy::kSkip, message);
  } else if (column.required && !overlay) {
    // If the whole column is missing, that has been reported already.
    if (!source.grid->Has(source.column)) return false;
    read = absl::InvalidArgumentError("is required");
  }
  if (read.ok()) return true;
  faults.Add(source.grid->Locate(source.row, source.column),
             std::string(read.message()));
  return false;
}

std::vector<catalog::Path> ReadValues(const GridRow& row, bool overlay,
                                      google::protobuf::Message& message,
                                      TableFaults& faults) {
  std::vector<catalog::Path> unread;
  const TableSchema& table = row.grid->schema();
  for (int i = table.keys; i < std::ssize(table.columns); ++i) {
    const ColumnSchema& column = table.columns[i];
    if (column.fields.empty()) continue;
    if (row.grid->IsMisspelled(i) ||
        !ReadValue({row.grid, row.number, i}, column, overlay, message,
                   faults)) {
      unread.push_back(PathOf(column));
    }
  }
  return unread;
}

catalog::Path PathOf(const ColumnSchema& column) {
  catalog::Path path;
  if (column.role != ColumnSchema::Role::kValue) return path;
  for (const auto* field : column.fields) path.push_back({field});
  return path;
}

}  // namespace lanesim::tables
