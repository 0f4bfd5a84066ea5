// Tells which sheet is which table. Thread-safe.

#ifndef LANESIM_SIM_TABLES_BOOK_H_
#define LANESIM_SIM_TABLES_BOOK_H_

#include <vector>

#include "sim/sheets/sheet.h"
#include "sim/tables/end_mark.h"
#include "sim/tables/grid.h"
#include "sim/tables/report.h"

namespace lanesim::tables {

struct Book {
  // In the layout's order, and at most one for each table.
  std::vector<Grid> grids;
  // False, after a fault, if some sheet's rows could not be made out.
  bool legible = true;
  EndMarks end_marks;
};

// Passes over the sheets that are plainly no table. A sheet's name need only
// contain its table's, as a download's does: "Balance - units (1)".
Book OpenBook(std::vector<sheets::Sheet> sheets, Report& report);

// Whether `book` has each table that a whole catalog needs.
bool LacksNoTable(const Book& book);

// Reports the tables and columns that a whole catalog needs and `book` lacks.
// Without some table it is no longer legible. It must have one at least.
void ExpectWhole(Book& book, Report& report);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_TABLES_BOOK_H_
