// Collects what is wrong with some tables. Not thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_
#define LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace lanesim::tables {

// A sheet, one of its rows, or a cell.
struct CellLocation {
  static constexpr int kAll = -1;

  // "tables/units.csv: row 3, column I (hp)"
  std::string ToString() const;

  std::string sheet;
  // These count from 0.
  int row = kAll;
  int column = kAll;
  // The column's name, if it has one.
  std::string heading;
};

class TableFaults {
 public:
  void Add(CellLocation location, std::string cause);

  bool empty() const { return faults_.empty(); }
  // Whether further faults are only counted, so that a cause which is costly to
  // word may be left empty.
  bool full() const;

  // OK, or InvalidArgument with one line a fault, in reading order.
  absl::Status ToStatus() const;

 private:
  struct Fault {
    CellLocation location;
    std::string cause;
  };

  std::vector<Fault> faults_;
  int64_t unlisted_ = 0;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_TABLE_FAULTS_H_
