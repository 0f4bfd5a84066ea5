#include "service/load/ghost_lists.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::load {

void GhostLists::Fill(const Decks& decks, int last_day,
                      random::Random& random) {
  std::map<int, std::vector<const v1::Deck*>> by_day;
  for (const v1::Deck& deck : decks) {
    const int day = deck.day();
    if (day >= 1 && day <= last_day && !lists_.contains(day))
      by_day[day].push_back(&deck);
  }
  v1::ApplyChoiceRequest list;
  for (auto& [day, ghosts] : by_day) {
    random.Shuffle(ghosts);
    list.clear_ghosts();
    for (int i = 0; i < per_day_; ++i)
      *list.add_ghosts() = *ghosts[i % ghosts.size()];
    lists_[day] = std::make_shared<const std::string>(list.SerializeAsString());
  }
}

std::shared_ptr<const std::string> GhostLists::Of(int day) const {
  const auto found = lists_.find(day);
  return found == lists_.end() ? nullptr : found->second;
}

}  // namespace lanesim::load
