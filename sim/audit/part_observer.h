// Watches battles to see how near a part (see parts.h) comes to taking effect.

#ifndef LANESIM_SIM_AUDIT_PART_OBSERVER_H_
#define LANESIM_SIM_AUDIT_PART_OBSERVER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/audit/parts.h"
#include "sim/engine/battle.h"
#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/set_up_observer.h"

namespace lanesim::audit {

// What was seen of the part, over all the battles so far.
struct Observations {
  // Each stage implies those before it.
  enum class Progress : uint8_t {
    kNone,
    // The part's conditions held.
    kConditionsHeld,
    kFired,
    // The part reached a unit or, for a status, a unit carried it.
    kLanded,
    kTicked,
  };

  Progress progress = Progress::kNone;
  // The highest value that any deck reached for one of the part's conditions,
  // and whether the condition ever held.
  struct Condition {
    int64_t most = 0;
    bool held = false;
  };
  std::vector<Condition> conditions;
  bool order_given = false;
  // Whether the part's ability ever executed a unit, or changed a pool.
  bool executed = false;
  bool changed_pool = false;

  // What was seen of the pools of the units that hold the part. This is kept
  // only for a pool, and for an ability with a cost.
  struct Pools {
    int32_t most_cap = 0;
    int32_t most_energy = 0;
    int64_t most_spent = 0;
    bool gained = false;
  };
  Pools pools;
};

// A PartObserver is not thread-safe.
class PartObserver final : public engine::SetUpObserver,
                           public engine::Recorder {
 public:
  // The battles must be played with `content`, which must outlive the observer.
  PartObserver(const engine::Content& content, const EntryPart& part);

  const Observations& observations() const { return observations_; }

  // What was seen in the latest battle alone.
  struct LastBattle {
    // An ability with a random outcome, other than the part's own, fired.
    bool other_ability_rolled = false;
    bool dodged = false;
    // The largest cap among the units that hold the part.
    int32_t cap = 0;
  };
  const LastBattle& last_battle() const { return last_battle_; }

  // This must be called before each battle starts, with its decks by role.
  void Watch(const engine::Battle& battle, const engine::Deck& leader,
             const engine::Deck& follower);

  void OnCondition(size_t owner, const engine::Condition& condition,
                   int64_t found, bool holds) override;
  void OnPassive(size_t owner, const engine::Passive& passive,
                 uint32_t targets) override;
  void Record(int32_t time_ms, const engine::Happening& happening) override;

 private:
  void Reach(Observations::Progress progress);
  void OnUse(const engine::Ability& ability);
  void FindHolders(engine::OwnerId role, const engine::Deck& deck);
  void ReadPool(engine::OwnerId holder);
  void WatchPools(const engine::Happening& happening);

  const engine::Passive* const passive_;
  const engine::Ability* const ability_;
  // The index of the part's status or order in the content, or else -1.
  const int32_t status_;
  const int32_t order_;
  // The index of the unit or the item whose holders' pools matter, or else -1.
  int32_t unit_ = -1;
  int32_t item_ = -1;
  std::span<const engine::Condition> conditions_;

  Observations observations_;
  bool conditions_hold_ = false;
  // This is true while the part's ability is the cause of what happens.
  bool acting_ = false;
  LastBattle last_battle_;
  const engine::Battle* battle_ = nullptr;
  std::vector<engine::OwnerId> holders_;
};

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PART_OBSERVER_H_
