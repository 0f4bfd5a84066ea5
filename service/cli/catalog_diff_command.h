// `lanesim catalog diff`: two catalogs' differences as patch notes.

#ifndef LANESIM_SERVICE_CLI_CATALOG_DIFF_COMMAND_H_
#define LANESIM_SERVICE_CLI_CATALOG_DIFF_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command CatalogDiffCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_CATALOG_DIFF_COMMAND_H_
