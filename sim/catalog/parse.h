// Parses a catalog from protobuf's text format or from proto3 JSON, and detects
// which of the two the text is. It is thread-safe.

#ifndef LANESIM_SIM_CATALOG_PARSE_H_
#define LANESIM_SIM_CATALOG_PARSE_H_

#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/draft.h"

namespace lanesim::catalog {

// A catalog may hold this many words, numbers, strings and signs. Otherwise a
// file of a legal size could hold millions of empty entries, which take
// gigabytes once parsed.
inline constexpr int kMaxTokens = 1'000'000;

// Parses the UTF-8 `text` of the file `name`. Returns InvalidArgument for bad
// syntax, or for an export that is cut short (see text_export.h). The draft
// gives its places as `NAME:LINE:COLUMN`.
absl::StatusOr<Draft> ParseDraft(const std::string& text,
                                 const std::string& name);

// Parses the text format alone, without ParseDraft's checks of the whole text.
absl::StatusOr<Draft> ReadTextFormat(const std::string& text,
                                     const std::string& name);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PARSE_H_
