#include "sim/catalog/tables/sheet_kind.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/ids.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/number.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {
namespace {

using ::lanesim::spreadsheet::Cell;

// A sheet whose whole name has one of these match keys holds notes, even if it
// quotes a table's columns.
constexpr auto kNotesSheetNames = std::to_array<std::string_view>(
    {"about",    "changelog",    "exportsummary", "guide",
     "help",     "history",      "instructions",  "legend",
     "license",  "readme",       "readmefirst",   "todo",
     "가이드",   "내보내기요약", "도움말",        "변경내역",
     "변경이력", "사용법",       "안내",          "읽어보기"});

constexpr std::pair<std::string_view, std::string_view> kKoreanTables[] = {
    {"설정", "settings"},       {"상태", "statuses"},   {"유닛", "units"},
    {"장비", "equipment"},      {"유물", "artifacts"},  {"시너지", "synergies"},
    {"지형", "terrain"},        {"명령", "orders"},     {"특성", "perks"},
    {"몬스터", "monsters"},     {"스테이지", "stages"}, {"퀘스트", "quests"},
    {"업그레이드", "upgrades"}, {"패시브", "passives"}, {"능력", "abilities"},
    {"조건", "conditions"},     {"효과", "effects"}};

// Maps the match key of a column's name to the tables that have that column.
using ColumnOwners =
    absl::flat_hash_map<std::string, std::vector<const TableSchema*>>;

ColumnOwners OwnersOfColumns() {
  ColumnOwners owners;
  for (const TableSchema& table : GetWorkbookSchema().tables) {
    for (const ColumnSchema& column : table.columns)
      owners[MatchKey(column.name)].push_back(&table);
  }
  return owners;
}

bool NamesTwoColumns(const std::vector<Cell>& row, const ColumnOwners& owners) {
  std::set<std::string> headings;
  std::map<const TableSchema*, int> named;
  for (const Cell& cell : row) {
    const auto column = owners.find(MatchKey(cell.text));
    if (column == owners.end() || !headings.insert(column->first).second)
      continue;
    for (const TableSchema* table : column->second) {
      if (++named[table] == 2) return true;
    }
  }
  return false;
}

// A sheet that explains the columns lists their names, which must not count as
// ids. Only `boss` is both a column and a built-in unit.
bool HoldsId(const Cell& cell, const ColumnOwners& owners) {
  const std::string_view id = Trim(cell.text);
  return catalog::IsWellFormedId(id) && absl::ascii_isalpha(id.front()) &&
         (id == "boss" || !owners.contains(MatchKey(id)));
}

// Returns the table that `name` mentions beside a word like "notes", or null.
const TableSchema* TableBesideNotes(std::string_view name) {
  return IsNotesName(name) && !IsMarkedAsNotes(name) ? TableNamed(name)
                                                     : nullptr;
}

}  // namespace

bool IsNotesSheet(std::string_view name) {
  return IsNotesName(name) ||
         absl::c_linear_search(kNotesSheetNames, MatchKey(name));
}

bool IsTableNamedAsNotes(const spreadsheet::Sheet& sheet) {
  const TableSchema* table = TableBesideNotes(sheet.name);
  if (table == nullptr) return false;
  std::set<std::string> columns;
  for (const ColumnSchema& column : table->columns) {
    // Notes may well give an entry's name beside its id.
    if (!column.name.starts_with("name")) columns.insert(MatchKey(column.name));
  }
  return std::ranges::any_of(sheet.rows, [&](const std::vector<Cell>& row) {
    return std::ranges::count_if(row, [&](const Cell& cell) {
             return columns.contains(MatchKey(cell.text));
           }) >= 2;
  });
}

spreadsheet::FileRequirement RequirementOfFile(
    const std::filesystem::path& name) {
  const std::string stem = name.stem();
  if (TableBesideNotes(stem) != nullptr)
    return spreadsheet::FileRequirement::kIfReadable;
  if (IsNotesSheet(stem)) return spreadsheet::FileRequirement::kSkip;
  const bool is_any_text =
      absl::AsciiStrToLower(name.extension().string()) == ".txt" &&
      TableNamed(stem) == nullptr && SuggestTable(stem) == nullptr;
  return is_any_text ? spreadsheet::FileRequirement::kIfReadable
                     : spreadsheet::FileRequirement::kRequired;
}

const TableSchema* TableNamed(std::string_view name) {
  const TableSchema* named = nullptr;
  for (const std::string& word : WordsOf(name)) {
    for (const TableSchema& table : GetWorkbookSchema().tables) {
      if (word == table.name) named = &table;
    }
  }
  return named;
}

const TableSchema* SuggestTable(std::string_view name) {
  const std::string key = MatchKey(name);
  for (const auto& [korean, table] : kKoreanTables) {
    if (key == korean) return &GetWorkbookSchema().Get(table);
  }
  std::vector<std::string_view> names;
  for (const TableSchema& table : GetWorkbookSchema().tables)
    names.push_back(table.name);
  const std::optional<std::string_view> meant =
      text::FindSuggestion(name, names);
  return meant ? &GetWorkbookSchema().Get(*meant) : nullptr;
}

bool LooksLikeTable(const spreadsheet::Sheet& sheet) {
  static const auto* const kOwners = new ColumnOwners(OwnersOfColumns());
  // This is the column, if any, in which the previous row had the heading `id`.
  std::optional<size_t> ids;
  for (const std::vector<Cell>& row : sheet.rows) {
    if (row.empty()) continue;
    if (NamesTwoColumns(row, *kOwners)) return true;
    const std::optional<size_t> under_heading =
        std::exchange(ids, std::nullopt);
    bool after_id = false;
    for (size_t column = 0; column < row.size(); ++column) {
      const Cell& cell = row[column];
      if (cell.text.empty()) continue;
      if (after_id && ReadNumber(cell, "").ok()) return true;
      if (MatchKey(cell.text) == "id") ids = column;
      if (!HoldsId(cell, *kOwners)) continue;
      if (under_heading == column) return true;
      after_id = true;
    }
  }
  return false;
}

}  // namespace lanesim::tables
