// Tells a table from a sheet that is for people alone, such as a read-me.
// Thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_
#define LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_

#include <filesystem>
#include <string_view>

#include "sim/base/spreadsheet/read.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {

// Whether a sheet or a file of this name is for notes.
bool IsNotesSheet(std::string_view name);

// Whether `sheet` is named both as notes and as a table, and has that table's
// columns, as "Patch notes - units" may. Either could be meant.
bool IsTableNamedAsNotes(const spreadsheet::Sheet& sheet);

// Whether a folder's file of this name, with its extension, is to be read.
spreadsheet::FileRequirement NeedOfFile(const std::filesystem::path& name);

// The last table that `name` mentions, or null.
const TableSchema* TableNamed(std::string_view name);

// The table that `name` is a slip of, or is the Korean for, or null.
const TableSchema* TableMeant(std::string_view name);

// Whether `sheet` has what looks like some table's header, or like its rows.
bool LooksLikeTable(const spreadsheet::Sheet& sheet);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SHEET_KIND_H_
