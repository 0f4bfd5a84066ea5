#include "sim/tables/settings.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/path.h"
#include "sim/tables/layout.h"
#include "sim/tables/row.h"
#include "sim/tables/words.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::tables {
namespace {

constexpr int kSettingColumn = 0;
constexpr int kValueColumn = 1;

// Null after a fault.
const Column* SettingOf(const Row& row, Report& report) {
  const std::optional<std::string> name = ReadKey(row, kSettingColumn, report);
  if (!name) return nullptr;
  const std::string squeezed = Squeeze(*name);
  std::vector<std::string_view> names;
  for (const Column& setting : TheLayout().settings) {
    if (squeezed == Squeeze(setting.name)) return &setting;
    names.push_back(setting.name);
  }
  report.Add(row.grid->Locate(row.number, kSettingColumn),
             absl::StrCat("unknown setting ", text::Quote(*name),
                          report.full() ? "" : text::DidYouMean(*name, names)));
  return nullptr;
}

// Reads a setting that is not empty. A list may take many rows.
bool ReadSetting(const Source& source, const Column& setting,
                 v1::Catalog& catalog, Sources& sources, Report& report) {
  catalog::Path path = PathOf(setting);
  const auto size = [&] {
    return path[0].field->is_repeated()
               ? v1::Catalog::GetReflection()->FieldSize(catalog, path[0].field)
               : 0;
  };
  int index = size();
  const bool read =
      ReadValue(source, setting, /*overlay=*/true, catalog, report);
  sources.Add(path, source);
  for (; index < size(); ++index) sources.Add({{path[0].field, index}}, source);
  return read;
}

}  // namespace

bool ReadSettings(const Grid& grid, v1::Catalog& catalog, Sources& sources,
                  Report& report) {
  bool all_read = true;
  std::map<const Column*, int> first_rows;
  for (const Row& row : RowsInOrder({&grid}, report)) {
    const Column* setting = SettingOf(row, report);
    all_read = all_read && setting != nullptr;
    if (setting == nullptr || grid.At(row.number, kValueColumn).text.empty()) {
      continue;
    }
    const auto [first, is_new] = first_rows.try_emplace(setting, row.number);
    if (!is_new && !setting->fields.back()->is_repeated()) {
      report.Add(grid.Locate(row.number, kSettingColumn),
                 absl::StrCat(text::Quote(setting->name), " is already in row ",
                              first->second + 1));
    } else if (!ReadSetting({&grid, row.number, kValueColumn}, *setting,
                            catalog, sources, report)) {
      all_read = all_read && setting->name != "base";
    }
  }
  return all_read || !catalog.base().empty();
}

}  // namespace lanesim::tables
