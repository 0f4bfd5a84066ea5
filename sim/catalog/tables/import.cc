#include "sim/catalog/tables/import.h"

#include <memory>
#include <utility>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/check.h"
#include "sim/catalog/tables/assembly.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/source_map.h"
#include "sim/catalog/tables/table_set.h"

namespace lanesim::tables {
namespace {

// The draft's functions share this state, and keep it alive.
struct ImportState {
  TableSet tables;
  SourceMap sources;
};

}  // namespace

ImportResult ImportSheets(std::vector<spreadsheet::Sheet> sheets,
                          TableFaults& faults) {
  const TableFaults before = faults;
  const CellLocation first = {sheets.empty() ? "tables" : sheets.front().place};
  const auto kept = std::make_shared<ImportState>();
  auto& [tables, sources] = *kept;
  tables = IdentifyTables(std::move(sheets), faults);
  ImportResult import;
  if (tables.grids.empty()) {
    if (tables.readable) faults.Add(first, "holds no table, such as `units`");
    return import;
  }

  v1::Catalog& catalog = import.draft.catalog;
  const Grid& settings = tables.grids.front();
  if (settings.schema().row_kind == TableSchema::RowKind::kSettings) {
    const bool knows_base = ReadSettings(settings, catalog, sources, faults);
    // The other faults are dropped, since a newer format may explain them.
    if (catalog.format_version() > catalog::kFormatVersion) {
      faults = before;
      faults.Add(
          {sources.PlaceOf({{catalog::Node(catalog).Field("format_version")}})},
          catalog::NewerFormatMessage(catalog.format_version()));
      return import;
    }
    if (catalog.base().empty() && HasRequiredTables(tables)) {
      // The other faults are dropped if a table is cut short, which may explain
      // them.
      if (TableFaults cut = before; tables.end_marks.ReportCutTables(cut)) {
        faults = cut;
        return import;
      }
    }
    if (!settings.usable() || (!knows_base && !HasRequiredTables(tables)))
      return import;
  }
  if (tables.grids.size() == 1 && catalog.base().empty())
    catalog.set_base("builtin");
  if (catalog.base().empty()) ExpectCompleteCatalog(tables, faults);

  import.base_references = Assemble(tables, catalog, sources, faults);
  import.worth_checking = tables.readable;
  import.draft.place_of = [kept](const catalog::Path& path) {
    return kept->sources.PlaceOf(path);
  };
  import.draft.gives = [kept](const catalog::Path& path) {
    return kept->sources.Gives(path);
  };
  import.is_secondary_fault = [kept](const catalog::Path& path) {
    return kept->sources.IsSecondaryFault(path);
  };
  return import;
}

}  // namespace lanesim::tables
