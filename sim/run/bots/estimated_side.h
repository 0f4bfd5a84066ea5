// Estimates what a deck's units are like in a battle, without playing one. The
// enemy is taken to be as large and as tough as the deck itself, and to strike
// the units down one after another. deck_rating.cc adds the abilities.

#ifndef LANESIM_SIM_RUN_BOTS_ESTIMATED_SIDE_H_
#define LANESIM_SIM_RUN_BOTS_ESTIMATED_SIDE_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/run/bots/listings.h"

namespace lanesim::run {

// Holds a unit's totals of the modifiers of energy, and what it is given.
struct EstimatedPool {
  double max = 0;
  double start = 0;
  double per_second = 0;
  double per_attack = 0;
  double per_hit = 0;
  double cost = 0;
  double cost_pct = 0;
  // These count the whole battle. Spending makes `gained` fall.
  double gained = 0;
  double free_casts = 0;
  double casts = 0;
};

struct EstimatedUnit {
  double hp() const { return base_hp * factors.hp; }
  double attack() const { return base_attack * factors.attack; }

  engine::Lane lane = engine::Lane::kFront;
  int stars = 1;
  double base_hp = 1;
  double base_attack = 0;
  double interval_ms = 1;
  Factors factors;
  double dodge = 0;
  double cleave = 0;
  double taunt = 0;
  EstimatedPool pool;
  // This many of its allies fall before it does.
  int turn = 0;
  // Over the battle, abilities add this to its HP, and its own deal this.
  double added_hp = 0;
  double added_damage = 0;
};

// Says which units a selector chooses, and for what share of the time.
struct Receivers {
  // Bit n stands for placement n. It is 0 for a selector of enemies.
  uint32_t allies = 0;
  double share = 1;
  double enemies = 0;
};

struct DeckRating {
  // This is about how many typical units the deck is worth. Its square grows
  // as HP times damage does.
  double size = 0;
  // The share of the deck's damage that its best unit deals.
  double best_share = 1;
};

// Stands for the owner of the abilities of artifacts and perks.
inline constexpr int kBannerOwner = -1;

// `listings` must outlive the side. Not thread-safe.
class EstimatedSide {
 public:
  // The units have the factors of the entries that are not situational. The
  // deck must have a unit, and no custom one.
  EstimatedSide(const Listings& listings, const engine::Deck& deck);

  int size() const { return static_cast<int>(units_.size()); }
  // The banner is a unit without stats, which outlasts all the others.
  EstimatedUnit& operator[](int owner) {
    return owner == kBannerOwner ? banner_ : units_[owner];
  }
  double battle_ms() const;
  double MeanHp() const;
  // Returns the mean damage that a unit's swings deal in a millisecond.
  double MeanPace() const;
  // These return how often a unit swings, and how often it is hit, in a battle.
  double SwingsOf(const EstimatedUnit& unit) const;
  static double HitsOn(const EstimatedUnit& unit);

  Receivers Select(const v1::Ability& ability, const v1::Selector& to,
                   int owner) const;

  // These give `share` of the modifiers to one unit, and to that many enemies.
  void Give(const v1::Modifiers& modifiers, double share, int number);
  void GiveEnemies(const v1::Modifiers& modifiers, double enemies);

  // Sets each unit's `turn`: those with taunt fall first, and then the line.
  void OrderFalls();

  DeckRating Rate() const;

 private:
  uint32_t AlliesChosen(v1::Who who, int owner) const;
  // Returns the damage that the unit takes before it falls, at its own turn.
  static double Endurance(const EstimatedUnit& unit);

  const Listings& listings_;
  absl::InlinedVector<EstimatedUnit, engine::kMaxPlacements> units_;
  EstimatedUnit banner_;
  Factors enemy_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_ESTIMATED_SIDE_H_
