#include "sim/meta/report/ruling_counters.h"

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
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/meta/jackknife.h"

namespace lanesim::meta {
namespace {

constexpr int kMostTargets = 16;
constexpr int kMostTriers = 600;
constexpr int kEntriesPerMechanic = 3;
constexpr int kHighestFloorMs = 10'000;

// What an entry does, as far as the counters go.
struct Deeds {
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
  bool Deeds::* deed;
};

constexpr auto kMechanics = std::to_array<Mechanic>({
    {"true_damage", kTank, &Deeds::true_damage},
    {"max_hp_damage", kTank, &Deeds::max_hp_damage},
    {"pierce", kDealer, &Deeds::pierce},
    {"assassin", kDealer, &Deeds::assassin},
    {"thorns", kDealer, &Deeds::thorns},
    {"slow", kSpeed, &Deeds::slow},
    {"freeze", kSpeed, &Deeds::freeze},
});

void NoteEffect(const v1::Catalog& catalog, const v1::Effect& effect,
                Deeds& deeds) {
  deeds.true_damage |= effect.ignores_defense();
  deeds.freeze |= effect.action() == v1::ACTION_FREEZE;
  if (effect.action() != v1::ACTION_STATUS || effect.to().who() == v1::WHO_SELF)
    return;
  const v1::Status& status =
      *std::ranges::find(catalog.statuses(), effect.status(), &v1::Status::id);
  deeds.max_hp_damage |= status.tick().damage_max_hp_pct() > 0;
  deeds.slow |= status.modifiers().interval_pct() > 0 ||
                status.modifiers().interval_ms() > 0;
}

Deeds DeedsOf(const v1::Catalog& catalog, const describe::Entry& entry) {
  Deeds deeds;
  for (const v1::Ability* ability : entry.abilities) {
    const v1::Modifiers& passive = ability->passive();
    deeds.true_damage |= passive.true_damage() > 0;
    deeds.max_hp_damage |= passive.max_hp_damage_pct() > 0;
    deeds.pierce |= passive.pierce_pct() > 0;
    deeds.assassin |= passive.back_first() > 0;
    deeds.thorns |= passive.thorns_pct() > 0;
    for (const v1::Effect& effect : ability->effects())
      NoteEffect(catalog, effect, deeds);
  }
  return deeds;
}

std::vector<std::pair<const Mechanic*, int>> CounterEntries(
    const Population& population) {
  std::vector<std::pair<const Mechanic*, int>> found;
  for (const Mechanic& mechanic : kMechanics) {
    const size_t end = found.size() + kEntriesPerMechanic;
    for (int entry_index = 0;
         entry_index < population.entries().size() && found.size() < end;
         ++entry_index) {
      const describe::Entry& entry = population.entries()[entry_index].entry;
      if (entry.kind <= v1::ENTRY_KIND_ARTIFACT &&
          DeedsOf(population.catalog().proto(), entry).*mechanic.deed) {
        found.emplace_back(&mechanic, entry_index);
      }
    }
  }
  return found;
}

// Armor goes to the head of the line, and the rest to the main attacker.
v1::Deck Given(const MeasuredEntries& entries, const PopulationMember& member,
               int entry_index) {
  const describe::Entry& entry = entries[entry_index].entry;
  v1::Deck deck = *member.deck;
  int position = member.main_attacker;
  if (entry.kind == v1::ENTRY_KIND_ARTIFACT) {
    if (deck.artifacts_size() < engine::kMaxArtifacts) deck.add_artifacts();
    position = deck.artifacts_size() - 1;
  } else if (entry.kind == v1::ENTRY_KIND_EQUIPMENT &&
             static_cast<const v1::Equipment&>(*entry.message).slot() ==
                 v1::SLOT_ARMOR) {
    position = 0;
  }
  return entries.With(std::move(deck), {entry_index, position});
}

// Decks of other archetypes, against the best ruling decks of their own bands.
class Siege {
 public:
  Siege(const FollowUpContext& from, const std::string& archetype,
        int64_t bouts_each_way)
      : population_(from.population) {
    const auto rules = [&](int member) {
      return archetype == kArchetypes[population_[member].archetype].id;
    };
    for (size_t band = 0; band < population_.bands().size(); ++band) {
      std::vector<int>& targets =
          targets_.emplace_back(from.Ranking(static_cast<int>(band)));
      std::erase_if(targets, std::not_fn(rules));
      targets.resize(std::min<size_t>(targets.size(), kMostTargets));
    }
    for (const int member : population_.active_members()) {
      if (rules(member) || TargetsOf(member).empty()) continue;
      bouts_each_way -= std::ssize(TargetsOf(member));
      if (bouts_each_way < 0 || triers_.size() == kMostTriers) break;
      triers_.push_back(member);
    }
  }

  // With the deck that `deck_of` makes of each.
  absl::StatusOr<std::vector<PairedResult>> Play(
      const BatchRunner& runner,
      absl::FunctionRef<v1::Deck(int)> deck_of) const {
    MatchupList matchups;
    for (const int member : triers_) {
      const int deck = matchups.AddDeck(deck_of(member));
      for (const int target : TargetsOf(member))
        matchups.AddMatchup(deck,
                            matchups.AddSharedDeck(*population_[target].deck),
                            population_.Seed(member, target));
    }
    return runner.Play(std::move(matchups));
  }

  std::optional<v1::Estimate> Gain(
      const std::vector<PairedResult>& with,
      const std::vector<PairedResult>& without) const {
    JackknifeTally tally;
    for (size_t first = 0; const int member : triers_) {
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
  // By band.
  std::vector<std::vector<int>> targets_;
  std::vector<int> triers_;
};

absl::Status TryEntry(const FollowUpContext& from, const Siege& siege,
                      const std::vector<PairedResult>& plain, int entry_index,
                      v1::CounterStats& counter) {
  const Population& population = from.population;
  const MeasuredEntries& entries = population.entries();
  *counter.mutable_entry() = entries[entry_index].Name();
  const auto with = siege.Play(from.runner, [&](int member) {
    return Given(entries, population[member], entry_index);
  });
  if (!with.ok()) return with.status();
  if (const auto gain = siege.Gain(*with, plain))
    *counter.mutable_gain() = *gain;
  if (entries[entry_index].peers.empty()) return absl::OkStatus();
  const auto with_peer = siege.Play(from.runner, [&](int member) {
    const int peer =
        population.RandomFor(RandomStream::kPeers, member, entry_index)
            .Pick(entries[entry_index].peers);
    return Given(entries, population[member], peer);
  });
  if (!with_peer.ok()) return with_peer.status();
  if (const auto gain = siege.Gain(*with, *with_peer))
    *counter.mutable_gain_over_replacement() = *gain;
  return absl::OkStatus();
}

// The floor is a rule, so it is tried at twice its height, for both sides.
absl::Status TryFloor(const FollowUpContext& from, const Siege& siege,
                      const std::vector<PairedResult>& plain,
                      v1::CounterStats& counter) {
  BatchRunner slower = from.runner;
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
  const auto with = siege.Play(
      slower, [&](int member) { return *from.population[member].deck; });
  if (!with.ok()) return with.status();
  if (const auto gain = siege.Gain(*with, plain))
    *counter.mutable_gain_over_replacement() = *counter.mutable_gain() = *gain;
  return absl::OkStatus();
}

}  // namespace

absl::Status AddCounters(const FollowUpContext& from, int64_t battles,
                         v1::Ruling& ruling) {
  const auto entries = CounterEntries(from.population);
  const Siege siege(from, ruling.archetype(),
                    battles / 2 / (2 * std::ssize(entries) + 2));
  const auto plain = siege.Play(
      from.runner, [&](int member) { return *from.population[member].deck; });
  if (!plain.ok() || plain->empty()) return plain.status();

  std::vector<v1::CounterStats> counters(entries.size() + 1);
  absl::Status status =
      from.runner.ForEach(static_cast<int>(entries.size()), [&](int i) {
        counters[i].set_mechanic(entries[i].first->name);
        counters[i].set_meant_for(kArchetypes[entries[i].first->meant_for].id);
        return TryEntry(from, siege, *plain, entries[i].second, counters[i]);
      });
  if (status.ok()) status = TryFloor(from, siege, *plain, counters.back());
  std::ranges::stable_sort(counters, std::greater(),
                           [](const v1::CounterStats& counter) {
                             return (counter.has_gain_over_replacement()
                                         ? counter.gain_over_replacement()
                                         : counter.gain())
                                 .value();
                           });
  for (v1::CounterStats& counter : counters)
    *ruling.add_counters() = std::move(counter);
  return status;
}

}  // namespace lanesim::meta
