// Converts one value between a cell and a message. Both functions are
// thread-safe.
//
// Enums are plain words, booleans are "yes" or empty, and a list is written
// with commas. A character that reading would lose, such as a comma in a tag,
// is escaped as \u002c.

#ifndef LANESIM_SIM_CATALOG_TABLES_CELL_H_
#define LANESIM_SIM_CATALOG_TABLES_CELL_H_

#include <cstdint>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {

// In both functions, `column` must be a kValue or a kChoice column of `row`.

// Returns an empty cell for an unset value, unless the column is required.
spreadsheet::Cell WriteCell(const google::protobuf::Message& row,
                            const ColumnSchema& column);

// Says whether a 0, "no" or "none" is stored, which creates the messages that
// hold its field. A whole catalog uses kSkip, or gaps filled with zeros would
// give every status a tick. An overlay uses kKeep, to set a value back to 0.
enum class ZeroPolicy : uint8_t { kSkip, kKeep };

// Stores the cell's value in `row`, or appends it to a list. `cell` must be
// trimmed, readable and not empty. An error is InvalidArgument, and gives the
// cause without the place.
absl::Status ReadCell(const spreadsheet::Cell& cell, const ColumnSchema& column,
                      ZeroPolicy zeros, google::protobuf::Message& row);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_CELL_H_
