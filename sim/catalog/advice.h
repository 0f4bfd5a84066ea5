// Finds what a designer meant by a word that is no typo, but is not the
// schema's word either. All functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_ADVICE_H_
#define LANESIM_SIM_CATALOG_ADVICE_H_

#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "google/protobuf/descriptor.h"

namespace lanesim::catalog {

// Does what text::DidYouMean does, but knows other games' words for some enum
// values. So "gain_energy" leads to "give_energy", though "drain_energy" is
// fewer letters away. The `values` may have their prefix, as in "WHO_SELF".
std::string SuggestValue(std::string_view word,
                         absl::Span<const std::string_view> values);

// Returns the rest of the key for a field that `word` names as a table's column
// does, or "" if there is none. In a unit, "energy_max" gives "energy.max".
std::string KeyOfColumn(const google::protobuf::Descriptor& type,
                        std::string_view word);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ADVICE_H_
