// `lanesim bench`: times the engine on every pair of some decks.

#ifndef LANESIM_SERVICE_CLI_BENCH_COMMAND_H_
#define LANESIM_SERVICE_CLI_BENCH_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command BenchCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_BENCH_COMMAND_H_
