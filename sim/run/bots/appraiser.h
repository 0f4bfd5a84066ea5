// Estimates what units, items and perks are worth to a bot, from the catalog's
// numbers. The heuristics are rough on purpose, since a bot must decide in
// microseconds. They use only ratios to the catalog's yardsticks.

#ifndef LANESIM_SIM_RUN_BOTS_APPRAISER_H_
#define LANESIM_SIM_RUN_BOTS_APPRAISER_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "lanesim/v1/run.pb.h"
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

// `rules` must outlive the appraiser. Immutable, so threads may share one.
class Appraiser {
 public:
  Appraiser(const Rulebook& rules, BotWeights weights);

  const Yardsticks& typical() const { return typical_; }

  // These rate a unit, an item or a perk. Ratings are comparable only within
  // one kind, and a typical common one is about 1.
  double Worth(const v1::Placement& unit) const;
  double Worth(v1::Ware ware, const std::string& id) const;
  double WorthOfPerk(const v1::Perk& perk, const v1::Deck& deck) const;

  // Rates a whole deck, so that the stronger of two decks tends to win.
  double Strength(const v1::Deck& deck) const;

  // Builds a deck from the best things that the run owns, with each unit in the
  // lane of its role. It reuses the memory of `deck`.
  v1::Deck Arrangement(const v1::RunView& view, v1::Deck deck = {}) const;

  // Returns the placement number of the unit with the most damage per second.
  int MainAttacker(const v1::Deck& deck) const;

 private:
  // Sums up an entry's abilities as multipliers of a unit's stats.
  struct Factors {
    double hp = 1;
    double attack = 1;
    double speed = 1;
  };
  // `hp` and `damage_rate` are 1 for the typical unit.
  struct UnitStats {
    double hp = 0;
    double damage_rate = 0;
    const v1::Unit* kind = nullptr;
  };

  Factors FactorsOf(
      const google::protobuf::RepeatedPtrField<v1::Ability>& abilities) const;
  // Returns the share by which a passive raises a typical unit's attack rate.
  double SpeedGain(const v1::Modifiers& passive) const;
  double Preference(const Factors& factors) const;
  // The result leaves out the unit's equipment.
  UnitStats StatsOf(const v1::Placement& unit) const;
  double Worth(const UnitStats& stats) const;
  // `hitters` are the units of `deck`, sorted by damage with the highest first.
  void Equip(const v1::RunView& view,
             const std::vector<std::pair<double, v1::Placement*>>& hitters,
             v1::Deck& deck) const;

  const Rulebook& rules_;
  const BotWeights weights_;
  const Yardsticks typical_;
  // These are indexed like the catalog's lists.
  std::vector<Factors> units_;
  std::vector<Factors> equipment_;
  std::vector<Factors> artifacts_;
  absl::flat_hash_map<std::string, int> equipment_indexes_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_APPRAISER_H_
