// Measures how often each triggered ability fires, by watching sampled battles.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "sim/catalog/resolve.h"
#include "sim/catalog/terms.h"
#include "sim/describe/trigger_labels.h"
#include "sim/engine/battle.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"
#include "sim/replay/cause_index.h"

namespace lanesim::meta {
namespace {

constexpr int64_t kMaxWatchedBattles = 6000;
// With fewer battles, an ability's share is thin.
constexpr int kMinWatchedBattles = 30;

// Plays battles, and records which of side A's abilities fire. An ability has
// fired once it has acted on a unit, or brought one.
class FiringWatcher final : private engine::Recorder {
 public:
  explicit FiringWatcher(const Population& population)
      : population_(population),
        causes_(population.catalog()),
        setting_(population.catalog().content(), population.rules()) {}

  const std::vector<const replay::AbilityRef*>& Fired(int a, int b,
                                                      uint64_t seed) {
    const engine::Lineup first = LineupOf(a);
    const engine::Lineup second = LineupOf(b);
    fired_.clear();
    acting_ = nullptr;
    // Side A leads on an even seed.
    role_ = seed % 2;
    battle_.Start(setting_, first, second, seed, this);
    battle_.Finish();
    return fired_;
  }

 private:
  engine::Lineup LineupOf(int member) const {
    return engine::SetUp(
        setting_,
        catalog::ResolveDeck(population_.catalog(), *population_[member].deck)
            .value());
  }

  void Record(int32_t /*time_ms*/,
              const engine::Happening& happening) override {
    using enum engine::Happening::Kind;
    switch (happening.kind) {
      case kAbility:
      case kResume:
        acting_ = engine::RoleOf(happening.source) == role_ ? happening.ability
                                                            : nullptr;
        return;
      // What follows these is no longer the ability's doing.
      case kEvent:
      case kSwing:
      case kExtraAttack:
      case kRevive:
      case kDeath:
      case kTaunted:
      case kEnergyFromHit:
      case kAuraBegan:
      case kAuraEnded:
        acting_ = nullptr;
        return;
      // These may follow an ability that has acted on nobody.
      case kStats:
      case kStatusEnded:
      case kSummonRefused:
      case kEnergyPaid:
      case kFreeCastUsed:
        return;
      default:
        break;
    }
    if (acting_ == nullptr) return;
    const replay::AbilityRef* ref =
        &causes_.Of(*std::exchange(acting_, nullptr));
    if (!absl::c_linear_search(fired_, ref)) fired_.push_back(ref);
  }

  const Population& population_;
  const replay::CauseIndex causes_;
  const engine::Setting setting_;
  engine::Battle battle_;
  engine::OwnerId role_ = 0;
  // Side A has used this ability, which has yet to find a target.
  const engine::Ability* acting_ = nullptr;
  std::vector<const replay::AbilityRef*> fired_;
};

}  // namespace

int64_t AddFiring(const Population& population, int64_t battles,
                  v1::Health& health) {
  const std::vector<int>& active_members = population.active_members();
  FiringWatcher watcher(population);
  std::vector<int> held(population.entries().size());
  absl::flat_hash_map<const v1::Ability*, int> fired;
  random::Random random = population.RandomFor(RandomStream::kFiring);
  const int64_t pairs = std::min(battles, kMaxWatchedBattles) / 2;
  for (int64_t pair = 0; pair < pairs; ++pair) {
    const int a = active_members[pair % active_members.size()];
    const int b =
        population.Opponent(a, random.Below(population.MaxOpponents(a)));
    for (const uint64_t seed :
         {population.Seed(a, b), population.Seed(a, b) + 1}) {
      for (const Holding& holding : population[a].holdings)
        ++held[holding.entry_index];
      for (const replay::AbilityRef* ref : watcher.Fired(a, b, seed)) {
        // A summoned unit is not one that the deck holds.
        const bool listed = ref->kind != v1::ENTRY_KIND_TERRAIN &&
                            std::ranges::count(population[a].holdings,
                                               population.entries().IndexOf(
                                                   ref->kind, *ref->entry),
                                               &Holding::entry_index) > 0;
        if (listed) ++fired[ref->ability];
      }
    }
  }

  for (int entry_index = 0; entry_index < population.entries().size();
       ++entry_index) {
    if (held[entry_index] == 0) continue;
    const catalog::CatalogEntry& entry = population.entries()[entry_index];
    const std::vector<describe::TriggerLabel> labels =
        describe::TriggerLabels(entry);
    for (size_t i = 0; i < labels.size(); ++i) {
      const v1::Ability* ability = entry.abilities[i];
      if (ability->has_passive()) continue;
      v1::AbilityFiring& firing = *health.add_abilities();
      *firing.mutable_entry() = population.entries().NameOf(entry_index);
      firing.set_ability(ability->id());
      firing.set_label(labels[i].english);
      firing.set_label_ko(labels[i].korean);
      firing.set_every_ms(ability->every_ms());
      firing.set_battles(held[entry_index]);
      firing.set_share(
          Rounded(static_cast<double>(fired[ability]) / held[entry_index]));
      firing.set_thin(held[entry_index] < kMinWatchedBattles);
    }
  }
  std::ranges::stable_sort(*health.mutable_abilities(), {},
                           &v1::AbilityFiring::share);
  return 2 * pairs;
}

bool NeverFires(const Population& population, const v1::AbilityFiring& ability,
                int a, int b, uint64_t seed) {
  FiringWatcher watcher(population);
  return std::ranges::none_of(
      watcher.Fired(a, b, seed), [&](const replay::AbilityRef* ref) {
        return catalog::ValueName(ref->kind) == ability.entry().kind() &&
               *ref->entry == ability.entry().id() &&
               ref->ability->id() == ability.ability();
      });
}

}  // namespace lanesim::meta
