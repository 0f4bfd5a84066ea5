// A ControlCatalog is a copy of the compiled catalog in which one part (see
// parts.h) does nothing. The audit plays each battle with both, and compares.
//
// A neutralised ability still keeps its timer, rolls its chance, pays its cost,
// picks its targets, spends their wards and raises reactions. So both battles
// draw the same random numbers until the real ability has changed something.

#ifndef LANESIM_SIM_AUDIT_CONTROL_H_
#define LANESIM_SIM_AUDIT_CONTROL_H_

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

// These return the part's compiled form. CompiledPassive returns null unless it
// is a passive, and CompiledAbility unless it is a triggered ability.
const engine::Passive* CompiledPassive(const engine::Content& content,
                                       const EntryPart& part);
const engine::Ability* CompiledAbility(const engine::Content& content,
                                       const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_CONTROL_H_
