// The part of Parse (parse.h) that reads protobuf's text format. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
#define LANESIM_SIM_CATALOG_TEXT_FORMAT_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"

namespace lanesim::catalog {

// Fills `catalog`, and returns what finds its values in `text`.
absl::StatusOr<PlaceFinder> ReadTextFormat(const std::string& text,
                                           const std::string& name,
                                           v1::Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TEXT_FORMAT_H_
