// `lanesim optimize`: a roster's best lanes, order and equipment.

#ifndef LANESIM_SERVICE_CLI_OPTIMIZE_COMMAND_H_
#define LANESIM_SERVICE_CLI_OPTIMIZE_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command OptimizeCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_OPTIMIZE_COMMAND_H_
