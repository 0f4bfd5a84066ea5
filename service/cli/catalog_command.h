// `lanesim catalog`: the commands that work on a catalog itself.

#ifndef LANESIM_SERVICE_CLI_CATALOG_COMMAND_H_
#define LANESIM_SERVICE_CLI_CATALOG_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command CatalogCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_CATALOG_COMMAND_H_
