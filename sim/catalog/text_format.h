// The part of Parse (parse.h) that reads protobuf's text format. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
#define LANESIM_SIM_CATALOG_TEXT_FORMAT_H_

#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/draft.h"

namespace lanesim::catalog {

// Errors and places call the text `name`.
absl::StatusOr<Draft> ReadTextFormat(const std::string& text,
                                     const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
