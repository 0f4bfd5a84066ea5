// `lanesim batch`: plays one request, in the process or on a server.

#ifndef LANESIM_SERVICE_CLI_BATCH_COMMAND_H_
#define LANESIM_SERVICE_CLI_BATCH_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command BatchCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_BATCH_COMMAND_H_
