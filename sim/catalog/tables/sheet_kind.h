// Decides whether a sheet is a table or holds only notes, as a read-me does.
// All functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_
#define LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_

#include <filesystem>
#include <string_view>

#include "sim/base/spreadsheet/read.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {

// Returns whether a sheet or a file of this name holds notes.
bool IsNotesSheet(std::string_view name);

// Returns whether `sheet` is named both as notes and as a table, and has that
// table's columns. "Patch notes - units" could then be meant as either.
bool IsTableNamedAsNotes(const spreadsheet::Sheet& sheet);

// Says whether a folder's file must be read. `name` includes the extension.
spreadsheet::FileRequirement RequirementOfFile(
    const std::filesystem::path& name);

// Returns the table named by a word of `name` (the last such word), or null.
const TableSchema* TableNamed(std::string_view name);

// Returns the table that `name` misspells, or names in Korean, or else null.
const TableSchema* SuggestTable(std::string_view name);

// Returns whether `sheet` seems to have the header or the rows of some table.
bool LooksLikeTable(const spreadsheet::Sheet& sheet);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_
