// Terse, printable forms of the catalog's terms, for tables and for the audit's
// reasons. Unlike descriptions, they use the schema's own field names. All
// functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_SHORT_FORMS_H_
#define LANESIM_SIM_DESCRIBE_SHORT_FORMS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// Returns "A" or "B".
inline const char* SideLetter(v1::Side side) {
  return side == v1::SIDE_A ? "A" : "B";
}

// Names the entry and the ability, as in "artifact trinity (stats)". A cause
// with no ability reads "status poison".
std::string CauseText(const v1::Cause& cause);

// Lists the modifiers that are set, as in "interval_pct -30, defense +10".
std::string ModifiersText(const v1::Modifiers& modifiers);

// Names what the condition compares with its threshold, as in
// "units (front, tag tank)".
std::string MeasureText(const v1::Condition& condition);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SHORT_FORMS_H_
