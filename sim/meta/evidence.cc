#include "sim/meta/evidence.h"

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
#include "sim/catalog/placements.h"
#include "sim/meta/firing.h"

namespace lanesim::meta {
namespace {

const Holding* HoldingOf(const Member& member, int subject) {
  const auto found =
      std::ranges::find(member.holdings, subject, &Holding::subject);
  return found == member.holdings.end() ? nullptr : &*found;
}

bool Anybody(const Member& /*member*/) { return true; }

}  // namespace

Exhibits Detective::OfEntry(const v1::EntryName& entry, double sign) const {
  const Population& population = from_.population;
  const Subjects& subjects = population.subjects();
  const int subject = SubjectNamed(entry);
  const Peers& peers = subjects[subject].peers;
  const std::vector<Meeting> meetings = Meetings(
      [&](const Member& member) {
        return HoldingOf(member, subject) != nullptr &&
               (!peers.empty() ||
                subjects[subject].entry.kind != v1::ENTRY_KIND_UNIT);
      },
      bouts_ / 2);
  const auto variant = [&](size_t i) {
    const Member& holder = population[meetings[i].first];
    const Holding holding = *HoldingOf(holder, subject);
    return peers.empty() ? subjects.Without(*holder.deck, holding)
                         : subjects.With(*holder.deck, {peers[i % peers.size()],
                                                        holding.position});
  };

  Card card;
  for (size_t i = 0; const auto& [a, b] : meetings) {
    const int opponent = card.Shared(*population[b].deck);
    card.Pair(card.Shared(*population[a].deck), opponent,
              population.Seed(a, b));
    card.Pair(card.Add(variant(i++)), opponent, population.Seed(a, b));
  }
  const auto bouts = from_.venue.Play(std::move(card));
  if (!bouts.ok()) return bouts.status();
  if (meetings.empty()) return std::vector<v1::Evidence>();

  // A weak synergy may only make no difference, so the best that there is does.
  std::vector<double> gaps;
  gaps.reserve(meetings.size());
  for (size_t i = 0; i < meetings.size(); ++i)
    gaps.push_back(sign * ((*bouts)[2 * i].battles[0].score() -
                           (*bouts)[2 * i + 1].battles[0].score()));
  const size_t best = std::ranges::max_element(gaps) - gaps.begin();
  std::vector exhibits = {Exhibit(meetings[best], 0, "with " + entry.name(),
                                  entry.name_ko() + " 사용"),
                          Exhibit(meetings[best], 0, "without it", "끈 경우")};
  *exhibits[1].mutable_deck_a() = variant(best);
  if (!peers.empty()) {
    const v1::EntryName peer = subjects[peers[best % peers.size()]].Name();
    exhibits[1].set_label("with " + peer.name() + " instead");
    exhibits[1].set_label_ko(peer.name_ko() + "(으)로 교체");
  }
  return exhibits;
}

Exhibits Detective::OfArchetype(const std::string& archetype) const {
  const auto is_one = [&](const Member& member) {
    return archetype == kArchetypes[member.archetype].id;
  };
  const std::vector<Meeting> meetings = Meetings(is_one, bouts_);
  const auto bouts = Play(meetings);
  if (!bouts.ok()) return bouts.status();
  for (size_t i = 0; i < meetings.size(); ++i) {
    if ((*bouts)[i].score() == 1 &&
        !is_one(from_.population[meetings[i].second]))
      return std::vector{
          Exhibit(meetings[i], 0, "one of its wins", "승리 예시")};
  }
  return std::vector<v1::Evidence>();
}

Exhibits Detective::OfSilence(const v1::AbilityFiring& ability) const {
  // Most battles will do, so a few are enough.
  constexpr int64_t kTries = 20;
  const int subject = SubjectNamed(ability.entry());
  const auto holds = [&](const Member& member) {
    return HoldingOf(member, subject) != nullptr;
  };
  for (const auto& [a, b] : Meetings(holds, std::min(bouts_, kTries))) {
    if (from_.venue.on_played) from_.venue.on_played(1);
    if (StaysSilent(from_.population, ability, a, b,
                    from_.population.Seed(a, b))) {
      return std::vector{Exhibit(
          {a, b}, 0, absl::StrCat(ability.entry().name(), " never gets to it"),
          absl::StrCat(ability.entry().name_ko(), " 미발동 전투"))};
    }
  }
  return std::vector<v1::Evidence>();
}

Exhibits Detective::OfLeading(double sign) const {
  const std::vector<Meeting> meetings = Meetings(Anybody, bouts_);
  const auto bouts = Play(meetings);
  if (!bouts.ok()) return bouts.status();
  const auto found =
      std::ranges::find(*bouts, sign > 0 ? 1.0 : 0.0, &Bout::leader_score);
  if (found == bouts->end()) return std::vector<v1::Evidence>();
  const Meeting meeting = meetings[found - bouts->begin()];
  return std::vector{Exhibit(meeting, 0, "A leads", "A 선공"),
                     Exhibit(meeting, 1, "B leads", "B 선공")};
}

Exhibits Detective::OfAnything() const {
  const std::vector<Meeting> meetings = Meetings(Anybody, 1);
  return std::vector{
      Exhibit(meetings.front(), 0, "a battle of this ladder", "전투 예시")};
}

std::vector<Detective::Meeting> Detective::Meetings(
    absl::FunctionRef<bool(const Member&)> wanted, int64_t most) const {
  const Population& population = from_.population;
  std::vector<int> firsts = population.players();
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

absl::StatusOr<std::vector<Bout>> Detective::Play(
    const std::vector<Meeting>& meetings) const {
  const Population& population = from_.population;
  Card card;
  for (const auto& [a, b] : meetings) {
    const int first = card.Shared(*population[a].deck);
    card.Pair(first, card.Shared(*population[b].deck), population.Seed(a, b));
  }
  return from_.venue.Play(std::move(card));
}

v1::Evidence Detective::Exhibit(Meeting meeting, int battle, std::string label,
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

int Detective::SubjectNamed(const v1::EntryName& entry) const {
  return from_.population.subjects()
      .Find(entry.kind() + "." + entry.id())
      .value();
}

}  // namespace lanesim::meta
