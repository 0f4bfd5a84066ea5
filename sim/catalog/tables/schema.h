// Defines a catalog's tables, and which field each of their columns holds. All
// functions are thread-safe.
//
// The tables are derived from catalog.proto. A new list of messages in the
// catalog or in an ability becomes a table. Any other new field becomes a
// column that is named after its path: `to.filter.lanes` is `to_lanes`.

#ifndef LANESIM_SIM_CATALOG_TABLES_SCHEMA_H_
#define LANESIM_SIM_CATALOG_TABLES_SCHEMA_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/descriptor.h"

namespace lanesim::tables {

using FieldList = std::vector<const google::protobuf::FieldDescriptor*>;

struct ColumnSchema {
  enum class Role : uint8_t {
    // `fields` lead from the row's message to a value, or to a list of values.
    kValue,
    // The cell names one of `fields`, which are the messages of a oneof. They
    // all use the columns of the first.
    kChoice,
    // The cell gives the row's position in its list, however the sheet is
    // sorted.
    kPosition,
    // The cell is a key that names the row's owner or setting, or is a
    // setting's value. The column has no `fields`.
    kLink,
  };

  std::string name;
  Role role = Role::kValue;
  FieldList fields;
  // If true, only an overlay may leave the cell empty, even for a value of 0.
  bool required = false;
};

struct TableSchema {
  enum class RowKind : uint8_t {
    // The key columns are `setting` and `value`.
    kSettings,
    // The key column is `id`.
    kEntries,
    // For these two, the key columns are `kind`, `entry` and `ability`. Parts
    // are the elements of a list in an ability, such as its effects.
    kAbilities,
    kParts,
  };
  // The numbers of the key columns in a table of abilities or parts.
  static constexpr int kKind = 0;
  static constexpr int kEntry = 1;
  static constexpr int kAbility = 2;

  std::string name;
  RowKind row_kind = RowKind::kEntries;
  // In a table of entries, this is the word for them in the column `kind`.
  std::string noun;
  // In a table of entries or parts, each row is an element of this list.
  const google::protobuf::FieldDescriptor* list = nullptr;
  // The first `keys` columns identify a row, so a sheet cannot do without them.
  std::vector<ColumnSchema> columns;
  int keys = 1;
  // If true, a catalog that is not an overlay must have the table. Newer tables
  // are optional, since older exports lack them.
  bool required = false;
};

struct WorkbookSchema {
  // Returns the table of this name, which must exist.
  const TableSchema& Get(std::string_view name) const;

  // The tables, in export order: settings, entries, abilities, parts.
  std::vector<TableSchema> tables;
  // The rows of the table `settings`. Their `fields` start at the catalog.
  std::vector<ColumnSchema> settings;
};

const WorkbookSchema& GetWorkbookSchema();

// Returns the entries' `abilities` field, or null for a kind that has none.
const google::protobuf::FieldDescriptor* AbilitiesOf(
    const TableSchema& entries);

// Returns whether the field is a modifier that is only on or off, as `taunt`
// is.
bool IsSwitch(const google::protobuf::FieldDescriptor& field);

// Returns whether `a` and `b` are one field, or alternatives of one kChoice.
bool ShareColumns(const google::protobuf::FieldDescriptor& a,
                  const google::protobuf::FieldDescriptor& b);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SCHEMA_H_
