// `lanesim replay`: the commands that work on a recorded battle.

#ifndef LANESIM_SERVICE_CLI_REPLAY_COMMAND_H_
#define LANESIM_SERVICE_CLI_REPLAY_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command ReplayCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_REPLAY_COMMAND_H_
