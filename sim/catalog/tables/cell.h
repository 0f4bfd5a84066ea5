// Moves one value between a cell and a message. Thread-safe.
//
// Enums are plain words, booleans are "yes" or empty, and a list is written
// with commas. A character of a text that reading would drop, such as a comma
// in a tag, is written as \u002c.

#ifndef LANESIM_SIM_CATALOG_TABLES_CELL_H_
#define LANESIM_SIM_CATALOG_TABLES_CELL_H_

#include <cstdint>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {

// In all of these, `column` is a kValue or a kChoice of the message `row`.

// Empty for a value that is not set, unless the column is required.
spreadsheet::Cell WriteCell(const google::protobuf::Message& row,
                            const ColumnSchema& column);

// Whether a 0, or its like, brings the messages that hold it into being. If so,
// a sheet whose gaps are filled with zeros gives every status a tick.
enum class ZeroPolicy : uint8_t { kSkip, kKeep };

// `cell` must be trimmed, readable and not empty. A list is added to. An error
// is InvalidArgument, and gives the cause without the place.
absl::Status ReadCell(const spreadsheet::Cell& cell, const ColumnSchema& column,
                      ZeroPolicy zeros, google::protobuf::Message& row);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_CELL_H_
