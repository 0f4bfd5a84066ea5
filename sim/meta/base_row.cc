#include "sim/meta/base_row.h"

#include <cstddef>

namespace lanesim::meta {

BaseRow::BaseRow(const Schedule& schedule, int member, MatchupList& list)
    : population_(schedule.population()),
      member_(member),
      opponents_(population_.Opponents(member, schedule.OpponentsOf(member))),
      paired_(schedule.PairedMeetingsOf(member)),
      first_battle_(list.battles()) {
  const int deck = list.AddSharedDeck(*population_[member_].deck);
  for (size_t i = 0; i < opponents_.size(); ++i) {
    list.AddBattles(deck, list.AddSharedDeck(*population_[opponents_[i]].deck),
                    population_.Seed(member_, opponents_[i]) + FirstLeader(i),
                    IsPaired(i) ? 2 : 1);
  }
}

}  // namespace lanesim::meta
