// Formats what `lanesim load` prints: the measured figures, and any reasons to
// doubt them.

#ifndef LANESIM_SERVICE_CLI_PRINT_LOAD_SUMMARY_H_
#define LANESIM_SERVICE_CLI_PRINT_LOAD_SUMMARY_H_

#include <string>

#include "service/load/generator.h"

namespace lanesim::cli {

struct LoadSummary {
  std::string Text() const;
  // Returns a v1::LoadOutput as one line of JSON.
  std::string Json() const;

  load::LoadSchedule schedule;
  load::LoadReport report;
  // The generator's CPU time divided by its wall time.
  double generator_cores = 0;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_LOAD_SUMMARY_H_
