#include "service/cli/catalog_command.h"

#include <memory>

#include "absl/status/status.h"
#include "service/cli/command.h"
#include "service/cli/common_flags.h"
#include "service/cli/output.h"

namespace lanesim::cli {
namespace {

absl::Status RunCatalogCheck(const CatalogChoice& choice) {
  const auto catalog = choice.Load();
  if (!catalog.ok()) return catalog.status();
  return Print((*catalog)->version() + "\n");
}

Command CatalogCheckCommand() {
  const auto choice = std::make_shared<CatalogChoice>();
  return {
      .name = "check",
      .summary = "Validate a catalog, and print its version",
      .details =
          "Every fault is listed on standard error with its place, and the "
          "exit status is then 2.",
      .examples = {"lanesim catalog check patch.json",
                   "lanesim catalog check --set units.scarecrow.hp=500"},
      .flags = {TextFlag(
                    "PATH", "",
                    "A catalog in text or JSON (default: the built-in one)",
                    choice->path),
                SetFlag(*choice)},
      .run = [choice] { return RunCatalogCheck(*choice); },
  };
}

}  // namespace

Command CatalogCommand() {
  return {
      .name = "catalog",
      .summary = "Work on the game's content",
      .examples = {"lanesim catalog check patch.json"},
      .subcommands = {CatalogCheckCommand()},
  };
}

}  // namespace lanesim::cli
