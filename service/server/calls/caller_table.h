// The weights and caps that an operator has given to callers, and the counts
// that the metrics show for them. An empty table treats all callers alike.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALLER_TABLE_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALLER_TABLE_H_

#include <atomic>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <string>

#include "service/server/calls/party.h"

namespace lanesim::server {

struct CallerCounts {
  // Every call that has ended is counted in one of these three.
  std::atomic<int64_t> succeeded = 0;
  std::atomic<int64_t> told_to_wait = 0;
  std::atomic<int64_t> failed = 0;
  std::atomic<int64_t> battles = 0;
  std::atomic<double> thread_seconds = 0;
};

// v1::CallerEntry explains the weight and the caps.
struct CallerSettings {
  static constexpr int64_t kNoCap = std::numeric_limits<int64_t>::max();

  double weight = 1;
  int64_t max_live_calls = kNoCap;
  int64_t max_bulk_calls = kNoCap;
  int64_t max_memory_bytes = kNoCap;
  // A reloaded table shares these with the table that it replaces.
  std::shared_ptr<CallerCounts> counts = std::make_shared<CallerCounts>();
};

// The label in the metrics of all the callers that are not listed.
inline constexpr char kOtherCallersLabel[] = "(others)";

// A const table is thread-safe.
struct CallerTable {
  const CallerSettings& SettingsOf(const Party& party) const {
    const auto found = party.is_named ? named.find(party.caller) : named.end();
    return found == named.end() ? others : found->second;
  }

  // Each step of urgency counts ten times as much as the one below it.
  double WeightOf(const Party& party) const {
    const double weight = SettingsOf(party).weight;
    if (party.urgency == Urgency::kOrdinary) return weight;
    return party.urgency == Urgency::kPlayer ? weight * 10 : weight / 10;
  }

  std::map<std::string, CallerSettings> named;
  CallerSettings others;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALLER_TABLE_H_
