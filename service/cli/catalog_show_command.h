// `lanesim catalog show`: entries in plain words.

#ifndef LANESIM_SERVICE_CLI_CATALOG_SHOW_COMMAND_H_
#define LANESIM_SERVICE_CLI_CATALOG_SHOW_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command CatalogShowCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_CATALOG_SHOW_COMMAND_H_
