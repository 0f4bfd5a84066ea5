// What each unit did in a recorded battle, and what to call it. The replay must
// be one that was just recorded, or that has been verified. Thread-safe.

#ifndef LANESIM_SIM_EXPLAIN_SUMMARY_H_
#define LANESIM_SIM_EXPLAIN_SUMMARY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::explain {

// A unit or a banner. Damage is the HP that was lost, and healing the HP that
// was gained. A summon's deeds are its own, and not its summoner's.
struct OwnerSummary {
  v1::Side side = v1::SIDE_UNSPECIFIED;
  // Printable and short: "One Sin", or "Soldier #2" where a side has several.
  std::string name;
  int64_t attacks = 0;
  // To enemies.
  int64_t damage_dealt = 0;
  int64_t damage_taken = 0;
  int64_t healing_given = 0;
  int64_t healing_received = 0;
  // From its arrival to its death or the end.
  int32_t alive_ms = 0;
  // At the end; 0 for a banner.
  int32_t hp = 0;
};

// By id, so that the first element stands for nobody.
std::vector<OwnerSummary> Summarize(const v1::Replay& replay);

}  // namespace lanesim::explain

#endif  // LANESIM_SIM_EXPLAIN_SUMMARY_H_
