#include "sim/catalog/tables/schema.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;

// These fields are left out of column names, which they would only lengthen.
constexpr auto kOmittedFromNames = std::to_array<std::string_view>(
    {"count", "filter", "modifiers", "passive", "who"});

// These fields of an ability belong to a passive, and the others to a trigger.
constexpr auto kPassiveFields = std::to_array<std::string_view>(
    {"passive", "to", "while_hp_at_most_pct", "aura"});
// This field belongs to both.
constexpr std::string_view kSharedAbilityField = "max_copies";

// Set-up reads these tables, so they have no columns for kBattleFilters.
constexpr auto kSetUpTables =
    std::to_array<std::string_view>({"conditions", "passives"});
constexpr auto kBattleFilters = std::to_array<std::string_view>(
    {"lanesim.v1.Filter.hp_at_most_pct", "lanesim.v1.Filter.in_order_lane",
     "lanesim.v1.Filter.status"});

constexpr auto kSwitches = std::to_array<std::string_view>(
    {"area", "back_first", "taunt", "true_damage", "undying"});

// Columns and settings come in the order of the schema, where new fields are
// last. Each of these moves to just after the related one that is named second.
constexpr auto kMovedColumns =
    std::to_array<std::pair<std::string_view, std::string_view>>({
        {"own_max_hp_pct", "attack_pct"},
        {"max_hp_pct", "own_max_hp_pct"},
        {"missing_hp_pct", "max_hp_pct"},
        {"hp_pct", "missing_hp_pct"},
        {"inherits_stars", "lane"},
        {"once_per_energy", "times"},
        {"dodge_pct", "defense"},
        {"cleave_pct", "splash_pct"},
        {"taunt", "undying"},
        {"lane_rules_max_units", "format_version"},
    });

// The order of the rows in these tables affects battles.
constexpr auto kOrdered = std::to_array<std::string_view>(
    {"abilities", "effects", "passives", "synergies"});

// These two lists must not grow, or older exports would no longer load.
constexpr auto kRequiredTables = std::to_array<std::string_view>(
    {"abilities", "artifacts", "conditions", "effects", "equipment", "passives",
     "settings", "statuses", "synergies", "terrain", "units"});
constexpr auto kRequiredColumns = std::to_array<std::string_view>(
    {"abilities.on", "effects.action", "equipment.slot", "passives.to",
     "statuses.max_stacks", "units.attack", "units.hp", "units.interval_ms"});

bool IsListOfMessages(const FieldDescriptor& field) {
  return field.is_repeated() && field.message_type() != nullptr;
}

std::string ColumnName(const FieldList& path) {
  std::vector<std::string> words;
  for (const FieldDescriptor* field : path) {
    if (path.size() == 1 ||
        !absl::c_linear_search(kOmittedFromNames, field->name())) {
      words.emplace_back(field->name());
    }
  }
  return absl::StrJoin(words, "_");
}

// Returns the fields that share columns with `field`, itself included.
FieldList Alternatives(const FieldDescriptor& field) {
  FieldList found;
  const Descriptor& type = *field.containing_type();
  for (int i = 0; i < type.field_count(); ++i) {
    if (ShareColumns(field, *type.field(i))) found.push_back(type.field(i));
  }
  return found;
}

// Adds a column for each value in `type`, to which `path` leads.
void Flatten(const Descriptor& type, const FieldList& path,
             std::vector<ColumnSchema>& columns) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    FieldList alternatives = Alternatives(field);
    if (IsListOfMessages(field) || alternatives.front() != &field) continue;
    if (alternatives.size() > 1) {
      columns.push_back({.name = "measure",
                         .role = ColumnSchema::Role::kChoice,
                         .fields = std::move(alternatives)});
    }
    FieldList longer = path;
    longer.push_back(&field);
    if (field.message_type() != nullptr) {
      Flatten(*field.message_type(), longer, columns);
    } else {
      columns.push_back({.name = ColumnName(longer), .fields = longer});
    }
  }
}

void GroupRelatedColumns(std::vector<ColumnSchema>& columns) {
  for (const auto& [name, related] : kMovedColumns) {
    const auto moved = std::ranges::find(columns, name, &ColumnSchema::name);
    const auto anchor =
        std::ranges::find(columns, related, &ColumnSchema::name);
    if (moved != columns.end() && anchor < moved)
      std::ranges::rotate(anchor + 1, moved, moved + 1);
  }
}

bool Belongs(const ColumnSchema& column, const TableSchema& table) {
  if (absl::c_linear_search(kSetUpTables, table.name) &&
      absl::c_linear_search(kBattleFilters,
                            column.fields.back()->full_name())) {
    return false;
  }
  if (table.row_kind != TableSchema::RowKind::kAbilities ||
      column.name == kSharedAbilityField)
    return true;
  return column.name != "id" &&
         absl::c_linear_search(kPassiveFields, column.fields.front()->name()) ==
             (table.name == "passives");
}

// Returns `table` with the columns for rows that are messages of `type`.
TableSchema WithColumns(TableSchema table, const Descriptor& type) {
  std::vector<ColumnSchema> values;
  Flatten(type, {}, values);
  std::erase_if(values,
                [&](const ColumnSchema& c) { return !Belongs(c, table); });
  // The many modifiers go last, so that the rest fits on a screen.
  std::ranges::stable_partition(values, [](const ColumnSchema& column) {
    return column.fields.back()->containing_type() !=
           v1::Modifiers::descriptor();
  });
  GroupRelatedColumns(values);
  for (ColumnSchema& column : values) {
    column.required = absl::c_linear_search(
        kRequiredColumns, absl::StrCat(table.name, ".", column.name));
  }
  if (table.row_kind != TableSchema::RowKind::kEntries) {
    table.keys = 3;
    for (const char* key : {"kind", "entry", "ability"})
      table.columns.push_back({.name = key, .role = ColumnSchema::Role::kLink});
  }
  table.columns.insert(table.columns.end(), values.begin(), values.end());
  if (absl::c_linear_search(kOrdered, table.name)) {
    table.columns.insert(
        table.columns.begin() + table.keys,
        {.name = "position", .role = ColumnSchema::Role::kPosition});
  }
  return table;
}

// Adds a table for each list of messages in `type`.
void AddLists(const Descriptor& type, TableSchema::RowKind row_kind,
              WorkbookSchema& workbook) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& list = *type.field(i);
    if (!IsListOfMessages(list)) continue;
    workbook.tables.push_back(
        WithColumns({.name = std::string(list.name()),
                     .row_kind = row_kind,
                     .noun = absl::AsciiStrToLower(list.message_type()->name()),
                     .list = &list},
                    *list.message_type()));
  }
}

WorkbookSchema MakeWorkbookSchema() {
  WorkbookSchema workbook;
  Flatten(*v1::Catalog::descriptor(), {}, workbook.settings);
  GroupRelatedColumns(workbook.settings);
  workbook.tables.push_back(
      {.name = "settings",
       .row_kind = TableSchema::RowKind::kSettings,
       .columns = {{.name = "setting", .role = ColumnSchema::Role::kLink},
                   {.name = "value", .role = ColumnSchema::Role::kLink}},
       .keys = 2});
  AddLists(*v1::Catalog::descriptor(), TableSchema::RowKind::kEntries,
           workbook);
  for (const char* name : {"passives", "abilities"}) {
    workbook.tables.push_back(WithColumns(
        {.name = name, .row_kind = TableSchema::RowKind::kAbilities},
        *v1::Ability::descriptor()));
  }
  AddLists(*v1::Ability::descriptor(), TableSchema::RowKind::kParts, workbook);
  for (TableSchema& table : workbook.tables)
    table.required = absl::c_linear_search(kRequiredTables, table.name);
  return workbook;
}

}  // namespace

const TableSchema& WorkbookSchema::Get(std::string_view name) const {
  return *std::ranges::find(tables, name, &TableSchema::name);
}

const WorkbookSchema& GetWorkbookSchema() {
  static const WorkbookSchema* const kSchema =
      new WorkbookSchema(MakeWorkbookSchema());
  return *kSchema;
}

const FieldDescriptor* AbilitiesOf(const TableSchema& entries) {
  return entries.list->message_type()->FindFieldByName("abilities");
}

bool IsSwitch(const FieldDescriptor& field) {
  return field.containing_type() == v1::Modifiers::descriptor() &&
         absl::c_linear_search(kSwitches, field.name());
}

bool ShareColumns(const FieldDescriptor& a, const FieldDescriptor& b) {
  return &a == &b ||
         (a.real_containing_oneof() != nullptr &&
          a.real_containing_oneof() == b.real_containing_oneof() &&
          a.message_type() != nullptr && a.message_type() == b.message_type());
}

}  // namespace lanesim::tables
