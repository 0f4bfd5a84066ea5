// A copy of the catalog in which one part does nothing. It is the control
// against which the audit compares battles.
//
// The ability is not taken out. It keeps its timer, rolls its chance, picks its
// targets, spends their wards and raises reactions, and then does nothing. So
// the two battles draw the same numbers until it has really changed something.

#ifndef LANESIM_SIM_AUDIT_CONTROL_H_
#define LANESIM_SIM_AUDIT_CONTROL_H_

#include <optional>

#include "sim/audit/parts.h"
#include "sim/engine/content.h"

namespace lanesim::audit {

// A ControlCatalog is not thread-safe.
class ControlCatalog {
 public:
  // `original` must outlive it.
  explicit ControlCatalog(const engine::Content& original);

  // Restores the part that was neutralised before, and neutralises this one.
  // Any Setting that was made from content() must not be used afterwards.
  void Neutralise(const EntryPart& part);

  const engine::Content& content() const { return content_; }

 private:
  void Reset();
  void Restore(const catalog::CatalogEntry& entry);
  void NeutraliseEffect(engine::Effect& effect) const;
  void NeutraliseAppliers(int32_t status);

  const engine::Content& original_;
  engine::Content content_;
  const catalog::CatalogEntry* changed_ = nullptr;
};

// These return the engine's form of the part. Each returns null if the part is
// not a passive, or not a triggered ability, respectively.
const engine::Passive* CompiledPassive(const engine::Content& content,
                                       const EntryPart& part);
const engine::Ability* CompiledAbility(const engine::Content& content,
                                       const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_CONTROL_H_
