// Chooses which of a deck's base battles its variants play again.
//
// A change to a deck seldom overturns a battle that was won or lost by far. So
// the meetings are sorted by their margins and cut into strata, which are short
// where the battles were close and long where they were not. A variant plays a
// random battle of a stratum, which then stands for all of it. That keeps a sum
// over the battles unbiased, whatever the margins are. SwapLog::Tally divides
// it by the sample's weight, which gives a ratio estimate where that weight
// depends on the draw (docs/statistics.md).

#ifndef LANESIM_SIM_META_BATTLE_SAMPLE_H_
#define LANESIM_SIM_META_BATTLE_SAMPLE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/random/random.h"

namespace lanesim::meta {

// A sample is drawn from at most this many meetings for each of its battles.
inline constexpr int kMaxMeetingsPerBattle = 32;

struct SampledBattle {
  // An index into the meetings.
  int meeting = 0;
  // Says which of the meeting's battles it is, 0 or 1, if that has two.
  int battle = 0;
  // How many halves of a meeting it stands for. It is below 4096.
  int halves = 0;
};

// It is immutable, so threads may share one.
class BattleSample {
 public:
  // A removal seldom turns a loss into a win, whereas a swap may go either way.
  // A stand-in that is not a peer may be so unlike the entry that it overturns
  // even a clear result.
  enum class Purpose : uint8_t { kRemovals, kPeers, kOthers };

  // `margins` has each meeting's margin, from -1 for a loss that left the
  // opponent unhurt to 1 for such a win. A margin of 0 says that no side won
  // every battle. `paired` says that every meeting has two battles. `size` must
  // be from 1 to the number of meetings, or to twice that if `paired`.
  BattleSample(std::span<const double> margins, bool paired, int size,
               Purpose purpose, random::Random random);

  // Deals `battles` battles, evenly from the strata, to that many `hands` in
  // turn. There must be no more of them than every hand's whole sample. A hand
  // that has both battles of a meeting has them next to each other.
  std::vector<std::vector<SampledBattle>> Deal(int battles, int hands,
                                               random::Random& random) const;

 private:
  struct Stratum {
    // These give a range of meetings_.
    int first = 0;
    int size = 0;
    // The stratum's first draw is its meeting of this number.
    int offset = 0;
    // If this is set, the stratum is only that battle of its one meeting.
    std::optional<int> battle = std::nullopt;
  };

  // Cuts the meetings from `first` on into that many more strata.
  void Cut(int first, std::span<const double> rates, int strata,
           random::Random& random);
  // Returns a stratum's draw of that number. Draws go through all its battles
  // before they repeat one.
  SampledBattle Draw(const Stratum& stratum, int number) const;

  // A random 0 or 1, which says which side leads in the even meetings.
  int turn_;
  std::vector<int> meetings_;
  std::vector<Stratum> strata_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATTLE_SAMPLE_H_
