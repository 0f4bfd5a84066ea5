// Reads a catalog message from protobuf's text format or from proto3 JSON,
// whichever the text turns out to be. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_PARSE_H_
#define LANESIM_SIM_CATALOG_PARSE_H_

#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/draft.h"

namespace lanesim::catalog {

// Words, numbers, strings and signs. A file of a legal length could otherwise
// hold millions of empty entries, which take gigabytes once parsed.
inline constexpr int kMaxTokens = 1'000'000;

// `text` is UTF-8, and errors call it `name`. They are InvalidArgument. The
// draft's places are `NAME:LINE:COLUMN`. An export that is cut short is an
// error (see text_export.h).
absl::StatusOr<Draft> ParseDraft(const std::string& text,
                                 const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PARSE_H_
