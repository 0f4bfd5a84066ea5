// `lanesim tune`: the value of one number that brings an entry to a target.

#ifndef LANESIM_SERVICE_CLI_TUNE_COMMAND_H_
#define LANESIM_SERVICE_CLI_TUNE_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command TuneCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_TUNE_COMMAND_H_
