// Which tables there are, and which field of the schema each column holds.
//
// The layout is worked out from catalog.proto. A new list of entries becomes a
// table, a new list in an ability too, and any other new field a column that is
// named after its path: `to.filter.lanes` is `to_lanes`. All is thread-safe.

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
    // Names one of `fields`, the messages of a oneof. They share the columns of
    // the first.
    kChoice,
    // Where the row stands in its list, however the sheet is sorted.
    kPosition,
    // Says what the row belongs to. It has no `fields`.
    kLink,
  };

  std::string name;
  Role role = Role::kValue;
  FieldList fields;
  // A whole catalog must fill it in, be it with 0.
  bool required = false;
};

struct TableSchema {
  enum class RowKind : uint8_t {
    // Its keys are `setting` and `value`.
    kSettings,
    // Its key is `id`.
    kEntries,
    // The keys of these two are `kind`, `entry` and `ability`. Parts are the
    // elements of a list in an ability.
    kAbilities,
    kParts,
  };
  static constexpr int kKind = 0;
  static constexpr int kEntry = 1;
  static constexpr int kAbility = 2;

  std::string name;
  RowKind row_kind = RowKind::kEntries;
  // For entries: what the column `kind` calls one.
  std::string noun;
  // For entries and parts: the list that its rows are.
  const google::protobuf::FieldDescriptor* list = nullptr;
  // The first `keys` of them are needed to make any sense of a row.
  std::vector<ColumnSchema> columns;
  int keys = 1;
  // Whether a whole catalog must have it. Tables from before it was added to
  // the layout do not.
  bool required = false;
};

struct WorkbookSchema {
  // There must be a table of this name.
  const TableSchema& Get(std::string_view name) const;

  // In the order of an export: settings, entries, abilities, parts.
  std::vector<TableSchema> tables;
  // The rows of `settings`. Their fields start at the catalog.
  std::vector<ColumnSchema> settings;
};

const WorkbookSchema& GetWorkbookSchema();

// An entry's list of abilities, or null for a kind that has none.
const google::protobuf::FieldDescriptor* AbilitiesOf(
    const TableSchema& entries);

// Whether the two are one field, or messages that a kChoice chooses between.
bool ShareColumns(const google::protobuf::FieldDescriptor& a,
                  const google::protobuf::FieldDescriptor& b);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SCHEMA_H_
