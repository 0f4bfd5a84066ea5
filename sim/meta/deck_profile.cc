#include "sim/meta/deck_profile.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "sim/describe/fielded.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"

namespace lanesim::meta {
namespace {

constexpr double kAreaShare = 0.4;
// The design's speed artifacts use the same threshold.
constexpr int kQuickMs = 500;

class FailedConditions final : public engine::SetUpObserver {
 public:
  void OnCondition(size_t /*owner*/, const engine::Condition& condition,
                   int64_t /*found*/, bool holds) override {
    if (!holds) failed_.insert(&condition);
  }
  void OnPassive(size_t /*owner*/, const engine::Passive& /*passive*/,
                 uint32_t /*targets*/) override {}

  // Returns whether any of the abilities met all of its conditions.
  bool AnyActive(const auto& abilities) const {
    return std::ranges::any_of(abilities, [this](const auto& ability) {
      return std::ranges::none_of(ability.conditions,
                                  [this](const engine::Condition& each) {
                                    return failed_.contains(&each);
                                  });
    });
  }

 private:
  absl::flat_hash_set<const engine::Condition*> failed_;
};

double AttackRate(const engine::OwnerState& unit) {
  return static_cast<double>(unit.stats.attack) / unit.stats.interval_ms;
}

Archetype ArchetypeOf(const v1::Catalog& catalog, const engine::Deck& deck,
                      const std::vector<engine::OwnerState>& units) {
  double rate = 0;
  double area_rate = 0;
  int quick = 0;
  for (const engine::OwnerState& unit : units) {
    rate += AttackRate(unit);
    if (unit.trait_totals.area > 0) area_rate += AttackRate(unit);
    quick += unit.stats.interval_ms <= kQuickMs ? 1 : 0;
  }
  if (area_rate > 0 && area_rate >= kAreaShare * rate) return kArea;
  if (2 * quick >= deck.placement_count) return kSpeed;
  for (const Archetype role : {kTank, kDealer, kSupport}) {
    const auto tagged = std::count_if(
        deck.placements.begin(), deck.placements.begin() + deck.placement_count,
        [&](const engine::Placement& placement) {
          return placement.unit != engine::kNone &&
                 absl::c_linear_search(catalog.units(placement.unit).tags(),
                                       kArchetypes[role].id);
        });
    if (2 * tagged >= deck.placement_count) return role;
  }
  return kMixed;
}

// `failed` must have watched the deck's set-up.
std::vector<int> SynergiesSetOff(const engine::Setting& setting,
                                 const engine::Deck& deck,
                                 const FailedConditions& failed) {
  std::vector<int> synergies;
  if (setting.rules().disable_synergies) return synergies;
  for (int index = 0;
       const engine::AbilitySet& synergy : setting.content().synergies) {
    if ((deck.without_synergies >> index & 1) == 0 &&
        (failed.AnyActive(synergy.passives) ||
         failed.AnyActive(synergy.abilities))) {
      synergies.push_back(index);
    }
    ++index;
  }
  return synergies;
}

}  // namespace

std::vector<int> ActiveSynergies(const engine::Setting& setting,
                                 const engine::Deck& deck) {
  FailedConditions failed;
  engine::SetUp(setting, deck, &failed);
  return SynergiesSetOff(setting, deck, failed);
}

v1::EntryName ArchetypeEntry(Archetype archetype) {
  v1::EntryName name;
  name.set_kind("archetype");
  name.set_id(kArchetypes[archetype].id);
  name.set_name(name.id());
  name.set_name_ko(kArchetypes[archetype].korean);
  return name;
}

DeckProfile DeckProfiler::Of(const engine::Deck& deck) {
  FailedConditions failed;
  const engine::Lineup lineup = engine::SetUp(setting_, deck, &failed);
  const std::vector<engine::OwnerState> units =
      fielder_.Field(setting_, lineup).units;
  DeckProfile profile = {
      .archetype = ArchetypeOf(catalog_.proto(), deck, units),
      .main_attacker = static_cast<int>(
          std::ranges::max_element(units, {}, AttackRate) - units.begin())};
  for (const engine::OwnerState& unit : units) profile.total_hp += unit.hp;
  profile.synergies = SynergiesSetOff(setting_, deck, failed);
  return profile;
}

}  // namespace lanesim::meta
