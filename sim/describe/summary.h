// What each unit did in a recorded battle, and what to call it. The replay must
// be one that was just recorded, or that has been verified. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_SUMMARY_H_
#define LANESIM_SIM_DESCRIBE_SUMMARY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// How a unit or a banner thwarted others, by the means of docs/mechanics.md.
struct Counters {
  // What its cap kept off it.
  int64_t damage_capped = 0;
  // By its wards.
  int64_t debuffs_blocked = 0;
  // What the shields held.
  int64_t shields_stripped = 0;
  int64_t statuses_dispelled = 0;
  // One for each target, each time.
  int64_t skills_delayed = 0;

  friend bool operator==(const Counters&, const Counters&) = default;
};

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
  Counters counters;
};

// By id, so that the first element stands for nobody.
std::vector<OwnerSummary> Summarize(const v1::Replay& replay);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SUMMARY_H_
