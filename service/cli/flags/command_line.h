// Parses the program's arguments against a tree of commands, runs the one that
// they name, and reports how it went.

#ifndef LANESIM_SERVICE_CLI_FLAGS_COMMAND_LINE_H_
#define LANESIM_SERVICE_CLI_FLAGS_COMMAND_LINE_H_

#include <string>

#include "service/cli/flags/command.h"

namespace lanesim::cli {

// Returns the exit status: 0 for success, 2 for bad usage or bad input (a
// status of InvalidArgument, NotFound, OutOfRange or ResourceExhausted), 3 for
// NegativeVerdict(), 4 for InconclusiveVerdict(), and 1 for any other failure.
// Errors go to standard error. `version` gives what `--version` prints.
int RunCommandLine(const Command& root, std::string (*version)(), int argc,
                   const char* const* argv);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_COMMAND_LINE_H_
