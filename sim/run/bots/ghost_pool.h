// Stores the decks that runs may meet as ghosts, with a limit for each day.

#ifndef LANESIM_SIM_RUN_BOTS_GHOST_POOL_H_
#define LANESIM_SIM_RUN_BOTS_GHOST_POOL_H_

#include <cstddef>
#include <deque>
#include <iterator>
#include <utility>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/run/battles.h"

namespace lanesim::run {

// Only its const functions may be called from several threads at once.
class GhostPool {
 public:
  GhostPool(int days, int per_day) : days_(days + 1), per_day_(per_day) {}
  GhostPool(const GhostPool&) = delete;
  GhostPool& operator=(const GhostPool&) = delete;
  // The destructor may pause its fiber, since a pool can hold 300,000 decks.
  ~GhostPool() {
    for (Day& day : days_) {
      for (; !day.decks.empty(); fiber::MayPause()) {
        day.decks.pop_back();
        day.lineups.pop_back();
      }
    }
  }

  // Returns how many more decks of that day the pool takes.
  size_t Room(int day) const {
    return day >= 1 && day < std::ssize(days_)
               ? per_day_ - days_[day].decks.size()
               : 0;
  }
  bool HasRoom(int day) const { return Room(day) > 0; }

  // Adds a deck whose day has room. Returns the pool's copy, which never moves.
  const v1::Deck* Add(v1::Deck deck) {
    Day& day = days_[deck.day()];
    const v1::Deck& kept = day.decks.emplace_back(std::move(deck));
    day.ghosts.push_back(
        {&kept, kept.day(), kept.wins(), &day.lineups.emplace_back()});
    return &kept;
  }

  const std::vector<Ghost>& Of(int day) const { return days_[day].ghosts; }

  // Returns all the decks, sorted by day.
  std::vector<const v1::Deck*> All() const {
    std::vector<const v1::Deck*> all;
    for (const Day& day : days_) {
      for (const v1::Deck& deck : day.decks) all.push_back(&deck);
    }
    return all;
  }

 private:
  struct Day {
    std::deque<v1::Deck> decks;
    std::deque<CachedLineup> lineups;
    std::vector<Ghost> ghosts;
  };

  std::vector<Day> days_;
  int per_day_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_GHOST_POOL_H_
