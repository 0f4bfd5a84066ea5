// `lanesim experiment`: a changed catalog or rule against today's.

#ifndef LANESIM_SERVICE_CLI_EXPERIMENT_COMMAND_H_
#define LANESIM_SERVICE_CLI_EXPERIMENT_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command ExperimentCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_EXPERIMENT_COMMAND_H_
