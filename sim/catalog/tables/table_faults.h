// Collects the faults of a catalog's tables, each with the cell where it is.

#ifndef LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_
#define LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_

#include <string>

#include "absl/status/status.h"
#include "sim/catalog/fault_list.h"

namespace lanesim::tables {

// Identifies a cell, or else a whole row or a whole sheet.
struct CellLocation {
  static constexpr int kAll = -1;

  // Returns a text such as "tables/units.csv: row 3, column I (hp)".
  std::string ToString() const;

  std::string sheet;
  // The row and the column count from 0.
  int row = kAll;
  int column = kAll;
  // The column's name, if it has one.
  std::string heading;
};

class TableFaults : public catalog::FaultList<CellLocation> {
 public:
  // Returns OK, or InvalidArgument with a line for each fault, in the order in
  // which a person reads the sheets.
  absl::Status ToStatus() const;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_
