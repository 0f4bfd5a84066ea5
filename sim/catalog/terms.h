// The catalog's terms in printable words. All functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_TERMS_H_
#define LANESIM_SIM_CATALOG_TERMS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::catalog {

// "unit", "equipment" and so on.
std::string KindName(v1::EntryKind kind);

// "A" or "B".
inline const char* SideLetter(v1::Side side) {
  return side == v1::SIDE_A ? "A" : "B";
}

// "front", "mid" or "back".
std::string LaneName(v1::Lane lane);

// "artifact trinity (stats)", or without an ability "status poison".
std::string CauseText(const v1::Cause& cause);

// "interval_pct -30, defense +10".
std::string ModifiersText(const v1::Modifiers& modifiers);

// What the condition compares with its threshold: "units (front, tag tank)".
std::string MeasureText(const v1::Condition& condition);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TERMS_H_
