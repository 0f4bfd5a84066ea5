// Tells which commit the program was built from.

#ifndef LANESIM_SERVICE_CLI_COMMIT_H_
#define LANESIM_SERVICE_CLI_COMMIT_H_

namespace lanesim::cli {

// Returns the commit's first twelve hex digits, followed by "-dirty" if the
// checkout had changes. Returns "unknown" if the build could not tell.
const char* Commit();

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_COMMIT_H_
