#include "sim/replay/cause_index.h"

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/content.h"

namespace lanesim::replay {

v1::Cause AbilityRef::ToCause(v1::Via via) const {
  v1::Cause cause;
  cause.set_via(via);
  cause.set_kind(kind);
  cause.set_entry(*entry);
  cause.set_ability(ability->id());
  return cause;
}

// An AbilitySet lists the message's passives apart from its other abilities,
// and keeps the order of each.
void CauseIndex::Add(v1::EntryKind kind, const auto& message,
                     const engine::AbilitySet& entry) {
  const auto add = [&](const auto& compiled, const v1::Ability& ability) {
    const AbilityRef ref = {kind, &message.id(), &ability};
    refs_.emplace(&compiled, ref);
    for (const engine::Condition& condition : compiled.conditions)
      refs_.emplace(&condition, ref);
  };
  // Pausing is worth its cost only in a large catalog.
  if (refs_.size() > 1000) fiber::MayPause();
  auto passive = entry.passives.begin();
  auto triggered = entry.abilities.begin();
  for (const v1::Ability& ability : message.abilities()) {
    if (ability.has_passive()) {
      add(*passive++, ability);
    } else {
      add(*triggered++, ability);
    }
  }
}

CauseIndex::CauseIndex(const catalog::Catalog& catalog) {
  const v1::Catalog& proto = catalog.proto();
  const engine::Content& content = catalog.content();
  for (int i = 0; i < proto.units_size(); ++i)
    Add(v1::ENTRY_KIND_UNIT, proto.units(i), content.units[i].entry);
  for (int i = 0; i < proto.equipment_size(); ++i)
    Add(v1::ENTRY_KIND_EQUIPMENT, proto.equipment(i), content.equipment[i]);
  for (int i = 0; i < proto.artifacts_size(); ++i)
    Add(v1::ENTRY_KIND_ARTIFACT, proto.artifacts(i), content.artifacts[i]);
  for (int i = 0; i < proto.synergies_size(); ++i)
    Add(v1::ENTRY_KIND_SYNERGY, proto.synergies(i), content.synergies[i]);
  for (int i = 0; i < proto.terrain_size(); ++i)
    Add(v1::ENTRY_KIND_TERRAIN, proto.terrain(i), content.terrain[i].entry);
  for (int i = 0; i < proto.orders_size(); ++i)
    Add(v1::ENTRY_KIND_ORDER, proto.orders(i), content.orders[i].entry);
  for (int i = 0; i < proto.perks_size(); ++i) {
    for (const engine::AbilitySet& level : content.perks[i].levels)
      Add(v1::ENTRY_KIND_PERK, proto.perks(i), level);
  }
  status_ids_.resize(proto.statuses_size());
  for (const v1::Status& status : proto.statuses())
    status_ids_[catalog.ids().statuses.Find(status.id())] = &status.id();
}

}  // namespace lanesim::replay
