// Reads the rows of a grid into messages, and reports their cells' faults.

#ifndef LANESIM_SIM_CATALOG_TABLES_ROW_H_
#define LANESIM_SIM_CATALOG_TABLES_ROW_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "google/protobuf/message.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct GridRow {
  const Grid* grid = nullptr;
  int number = 0;
  // The number in the `position` column, if the row has one.
  std::optional<int64_t> position;
};

// Returns the rows of `grids`, sorted by position and then in the sheets'
// order. Rows without a position come last.
std::vector<GridRow> RowsInOrder(const std::vector<const Grid*>& grids,
                                 TableFaults& faults);

// Returns the text of a key column, or reports a fault and returns nothing.
std::optional<std::string> ReadKeyCell(const GridRow& row, int column,
                                       TableFaults& faults);

// Stores the cell `source` in the field of `message` that `column` describes,
// and returns false for a fault. An `overlay` keeps zeros and requires no cell.
bool ReadValue(const SourceCell& source, const ColumnSchema& column,
               bool overlay, google::protobuf::Message& message,
               TableFaults& faults);

// Stores each of the row's values in `message`. Returns the paths, relative to
// `message`, of the values that could not be read.
std::vector<catalog::Path> ReadValues(const GridRow& row, bool overlay,
                                      google::protobuf::Message& message,
                                      TableFaults& faults);

// Returns the path to the field of a kValue column. For a kChoice it is empty,
// because the choice decides the meaning of the whole row.
catalog::Path PathOf(const ColumnSchema& column);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_ROW_H_
