// Finds example battles that illustrate a finding of the report.

#ifndef LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_
#define LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {

using Examples = absl::StatusOr<std::vector<v1::Evidence>>;

// Each search plays at most `battles` battles, and returns an empty list if it
// finds no example. Not thread-safe.
class ExampleFinder {
 public:
  ExampleFinder(const FollowUpContext& context, int64_t battles)
      : context_(context), max_pairs_(battles / 2) {}

  // Finds a battle to show twice: with the entry, and with a peer in its place,
  // or without it if it has no peers. It picks the one in which the entry helps
  // most if `sign` is positive, and otherwise the one in which it hurts most.
  Examples ForEntry(const v1::EntryName& entry, double sign) const;
  // Finds a win of the archetype over a deck of another one.
  Examples ForArchetype(const std::string& archetype) const;
  // Finds a battle in which a deck holds the ability and it never fires.
  Examples ForUnfiredAbility(const v1::AbilityFiring& ability) const;
  // Finds two battles of the same decks. The leading side wins both if `sign`
  // is positive, and otherwise loses both.
  Examples ForLeaderAdvantage(double sign) const;
  // Returns some battle of the ladder, for when no better example is found.
  Examples AnyBattle() const;

 private:
  // Returns up to `most` pairings of ring neighbours whose side A passes
  // `wanted`.
  std::vector<Pairing> Pairings(
      absl::FunctionRef<bool(const PopulationMember&)> wanted,
      int64_t most) const;

  v1::Evidence MakeExample(Pairing pairing, int battle, std::string label,
                           std::string label_ko) const;
  int IndexOfEntry(const v1::EntryName& entry) const;

  const FollowUpContext& context_;
  const int64_t max_pairs_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_
