#include "sim/describe/stat_breakdown.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/describe/fielded.h"
#include "sim/describe/phrases.h"
#include "sim/engine/battle.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/percent.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"
#include "sim/replay/cause_index.h"

namespace lanesim::describe {
namespace {

using engine::StatModifiers;
using engine::TraitModifiers;

// A trait and its bounds. The engine clamps the total only where it uses it.
struct TraitRule {
  const char* name;
  int32_t TraitModifiers::* total;
  int32_t least;
  int32_t most;
};
constexpr auto kTraitRules = std::to_array<TraitRule>({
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

struct Grant {
  const engine::Modifiers* modifiers;
  std::string origin;
};

// Records which passives set-up gives to which units, and which conditions
// fail.
class BreakdownObserver final : public engine::SetUpObserver {
 public:
  BreakdownObserver(const catalog::Catalog& catalog, DeckBreakdown& breakdown)
      : causes_(catalog),
        breakdown_(breakdown),
        grants_(breakdown.units.size()) {}

  void OnCondition(size_t owner, const engine::Condition& condition,
                   int64_t found, bool holds) override {
    const replay::AbilityRef& ref = causes_.Of(condition);
    // An ability's conditions come together, in their order.
    const v1::Condition& source = ref.ability->conditions(next_condition_);
    if (++next_condition_ == ref.ability->conditions_size())
      next_condition_ = 0;
    if (holds) return;
    breakdown_.failed.push_back({Origin(ref, owner), MeasureText(source),
                                 source.has_own_lane() ? 1 : condition.at_least,
                                 found});
  }

  void OnPassive(size_t owner, const engine::Passive& passive,
                 uint32_t targets) override {
    const replay::AbilityRef& ref = causes_.Of(passive);
    if (targets == 0) breakdown_.unused.push_back(Origin(ref, owner));
    for (size_t number = 0; number < grants_.size(); ++number) {
      if ((targets >> number & 1) == 0) continue;
      std::string origin = Origin(ref, owner == number + 1 ? 0 : owner);
      if (passive.while_hp_at_most_pct == 0) {
        grants_[number].push_back({&passive.modifiers, std::move(origin)});
      } else {
        breakdown_.units[number].when_hurt.push_back(
            {passive.while_hp_at_most_pct,
             ModifiersText(ref.ability->passive()), std::move(origin)});
      }
    }
  }

  const std::vector<Grant>& grants(int number) const { return grants_[number]; }

 private:
  static std::string Origin(const replay::AbilityRef& ref, size_t owner) {
    std::string origin = CauseText(ref.ToCause(v1::VIA_PASSIVE));
    if (owner != 0) absl::StrAppend(&origin, " of #", owner);
    return origin;
  }

  const replay::CauseIndex causes_;
  DeckBreakdown& breakdown_;
  std::vector<std::vector<Grant>> grants_;
  int next_condition_ = 0;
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
  const auto add_sum = [&](StatBreakdown stat, auto amount_in) {
    int64_t total = 0;
    for (const auto& [modifiers, origin] : grants)
      total += AddTerm(stat, {amount_in(*modifiers), false, origin});
    NoteClamp(stat, total);
    if (!stat.terms.empty()) stats.push_back(std::move(stat));
  };
  add_sum({"defense", state.stats.defense},
          [](const engine::Modifiers& each) { return each.stats().defense; });
  for (const TraitRule& rule : kTraitRules) {
    add_sum({rule.name,
             std::clamp(state.trait_totals.*rule.total, rule.least, rule.most)},
            [&](const engine::Modifiers& each) {
              return each.traits().*rule.total;
            });
  }
}

}  // namespace

DeckBreakdown BreakDownDeck(const catalog::Catalog& catalog,
                            const engine::Deck& deck,
                            const engine::Rules& rules) {
  DeckBreakdown breakdown;
  breakdown.units.resize(deck.placement_count);
  const engine::Setting setting(catalog.content(), rules);
  BreakdownObserver observer(catalog, breakdown);
  const engine::Lineup lineup = engine::SetUp(setting, deck, &observer);
  engine::Battle battle;
  const std::vector<engine::OwnerState> fielded =
      FieldedUnits(setting, lineup, battle);
  for (int number = 0; number < deck.placement_count; ++number) {
    const engine::Placement& placement = deck.placements[number];
    AddStats(placement,
             placement.unit == engine::kNone
                 ? placement.custom
                 : catalog.content().units[placement.unit].listed,
             fielded[number], observer.grants(number),
             breakdown.units[number].stats);
  }
  return breakdown;
}

}  // namespace lanesim::describe
