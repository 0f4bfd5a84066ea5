// Formats the reports of `lanesim experiment` and `lanesim runs` as text. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_REPORT_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_REPORT_TEXT_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_report.pb.h"
#include "lanesim/v1/what_if.pb.h"

namespace lanesim::cli {

// Returns a short line for each difference between two catalogs.
std::vector<std::string> CatalogChanges(const v1::Catalog& before,
                                        const v1::Catalog& after, bool korean);

std::string ExperimentText(const v1::ExperimentReport& report);
// Returns a sentence for each arm that refitted decks to its limit on a lane.
std::vector<std::string> RefitSentences(const v1::ExperimentReport& report);

std::string RunsText(const v1::RunsReport& report);

// Tells a run hour by hour, and numbers its battles from 1.
std::string RunLogText(const v1::RunLog& log);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_REPORT_TEXT_H_
