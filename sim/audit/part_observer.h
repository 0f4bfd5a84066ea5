// Follows one part through set-ups and battles, to tell how far it got.

#ifndef LANESIM_SIM_AUDIT_PART_OBSERVER_H_
#define LANESIM_SIM_AUDIT_PART_OBSERVER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/audit/entries.h"
#include "sim/engine/content.h"
#include "sim/engine/recorder.h"
#include "sim/engine/set_up_observer.h"

namespace lanesim::audit {

// The most that any battle showed.
struct Observations {
  // Each takes in those before it.
  enum class Progress : uint8_t {
    kNone,
    // Its conditions held.
    kKept,
    kFired,
    // It reached a unit. A status was carried.
    kLanded,
    kTicked,
  };

  Progress progress = Progress::kNone;
  // For each of its conditions: the most that a deck had, and whether that was
  // ever enough.
  struct Condition {
    int64_t most = 0;
    bool held = false;
  };
  std::vector<Condition> conditions;
  bool order_given = false;
};

// Not thread-safe.
class PartObserver final : public engine::SetUpObserver,
                           public engine::Recorder {
 public:
  // `content` is what the battles are played with, and must outlive it.
  PartObserver(const engine::Content& content, const EntryPart& part);

  const Observations& observations() const { return observations_; }

  // Whether another ability has been used by chance, or has chosen by chance,
  // since the last call.
  bool TakeOthersLuck();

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
  // Indexes, or -1 if the part is not of one.
  const int32_t status_;
  const int32_t order_;
  std::span<const engine::Condition> conditions_;

  Observations observations_;
  bool conditions_hold_ = false;
  // Whether what happens now is the ability's doing.
  bool acting_ = false;
  bool others_luck_ = false;
};

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PART_OBSERVER_H_
