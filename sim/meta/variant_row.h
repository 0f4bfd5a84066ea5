// Plans and counts the battles of one deck's variants.

#ifndef LANESIM_SIM_META_VARIANT_ROW_H_
#define LANESIM_SIM_META_VARIANT_ROW_H_

#include <span>
#include <vector>

#include "sim/meta/base_row.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/battle_sample.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"
#include "sim/meta/swap_log.h"

namespace lanesim::meta {

// It is immutable, so threads may share one.
class VariantRow {
 public:
  // Chooses the variants' battles by how close the deck's own were in `guide`,
  // which holds results of the base list, and adds them to `list`. `schedule`
  // and `base` must outlive the row.
  VariantRow(const Schedule& schedule, const BaseRow& base,
             std::span<const BattleSummary> guide, MatchupList& list);

  // Counts this row, given the results of the base list and of its own.
  void Count(std::span<const BattleSummary> base_results,
             std::span<const BattleSummary> results,
             BattleCounts& counts) const;

 private:
  struct Variant {
    // The index of the entry that takes the place, or Swap::kRemoved.
    int stand_in = Swap::kRemoved;
    std::vector<SampledBattle> battles;
    // These hold each battle's index in the list. A variant that forfeits has
    // none.
    std::vector<int> places = {};
  };

  void DealBattles(const Schedule& schedule, std::span<const double> margins);
  void AddBattles(int opponents, MatchupList& list);
  // Returns the variant's meetings. Its loss in a battle is what `loss` makes
  // of the base battle and of its own, which is null if it forfeits.
  Swap SwapOf(const Variant& variant,
              std::span<const BattleSummary> base_results,
              std::span<const BattleSummary> results, auto loss) const;

  const Population& population_;
  const BaseRow& base_;
  const std::vector<VariantSet> sets_;
  // Each set has its removal, then its peers, and then its others.
  std::vector<std::vector<Variant>> variants_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_VARIANT_ROW_H_
