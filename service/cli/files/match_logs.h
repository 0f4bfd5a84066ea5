// Reads the files that `lanesim meta --matches` names.

#ifndef LANESIM_SERVICE_CLI_FILES_MATCH_LOGS_H_
#define LANESIM_SERVICE_CLI_FILES_MATCH_LOGS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "sim/meta/matches/match_log.h"

namespace lanesim::cli {

// Adds the files' matches to `log`, and says on standard error what it leaves
// out. The path "-" means standard input.
absl::Status ReadMatchLogs(const std::vector<std::string>& paths,
                           meta::MatchLog& log);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_MATCH_LOGS_H_
