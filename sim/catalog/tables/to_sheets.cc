#include "sim/catalog/tables/to_sheets.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "google/protobuf/message.h"
#include "google/protobuf/reflection.h"
#include "sim/catalog/check.h"
#include "sim/catalog/tables/cell.h"
#include "sim/catalog/tables/end_mark.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {
namespace {

using ::google::protobuf::Message;
using ::lanesim::spreadsheet::Cell;

class Exporter {
 public:
  Exporter() {
    for (const TableSchema& table : workbook_.tables) {
      std::vector<Cell> header;
      header.reserve(table.columns.size());
      for (const ColumnSchema& column : table.columns)
        header.push_back({column.name});
      sheets_.push_back(
          {.name = table.name, .place = table.name, .rows = {header}});
    }
  }

  std::vector<spreadsheet::Sheet> Run(const v1::Catalog& catalog) && {
    Settings(catalog);
    for (const TableSchema& table : workbook_.tables) {
      if (table.row_kind == TableSchema::RowKind::kEntries)
        Entries(table, catalog);
    }
    return std::move(sheets_);
  }

 private:
  std::vector<std::vector<Cell>>& RowsOf(const TableSchema& table) {
    return sheets_[&table - workbook_.tables.data()].rows;
  }

  void Settings(const v1::Catalog& catalog) {
    for (const ColumnSchema& setting : workbook_.settings) {
      RowsOf(workbook_.Get("settings"))
          .push_back({{setting.name},
                      setting.name == "format_version"
                          ? Number(catalog::kFormatVersion)
                          : WriteCell(catalog, setting)});
    }
  }

  void Entries(const TableSchema& table, const Message& catalog) {
    const auto& reflection = *catalog.GetReflection();
    const auto* abilities = AbilitiesOf(table);
    for (int i = 0; i < reflection.FieldSize(catalog, table.list); ++i) {
      const Message& entry =
          reflection.GetRepeatedMessage(catalog, table.list, i);
      AddRow(table, {}, i, entry);
      if (abilities == nullptr) continue;
      const Cell id = RowsOf(table).back().front();
      int index = 0;
      for (const auto& ability :
           entry.GetReflection()->GetRepeatedFieldRef<v1::Ability>(entry,
                                                                   abilities)) {
        Ability({{table.noun}, id, {ability.id()}}, index++, ability);
      }
    }
  }

  void Ability(const std::vector<Cell>& keys, int index,
               const v1::Ability& ability) {
    AddRow(workbook_.Get(ability.has_passive() ? "passives" : "abilities"),
           keys, index, ability);
    const auto& reflection = *v1::Ability::GetReflection();
    for (const TableSchema& table : workbook_.tables) {
      if (table.row_kind != TableSchema::RowKind::kParts) continue;
      for (int i = 0; i < reflection.FieldSize(ability, table.list); ++i) {
        AddRow(table, keys, i,
               reflection.GetRepeatedMessage(ability, table.list, i));
      }
    }
  }

  // Adds the values of `message`, at `index` in its list, to the keys in `row`.
  void AddRow(const TableSchema& table, std::vector<Cell> row, int index,
              const Message& message) {
    while (row.size() < table.columns.size()) {
      const ColumnSchema& column = table.columns[row.size()];
      row.push_back(column.role == ColumnSchema::Role::kPosition
                        ? Number(index + 1)
                        : WriteCell(message, column));
    }
    RowsOf(table).push_back(std::move(row));
  }

  static Cell Number(int number) {
    return {absl::StrCat(number), Cell::Kind::kNumber};
  }

  const WorkbookSchema& workbook_ = GetWorkbookSchema();
  std::vector<spreadsheet::Sheet> sheets_;
};

}  // namespace

std::vector<spreadsheet::Sheet> ToSheets(const v1::Catalog& catalog) {
  return Exporter().Run(catalog);
}

std::vector<spreadsheet::Sheet> ToCsvSheets(const v1::Catalog& catalog) {
  std::vector<spreadsheet::Sheet> sheets = ToSheets(catalog);
  AddEndMarks(sheets);
  return sheets;
}

}  // namespace lanesim::tables
