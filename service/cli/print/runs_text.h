// Runs for a terminal. Thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_

#include <string>

#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_report.pb.h"

namespace lanesim::cli {

std::string RunsText(const v1::RunsReport& report);

// Hour by hour, with the battles numbered from 1.
std::string RunLogText(const v1::RunLog& log);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_
