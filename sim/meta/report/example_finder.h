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

  // Finds a battle to show twice: with the entry, and with one that is near its
  // par instead, or without it if there is none. It picks the battle in which
  // the entry helps most if `sign` is positive, and the one in which it hurts
  // most if that is negative. If it is 0, the entry is always just removed.
  Examples ForEntry(const v1::EntryStats& entry, double sign) const;
  // Finds a battle that a deck wins with the pair, and loses without its second
  // entry.
  Examples ForPair(const v1::PairStats& pair) const;
  // Returns the battle of an unbeaten member against its band's next best deck.
  Examples ForUnbeaten(int member) const;
  Examples ForTimeOut() const;
  // Finds a win of the archetype over a deck of another one.
  Examples ForArchetype(const std::string& archetype) const;
  // Finds a battle in which a deck holds the ability and it never fires.
  Examples ForUnfiredAbility(const v1::AbilityFiring& ability) const;
  // Finds two battles of the same decks. The leading side wins both if `sign`
  // is positive, and otherwise loses both.
  Examples ForLeaderAdvantage(double sign) const;
  // Returns some battle of the ladder, for when no better example is found.
  Examples AnyBattle() const;

  int IndexOfEntry(const v1::EntryName& entry) const;

 private:
  // Plays pairings whose side A holds all of `entries`, as they are and with
  // that deck changed. Returns the one in which `sign` times the score that the
  // change loses is greatest, twice. The second label is left to the caller.
  Examples Twins(const std::vector<v1::EntryName>& entries, double sign,
                 absl::FunctionRef<v1::Deck(int member)> changed) const;

  // Returns up to `most` pairings of ring neighbours whose side A passes
  // `wanted`.
  std::vector<Pairing> Pairings(
      absl::FunctionRef<bool(const PopulationMember&)> wanted,
      int64_t most) const;

  v1::Evidence MakeExample(Pairing pairing, int battle, std::string label,
                           std::string label_ko) const;

  const FollowUpContext& context_;
  const int64_t max_pairs_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_EXAMPLE_FINDER_H_
