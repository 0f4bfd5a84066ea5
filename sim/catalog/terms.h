// Gives the words for kinds of entries and for lanes, as output spells them.

#ifndef LANESIM_SIM_CATALOG_TERMS_H_
#define LANESIM_SIM_CATALOG_TERMS_H_

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::catalog {

// Returns "unit", "equipment" and so on.
inline std::string KindName(v1::EntryKind kind) {
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::EntryKind_Name(kind), "ENTRY_KIND_"));
}

// Returns "front", "mid" or "back".
inline std::string LaneName(v1::Lane lane) {
  return absl::AsciiStrToLower(absl::StripPrefix(v1::Lane_Name(lane), "LANE_"));
}

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_TERMS_H_
