// `lanesim replay html`: a replay as a page to watch.

#ifndef LANESIM_SERVICE_CLI_REPLAY_HTML_COMMAND_H_
#define LANESIM_SERVICE_CLI_REPLAY_HTML_COMMAND_H_

#include "service/cli/flags/command.h"

namespace lanesim::cli {

Command ReplayHtmlCommand();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_REPLAY_HTML_COMMAND_H_
