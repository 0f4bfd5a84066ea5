// Writes the pages that `lanesim demo` leaves behind.

#ifndef LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_
#define LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/outputs.h"
#include "sim/meta/batch_runner.h"

namespace lanesim::cli {

// Returns the folder `out` or, if that is empty, a new temporary folder.
absl::StatusOr<OutputPlan::Folder> DemoFolder(const std::string& out);

// Writes the meta report of the request's decks, and a page of the battle
// between the first two. `outputs` must have planned `folder`. Returns the
// lines that tell the user where the pages are.
absl::StatusOr<std::string> WriteDemoPages(
    const v1::BatchSimulateRequest& request, const meta::BatchRunner& runner,
    const Outputs& outputs, const std::string& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_DEMO_PAGES_H_
