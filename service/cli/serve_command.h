// `lanesim serve`: runs the gRPC service until a signal stops it.

#ifndef LANESIM_SERVICE_CLI_SERVE_COMMAND_H_
#define LANESIM_SERVICE_CLI_SERVE_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command ServeCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_SERVE_COMMAND_H_
