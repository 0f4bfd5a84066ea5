// Parses a catalog in protobuf's text format, for ParseDraft. It is
// thread-safe.

#ifndef LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
#define LANESIM_SIM_CATALOG_TEXT_FORMAT_H_

#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/draft.h"

namespace lanesim::catalog {

// Errors, and the draft's places, start with the file's `name`.
absl::StatusOr<Draft> ReadTextFormat(const std::string& text,
                                     const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
