// Finds the wide seeds (cells.h) of a batch, without playing it.

#ifndef LANESIM_SERVICE_CLI_ROWS_BATCH_SEEDS_H_
#define LANESIM_SERVICE_CLI_ROWS_BATCH_SEEDS_H_

#include "service/cli/rows/cells.h"
#include "service/client/step_map.h"

namespace lanesim::cli {

// Describes the seeds in the batch's rows, at the request's detail.
SeedSurvey SurveySeeds(const client::StepMap& steps);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_BATCH_SEEDS_H_
