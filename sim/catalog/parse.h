// Reads a catalog message from protobuf's text format or from proto3 JSON,
// whichever the text turns out to be. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_PARSE_H_
#define LANESIM_SIM_CATALOG_PARSE_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"

namespace lanesim::catalog {

// Words, numbers, strings and signs. A file of a legal length could otherwise
// hold millions of empty entries, which take gigabytes once parsed.
inline constexpr int kMaxTokens = 1'000'000;

struct Parsed {
  // Not yet checked.
  v1::Catalog catalog;
  // Gives `NAME:LINE:COLUMN` of a value or, for one that the text leaves out,
  // of what would hold it.
  PlaceFinder place_of;
};

// `text` is UTF-8, and errors call it `name`. They are InvalidArgument.
absl::StatusOr<Parsed> Parse(const std::string& text, const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PARSE_H_
