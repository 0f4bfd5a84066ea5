// Gathers one side of a battle, unit by unit, to fit filters and conditions.
//
// It does its best: what a legal deck or the catalog has no room for is left
// out in silence, and the battle then shows what was missing.

#ifndef LANESIM_SIM_AUDIT_TRIAL_DECK_H_
#define LANESIM_SIM_AUDIT_TRIAL_DECK_H_

#include <cstdint>
#include <deque>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::audit {

// Not thread-safe.
class TrialDeck {
 public:
  struct TrialUnit {
    v1::Lane lane = v1::LANE_FRONT;
    // Null for a custom unit.
    const v1::Unit* unit = nullptr;
    v1::Placement placement;
    // What it was recruited to get down to, perhaps with the help of items.
    int32_t interval_ms = 0;
  };

  // About what its units have.
  struct Strength {
    int32_t hp = 0;
    int32_t attack = 0;
  };

  // `catalog` and `random` must outlive it.
  TrialDeck(const v1::Catalog& catalog, Strength strength,
            random::Random& random)
      : catalog_(catalog), strength_(strength), random_(random) {}

  // Adds `unit`, or else one that matches `filter`: a custom one if that will
  // do. Null if the deck is full. Members last as long as the troop.
  TrialUnit* AddUnit(const v1::Filter& filter, const v1::Unit* unit = nullptr);

  // Recruits until the ability's conditions on the deck should hold.
  void MeetConditions(const v1::Ability& ability);

  // `filter`, at times narrowed by the ability's conditions, so that one unit
  // counts towards several.
  v1::Filter MaybeNarrow(v1::Filter filter, const v1::Ability& ability);

  void AddArtifact(const std::string& id);
  void AddPerk(const std::string& id);
  void AddOrder(const v1::DeckOrder& order);

  std::deque<TrialUnit>& units() { return units_; }

  // Legal if it has a member.
  v1::Deck ToDeck() const;

 private:
  const v1::Unit* UnitFor(const v1::Filter& filter);
  int32_t Around(int32_t typical, int32_t most);
  void ReachCount(const v1::Filter& filter, int32_t count,
                  const v1::Ability& ability);
  void ReachHp(const v1::Filter& filter, int64_t hp,
               const v1::Ability& ability);
  void ReachGrades(int32_t count, const v1::Ability& ability);

  const v1::Catalog& catalog_;
  const Strength strength_;
  random::Random& random_;
  std::deque<TrialUnit> units_;
  // Its artifacts, perks and orders.
  v1::Deck banner_;
};

// Whether `unit` has the filter's grade and tag. Null is a custom unit.
bool HasTraits(const v1::Unit* unit, const v1::Filter& filter);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_TRIAL_DECK_H_
