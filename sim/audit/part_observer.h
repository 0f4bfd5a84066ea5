// Watches battles to see how near a part (see parts.h) comes to taking effect.

#ifndef LANESIM_SIM_AUDIT_PART_OBSERVER_H_
#define LANESIM_SIM_AUDIT_PART_OBSERVER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/audit/parts.h"
#include "sim/engine/content.h"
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
};

// A PartObserver is not thread-safe.
class PartObserver final : public engine::SetUpObserver,
                           public engine::Recorder {
 public:
  // The battles must be played with `content`, which must outlive the observer.
  PartObserver(const engine::Content& content, const EntryPart& part);

  const Observations& observations() const { return observations_; }

  // Returns whether an ability with a random outcome, other than the part's
  // own, has fired since the last call.
  bool TakeOtherAbilityRolled();

  void OnCondition(size_t owner, const engine::Condition& condition,
                   int64_t found, bool holds) override;
  void OnPassive(size_t owner, const engine::Passive& passive,
                 uint32_t targets) override;
  void Record(int32_t time_ms, const engine::Happening& happening) override;

 private:
  void Reach(Observations::Progress progress);
  void OnUse(const engine::Ability& ability);

  const engine::Passive* const passive_;
  const engine::Ability* const ability_;
  // The index of the part's status or order in the content, or else -1.
  const int32_t status_;
  const int32_t order_;
  std::span<const engine::Condition> conditions_;

  Observations observations_;
  bool conditions_hold_ = false;
  // This is true while the part's ability is the cause of what happens.
  bool acting_ = false;
  bool other_ability_rolled_ = false;
};

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PART_OBSERVER_H_
