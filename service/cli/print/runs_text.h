// Formats what `lanesim runs` prints as text. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_

#include <string>

#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_report.pb.h"

namespace lanesim::cli {

std::string RunsText(const v1::RunsReport& report);

// Tells a run hour by hour, and numbers its battles from 1.
std::string RunLogText(const v1::RunLog& log);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_RUNS_TEXT_H_
