#include "sim/meta/firing.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "sim/explain/words.h"
#include "sim/meta/estimate.h"
#include "sim/replay/causes.h"

namespace lanesim::meta {
namespace {

constexpr int64_t kMostWatched = 6000;
// With fewer battles, an ability's share is thin.
constexpr int kLeastWatched = 30;

// Plays battles, and notes side A's abilities.
class FiringWatcher final : private engine::Recorder {
 public:
  explicit FiringWatcher(const Population& population)
      : population_(population),
        causes_(population.catalog()),
        setting_(population.catalog().content(),
                 catalog::ResolveRules(population.catalog(),
                                       population.job().rules())
                     .value()) {}

  const std::vector<const replay::AbilityRef*>& Fired(int a, int b,
                                                      uint64_t seed) {
    const engine::Lineup first = LineupOf(a);
    const engine::Lineup second = LineupOf(b);
    fired_.clear();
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
    if (happening.kind != engine::Happening::Kind::kAbility ||
        engine::RoleOf(happening.source) != role_)
      return;
    const replay::AbilityRef* ref = &causes_.Of(*happening.ability);
    if (!absl::c_linear_search(fired_, ref)) fired_.push_back(ref);
  }

  const Population& population_;
  const replay::Causes causes_;
  const engine::Setting setting_;
  engine::Battle battle_;
  engine::OwnerId role_ = 0;
  std::vector<const replay::AbilityRef*> fired_;
};

}  // namespace

int64_t AddFiring(const Population& population, int64_t battles,
                  v1::Health& health) {
  const std::vector<int>& players = population.players();
  FiringWatcher watcher(population);
  std::vector<int> held(population.subjects().size());
  absl::flat_hash_map<const v1::Ability*, int> fired;
  random::Random random = population.RandomFor(Stream::kFiring);
  const int64_t bouts = std::min(battles, kMostWatched) / 2;
  for (int64_t bout = 0; bout < bouts; ++bout) {
    const int a = players[bout % players.size()];
    const std::vector<int>& ring = population.bands()[population[a].band].ring;
    const int b = ring[(population[a].seat +
                        random.Between(1, population.RivalCount(a))) %
                       ring.size()];
    for (const uint64_t seed :
         {population.Seed(a, b), population.Seed(a, b) + 1}) {
      for (const Holding& holding : population[a].holdings)
        ++held[holding.subject];
      for (const replay::AbilityRef* ref : watcher.Fired(a, b, seed)) {
        // A summoned unit is not one that the deck holds.
        const bool listed = ref->kind != v1::ENTRY_KIND_TERRAIN &&
                            std::ranges::count(population[a].holdings,
                                               population.subjects().IndexOf(
                                                   ref->kind, *ref->entry),
                                               &Holding::subject) > 0;
        if (listed) ++fired[ref->ability];
      }
    }
  }

  std::vector<v1::AbilityFiring> abilities;
  for (int subject = 0; subject < population.subjects().size(); ++subject) {
    for (const v1::Ability* ability :
         population.subjects()[subject].entry.abilities) {
      if (held[subject] == 0 || ability->has_passive()) continue;
      v1::AbilityFiring& firing = abilities.emplace_back();
      *firing.mutable_entry() = population.subjects()[subject].Name();
      firing.set_ability(ability->id());
      firing.set_every_ms(ability->every_ms());
      firing.set_battles(held[subject]);
      firing.set_share(
          Rounded(static_cast<double>(fired[ability]) / held[subject]));
      firing.set_thin(held[subject] < kLeastWatched);
    }
  }
  std::ranges::stable_sort(abilities, {}, &v1::AbilityFiring::share);
  for (v1::AbilityFiring& firing : abilities)
    *health.add_abilities() = std::move(firing);
  return 2 * bouts;
}

bool StaysSilent(const Population& population, const v1::AbilityFiring& ability,
                 int a, int b, uint64_t seed) {
  FiringWatcher watcher(population);
  return std::ranges::none_of(
      watcher.Fired(a, b, seed), [&](const replay::AbilityRef* ref) {
        return explain::KindName(ref->kind) == ability.entry().kind() &&
               *ref->entry == ability.entry().id() &&
               ref->ability->id() == ability.ability();
      });
}

}  // namespace lanesim::meta
