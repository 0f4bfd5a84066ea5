#include "sim/meta/report/example_finder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/placements.h"
#include "sim/meta/report/ability_firing.h"

namespace lanesim::meta {
namespace {

const Holding* HoldingOf(const PopulationMember& member, int entry_index) {
  const auto found =
      std::ranges::find(member.holdings, entry_index, &Holding::entry_index);
  return found == member.holdings.end() ? nullptr : &*found;
}

bool Anybody(const PopulationMember& /*member*/) { return true; }

}  // namespace

Examples ExampleFinder::ForEntry(const v1::EntryName& entry,
                                 double sign) const {
  const Population& population = from_.population;
  const MeasuredEntries& entries = population.entries();
  const int entry_index = IndexOfEntry(entry);
  const Peers& peers = entries[entry_index].peers;
  const std::vector<Meeting> meetings = Meetings(
      [&](const PopulationMember& member) {
        return HoldingOf(member, entry_index) != nullptr &&
               (!peers.empty() ||
                entries[entry_index].entry.kind != v1::ENTRY_KIND_UNIT);
      },
      pairs_ / 2);
  const auto variant = [&](size_t i) {
    const PopulationMember& holder = population[meetings[i].first];
    const Holding holding = *HoldingOf(holder, entry_index);
    return peers.empty() ? entries.Without(*holder.deck, holding)
                         : entries.With(*holder.deck, {peers[i % peers.size()],
                                                       holding.position});
  };

  MatchupList matchups;
  for (size_t i = 0; const auto& [a, b] : meetings) {
    const int opponent = matchups.AddSharedDeck(*population[b].deck);
    matchups.AddMatchup(matchups.AddSharedDeck(*population[a].deck), opponent,
                        population.Seed(a, b));
    matchups.AddMatchup(matchups.AddDeck(variant(i++)), opponent,
                        population.Seed(a, b));
  }
  ASSIGN_OR_RETURN(const auto pairs, from_.runner.Play(std::move(matchups)));
  if (meetings.empty()) return std::vector<v1::Evidence>();

  // A weak synergy may only make no difference, so the best that there is does.
  std::vector<double> gaps;
  gaps.reserve(meetings.size());
  for (size_t i = 0; i < meetings.size(); ++i)
    gaps.push_back(sign * (pairs[2 * i].battles[0].score() -
                           pairs[2 * i + 1].battles[0].score()));
  const size_t best = std::ranges::max_element(gaps) - gaps.begin();
  std::vector examples = {
      MakeExample(meetings[best], 0, "with " + entry.name(),
                  entry.name_ko() + " 사용"),
      MakeExample(meetings[best], 0, "without it", "끈 경우")};
  *examples[1].mutable_deck_a() = variant(best);
  if (!peers.empty()) {
    const v1::EntryName peer = entries[peers[best % peers.size()]].Name();
    examples[1].set_label("with " + peer.name() + " instead");
    examples[1].set_label_ko(peer.name_ko() + "(으)로 교체");
  }
  return examples;
}

Examples ExampleFinder::ForArchetype(const std::string& archetype) const {
  const auto is_one = [&](const PopulationMember& member) {
    return archetype == kArchetypes[member.archetype].id;
  };
  const std::vector<Meeting> meetings = Meetings(is_one, pairs_);
  ASSIGN_OR_RETURN(const auto pairs, Play(meetings));
  for (size_t i = 0; i < meetings.size(); ++i) {
    if (pairs[i].score() == 1 && !is_one(from_.population[meetings[i].second]))
      return std::vector{
          MakeExample(meetings[i], 0, "one of its wins", "승리 예시")};
  }
  return std::vector<v1::Evidence>();
}

Examples ExampleFinder::ForUnfiredAbility(
    const v1::AbilityFiring& ability) const {
  // Most battles will do, so a few are enough.
  constexpr int64_t kTries = 20;
  const int entry_index = IndexOfEntry(ability.entry());
  const auto holds = [&](const PopulationMember& member) {
    return HoldingOf(member, entry_index) != nullptr;
  };
  for (const auto& [a, b] : Meetings(holds, std::min(pairs_, kTries))) {
    if (from_.runner.on_played) from_.runner.on_played(1);
    if (NeverFires(from_.population, ability, a, b,
                   from_.population.Seed(a, b))) {
      return std::vector{MakeExample(
          {a, b}, 0, absl::StrCat(ability.entry().name(), " never gets to it"),
          absl::StrCat(ability.entry().name_ko(), " 미발동 전투"))};
    }
  }
  return std::vector<v1::Evidence>();
}

Examples ExampleFinder::ForLeaderAdvantage(double sign) const {
  const std::vector<Meeting> meetings = Meetings(Anybody, pairs_);
  ASSIGN_OR_RETURN(const auto pairs, Play(meetings));
  const auto found = std::ranges::find(pairs, sign > 0 ? 1.0 : 0.0,
                                       &PairedResult::leader_score);
  if (found == pairs.end()) return std::vector<v1::Evidence>();
  const Meeting meeting = meetings[found - pairs.begin()];
  return std::vector{MakeExample(meeting, 0, "A leads", "A 선공"),
                     MakeExample(meeting, 1, "B leads", "B 선공")};
}

Examples ExampleFinder::AnyBattle() const {
  const std::vector<Meeting> meetings = Meetings(Anybody, 1);
  return std::vector{
      MakeExample(meetings.front(), 0, "a battle of this ladder", "전투 예시")};
}

std::vector<ExampleFinder::Meeting> ExampleFinder::Meetings(
    absl::FunctionRef<bool(const PopulationMember&)> wanted,
    int64_t most) const {
  const Population& population = from_.population;
  std::vector<int> firsts = population.active_members();
  std::erase_if(firsts,
                [&](int member) { return !wanted(population[member]); });
  std::vector<Meeting> meetings;
  for (const int a : firsts) {
    for (const int b : population.Opponents(
             a, static_cast<int>(most / std::ssize(firsts) + 1))) {
      if (std::ssize(meetings) < most) meetings.emplace_back(a, b);
    }
  }
  return meetings;
}

absl::StatusOr<std::vector<PairedResult>> ExampleFinder::Play(
    const std::vector<Meeting>& meetings) const {
  const Population& population = from_.population;
  MatchupList matchups;
  for (const auto& [a, b] : meetings) {
    const int first = matchups.AddSharedDeck(*population[a].deck);
    matchups.AddMatchup(first, matchups.AddSharedDeck(*population[b].deck),
                        population.Seed(a, b));
  }
  return from_.runner.Play(std::move(matchups));
}

v1::Evidence ExampleFinder::MakeExample(Meeting meeting, int battle,
                                        std::string label,
                                        std::string label_ko) const {
  v1::Evidence evidence;
  evidence.set_label(std::move(label));
  evidence.set_label_ko(std::move(label_ko));
  *evidence.mutable_deck_a() = *from_.population[meeting.first].deck;
  *evidence.mutable_deck_b() = *from_.population[meeting.second].deck;
  evidence.set_seed(from_.population.Seed(meeting.first, meeting.second) +
                    battle);
  return evidence;
}

int ExampleFinder::IndexOfEntry(const v1::EntryName& entry) const {
  return from_.population.entries()
      .Find(entry.kind() + "." + entry.id())
      .value();
}

}  // namespace lanesim::meta
