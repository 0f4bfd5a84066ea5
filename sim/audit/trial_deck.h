// Builds one side of a trial battle, unit by unit, to fit filters and
// conditions.
//
// Whatever a legal deck or the catalog has no room for is left out without an
// error. The battle then shows what was missing.

#ifndef LANESIM_SIM_AUDIT_TRIAL_DECK_H_
#define LANESIM_SIM_AUDIT_TRIAL_DECK_H_

#include <cstdint>
#include <deque>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::audit {

// A TrialDeck is not thread-safe.
class TrialDeck {
 public:
  struct TrialUnit {
    v1::Lane lane = v1::LANE_FRONT;
    // The pointer is null for a custom unit.
    const v1::Unit* unit = nullptr;
    v1::Placement placement;
    // The longest attack interval that the unit may have. Items may be needed.
    int32_t interval_ms = 0;
  };

  // The deck's units get stats near these.
  struct Strength {
    int32_t hp = 0;
    int32_t attack = 0;
  };

  // `catalog` and `random` must outlive it.
  TrialDeck(const v1::Catalog& catalog, Strength strength,
            random::Random& random)
      : catalog_(catalog), strength_(strength), random_(random) {}

  // Adds `unit`, or if it is null a unit that matches `filter`: a custom one
  // unless the filter needs a grade or a tag. Returns null if the deck is full,
  // or every lane that the filter allows. The pointer is valid for as long as
  // the deck.
  TrialUnit* AddUnit(const v1::Filter& filter, const v1::Unit* unit = nullptr);

  // Adds units until the ability's conditions on the deck should hold.
  void MeetConditions(const v1::Ability& ability);

  // Returns `filter`, half of the time narrowed by the ability's conditions, so
  // that one unit counts towards several.
  v1::Filter MaybeNarrow(v1::Filter filter, const v1::Ability& ability);

  void AddArtifact(const std::string& id);
  void AddPerk(const std::string& id);
  void AddOrder(const v1::DeckOrder& order);

  std::deque<TrialUnit>& units() { return units_; }

  // The deck is legal if it has at least one unit.
  v1::Deck ToDeck() const;

 private:
  std::vector<int> LanesWithRoom(const v1::Filter& filter) const;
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
  // This holds only the artifacts, perks and orders.
  v1::Deck banner_;
};

// Returns whether `unit` has the filter's grade and tag. Null stands for a
// custom unit.
bool HasTraits(const v1::Unit* unit, const v1::Filter& filter);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_TRIAL_DECK_H_
