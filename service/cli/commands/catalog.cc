// `lanesim catalog` groups the commands that work on a catalog. This file also
// holds `catalog check`.

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/streams.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/tables/load.h"
#include "sim/catalog/warnings.h"

namespace lanesim::cli {
namespace {

struct CheckOptions {
  std::string path;
  bool economy = false;
  CatalogOptions catalog;
};

absl::Status RunCatalogCheck(const CheckOptions& options) {
  CatalogOptions source = options.catalog;
  if (!options.path.empty()) {
    if (!source.path.empty())
      return absl::InvalidArgumentError("give PATH or --catalog, not both");
    source.path = options.path;
  }
  ASSIGN_OR_RETURN(const auto catalog, source.Load());
  for (const std::string& warning : catalog::Warnings(*catalog))
    Log("warning: " + warning);
  for (const std::string& warning : tables::UnreadWorkbooks(source.path))
    Log("warning: " + warning);
  return Print(
      (options.economy ? catalog->economy_version() : catalog->version()) +
      "\n");
}

Command CatalogCheckCommand() {
  const auto options = std::make_shared<CheckOptions>();
  return {
      .name = "check",
      .summary = "Validate a catalog, and print its version",
      .details =
          "Every fault is listed on standard error with its place, and the "
          "exit status is then 2. What no run can reach, and a cost that its "
          "unit "
          "cannot pay, get a warning.",
      .examples = {"lanesim catalog check patch.json",
                   "lanesim catalog check --set units.scarecrow.hp=500"},
      .flags = {TextFlag("PATH", "",
                         "A catalog as tables, a workbook, text or JSON "
                         "(default: the built-in one)",
                         options->path),
                SwitchFlag(
                    "--economy",
                    "Print the economy's version in place of the catalog's",
                    options->economy),
                CatalogFlags(options->catalog)},
      .run = [options] { return RunCatalogCheck(*options); },
  };
}

}  // namespace

Command CatalogCommand() {
  return {
      .name = "catalog",
      .summary = "Work on the game's content",
      .examples = {"lanesim catalog check patch.json"},
      .subcommands = {CatalogCheckCommand(), CatalogExportCommand(),
                      CatalogShowCommand(), CatalogDiffCommand(),
                      CatalogAuditCommand()},
  };
}

}  // namespace lanesim::cli
