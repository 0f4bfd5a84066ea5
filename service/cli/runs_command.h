// `lanesim runs` and `lanesim runs replay`: whole runs, played by bots.

#ifndef LANESIM_SERVICE_CLI_RUNS_COMMAND_H_
#define LANESIM_SERVICE_CLI_RUNS_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command RunsCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_RUNS_COMMAND_H_
