// `lanesim explain`: shows where the numbers of a deck come from.

#ifndef LANESIM_SERVICE_CLI_EXPLAIN_COMMAND_H_
#define LANESIM_SERVICE_CLI_EXPLAIN_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command ExplainCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_EXPLAIN_COMMAND_H_
