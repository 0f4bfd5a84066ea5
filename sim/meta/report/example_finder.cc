#include "sim/meta/report/example_finder.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/placements.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

bool AnyMember(const PopulationMember& /*member*/) { return true; }

}  // namespace

Examples ExampleFinder::ForEntry(const v1::EntryStats& entry,
                                 double sign) const {
  const Population& population = context_.population;
  const MeasuredEntries& entries = population.entries();
  const int entry_index = IndexOfEntry(entry.entry());
  std::optional<int> stand_in;
  if (sign != 0 && !entry.near_par().empty()) {
    stand_in = entries.IndexOf(entries[entry_index].kind, entry.near_par(0));
  } else if (sign != 0 && !entries.PeersOf(entry_index).empty()) {
    stand_in = entries.PeersOf(entry_index)[0];
  }
  ASSIGN_OR_RETURN(
      auto twins, Twins({entry.entry()}, sign, [&](int member) {
        const Holding holding = *population[member].HoldingOf(entry_index);
        return stand_in ? entries.With(*population[member].deck,
                                       {*stand_in, holding.position})
                        : entries.Without(*population[member].deck, holding);
      }));
  if (twins.empty()) return twins;
  if (stand_in) {
    const v1::EntryName& name = *twins[1].add_marked() =
        entries.NameOf(*stand_in);
    twins[1].set_label("with " + name.name() + " instead");
    twins[1].set_label_ko("대신 " + name.name_ko() + " 사용");
  } else {
    twins[1].set_label("without it");
    twins[1].set_label_ko("뺀 경우");
  }
  return twins;
}

Examples ExampleFinder::ForPair(const v1::PairStats& pair) const {
  const Population& population = context_.population;
  const std::pair indexes(IndexOfEntry(pair.second()),
                          IndexOfEntry(pair.first()));
  ASSIGN_OR_RETURN(auto twins,
                   Twins({pair.first(), pair.second()}, 1, [&](int member) {
                     return DeckApart(population, member, indexes);
                   }));
  if (twins.empty()) return twins;
  *twins[1].add_marked() = pair.first();
  twins[1].set_label("without " + pair.second().name());
  twins[1].set_label_ko(pair.second().name_ko() + " 없이");
  return twins;
}

Examples ExampleFinder::ForUnbeaten(int member) const {
  const Population& population = context_.population;
  const std::vector<int> ranking =
      context_.counts.Ranking(population[member].band);
  const int rival = *std::ranges::find_if(ranking, [&](int other) {
    return population[other].player != population[member].player;
  });
  // The rival is side A, as in the battles that showed the deck to be unbeaten.
  const Pairing pairing(rival, member);
  ASSIGN_OR_RETURN(const auto results,
                   PlayPairings(population, context_.runner, {pairing}));
  return std::vector{MakeExample(pairing,
                                 results[0].battles[0].score() == 0 ? 0 : 1,
                                 "its win, as side B, over the next best deck",
                                 "차순위 덱을 이기는 전투(B 진영)")};
}

Examples ExampleFinder::ForTimeOut() const {
  const std::vector<Pairing> pairings = Pairings(AnyMember, max_pairs_);
  ASSIGN_OR_RETURN(const auto results, PlayPairings(context_.population,
                                                    context_.runner, pairings));
  for (size_t i = 0; i < pairings.size(); ++i) {
    if (results[i].battles[0].timed_out)
      return std::vector{
          MakeExample(pairings[i], 0, "one that times out", "시간 초과 예시")};
  }
  return std::vector<v1::Evidence>();
}

Examples ExampleFinder::ForArchetype(const std::string& archetype) const {
  const auto is_one = [&](const PopulationMember& member) {
    return archetype == kArchetypes[member.archetype].id;
  };
  const std::vector<Pairing> pairings = Pairings(is_one, max_pairs_);
  ASSIGN_OR_RETURN(const auto results, PlayPairings(context_.population,
                                                    context_.runner, pairings));
  for (size_t i = 0; i < pairings.size(); ++i) {
    if (results[i].score() == 1 &&
        !is_one(context_.population[pairings[i].second]))
      return std::vector{
          MakeExample(pairings[i], 0, "one of its wins", "승리 예시")};
  }
  return std::vector<v1::Evidence>();
}

Examples ExampleFinder::ForUnfiredAbility(
    const v1::AbilityFiring& ability) const {
  // The ability seldom fires, so a few tries find a battle where it does not.
  constexpr int64_t kTries = 20;
  const int entry_index = IndexOfEntry(ability.entry());
  const auto holds = [&](const PopulationMember& member) {
    return member.HoldingOf(entry_index) != nullptr;
  };
  for (const auto& [a, b] : Pairings(holds, std::min(max_pairs_, kTries))) {
    if (context_.runner.on_played) context_.runner.on_played(1);
    if (NeverFires(context_.population, ability, a, b,
                   context_.population.Seed(a, b))) {
      v1::Evidence example = MakeExample(
          {a, b}, 0, absl::StrCat(ability.entry().name(), " never gets to it"),
          absl::StrCat(ability.entry().name_ko(), " 미발동 전투"));
      *example.add_marked() = ability.entry();
      return std::vector{example};
    }
  }
  return std::vector<v1::Evidence>();
}

Examples ExampleFinder::ForLeaderAdvantage(double sign) const {
  const std::vector<Pairing> pairings = Pairings(AnyMember, max_pairs_);
  ASSIGN_OR_RETURN(const auto results, PlayPairings(context_.population,
                                                    context_.runner, pairings));
  const auto found = std::ranges::find(results, sign > 0 ? 1.0 : 0.0,
                                       &PairedResult::leader_score);
  if (found == results.end()) return std::vector<v1::Evidence>();
  const Pairing pairing = pairings[found - results.begin()];
  return std::vector{MakeExample(pairing, 0, "A leads", "A 선공"),
                     MakeExample(pairing, 1, "B leads", "B 선공")};
}

Examples ExampleFinder::AnyBattle() const {
  const std::vector<Pairing> pairings = Pairings(AnyMember, 1);
  return std::vector{
      MakeExample(pairings.front(), 0, "a battle of this ladder", "전투 예시")};
}

Examples ExampleFinder::Twins(
    const std::vector<v1::EntryName>& entries, double sign,
    absl::FunctionRef<v1::Deck(int member)> changed) const {
  const Population& population = context_.population;
  std::vector<int> indexes(entries.size());
  std::ranges::transform(entries, indexes.begin(), [this](const auto& entry) {
    return IndexOfEntry(entry);
  });
  std::vector<Pairing> pairings = Pairings(
      [&](const PopulationMember& member) {
        return std::ranges::all_of(indexes, [&](int index) {
          return member.HoldingOf(index) != nullptr;
        });
      },
      max_pairs_ / 2);
  // A deck that is left without a unit cannot play.
  std::erase_if(pairings, [&](const Pairing& pairing) {
    return catalog::PlacementCount(changed(pairing.first)) == 0;
  });
  if (pairings.empty()) return std::vector<v1::Evidence>();

  MatchupList matchups;
  for (const auto& [a, b] : pairings) {
    const int opponent = matchups.AddSharedDeck(*population[b].deck);
    matchups.AddMatchup(matchups.AddSharedDeck(*population[a].deck), opponent,
                        population.Seed(a, b));
    matchups.AddMatchup(matchups.AddDeck(changed(a)), opponent,
                        population.Seed(a, b));
  }
  ASSIGN_OR_RETURN(const auto results, context_.runner.Play(matchups));
  // The change may alter no outcome at all, so this takes the largest gap, even
  // if it is 0. If `sign` is 0, it takes one that is.
  std::vector<double> gaps(pairings.size());
  for (size_t i = 0; i < gaps.size(); ++i) {
    const double gap = results[2 * i].battles[0].score() -
                       results[2 * i + 1].battles[0].score();
    gaps[i] = sign == 0 ? -std::abs(gap) : sign * gap;
  }
  const Pairing best = pairings[std::ranges::max_element(gaps) - gaps.begin()];
  const bool one = entries.size() == 1;
  std::vector twins(
      2, MakeExample(best, 0, one ? "with " + entries[0].name() : "with both",
                     one ? entries[0].name_ko() + " 사용" : "둘 다 사용"));
  twins[0].mutable_marked()->Add(entries.begin(), entries.end());
  *twins[1].mutable_deck_a() = changed(best.first);
  twins[1].mutable_deck_a()->clear_player();
  return twins;
}

std::vector<Pairing> ExampleFinder::Pairings(
    absl::FunctionRef<bool(const PopulationMember&)> wanted,
    int64_t most) const {
  const Population& population = context_.population;
  std::vector<int> firsts = population.active_members();
  std::erase_if(firsts,
                [&](int member) { return !wanted(population[member]); });
  std::vector<Pairing> pairings;
  for (const int a : firsts) {
    for (const int b : population.Opponents(
             a, static_cast<int>(most / std::ssize(firsts) + 1))) {
      if (std::ssize(pairings) < most) pairings.emplace_back(a, b);
    }
  }
  return pairings;
}

v1::Evidence ExampleFinder::MakeExample(Pairing pairing, int battle,
                                        std::string label,
                                        std::string label_ko) const {
  v1::Evidence evidence;
  evidence.set_label(std::move(label));
  evidence.set_label_ko(std::move(label_ko));
  *evidence.mutable_deck_a() = *context_.population[pairing.first].deck;
  *evidence.mutable_deck_b() = *context_.population[pairing.second].deck;
  // A report is published, and a player's id may be private.
  evidence.mutable_deck_a()->clear_player();
  evidence.mutable_deck_b()->clear_player();
  evidence.set_seed(context_.population.Seed(pairing.first, pairing.second) +
                    battle);
  return evidence;
}

int ExampleFinder::IndexOfEntry(const v1::EntryName& entry) const {
  return context_.population.entries()
      .Find(entry.kind() + "." + entry.id())
      .value();
}

}  // namespace lanesim::meta
