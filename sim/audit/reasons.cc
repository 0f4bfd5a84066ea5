#include "sim/audit/reasons.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/audit/position.h"
#include "sim/audit/trial_battle.h"
#include "sim/audit/trial_deck.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/terms.h"
#include "sim/describe/ability.h"
#include "sim/describe/phrases.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::audit {
namespace {

using Progress = Observations::Progress;

std::string PastLimit(const char* what, int64_t at_ms) {
  return absl::StrCat(what, " at ", at_ms, " ms, past the time limit of ",
                      engine::Rules().time_limit_ms, " ms");
}

// Returns `reason`, followed by `cause` if one is known.
std::string Because(const std::string& reason, const std::string& cause) {
  return cause.empty() ? reason : absl::StrCat(reason, ": ", cause);
}

bool TicksForNothing(const v1::Tick& tick) {
  return tick.damage() == 0 && tick.damage_max_hp_pct() == 0 &&
         tick.heal() == 0;
}

bool ActsOnPools(v1::Action action) {
  return action == v1::ACTION_GIVE_ENERGY ||
         action == v1::ACTION_DRAIN_ENERGY ||
         action == v1::ACTION_STEAL_ENERGY || action == v1::ACTION_FREE_CAST;
}

// Works out why one part changed nothing. The functions that look for a cause
// return "" if they find none.
class Diagnosis {
 public:
  Diagnosis(const v1::Catalog& catalog, const PartnerIndex& partners,
            const EntryPart& part, const SearchResult& result)
      : catalog_(catalog),
        partners_(partners),
        part_(part),
        seen_(result.observations),
        no_change_(absl::StrCat("changed none of ", result.battles_finished,
                                " battles")) {}

  std::string Reason() const {
    if (part_.type == EntryPart::Type::kNothing) return "it has no abilities";
    if (part_.entry->kind == v1::ENTRY_KIND_STATUS)
      return StatusReason(part_.entry->As<v1::Status>());
    if (part_.type == EntryPart::Type::kPool) return PoolReason();
    if (part_.type == EntryPart::Type::kCopyLimits)
      return Because("lifting the limit " + no_change_, WhyNoSurplus());
    if (part_.ability == nullptr) return "it " + no_change_;
    if (seen_.progress == Progress::kNone) return ConditionsReason();
    if (part_.ability->has_passive()) return PassiveReason();
    if (std::string reason = CostReason(); !reason.empty()) return reason;
    return seen_.progress == Progress::kConditionsHeld ? TriggerReason()
                                                       : EffectsReason();
  }

 private:
  std::string StatusReason(const v1::Status& status) const {
    if (partners_.Applying(status.id()).empty()) return "no ability applies it";
    if (seen_.progress < Progress::kLanded)
      return "no ability that applies it reached a unit";
    if (part_.type == EntryPart::Type::kMark) {
      return partners_.Reading(status.id()).empty()
                 ? "it has no modifiers and no tick, and no ability reads it"
                 : "the abilities that read it " + no_change_;
    }
    if (part_.type == EntryPart::Type::kModifiers)
      return ModifiersReason(status.modifiers());
    if (TicksForNothing(status.tick()))
      return "its tick neither damages nor heals";
    if (seen_.progress == Progress::kTicked)
      return "it ticked, but " + no_change_;
    return absl::StrCat("no unit carried it for the ", status.tick().every_ms(),
                        " ms that a tick takes");
  }

  std::string PoolReason() const {
    if (seen_.pools.most_cap == 0) return "its max is 0, and nothing raised it";
    if (seen_.pools.most_energy == 0)
      return "it starts empty, and never gained any energy";
    return Because("the pool " + no_change_, WhyNoCasts());
  }

  // Returns "" if the ability has no cost, or if its owner could pay.
  std::string CostReason() const {
    if (!catalog::HasCost(*part_.ability)) return "";
    const Observations::Pools& pools = seen_.pools;
    if (pools.most_cap == 0)
      return Because("it has a cost, but its owner never had a pool",
                     WhyNoPools());
    const int32_t cost = part_.ability->energy_cost();
    if (pools.most_cap < LeastCapFor(part_))
      return absl::StrCat("it costs ", cost,
                          " energy, and its owner's pool holds at most ",
                          pools.most_cap);
    if (seen_.progress >= Progress::kFired || pools.most_energy >= cost)
      return "";
    return Because(absl::StrCat("it costs ", cost,
                                " energy, and its owner never had more than ",
                                pools.most_energy),
                   pools.gained ? "" : "the pool never gains");
  }

  std::string WhyNoSurplus() const {
    const catalog::CatalogEntry& entry = *part_.entry;
    int most = engine::kMaxFielded;
    if (entry.kind == v1::ENTRY_KIND_SYNERGY ||
        entry.kind == v1::ENTRY_KIND_PERK)
      most = 1;
    if (entry.kind == v1::ENTRY_KIND_TERRAIN) most = engine::kMaxTerrains;
    if (entry.kind == v1::ENTRY_KIND_ARTIFACT) most = engine::kMaxArtifacts;
    if (entry.kind == v1::ENTRY_KIND_EQUIPMENT) most = engine::kMaxPlacements;
    const bool can_pass =
        std::ranges::any_of(entry.abilities, [&](const v1::Ability* ability) {
          const int limit = CopyLimitOf(entry, *ability);
          return limit > 0 && limit < most;
        });
    return can_pass ? ""
                    : absl::StrCat("no side has more than ", most, " of it");
  }

  std::string ConditionsReason() const {
    for (int i = 0;
         const v1::Condition& condition : part_.ability->conditions()) {
      const Observations::Condition& seen = seen_.conditions[i++];
      if (seen.held) continue;
      if (condition.has_own_lane())
        return "its owner was never a unit placed in the " +
               catalog::ValueName(condition.own_lane()) + " lane";
      return Because(
          absl::StrCat(
              "no deck met its condition of ",
              condition.has_distinct_grades() ? condition.distinct_grades()
                                              : condition.at_least(),
              " ", describe::MeasureText(condition), ", and the nearest had ",
              seen.most,
              seen_.conditions.size() > 1 ? " beside its other conditions"
                                          : ""),
          WhyUnmatchable(condition.has_count() ? condition.count()
                                               : condition.total_hp()));
    }
    return "each of its conditions was met, but no deck met them all";
  }

  std::string PassiveReason() const {
    const v1::Ability& ability = *part_.ability;
    if (ability.passive().ByteSizeLong() == 0) return "its modifiers are all 0";
    if (seen_.progress < Progress::kLanded)
      return Because("it reached no unit", WhyUnreachable(ability.to()));
    return ModifiersReason(ability.passive());
  }

  std::string ModifiersReason(const v1::Modifiers& modifiers) const {
    std::string cause;
    if (MechanicsInPlay(catalog_, part_).contains(kAnyEnergyModifier))
      cause = WhyNoEnergy();
    if (cause.empty() && modifiers.cleave_pct() != 0) cause = WhyAlone();
    if (cause.empty() &&
        (modifiers.defense() != 0 || modifiers.dodge_pct() != 0))
      cause = WhySheltered();
    return Because(absl::StrCat("units had its modifiers (",
                                describe::ModifiersText(modifiers),
                                "), but they ", no_change_),
                   cause);
  }

  std::string TriggerReason() const {
    const v1::Ability& ability = *part_.ability;
    if (ability.has_max_uses() && ability.max_uses() == 0)
      return "its max_uses is 0";
    if (const int64_t at_ms = LateFirstUseMs(part_); at_ms > 0)
      return PastLimit("its timer first fires", at_ms);
    if (part_.entry->kind == v1::ENTRY_KIND_ORDER)
      return OrderReason(part_.entry->As<v1::Order>());
    std::string reason = absl::StrCat(
        "its trigger, ", catalog::ValueName(ability.on()), ", never came");
    if (ability.every_nth() > 1)
      absl::StrAppend(&reason, " ", ability.every_nth(),
                      " times in one battle");
    if (ability.has_chance_pct())
      absl::StrAppend(&reason, " with a roll of ", ability.chance_pct(),
                      "% that succeeded");
    if (catalog::HasCost(ability)) reason += " while its owner could pay";
    const bool needs_cast = ability.on() == v1::TRIGGER_ALLY_CAST ||
                            ability.on() == v1::TRIGGER_ENEMY_CAST;
    return Because(reason,
                   needs_cast ? WhyNoEnergy() : WhyUnapplied(ability.status()));
  }

  std::string OrderReason(const v1::Order& order) const {
    const v1::OrderRules& rules = catalog_.order_rules();
    const bool at_end = part_.ability->on() == v1::TRIGGER_ORDER_DONE;
    if (order.cost() > rules.supply())
      return absl::StrCat("the order costs ", order.cost(),
                          ", and the supply is ", rules.supply());
    if (rules.opens_at_ms() > engine::Rules().time_limit_ms)
      return PastLimit("orders open", rules.opens_at_ms());
    if (!seen_.order_given)
      return Because("the order's needs selected nobody",
                     WhyUnreachable(order.needs()));
    if (order.steps() < (at_end ? 1 : 2))
      return at_end ? "the order has no steps"
                    : "the order has no step before its last";
    const int64_t paid_steps = at_end ? order.steps() - 1 : 1;
    if (const int64_t cost = order.cost() + paid_steps * order.upkeep();
        cost > rules.supply())
      return absl::StrCat("the order takes ", cost,
                          " supply to get that far, and there is ",
                          rules.supply());
    const int64_t at_ms =
        rules.opens_at_ms() +
        int64_t{at_end ? order.steps() : 1} * order.every_ms();
    if (at_ms > engine::Rules().time_limit_ms)
      return PastLimit("the order gets that far", at_ms);
    return "the order was given, but never got that far";
  }

  std::string EffectsReason() const {
    const bool landed = seen_.progress >= Progress::kLanded;
    std::vector<std::string> causes;
    for (const v1::Effect& effect : part_.ability->effects()) {
      std::string cause = WhyIdle(effect);
      if (cause.empty() && effect.has_to()) cause = WhyUnreachable(effect.to());
      if (cause.empty() && landed) cause = WhyUnaffected(effect);
      if (!cause.empty() && std::ranges::find(causes, cause) == causes.end())
        causes.push_back(cause);
    }
    return Because(landed ? "it fired, but " + no_change_
                          : "it fired, but reached no unit",
                   absl::StrJoin(causes, "; "));
  }

  // Says why the effect does nothing to the units that it reaches.
  std::string WhyIdle(const v1::Effect& effect) const {
    const std::string its = "its " + catalog::ValueName(effect.action());
    const catalog::ActionInfo& info = catalog::InfoOf(effect.action());
    if (effect.once_per_energy() > seen_.pools.most_spent)
      return absl::StrCat(its, " runs once per ", effect.once_per_energy(),
                          " energy, and no use spent more than ",
                          seen_.pools.most_spent);
    if (info.Takes("amount")) {
      if (effect.amount() > 0 || effect.max_hp_pct() > 0 ||
          effect.missing_hp_pct() > 0 || effect.own_max_hp_pct() > 0)
        return "";
      if (effect.per().amount() > 0) return WhyUnapplied(effect.per().status());
      if (effect.attack_pct() == 0) return its + " has an amount of 0";
      return HeldByBanner()
                 ? its + " is a share of the banner's attack, which is 0"
                 : "";
    }
    if (info.Takes("duration_ms"))
      return effect.duration_ms() == 0 ? its + " lasts 0 ms" : "";
    if (effect.action() != v1::ACTION_STATUS)
      return WhyUnapplied(effect.status());
    return IsBlank(StatusNamed(catalog_, effect.status()))
               ? "the status " + text::Quote(effect.status()) + " does nothing"
               : "";
  }

  // Says why the targets that the effect reached gave it nothing to work on.
  std::string WhyUnaffected(const v1::Effect& effect) const {
    if (effect.action() == v1::ACTION_EXECUTE && !seen_.executed)
      return absl::StrCat("no target stood at ", effect.hp_pct(),
                          "% of its max HP or less");
    if (!ActsOnPools(effect.action())) return "";
    if (std::string cause = WhyNoEnergy(); !cause.empty()) return cause;
    return seen_.changed_pool ? ""
                              : "no target had a pool that it could change";
  }

  std::string WhyNoPools() const {
    return partners_.Using(kPoolMechanic).empty()
               ? "no unit has a pool, and no ability gives one"
               : "";
  }

  std::string WhyNoCasts() const {
    return partners_.Using(kAnyCost).empty() ? "no ability has a cost" : "";
  }

  std::string WhyNoEnergy() const {
    const std::string cause = WhyNoPools();
    return cause.empty() ? WhyNoCasts() : cause;
  }

  std::string WhyAlone() const {
    return catalog_.lane_rules().max_units() == 1 ? "a lane holds only one unit"
                                                  : "";
  }

  std::string WhySheltered() const {
    return part_.ability != nullptr && part_.ability->aura() &&
                   part_.ability->to().who() == v1::WHO_LANE_BEHIND &&
                   partners_.Using(kAnyReach).empty()
               ? "nothing hits the lane behind while the aura's owner stands"
               : "";
  }

  // Says why a selector by position finds nobody.
  std::string WhyNobodyNear(const v1::Selector& selector) const {
    if (selector.who() == v1::WHO_NEIGHBORS) return WhyAlone();
    const char* where =
        selector.who() == v1::WHO_LANE_AHEAD ? "ahead of" : "behind";
    const v1::Filter from = LanesThatReach(selector);
    if (from.lanes().empty())
      return absl::StrCat("no lane that its filter allows is ", where,
                          " another");
    for (const v1::Condition& condition : part_.ability->conditions()) {
      if (condition.has_own_lane() &&
          std::ranges::count(from.lanes(), condition.own_lane()) == 0)
        return absl::StrCat("no lane that it may select is ", where, " the ",
                            catalog::ValueName(condition.own_lane()), " lane");
    }
    return "";
  }

  bool IsBlank(const v1::Status& status) const {
    return status.modifiers().ByteSizeLong() == 0 &&
           TicksForNothing(status.tick()) &&
           partners_.Reading(status.id()).empty();
  }

  bool HeldByBanner() const {
    return part_.entry->kind != v1::ENTRY_KIND_UNIT &&
           part_.entry->kind != v1::ENTRY_KIND_EQUIPMENT;
  }

  std::string WhyUnreachable(const v1::Selector& selector) const {
    const v1::Trigger on = part_.ability->on();
    if (selector.who() == v1::WHO_SELF) {
      if (HeldByBanner()) return "self is the banner, which is not a unit";
      if (on == v1::TRIGGER_DEATH) return "self is dead by then";
      if (part_.entry->kind == v1::ENTRY_KIND_UNIT &&
          !HasTraits(&part_.entry->As<v1::Unit>(), selector.filter()))
        return "the unit itself lacks the grade or the tag of its filter";
    }
    if (selector.who() == v1::WHO_OTHER &&
        (on == v1::TRIGGER_KILL || on == v1::TRIGGER_ALLY_DEATH ||
         on == v1::TRIGGER_ENEMY_DEATH))
      return "other is dead by then";
    if (catalog::SelectsByPosition(selector.who())) {
      if (std::string cause = WhyNobodyNear(selector); !cause.empty())
        return cause;
    }
    return WhyUnmatchable(selector.filter());
  }

  std::string WhyUnmatchable(const v1::Filter& filter) const {
    if (!HasTraits(nullptr, filter) &&
        std::ranges::none_of(catalog_.units(), [&](const v1::Unit& unit) {
          return HasTraits(&unit, filter);
        })) {
      std::vector<std::string> traits;
      if (filter.grade() != v1::GRADE_UNSPECIFIED)
        traits.push_back("the grade " + catalog::ValueName(filter.grade()));
      if (!filter.tag().empty())
        traits.push_back("the tag " + text::Quote(filter.tag()));
      return "no unit has " + absl::StrJoin(traits, " and ");
    }
    const int32_t least_ms = engine::Rules().min_attack_interval_ms;
    if (filter.has_interval_at_most_ms() &&
        filter.interval_at_most_ms() < least_ms)
      return absl::StrCat("no interval is below ", least_ms, " ms");
    return WhyUnapplied(filter.status());
  }

  std::string WhyUnapplied(const std::string& status) const {
    if (status.empty() || !partners_.Applying(status).empty()) return "";
    return "no ability applies " + text::Quote(status);
  }

  const v1::Catalog& catalog_;
  const PartnerIndex& partners_;
  const EntryPart& part_;
  const Observations& seen_;
  const std::string no_change_;
};

}  // namespace

std::string ReasonFor(const v1::Catalog& catalog, const PartnerIndex& partners,
                      const EntryPart& part, const SearchResult& result) {
  if (result.battles_finished == 0 && part.type != EntryPart::Type::kNothing)
    return "every battle with it was too long to play";
  return Diagnosis(catalog, partners, part, result).Reason();
}

}  // namespace lanesim::audit
