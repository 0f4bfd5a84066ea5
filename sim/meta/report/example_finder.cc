#include "sim/meta/report/example_finder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

const Holding* HoldingOf(const PopulationMember& member, int entry_index) {
  const auto found =
      std::ranges::find(member.holdings, entry_index, &Holding::entry_index);
  return found == member.holdings.end() ? nullptr : &*found;
}

bool AnyMember(const PopulationMember& /*member*/) { return true; }

}  // namespace

Examples ExampleFinder::ForEntry(const v1::EntryName& entry,
                                 double sign) const {
  const Population& population = context_.population;
  const MeasuredEntries& entries = population.entries();
  const int entry_index = IndexOfEntry(entry);
  const Peers& peers = entries.PeersOf(entry_index);
  const std::vector<Pairing> pairings = Pairings(
      [&](const PopulationMember& member) {
        return HoldingOf(member, entry_index) != nullptr &&
               (!peers.empty() ||
                entries[entry_index].kind != v1::ENTRY_KIND_UNIT);
      },
      max_pairs_ / 2);
  const auto variant = [&](size_t i) {
    const PopulationMember& holder = population[pairings[i].first];
    const Holding holding = *HoldingOf(holder, entry_index);
    return peers.empty() ? entries.Without(*holder.deck, holding)
                         : entries.With(*holder.deck, {peers[i % peers.size()],
                                                       holding.position});
  };

  MatchupList matchups;
  for (size_t i = 0; const auto& [a, b] : pairings) {
    const int opponent = matchups.AddSharedDeck(*population[b].deck);
    matchups.AddMatchup(matchups.AddSharedDeck(*population[a].deck), opponent,
                        population.Seed(a, b));
    matchups.AddMatchup(matchups.AddDeck(variant(i++)), opponent,
                        population.Seed(a, b));
  }
  ASSIGN_OR_RETURN(const auto results,
                   context_.runner.Play(std::move(matchups)));
  if (pairings.empty()) return std::vector<v1::Evidence>();

  // The entry may change no outcome at all, so take the largest gap, even if it
  // is 0.
  std::vector<double> gaps;
  gaps.reserve(pairings.size());
  for (size_t i = 0; i < pairings.size(); ++i)
    gaps.push_back(sign * (results[2 * i].battles[0].score() -
                           results[2 * i + 1].battles[0].score()));
  const size_t best = std::ranges::max_element(gaps) - gaps.begin();
  std::vector examples = {
      MakeExample(pairings[best], 0, "with " + entry.name(),
                  entry.name_ko() + " 사용"),
      MakeExample(pairings[best], 0, "without it", "끈 경우")};
  *examples[1].mutable_deck_a() = variant(best);
  if (!peers.empty()) {
    const v1::EntryName peer = entries.NameOf(peers[best % peers.size()]);
    examples[1].set_label("with " + peer.name() + " instead");
    examples[1].set_label_ko(peer.name_ko() + "(으)로 교체");
  }
  return examples;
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
    return HoldingOf(member, entry_index) != nullptr;
  };
  for (const auto& [a, b] : Pairings(holds, std::min(max_pairs_, kTries))) {
    if (context_.runner.on_played) context_.runner.on_played(1);
    if (NeverFires(context_.population, ability, a, b,
                   context_.population.Seed(a, b))) {
      return std::vector{MakeExample(
          {a, b}, 0, absl::StrCat(ability.entry().name(), " never gets to it"),
          absl::StrCat(ability.entry().name_ko(), " 미발동 전투"))};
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
