// Breaks goals into terms, each of which is one limit on one figure. All
// functions are thread-safe.
//
// `pass if par_distance < 6%` gives two terms for each entry: its value over
// par must be below +6 points, and above -6.

#ifndef LANESIM_SIM_META_BALANCE_TERMS_H_
#define LANESIM_SIM_META_BALANCE_TERMS_H_

#include <string>
#include <vector>

#include "lanesim/v1/balance.pb.h"
#include "sim/meta/what_if/criteria.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {

// Effects add up more nearly in the logarithm of a time or of a rare rate, and
// in the log-odds of a win against a monster. These two convert a metric's
// figure to that scale and back.
double ToEffectScale(const std::string& metric, double figure);
double FromEffectScale(const std::string& metric, double scaled);

// Returns as much of a measured effect as stands out from its standard error.
// Among many effects, the solver would otherwise follow those that are noise.
double WithoutNoise(double effect, double std_error);

struct Term {
  // Returns how far the figure is on the wrong side of the limit, in margins.
  // It is negative if the term is kept.
  double Overshoot() const;

  // Converts a change of the figure on the effect scale to one of Overshoot.
  double Worsening(double change) const {
    return (is_floor ? -change : change) / margin;
  }

  // Returns how far the figure is inside the limit, or minus how far outside.
  double Room() const { return is_floor ? value - limit : limit - value; }

  // These return whether the figure, or its whole interval, keeps or misses the
  // limit.
  bool Kept() const { return Allows(Room()); }
  bool KeptWithCushion() const { return Kept() && Overshoot() <= -cushion; }
  bool SurelyKept() const { return Allows(Room() - reach); }
  bool SurelyMissed() const { return !Allows(Room() + reach); }
  bool Allows(double room) const { return allows_limit ? room >= 0 : room > 0; }

  v1::FigureName Name() const;

  int goal = 0;
  // The index of the query among the goals' queries.
  int query_index = 0;
  FigureQuery query;
  Figure figure;
  // Whether the figure must stay above the limit, and not below it.
  bool is_floor = false;
  double limit = 0;
  // Whether the limit itself is allowed, as it is by `stop if`.
  bool allows_limit = false;
  double value = 0;
  // Half the width of the 95% interval, on the side of the limit. For a goal on
  // a change it includes that of today's figure.
  double reach = 0;
  // The solver aims this far inside the limit, on the effect scale. It is
  // larger for a figure that is less certain.
  double margin = 1;
  // The search wants the figure this many margins inside the limit.
  double cushion = 0;
};

// Returns whether the goal wants its metric above the threshold.
inline bool WantsAbove(const Criterion& goal) {
  return goal.above != goal.stops;
}

// Returns whether every figure that the goal is about must keep it. Otherwise
// one is enough.
bool IsAboutEvery(const Criterion& goal);

// Returns the terms of one goal, the worst first. If one figure is enough, that
// is only the best one's. A goal on a change compares `figures` with `today`.
// Thin figures give no term.
// A term's margin grows with its interval, up to `widest` times its metric's
// least.
std::vector<Term> TermsOf(const Criterion& goal, const Figures& figures,
                          const Figures& today, double widest = 1);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_TERMS_H_
