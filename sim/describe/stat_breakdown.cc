#include "sim/describe/stat_breakdown.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/describe/ability.h"
#include "sim/describe/deck_survey.h"
#include "sim/describe/phrases.h"
#include "sim/engine/content.h"
#include "sim/engine/held_abilities.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/percent.h"
#include "sim/replay/cause_index.h"

namespace lanesim::describe {
namespace {

using engine::StatModifiers;
using engine::TacticalModifiers;
using engine::TraitModifiers;

// A trait and its bounds. The engine clamps the total only where it uses it.
template <typename Totals>
struct TraitRule {
  const char* name;
  int32_t Totals::* total;
  int32_t least = INT32_MIN;
  int32_t most = INT32_MAX;
};
constexpr auto kTraitRules = std::to_array<TraitRule<TraitModifiers>>({
    {"cooldown_pct", &TraitModifiers::cooldown_pct, -90, 1000},
    {"lifesteal_pct", &TraitModifiers::lifesteal_pct, 0, 1000},
    {"thorns_pct", &TraitModifiers::thorns_pct, 0, 1000},
    {"splash_pct", &TraitModifiers::splash_pct, 0, 1000},
    {"pierce_pct", &TraitModifiers::pierce_pct, 0, 1000},
    {"max_hp_damage_pct", &TraitModifiers::max_hp_damage_pct, 0, 1000},
    {"opening_crits", &TraitModifiers::opening_crits, 0, 1000},
    {"crit_pct", &TraitModifiers::crit_pct, 0, 100},
    {"extra_attack_pct", &TraitModifiers::extra_attack_pct, 0, 100},
    {"revive_pct", &TraitModifiers::revive_pct, 0, 100},
    {"area", &TraitModifiers::area, 0, 1},
    {"true_damage", &TraitModifiers::true_damage, 0, 1},
    {"back_first", &TraitModifiers::back_first, 0, 1},
    {"undying", &TraitModifiers::undying, 0, 1},
    {"skill_repeats", &TraitModifiers::skill_repeats, 0, 3},
    {"hit_cap_pct", &TraitModifiers::hit_cap_pct, 0, 99},
});
static_assert(sizeof(TraitModifiers) == kTraitRules.size() * sizeof(int32_t));
constexpr auto kTacticalRules = std::to_array<TraitRule<TacticalModifiers>>({
    {"dodge_pct", &TacticalModifiers::dodge_pct, 0, 100},
    {"taunt", &TacticalModifiers::taunt, 0, 1},
    {"cleave_pct", &TacticalModifiers::cleave_pct, 0, 1000},
    {"energy_max", &TacticalModifiers::energy_max, 0, engine::kMaxEnergy},
    // This one's bounds depend on the unit.
    {"energy_start", &TacticalModifiers::energy_start},
    {"energy_per_second", &TacticalModifiers::energy_per_second},
    {"energy_per_attack", &TacticalModifiers::energy_per_attack},
    {"energy_per_hit", &TacticalModifiers::energy_per_hit},
    {"energy_cost", &TacticalModifiers::energy_cost},
    {"energy_cost_pct", &TacticalModifiers::energy_cost_pct, -90},
});
static_assert(sizeof(TacticalModifiers) ==
              kTacticalRules.size() * sizeof(int32_t));

struct Grant {
  const engine::Modifiers* modifiers;
  std::string origin;
};

// Adds a term, unless it is 0, and returns its amount.
int64_t AddTerm(StatBreakdown& stat, StatTerm term) {
  const int64_t amount = term.amount;
  if (amount != 0) stat.terms.push_back(std::move(term));
  return amount;
}

void NoteClamp(StatBreakdown& stat, int64_t unclamped) {
  if (unclamped == stat.value) return;
  stat.clamps.push_back(absl::StrCat(unclamped,
                                     unclamped < stat.value
                                         ? " is raised to the least, "
                                         : " is cut to the most, ",
                                     stat.value));
}

// A stat with both flat and percent terms: max HP, attack or interval.
struct ScaledStat {
  const char* name;
  int32_t value;
  int32_t listed;
  int32_t base;
  int32_t bonus;
  int32_t StatModifiers::* flat;
  int32_t StatModifiers::* pct;
};

StatBreakdown BreakDownScaled(const ScaledStat& from, int stars,
                              const std::vector<Grant>& grants) {
  StatBreakdown stat = {
      from.name, from.value, {{from.listed, false, "listed"}}};
  AddTerm(stat,
          {from.base - from.listed, false, absl::StrCat(stars, " stars")});
  int64_t flat = from.base + AddTerm(stat, {from.bonus, false, "bonus"});
  for (const auto& [modifiers, origin] : grants)
    flat += AddTerm(stat, {modifiers->stats().*from.flat, false, origin});
  int32_t pct = 0;
  for (const auto& [modifiers, origin] : grants)
    pct += AddTerm(stat, {modifiers->stats().*from.pct, true, origin});
  if (flat < 0) stat.clamps.push_back(absl::StrCat(flat, " counts as 0"));
  if (pct < -90) stat.clamps.push_back(absl::StrCat(pct, "% counts as -90%"));
  NoteClamp(stat, engine::Scaled(flat, pct));
  return stat;
}

// Adds a stat that is a plain sum, unless it has no term.
void AddSum(StatBreakdown stat, int32_t listed,
            const std::vector<Grant>& grants, auto amount_in,
            std::vector<StatBreakdown>& stats) {
  int64_t total = AddTerm(stat, {listed, false, "listed"});
  for (const auto& [modifiers, origin] : grants)
    total += AddTerm(stat, {amount_in(*modifiers), false, origin});
  NoteClamp(stat, total);
  if (!stat.terms.empty()) stats.push_back(std::move(stat));
}

void AddStats(const engine::Placement& placement,
              const engine::BaseStats& listed, const engine::OwnerState& state,
              const std::vector<Grant>& grants,
              std::vector<StatBreakdown>& stats) {
  for (const ScaledStat& each : std::to_array<ScaledStat>(
           {{"max_hp", state.stats.max_hp, listed.hp, state.base.hp,
             placement.bonus_hp, &StatModifiers::hp, &StatModifiers::hp_pct},
            {"attack", state.stats.attack, listed.attack, state.base.attack,
             placement.bonus_attack, &StatModifiers::attack,
             &StatModifiers::attack_pct},
            {"interval_ms", state.stats.interval_ms, listed.interval_ms,
             state.base.interval_ms, 0, &StatModifiers::interval_ms,
             &StatModifiers::interval_pct}})) {
    stats.push_back(BreakDownScaled(each, placement.stars, grants));
  }
  AddSum(
      {"defense", state.stats.defense}, /*listed=*/0, grants,
      [](const engine::Modifiers& each) { return each.stats().defense; },
      stats);
  for (const auto& rule : kTraitRules) {
    AddSum(
        {rule.name,
         std::clamp(state.trait_totals.*rule.total, rule.least, rule.most)},
        /*listed=*/0, grants,
        [&](const engine::Modifiers& each) {
          return each.traits().*rule.total;
        },
        stats);
  }
}

void AddTacticalStats(const TacticalModifiers& listed,
                      const engine::OwnerState& state,
                      const std::vector<Grant>& grants,
                      std::vector<StatBreakdown>& stats) {
  for (const auto& rule : kTacticalRules) {
    const int32_t value = rule.total == &TacticalModifiers::energy_start
                              ? state.energy
                              : std::clamp(state.tactical_totals.*rule.total,
                                           rule.least, rule.most);
    AddSum(
        {rule.name, value}, listed.*rule.total, grants,
        [&](const engine::Modifiers& each) {
          return each.tactics().*rule.total;
        },
        stats);
  }
}

// Names a set of units, in which bit n stands for number n, as in "#1, #2".
std::string UnitsText(uint32_t units) {
  std::vector<std::string> names;
  for (int number = 0; number < engine::kMaxPlacements; ++number) {
    if ((units >> number & 1) != 0)
      names.push_back(absl::StrCat("#", number + 1));
  }
  return absl::StrJoin(names, ", ");
}

// Puts a survey of a deck into words. The constructor's arguments must outlive
// the builder.
class BreakdownBuilder {
 public:
  BreakdownBuilder(const catalog::Catalog& catalog, const engine::Deck& deck,
                   const DeckSurvey& survey)
      : catalog_(catalog),
        deck_(deck),
        survey_(survey),
        causes_(catalog),
        grants_(deck.placement_count) {
    breakdown_.units.resize(deck.placement_count);
  }

  DeckBreakdown Build() && {
    AddFailedConditions();
    AddSurplusArtifacts();
    for (const DeckSurvey::PassiveCopy& copy : survey_.passives) {
      ListPassive(copy);
      GivePassive(copy);
    }
    for (const engine::AbilityCopy& copy : survey_.abilities) AddAbility(copy);
    for (int number = 0; number < deck_.placement_count; ++number)
      AddUnit(number);
    return std::move(breakdown_);
  }

 private:
  static std::string Origin(const replay::AbilityRef& ref, size_t owner) {
    std::string origin = CauseText(ref.ToCause(v1::VIA_PASSIVE));
    if (owner != 0) absl::StrAppend(&origin, " of #", owner);
    return origin;
  }

  void AddFailedConditions() {
    int next = 0;
    for (const auto& [owner, condition, found, holds] : survey_.conditions) {
      const replay::AbilityRef& ref = causes_.Of(*condition);
      const v1::Condition& source = ref.ability->conditions(next);
      if (++next == ref.ability->conditions_size()) next = 0;
      if (holds) continue;
      breakdown_.failed.push_back(
          {Origin(ref, owner), MeasureText(source),
           source.has_own_lane() ? 1 : condition->at_least, found});
    }
  }

  void AddSurplusArtifacts() {
    for (int index = 0; index < deck_.artifact_count; ++index) {
      if (!engine::IsSurplusArtifact(catalog_.content(), deck_, index))
        continue;
      const v1::Artifact& artifact =
          catalog_.proto().artifacts(deck_.artifacts[index]);
      breakdown_.surplus.push_back(
          {"artifact " + artifact.id(), artifact.max_copies(), ""});
    }
  }

  // Adds the copy to those lists of the deck that it belongs in.
  void ListPassive(const DeckSurvey::PassiveCopy& copy) {
    const engine::Passive& passive = *copy.passive;
    const replay::AbilityRef& ref = causes_.Of(passive);
    const std::string origin = Origin(ref, copy.owner);
    if (copy.surplus_on != 0) {
      breakdown_.surplus.push_back(
          {origin, passive.max_copies, UnitsText(copy.surplus_on)});
    }
    if (passive.aura) {
      breakdown_.auras.push_back(
          {origin, ModifiersText(ref.ability->passive()), ReachText(copy)});
    } else if (copy.counts_on == 0 && copy.surplus_on == 0) {
      breakdown_.unused.push_back(origin);
    }
  }

  std::string ReachText(const DeckSurvey::PassiveCopy& aura) const {
    if (!aura.passive->to.hostile())
      return aura.counts_on == 0 ? "nobody" : UnitsText(aura.counts_on);
    // The enemies are not known, so the selector stands for them.
    const replay::AbilityRef& ref = causes_.Of(*aura.passive);
    std::string text = Selector(ref.ability->to(), {.holder = ref.kind});
    if (aura.passive->max_copies != engine::kUnlimited)
      absl::StrAppend(&text, " (limit ", aura.passive->max_copies, ")");
    return text;
  }

  void GivePassive(const DeckSurvey::PassiveCopy& copy) {
    const engine::Passive& passive = *copy.passive;
    const replay::AbilityRef& ref = causes_.Of(passive);
    for (size_t number = 0; number < grants_.size(); ++number) {
      if ((copy.counts_on >> number & 1) == 0) continue;
      std::string origin =
          Origin(ref, copy.owner == number + 1 ? 0 : copy.owner);
      if (passive.aura) origin += ", an aura";
      if (passive.while_hp_at_most_pct == 0) {
        grants_[number].push_back({&passive.modifiers, std::move(origin)});
      } else {
        breakdown_.units[number].when_hurt.push_back(
            {passive.while_hp_at_most_pct,
             ModifiersText(ref.ability->passive()), std::move(origin)});
      }
    }
  }

  void AddAbility(const engine::AbilityCopy& copy) {
    const engine::Ability& ability = *copy.ability;
    const replay::AbilityRef& ref = causes_.Of(ability);
    if (copy.surplus) {
      breakdown_.surplus.push_back(
          {Origin(ref, copy.owner), ability.max_copies, ""});
    } else if (ability.has_cost()) {
      // Only a unit's ability can have a cost.
      const size_t number = copy.owner - 1;
      breakdown_.units[number].casts.push_back(
          {Origin(ref, 0), ability.energy_cost,
           engine::PriceWith(survey_.units[number].tactical_totals, ability),
           ability.spends_all_energy});
    }
  }

  void AddUnit(int number) {
    const engine::Placement& placement = deck_.placements[number];
    const engine::UnitKind custom = {.listed = placement.custom};
    const engine::UnitKind& kind =
        placement.unit == engine::kNone
            ? custom
            : catalog_.content().units[placement.unit];
    const engine::OwnerState& state = survey_.units[number];
    UnitBreakdown& unit = breakdown_.units[number];
    unit.max_energy = state.max_energy;
    AddStats(placement, kind.listed, state, grants_[number], unit.stats);
    AddTacticalStats(kind.energy.value_or(TacticalModifiers()), state,
                     grants_[number], unit.stats);
  }

  const catalog::Catalog& catalog_;
  const engine::Deck& deck_;
  const DeckSurvey& survey_;
  const replay::CauseIndex causes_;
  // The index is the unit's number.
  std::vector<std::vector<Grant>> grants_;
  DeckBreakdown breakdown_;
};

}  // namespace

DeckBreakdown BreakDownDeck(const catalog::Catalog& catalog,
                            const engine::Deck& deck,
                            const engine::Rules& rules) {
  const DeckSurvey survey = SurveyDeck(catalog.content(), deck, rules);
  return BreakdownBuilder(catalog, deck, survey).Build();
}

}  // namespace lanesim::describe
