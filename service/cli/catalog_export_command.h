// `lanesim catalog export`: writes a catalog as tables, or as one file.

#ifndef LANESIM_SERVICE_CLI_CATALOG_EXPORT_COMMAND_H_
#define LANESIM_SERVICE_CLI_CATALOG_EXPORT_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command CatalogExportCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_CATALOG_EXPORT_COMMAND_H_
