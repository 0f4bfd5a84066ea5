// Tries each counter mechanic against the top decks of the best archetype.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/meta/deck_change.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

constexpr int kMaxTargets = 16;
constexpr int kMaxCounterDecks = 600;
constexpr int kEntriesPerMechanic = 3;
constexpr int kHighestFloorMs = 10'000;

// Records which of the counter mechanics an entry has.
struct MechanicFlags {
  bool true_damage = false;
  bool max_hp_damage = false;
  bool pierce = false;
  bool assassin = false;
  bool thorns = false;
  bool slow = false;
  bool freeze = false;
};

struct Mechanic {
  const char* name;
  Archetype meant_for;
  bool MechanicFlags::* flag;
};

constexpr auto kMechanics = std::to_array<Mechanic>({
    {"true_damage", kTank, &MechanicFlags::true_damage},
    {"max_hp_damage", kTank, &MechanicFlags::max_hp_damage},
    {"pierce", kDealer, &MechanicFlags::pierce},
    {"assassin", kDealer, &MechanicFlags::assassin},
    {"thorns", kDealer, &MechanicFlags::thorns},
    {"slow", kSpeed, &MechanicFlags::slow},
    {"freeze", kSpeed, &MechanicFlags::freeze},
});

bool Slows(const v1::Modifiers& modifiers) {
  return modifiers.interval_pct() > 0 || modifiers.interval_ms() > 0;
}

void NoteEffect(const v1::Catalog& catalog, const v1::Effect& effect,
                MechanicFlags& flags) {
  flags.true_damage |= effect.ignores_defense();
  flags.max_hp_damage |=
      effect.action() == v1::ACTION_DAMAGE && effect.max_hp_pct() > 0;
  flags.freeze |= effect.action() == v1::ACTION_FREEZE;
  if (effect.action() != v1::ACTION_STATUS || effect.to().who() == v1::WHO_SELF)
    return;
  const v1::Status& status =
      *std::ranges::find(catalog.statuses(), effect.status(), &v1::Status::id);
  flags.max_hp_damage |= status.tick().damage_max_hp_pct() > 0;
  flags.slow |= Slows(status.modifiers());
}

MechanicFlags MechanicsOf(const v1::Catalog& catalog,
                          const catalog::CatalogEntry& entry) {
  MechanicFlags flags;
  for (const v1::Ability* ability : entry.abilities) {
    const v1::Modifiers& passive = ability->passive();
    if (ability->to().who() == v1::WHO_ENEMIES) {
      flags.slow |= Slows(passive);
      continue;
    }
    flags.true_damage |= passive.true_damage() > 0;
    flags.max_hp_damage |= passive.max_hp_damage_pct() > 0;
    flags.pierce |= passive.pierce_pct() > 0;
    flags.assassin |= passive.back_first() > 0;
    flags.thorns |= passive.thorns_pct() > 0;
    for (const v1::Effect& effect : ability->effects())
      NoteEffect(catalog, effect, flags);
  }
  return flags;
}

std::vector<std::pair<const Mechanic*, int>> CounterEntries(
    const Population& population) {
  std::vector<std::pair<const Mechanic*, int>> found;
  for (const Mechanic& mechanic : kMechanics) {
    const size_t end = found.size() + kEntriesPerMechanic;
    for (int entry_index = 0;
         entry_index < population.entries().size() && found.size() < end;
         ++entry_index) {
      const catalog::CatalogEntry& entry = population.entries()[entry_index];
      if (entry.kind <= v1::ENTRY_KIND_ARTIFACT &&
          MechanicsOf(population.catalog().proto(), entry).*mechanic.flag) {
        found.emplace_back(&mechanic, entry_index);
      }
    }
  }
  return found;
}

// Returns the change that puts the entry into the member's deck. Armor goes to
// the first unit in the line, and a unit or other equipment to the main
// attacker's place.
DeckChange Inserting(const catalog::CatalogEntry& entry,
                     const PopulationMember& member) {
  if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
    return {&entry, std::min<int>(member.deck->artifacts_size(),
                                  engine::kMaxArtifacts - 1)};
  }
  const bool is_armor = entry.kind == v1::ENTRY_KIND_EQUIPMENT &&
                        entry.As<v1::Equipment>().slot() == v1::SLOT_ARMOR;
  return {&entry, is_armor ? 0 : member.main_attacker};
}

// Matches decks of other archetypes, the challengers, against the top decks of
// `archetype` in their own bands. One call of Play takes at most `max_battles`
// battles.
class CounterMatchups {
 public:
  CounterMatchups(const FollowUpContext& context, const std::string& archetype,
                  int64_t max_battles)
      : population_(context.population) {
    const auto rules = [&](int member) {
      return archetype == kArchetypes[population_[member].archetype].id;
    };
    for (size_t band = 0; band < population_.bands().size(); ++band) {
      std::vector<int>& targets =
          targets_.emplace_back(context.counts.Ranking(static_cast<int>(band)));
      std::erase_if(targets, std::not_fn(rules));
      targets.resize(std::min<size_t>(targets.size(), kMaxTargets));
    }
    for (const int member : population_.active_members()) {
      if (rules(member) || TargetsOf(member).empty()) continue;
      max_battles -= std::ssize(TargetsOf(member));
      if (max_battles < 0 || challengers_.size() == kMaxCounterDecks) break;
      challengers_.push_back(member);
    }
  }

  // Plays every matchup, with the entry that `entry_for` gives each challenger,
  // if that is not null.
  absl::StatusOr<std::vector<BattleSummary>> Play(
      const BatchRunner& runner,
      absl::FunctionRef<const catalog::CatalogEntry*(int)> entry_for) const {
    MatchupList matchups;
    for (const int member : challengers_) {
      int deck = matchups.AddSharedDeck(*population_[member].deck);
      if (const catalog::CatalogEntry* entry = entry_for(member))
        deck =
            matchups.AddVariant(deck, {Inserting(*entry, population_[member])});
      for (const int target : TargetsOf(member))
        matchups.AddBattles(deck,
                            matchups.AddSharedDeck(*population_[target].deck),
                            population_.Seed(member, target) +
                                population_.Leader(member, target));
    }
    return runner.PlayBattles(matchups);
  }

  absl::StatusOr<std::vector<BattleSummary>> PlayUnchanged(
      const BatchRunner& runner) const {
    return Play(runner, [](int /*member*/) { return nullptr; });
  }

  // Estimates the paired difference in score between two results of Play.
  std::optional<v1::Estimate> Gain(
      const std::vector<BattleSummary>& with,
      const std::vector<BattleSummary>& without) const {
    JackknifeTally tally;
    for (size_t first = 0; const int member : challengers_) {
      tally +=
          JackknifeTally(population_, member, TargetsOf(member), [&](size_t i) {
            return Observation{with[first + i].score() -
                               without[first + i].score()};
          });
      first += TargetsOf(member).size();
    }
    const std::optional<Replicates> gain = tally.Resample();
    if (!gain) return std::nullopt;
    return gain->ToEstimate(kDifference);
  }

 private:
  const std::vector<int>& TargetsOf(int member) const {
    return targets_[population_[member].band];
  }

  const Population& population_;
  // The outer index is the band.
  std::vector<std::vector<int>> targets_;
  std::vector<int> challengers_;
};

absl::Status TryEntry(const FollowUpContext& context,
                      const CounterMatchups& matchups,
                      const std::vector<BattleSummary>& baseline,
                      int entry_index, v1::CounterStats& counter) {
  const Population& population = context.population;
  const MeasuredEntries& entries = population.entries();
  *counter.mutable_entry() = entries.NameOf(entry_index);
  ASSIGN_OR_RETURN(const auto with,
                   matchups.Play(context.runner, [&](int /*member*/) {
                     return &entries[entry_index];
                   }));
  if (const auto gain = matchups.Gain(with, baseline))
    *counter.mutable_gain() = *gain;
  if (entries.PeersOf(entry_index).empty()) return absl::OkStatus();
  const auto peer_for = [&](int member) {
    const int peer =
        population.RandomFor(RandomStream::kPeers, member, entry_index)
            .Pick(entries.PeersOf(entry_index));
    return &entries[peer];
  };
  ASSIGN_OR_RETURN(const auto with_peer,
                   matchups.Play(context.runner, peer_for));
  if (const auto gain = matchups.Gain(with, with_peer))
    *counter.mutable_gain_over_replacement() = *gain;
  return absl::OkStatus();
}

// The floor on attack intervals is a rule and not an entry, so it is tried by
// doubling it for both sides.
absl::Status TryIntervalFloor(const FollowUpContext& context,
                              const CounterMatchups& matchups,
                              const std::vector<BattleSummary>& baseline,
                              v1::CounterStats& counter) {
  BatchRunner slower = context.runner;
  const int32_t today = slower.rules.min_attack_interval_ms();
  const int32_t floor_ms = std::min(
      2 * (today == 0 ? engine::Rules().min_attack_interval_ms : today),
      kHighestFloorMs);
  slower.rules.set_min_attack_interval_ms(floor_ms);
  counter.set_mechanic("interval_floor");
  counter.set_meant_for(kArchetypes[kSpeed].id);
  v1::EntryName& name = *counter.mutable_entry();
  name.set_kind("rule");
  name.set_id(absl::StrCat("min_attack_interval_ms=", floor_ms));
  name.set_name(absl::StrCat("An interval floor of ", floor_ms, " ms"));
  name.set_name_ko(absl::StrCat("공격 간격 하한 ", floor_ms, "ms"));
  ASSIGN_OR_RETURN(const auto with, matchups.PlayUnchanged(slower));
  if (const auto gain = matchups.Gain(with, baseline))
    *counter.mutable_gain_over_replacement() = *counter.mutable_gain() = *gain;
  return absl::OkStatus();
}

}  // namespace

absl::Status AddCounters(const FollowUpContext& context, int64_t battles,
                         v1::Ruling& ruling) {
  const auto entries = CounterEntries(context.population);
  const CounterMatchups matchups(context, ruling.archetype(),
                                 battles / (2 * std::ssize(entries) + 2));
  ASSIGN_OR_RETURN(const auto baseline, matchups.PlayUnchanged(context.runner));
  if (baseline.empty()) return absl::OkStatus();
  std::vector<v1::CounterStats> counters(entries.size() + 1);
  RETURN_IF_ERROR(context.runner.ForEach(entries.size(), [&](int i) {
    counters[i].set_mechanic(entries[i].first->name);
    counters[i].set_meant_for(kArchetypes[entries[i].first->meant_for].id);
    return TryEntry(context, matchups, baseline, entries[i].second,
                    counters[i]);
  }));
  RETURN_IF_ERROR(
      TryIntervalFloor(context, matchups, baseline, counters.back()));
  std::ranges::stable_sort(counters, std::greater(),
                           [](const v1::CounterStats& counter) {
                             return (counter.has_gain_over_replacement()
                                         ? counter.gain_over_replacement()
                                         : counter.gain())
                                 .value();
                           });
  ruling.mutable_counters()->Add(counters.begin(), counters.end());
  return absl::OkStatus();
}

}  // namespace lanesim::meta
