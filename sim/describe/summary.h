// What each unit did in a recorded battle, and what to call it. The replay must
// be one that was just recorded, or that has been verified. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_SUMMARY_H_
#define LANESIM_SIM_DESCRIBE_SUMMARY_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// A number that is summed over a battle's events for each owner, to show how it
// thwarted its enemies. Printers loop over Counters(), and name none of them.
struct Counter {
  // The counter has this field in the JSON, and this column in the table.
  std::string_view name;
  const char* heading;
  // Returns what the event adds to the counter, which is 0 for most events.
  int64_t (*amount)(const v1::Event& event);
  // The event counts for its source, unless this is set.
  bool counts_for_target = false;
};

std::span<const Counter> Counters();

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
  // There is one total for each of Counters(), in that order.
  std::vector<int64_t> counters = std::vector<int64_t>(Counters().size());
};

// By id, so that the first element stands for nobody.
std::vector<OwnerSummary> Summarize(const v1::Replay& replay);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SUMMARY_H_
