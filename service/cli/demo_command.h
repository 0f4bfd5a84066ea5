// `lanesim demo`: a real server and client play the bundled decks.

#ifndef LANESIM_SERVICE_CLI_DEMO_COMMAND_H_
#define LANESIM_SERVICE_CLI_DEMO_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command DemoCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_DEMO_COMMAND_H_
