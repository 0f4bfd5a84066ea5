// Reads a whole number as a person or a spreadsheet writes it. It is
// thread-safe.
//
//   "1,200"  "120.0"  "15%"  "500ms"  "1.5s"

#ifndef LANESIM_SIM_CATALOG_TABLES_NUMBER_H_
#define LANESIM_SIM_CATALOG_TABLES_NUMBER_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::tables {

// Reads the number for the field named `field`. A field that ends in "pct"
// accepts a percent sign, and one that ends in "_ms" accepts a unit of time. An
// error is InvalidArgument, and gives the cause without the place.
absl::StatusOr<int64_t> ReadNumber(const spreadsheet::Cell& cell,
                                   std::string_view field);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_NUMBER_H_
