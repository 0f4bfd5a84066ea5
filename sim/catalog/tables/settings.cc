#include "sim/catalog/tables/settings.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/tables/row.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {
namespace {

constexpr int kSettingColumn = 0;
constexpr int kValueColumn = 1;

// Returns the setting that the row names, or reports a fault and returns null.
const ColumnSchema* SettingOf(const GridRow& row, TableFaults& faults) {
  const std::optional<std::string> name =
      ReadKeyCell(row, kSettingColumn, faults);
  if (!name) return nullptr;
  const std::string key = MatchKey(*name);
  std::vector<std::string_view> names;
  for (const ColumnSchema& setting : GetWorkbookSchema().settings) {
    if (key == MatchKey(setting.name)) return &setting;
    names.push_back(setting.name);
  }
  faults.Add(row.grid->Locate(row.number, kSettingColumn),
             absl::StrCat("unknown setting ", text::Quote(*name),
                          faults.full() ? "" : text::DidYouMean(*name, names)));
  return nullptr;
}

// Reads a setting that is not empty. A list may take many rows.
bool ReadSetting(const SourceCell& source, const ColumnSchema& setting,
                 v1::Catalog& catalog, SourceMap& sources,
                 TableFaults& faults) {
  catalog::Path path = PathOf(setting);
  const auto size = [&] {
    return path[0].field->is_repeated()
               ? v1::Catalog::GetReflection()->FieldSize(catalog, path[0].field)
               : 0;
  };
  int index = size();
  const bool read =
      ReadValue(source, setting, /*overlay=*/true, catalog, faults);
  sources.Add(path, source);
  for (; index < size(); ++index) sources.Add({{path[0].field, index}}, source);
  return read;
}

}  // namespace

bool ReadSettings(const Grid& grid, v1::Catalog& catalog, SourceMap& sources,
                  TableFaults& faults) {
  bool all_read = true;
  std::map<const ColumnSchema*, int> first_rows;
  for (const GridRow& row : RowsInOrder({&grid}, faults)) {
    const ColumnSchema* setting = SettingOf(row, faults);
    all_read = all_read && setting != nullptr;
    if (setting == nullptr || grid.At(row.number, kValueColumn).text.empty()) {
      continue;
    }
    const auto [first, is_new] = first_rows.try_emplace(setting, row.number);
    if (!is_new && !setting->fields.back()->is_repeated()) {
      faults.Add(grid.Locate(row.number, kSettingColumn),
                 absl::StrCat(text::Quote(setting->name), " is already in row ",
                              first->second + 1));
    } else if (!ReadSetting({&grid, row.number, kValueColumn}, *setting,
                            catalog, sources, faults)) {
      all_read = all_read && setting->name != "base";
    }
  }
  return all_read || !catalog.base().empty();
}

}  // namespace lanesim::tables
