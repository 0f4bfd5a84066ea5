// Rules of thumb for what things are worth to a bot, read from the catalog's
// numbers. They are rough on purpose: a bot must decide in microseconds.

#ifndef LANESIM_SIM_RUN_BOTS_APPRAISER_H_
#define LANESIM_SIM_RUN_BOTS_APPRAISER_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// How much a bot likes HP, attack and speed, and the perks of which tag.
struct BotWeights {
  double toughness = 1;
  double attack = 1;
  double speed = 1;
  const char* tag = "";
};

// `rules` must outlive it. Immutable, so any number of threads may share one.
class Appraiser {
 public:
  Appraiser(const Rulebook& rules, BotWeights weights);

  // Worths are comparable within a kind. A typical common thing has about 1.
  double Worth(const v1::Placement& unit) const;
  double Worth(v1::Ware ware, const std::string& id) const;
  double WorthOfPerk(const v1::Perk& perk, const v1::Deck& deck) const;

  // Of two decks, the one with more tends to win.
  double Strength(const v1::Deck& deck) const;

  // The best that the run owns, each unit in the lane of its role. It reuses
  // the memory of `deck`.
  v1::Deck Arrangement(const v1::RunView& view, v1::Deck deck = {}) const;

  // The number of the unit with the most damage a second.
  int MainAttacker(const v1::Deck& deck) const;

 private:
  // What modifiers multiply.
  struct Factors {
    double hp = 1;
    double attack = 1;
    double speed = 1;
  };
  struct Body {
    double hp = 0;
    double damage_rate = 0;
    const v1::Unit* kind = nullptr;
  };

  static Factors FactorsOf(
      const google::protobuf::RepeatedPtrField<v1::Ability>& abilities);
  double Preference(const Factors& factors) const;
  // Without its equipment.
  Body BodyOf(const v1::Placement& unit) const;
  double Worth(const Body& body) const;
  // `hitters` are the units of `deck`, from the hardest down.
  void Equip(const v1::RunView& view,
             const std::vector<std::pair<double, v1::Placement*>>& hitters,
             v1::Deck& deck) const;

  const Rulebook& rules_;
  const BotWeights weights_;
  // By the catalog's index.
  std::vector<Factors> units_;
  std::vector<Factors> equipment_;
  std::vector<Factors> artifacts_;
  absl::flat_hash_map<std::string, int> equipment_indexes_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_APPRAISER_H_
