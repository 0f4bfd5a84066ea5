// `lanesim meta` and `lanesim meta merge`: the meta report.

#ifndef LANESIM_SERVICE_CLI_META_COMMAND_H_
#define LANESIM_SERVICE_CLI_META_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command MetaCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_META_COMMAND_H_
