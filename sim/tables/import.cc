#include "sim/tables/import.h"

#include <memory>
#include <string>
#include <utility>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/check.h"
#include "sim/tables/assembly.h"
#include "sim/tables/book.h"
#include "sim/tables/layout.h"
#include "sim/tables/settings.h"
#include "sim/tables/sources.h"

namespace lanesim::tables {
namespace {

// What a draft's functions keep alive.
struct Provenance {
  Book book;
  Sources sources;
};

}  // namespace

Import ImportSheets(std::vector<sheets::Sheet> sheets, Report& report) {
  const Report before = report;
  const Spot first = {sheets.empty() ? "tables" : sheets.front().place};
  const auto kept = std::make_shared<Provenance>();
  auto& [book, sources] = *kept;
  book = OpenBook(std::move(sheets), report);
  Import import;
  if (book.grids.empty()) {
    if (book.legible) report.Add(first, "holds no table, such as `units`");
    return import;
  }

  v1::Catalog& catalog = import.draft.catalog;
  const Grid& settings = book.grids.front();
  if (settings.table().holds == Table::Holds::kSettings) {
    const bool knows_base = ReadSettings(settings, catalog, sources, report);
    // The other faults may be only what the newer format has added.
    if (catalog.format_version() > catalog::kFormatVersion) {
      report = before;
      report.Add(
          {sources.PlaceOf({{catalog::Node(catalog).Field("format_version")}})},
          catalog::NewerFormat(catalog.format_version()));
      return import;
    }
    if (catalog.base().empty() && LacksNoTable(book)) {
      // The other faults may only follow from a cut.
      if (Report cut = before; book.end_marks.ReportCutTables(cut)) {
        report = cut;
        return import;
      }
    }
    if (!settings.usable() || (!knows_base && !LacksNoTable(book)))
      return import;
  }
  if (book.grids.size() == 1 && catalog.base().empty())
    catalog.set_base("builtin");
  if (catalog.base().empty()) ExpectWhole(book, report);

  import.loans = Assemble(book, catalog, sources, report);
  import.worth_checking = book.legible;
  import.draft.place_of = [kept](const catalog::Path& path) {
    return kept->sources.PlaceOf(path);
  };
  import.draft.gives = [kept](const catalog::Path& path) {
    return kept->sources.Gives(path);
  };
  import.explains = [kept](const catalog::Path& path) {
    return kept->sources.Explains(path);
  };
  return import;
}

}  // namespace lanesim::tables
