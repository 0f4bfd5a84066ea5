// Estimates what units, items and perks are worth to a bot, from the catalog's
// numbers. The heuristics are rough on purpose, since a bot must decide in
// microseconds. They use only ratios to the catalog's yardsticks.

#ifndef LANESIM_SIM_RUN_BOTS_APPRAISER_H_
#define LANESIM_SIM_RUN_BOTS_APPRAISER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "sim/engine/inputs.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/bots/formation.h"
#include "sim/run/bots/listings.h"
#include "sim/run/bots/yardsticks.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Weights for HP (`toughness`), attack and speed, and a tag of perks that count
// double.
struct BotWeights {
  double toughness = 1;
  double attack = 1;
  double speed = 1;
  const char* tag = "";
};

// Immutable, so threads may share one.
class Appraiser {
 public:
  Appraiser(std::shared_ptr<const CatalogRatings> ratings, BotWeights weights);

  const Yardsticks& typical() const { return listings_.typical; }

  // These rate a unit, an item or a perk. Ratings are comparable only within
  // one kind, and a typical common one is about 1. `deck` is the run's, and
  // with `held` the ware is one of its own copies, and not a further one.
  double Worth(const v1::Placement& unit) const;
  double Worth(v1::Ware ware, const std::string& id, const v1::Deck& deck,
               bool held = false) const;
  double WorthOfPerk(const v1::Perk& perk, const v1::Deck& deck) const;

  // Rates a whole deck, so that the stronger of two decks tends to win.
  double Strength(const v1::Deck& deck) const;

  // Fields the best things that the run owns, with each unit in the lane of its
  // role, unless a situational entry does more with another order. The deck has
  // no perks.
  Formation Arrangement(const Belongings& belongings) const;

  // Returns the placement number of the unit with the most damage per second.
  int MainAttacker(const v1::Deck& deck) const;

 private:
  // `hp` and `damage_rate` are 1 for the typical unit.
  struct UnitStats {
    double hp = 0;
    double damage_rate = 0;
    bool quick = false;
    // What its situational abilities add, in typical units.
    double gain = 0;
  };
  struct UnitKind {
    Factors factors;
    double hp = 0;
    double attack = 0;
    double interval_ms = 0;
    engine::Lane home = engine::Lane::kFront;
  };
  struct Item {
    double preference = 0;
    int slot = 0;
  };

  double Preference(const Factors& factors) const;
  // Turns the gain of a situational entry into a preference.
  double Preference(double gain) const;
  // Returns the worth of one more copy of the artifact. `deck` gives the units,
  // and `others` the artifacts beside that copy.
  double ArtifactWorth(int32_t artifact, engine::Deck deck,
                       std::span<const int32_t> others) const;
  double ArtifactWorth(int32_t artifact, const v1::Deck& deck, bool held) const;
  double PlainArtifactWorth(int32_t artifact) const;
  double EquipmentWorth(int32_t item, const v1::Deck& deck, bool held) const;
  // Returns whether the artifact's worth depends on the deck.
  bool NeedsDeck(int32_t artifact) const;
  // The results leave out the unit's equipment. `kind` is its index.
  UnitStats StatsOf(const v1::Placement& unit, int32_t kind) const;
  UnitStats StatsOf(const v1::Placement& unit) const;
  double Worth(const UnitStats& stats) const;
  // `hitters` are the deck's placement numbers, with the hardest hitter first.
  void Equip(std::span<const int32_t> items, std::span<const int> hitters,
             engine::Deck& deck) const;

  const std::shared_ptr<const CatalogRatings> ratings_;
  const Listings& listings_;
  const Rulebook& rules_;
  const BotWeights weights_;
  // These are indexed like the catalog's lists.
  std::vector<UnitKind> units_;
  std::vector<Item> equipment_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_APPRAISER_H_
