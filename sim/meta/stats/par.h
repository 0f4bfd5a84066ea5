// Finds par, the typical strength of each rank, in a way that a few outliers
// cannot move (docs/statistics.md).
//
// A line is fitted through all ranks. Each rank's par is then the average of
// its own strengths and the line, which leaves out whatever is far from their
// median. So a rank with one or two entries relies on the other ranks.

#ifndef LANESIM_SIM_META_STATS_PAR_H_
#define LANESIM_SIM_META_STATS_PAR_H_

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace lanesim::meta {

struct RankedStrength {
  int rank = 0;
  // The strength is a difference of scores.
  double strength = 0;
};

// Immutable, so threads may share one.
class Par {
 public:
  // `strengths` must not be empty.
  explicit Par(std::span<const RankedStrength> strengths);

  // Returns the par of the same entries at slightly different strengths. It
  // keeps this par's reach and medians, and so changes smoothly, as a
  // jackknife needs.
  Par Refitted(std::span<const RankedStrength> strengths) const;

  // A rank without entries gets the line's value.
  double Of(int rank) const;

 private:
  friend class ParSway;

  struct Line {
    double At(int rank) const { return intercept + slope * rank; }

    double intercept = 0;
    double slope = 0;
  };

  double Weight(double distance) const;
  void ChooseLine(std::span<const RankedStrength> strengths);
  void RefineLine(std::span<const RankedStrength> strengths);
  void FitFromLine(std::span<const RankedStrength> strengths);
  void StepFromMedians(std::span<const RankedStrength> strengths);

  // A strength this far from a fit has no influence on it.
  double reach_ = 0;
  Line line_;
  // The lines that miss less than one entry more than the chosen line does.
  std::vector<Line> close_lines_;
  // The keys of these two are ranks.
  std::map<int, double> medians_;
  std::map<int, double> pars_;
};

// Both distances are 0 or more.
struct Sway {
  double down = 0;
  double up = 0;
};

// Measures how much a par owes to single entries. Immutable.
class ParSway {
 public:
  // `par` must be that of `strengths`.
  ParSway(Par par, std::span<const RankedStrength> strengths);

  // Returns how far the rank's par would move without any one of the strengths,
  // other than the one at the index `kept`, or with a line that fits nearly as
  // well.
  Sway Of(int rank, size_t kept) const;

 private:
  Par par_;
  std::vector<Par> without_each_;
  std::vector<Par> with_close_lines_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_PAR_H_
