// The pages that `lanesim demo` leaves behind.

#ifndef LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_
#define LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/meta/venue.h"

namespace lanesim::cli {

// A new folder among the temporary files.
absl::StatusOr<std::string> NewDemoFolder();

// Writes the meta report of the request's decks, and the battle of the first
// two, into a folder that exists. Returns the lines that say where they are.
absl::StatusOr<std::string> WriteDemoPages(
    const v1::BatchSimulateRequest& request, const meta::Venue& venue,
    const std::string& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_
