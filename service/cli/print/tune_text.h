// Formats the reports of `lanesim tune`. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_TUNE_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_TUNE_TEXT_H_

#include <string>

#include "lanesim/v1/what_if.pb.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::cli {

std::string TuneText(const v1::TuneReport& report);

std::string SweepText(const v1::SweepReport& report);

// Returns the sheet "sweep", which has a row for each cell.
spreadsheet::Sheet SweepSheet(const v1::SweepReport& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TUNE_TEXT_H_
