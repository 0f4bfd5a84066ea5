// `lanesim completion`.

#ifndef LANESIM_SERVICE_CLI_COMPLETION_COMMAND_H_
#define LANESIM_SERVICE_CLI_COMPLETION_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

// It reads `root` when it runs, so `root` may come to hold it.
Command CompletionCommand(const Command& root);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_COMPLETION_COMMAND_H_
