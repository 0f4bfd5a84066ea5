// Sums up what each unit did in a recorded battle, and gives it a short name.
// The replay must be one that was just recorded, or that has been verified. All
// functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_SUMMARY_H_
#define LANESIM_SIM_DESCRIBE_SUMMARY_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// The counters of one group share a table.
enum class CounterGroup : uint8_t { kGuards, kTactics };

// A statistic of each unit and banner, such as debuffs blocked, that is summed
// over a battle's events. Printers loop over Counters(), and name none of them.
struct Counter {
  // The counter's field name in the JSON, and its column heading in the table.
  std::string_view name;
  const char* heading;
  // Returns what the event adds to the counter, which is 0 for most events.
  int64_t (*amount)(const v1::Event& event);
  // The event counts for its source, unless this is set.
  bool counts_for_target = false;
  CounterGroup group = CounterGroup::kGuards;
};

std::span<const Counter> Counters();

// The totals of a unit or a banner. Damage is the HP that was lost, and healing
// the HP that was gained. What a summon does counts for it, and not for its
// summoner.
struct OwnerSummary {
  v1::Side side = v1::SIDE_UNSPECIFIED;
  // The name is printable and short, such as "One Sin", or "Soldier #2" where a
  // side has several.
  std::string name;
  int64_t attacks = 0;
  // Only damage to enemies counts as dealt.
  int64_t damage_dealt = 0;
  int64_t damage_taken = 0;
  int64_t healing_given = 0;
  int64_t healing_received = 0;
  // The time runs from the unit's arrival to its death or the battle's end.
  int32_t alive_ms = 0;
  // This is the HP at the end, or 0 for a banner.
  int32_t hp = 0;
  // There is one total for each of Counters(), in that order.
  std::vector<int64_t> counters = std::vector<int64_t>(Counters().size());
};

// The result is indexed by the replay's ids, so its first element stands for
// nobody.
std::vector<OwnerSummary> Summarize(const v1::Replay& replay);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SUMMARY_H_
