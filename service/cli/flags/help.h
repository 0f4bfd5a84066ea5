// Writes a command's --help. CLI11's own layout differs between its releases,
// and the manual's tables of flags are made from this text.

#ifndef LANESIM_SERVICE_CLI_FLAGS_HELP_H_
#define LANESIM_SERVICE_CLI_FLAGS_HELP_H_

#include <string>

#include "service/cli/flags/command.h"

namespace lanesim::cli {

// `path` is the command as it is typed, such as "lanesim meta merge". The help
// of the program itself also lists --version.
std::string HelpOf(const Command& command, const std::string& path);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_HELP_H_
