// Reads one row of a grid into a message. Not thread-safe.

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
  // From the column that follows the keys, in a table that has positions.
  std::optional<int64_t> position;
};

// The rows of `grids` by their positions, and then as the sheets have them.
// Those without a position come last.
std::vector<GridRow> RowsInOrder(const std::vector<const Grid*>& grids,
                                 TableFaults& faults);

// The text of a key column. Nothing, after a fault, if it has none.
std::optional<std::string> ReadKeyCell(const GridRow& row, int column,
                                       TableFaults& faults);

// Reads the cell of `source` as the value `column` of `message`. Returns false
// after a fault.
bool ReadValue(const SourceCell& source, const ColumnSchema& column,
               bool overlay, google::protobuf::Message& message,
               TableFaults& faults);

// Reads each of the row's values. Returns the paths, from `message` down, of
// those that a fault has spoiled.
std::vector<catalog::Path> ReadValues(const GridRow& row, bool overlay,
                                      google::protobuf::Message& message,
                                      TableFaults& faults);

// The path to a kValue. For a kChoice it is empty, as the whole row hangs on
// it.
catalog::Path PathOf(const ColumnSchema& column);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_ROW_H_
