// The catalog with one part neutralised, for the control of an experiment.
//
// The ability is not taken out. It keeps its timer, rolls its chance, picks its
// targets, spends their wards and raises reactions, and then does nothing. So
// the two battles draw the same numbers until it has really changed something.

#ifndef LANESIM_SIM_AUDIT_CONTROL_H_
#define LANESIM_SIM_AUDIT_CONTROL_H_

#include <optional>

#include "sim/audit/entries.h"
#include "sim/engine/content.h"

namespace lanesim::audit {

// Not thread-safe.
class ControlCatalog {
 public:
  // `original` must outlive it.
  explicit ControlCatalog(const engine::Content& original);

  // Puts back the part before, which ends the use of any Setting made with it.
  void Neutralise(const EntryPart& part);

  const engine::Content& content() const { return content_; }

 private:
  void Reset();
  void Restore(const Entry& entry);
  void Disarm(engine::Effect& effect) const;
  void Unmark(int32_t status);

  const engine::Content& original_;
  engine::Content content_;
  const Entry* changed_ = nullptr;
};

// The engine's form of the part. Null where it is not a passive, or not a
// triggered ability.
const engine::Passive* CompiledPassive(const engine::Content& content,
                                       const EntryPart& part);
const engine::Ability* CompiledAbility(const engine::Content& content,
                                       const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_CONTROL_H_
