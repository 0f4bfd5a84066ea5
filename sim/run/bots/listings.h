// Sums up each entry of a catalog for the bots. Most entries are worth the same
// in any deck, and become factors on a unit's stats. An entry is "situational"
// if its worth depends on the deck around it, as with energy, auras, position
// and limits on copies. It is then rated within a deck (deck_rating.h).

#ifndef LANESIM_SIM_RUN_BOTS_LISTINGS_H_
#define LANESIM_SIM_RUN_BOTS_LISTINGS_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/run/bots/yardsticks.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Multipliers of a unit's stats.
struct Factors {
  // Keeps each factor above 0, however many penalties were added.
  void Clamp();

  double hp = 1;
  double attack = 1;
  double speed = 1;
};

struct Listing {
  // The factors are all 1 for a situational entry.
  Factors factors;
  // The entry's abilities if it is situational, and otherwise null.
  const google::protobuf::RepeatedPtrField<v1::Ability>* situational = nullptr;
};

// Says what to expect of a random enemy unit.
struct Threats {
  // The share of its swing that the others in its target's lane take.
  double cleave = 0;
  // The chances that it swings at the back first, and that it casts.
  double back_first = 0;
  double casts = 0;
  // The mean listed cost of a cast, or 1 if nothing has one.
  double cost = 1;
};

// The rulebook must outlive the listings. Immutable, so threads may share them.
struct Listings {
  explicit Listings(const Rulebook& rulebook);

  // Adds `share` of what the modifiers do for a typical unit's stats.
  void AddStats(const v1::Modifiers& modifiers, double share,
                Factors& factors) const;

  const Rulebook& rules;
  const Yardsticks typical;
  // These are indexed like the catalog's lists.
  std::vector<Listing> units;
  std::vector<Listing> equipment;
  std::vector<Listing> artifacts;
  std::vector<Listing> perks;
  bool any_situational = false;
  // The threats are measured only if some entry is situational.
  Threats threats;
};

// Returns the share of the time for which the ability's conditions are taken to
// hold.
double ShareOfTime(const v1::Ability& ability);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_LISTINGS_H_
