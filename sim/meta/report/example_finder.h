// Finds battles that show a finding. A search may find nothing.

#ifndef LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_
#define LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/follow_up_context.h"

namespace lanesim::meta {

using Examples = absl::StatusOr<std::vector<v1::Evidence>>;

// `battles` is for each search. Not thread-safe.
class ExampleFinder {
 public:
  ExampleFinder(const FollowUpContext& from, int64_t battles)
      : from_(from), pairs_(battles / 2) {}

  // One battle twice: with the entry, and with a peer in its place. The entry
  // wins where the peer loses if `sign` is positive, and otherwise the reverse.
  Examples ForEntry(const v1::EntryName& entry, double sign) const;
  // A win over a deck of another archetype.
  Examples ForArchetype(const std::string& archetype) const;
  // A holder's battle in which the ability never fires.
  Examples ForUnfiredAbility(const v1::AbilityFiring& ability) const;
  // Two battles of the same decks, each won by the side that leads if `sign` is
  // positive, and otherwise by the other.
  Examples ForLeaderAdvantage(double sign) const;
  // Any battle of the survey.
  Examples AnyBattle() const;

 private:
  using Meeting = std::pair<int, int>;

  // Up to `most` of the survey's pairings whose first passes `wanted`.
  std::vector<Meeting> Meetings(
      absl::FunctionRef<bool(const PopulationMember&)> wanted,
      int64_t most) const;
  absl::StatusOr<std::vector<PairedResult>> Play(
      const std::vector<Meeting>& meetings) const;
  v1::Evidence MakeExample(Meeting meeting, int battle, std::string label,
                           std::string label_ko) const;
  int IndexOfEntry(const v1::EntryName& entry) const;

  const FollowUpContext& from_;
  const int64_t pairs_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_
