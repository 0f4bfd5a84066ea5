// Formats the result of `lanesim experiment` as text. Thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_EXPERIMENT_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_EXPERIMENT_TEXT_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/what_if.pb.h"

namespace lanesim::cli {

// Returns a short line for each difference between two catalogs.
std::vector<std::string> CatalogChanges(const v1::Catalog& before,
                                        const v1::Catalog& after);

std::string ExperimentText(const v1::ExperimentReport& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_EXPERIMENT_TEXT_H_
