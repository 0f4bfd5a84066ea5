// `lanesim catalog audit`: shows that each entry changes a battle.

#ifndef LANESIM_SERVICE_CLI_CATALOG_AUDIT_COMMAND_H_
#define LANESIM_SERVICE_CLI_CATALOG_AUDIT_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command CatalogAuditCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_CATALOG_AUDIT_COMMAND_H_
