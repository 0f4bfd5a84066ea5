// Lists the levers of a catalog: the changes from which the solver builds a
// patch. A lever is one number, or a factor on a pattern or a group. It has a
// fixed list of round values, its steps, so a patch has only round numbers.

#ifndef LANESIM_SIM_META_BALANCE_LEVER_H_
#define LANESIM_SIM_META_BALANCE_LEVER_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/meta/balance/number_bounds.h"

namespace lanesim::meta {

// A lever has about this many steps between a value and its double.
inline constexpr int kStepsToDouble = 7;

struct Lever {
  // Returns the lever at that step, as `--set` takes it.
  std::vector<std::string> Settings(int step) const;

  // Returns how large a change that step is, in doublings or halvings.
  double Doublings(int step) const;

  // Returns whether it can change only the battles against monsters.
  bool IsOfMonsters() const {
    return key.starts_with("monsters.") || key.starts_with("economy.monster.");
  }

  int edits() const { return switch_off.empty() ? 1 : 2; }

  std::string key;
  // Whether the steps are factors on many numbers.
  bool is_wide = false;
  // They rise in size, whatever their sign.
  std::vector<double> steps = {};
  // The index of the step that changes nothing.
  int today = 0;
  // The key of a switch that is set to 0 at every other step.
  std::string switch_off = {};
  // Whether it gives an entry a modifier that the entry lacks today.
  bool adds_modifier = false;
  // The entry that has the number, if one does.
  v1::EntryName entry = {};
  // The measured entries whose strength the number is part of, by index.
  std::vector<int> owners = {};
};

// Returns the levers that `bounds` leave free, with the wide ones last. Those
// of monsters and of the economy are listed only `for_runs`. Thread-safe.
std::vector<Lever> FindLevers(const v1::Catalog& catalog,
                              const NumberBounds& bounds, bool for_runs);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_LEVER_H_
