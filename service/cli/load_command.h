// `lanesim load`: measures the throughput and latency of a running server.

#ifndef LANESIM_SERVICE_CLI_LOAD_COMMAND_H_
#define LANESIM_SERVICE_CLI_LOAD_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command LoadCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_LOAD_COMMAND_H_
