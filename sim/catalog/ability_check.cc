#include "sim/catalog/ability_check.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/check_parts.h"
#include "sim/engine/content.h"

namespace lanesim::catalog {
namespace {

const char* OwnerNoun(AbilityOwner owner) {
  switch (owner) {
    case AbilityOwner::kArtifact:
      return "an artifact";
    case AbilityOwner::kSynergy:
      return "a synergy";
    case AbilityOwner::kTerrain:
      return "terrain";
    case AbilityOwner::kPerk:
      return "a perk";
    case AbilityOwner::kOrder:
      return "an order";
    case AbilityOwner::kUnit:
      break;
  }
  return "a unit";
}

}  // namespace

ReadAt AbilityCheck::SelectsAt() const {
  if (ability.has_passive())
    return ability.aura() ? ReadAt::kAuraReview : ReadAt::kSetUp;
  return owner == AbilityOwner::kOrder ? ReadAt::kOrder : ReadAt::kBattle;
}

void AbilityCheck::RefuseWithoutUnit(const Node& at, const char* field,
                                     const std::string& consequence) const {
  faults.Add(at, field,
             absl::StrCat(OwnerNoun(owner), " belongs to no unit, so it ",
                          consequence));
}

void CheckFilter(const Node& at, ReadAt read_at, const Ids& ids,
                 Faults& faults) {
  const auto& filter = static_cast<const v1::Filter&>(at.message());
  for (int i = 0; i < filter.lanes_size(); ++i) {
    if (filter.lanes(i) == v1::LANE_UNSPECIFIED)
      faults.Add(at, {at.Field("lanes"), i}, kNeedsLane);
  }
  faults.ExpectRange(at, "interval_at_most_ms", 0, engine::kUnlimited);
  if (read_at == ReadAt::kSetUp) {
    faults.ExpectOnly(at, {"lanes", "grade", "tag", "interval_at_most_ms"},
                      "a condition or a passive");
    return;
  }
  if (read_at == ReadAt::kAuraReview) {
    faults.ExpectOnly(at, {"lanes", "grade", "tag"}, "an aura");
    return;
  }
  faults.ExpectRange(at, "hp_at_most_pct", 1, 100);
  if (!filter.status().empty()) faults.ExpectId(at, "status", ids.statuses);
  if (filter.in_order_lane() && read_at != ReadAt::kOrder)
    faults.Add(at, "in_order_lane", "is only for an order");
}

void CheckSelector(const AbilityCheck& check, const Node& at, bool has_to) {
  check.faults.ExpectSet(at, "to");
  if (!has_to) return;
  const Node to = at.Child("to");
  check.faults.ExpectSet(to, "who");
  const v1::Who who = static_cast<const v1::Selector&>(to.message()).who();
  if (SelectsByPosition(who) && check.owner != AbilityOwner::kUnit) {
    check.RefuseWithoutUnit(
        to, "who",
        absl::StrCat("stands in no lane, and cannot use ", v1::Who_Name(who)));
  }
  CheckFilter(to.Child("filter"), check.SelectsAt(), check.ids, check.faults);
}

void CheckNeeds(const v1::Selector& needs, const Node& at, const Ids& ids,
                Faults& faults) {
  if (needs.who() != v1::WHO_ALLIES && needs.who() != v1::WHO_ENEMIES)
    faults.Add(at, "who", "must be WHO_ALLIES or WHO_ENEMIES");
  CheckFilter(at.Child("filter"), ReadAt::kOrder, ids, faults);
}

}  // namespace lanesim::catalog
