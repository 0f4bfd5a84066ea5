// The commit that the program was built from.

#ifndef LANESIM_SERVICE_CLI_COMMIT_H_
#define LANESIM_SERVICE_CLI_COMMIT_H_

namespace lanesim::cli {

// Twelve digits, with "-dirty" after a change, or "unknown".
const char* Commit();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_COMMIT_H_
