#include "sim/meta/survey.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace lanesim::meta {
namespace {

// One deck's battles. List and Count go through them in the same order.
class Row {
 public:
  Row(const Schedule& schedule, int holder)
      : schedule_(schedule),
        population_(schedule.population()),
        holder_(holder),
        opponents_(population_.Opponents(holder, schedule.opponents())),
        paired_(
            std::min<size_t>(schedule.paired_opponents(), opponents_.size())),
        probes_(schedule.ProbesOf(holder)) {}

  void List(Card& card) const {
    std::vector<std::pair<int, uint64_t>> meetings;
    meetings.reserve(opponents_.size());
    for (const int opponent : opponents_) {
      meetings.emplace_back(card.Shared(*population_[opponent].deck),
                            population_.Seed(holder_, opponent));
    }
    const auto meet = [&](int deck, size_t first, size_t end) {
      for (size_t i = first; i < end; ++i)
        card.Pair(deck, meetings[i].first, meetings[i].second);
    };
    const v1::Deck& deck = *population_[holder_].deck;
    const Subjects& subjects = population_.subjects();
    meet(card.Shared(deck), 0, opponents_.size());
    for (const Probe& probe : probes_) {
      if (!probe.forfeits)
        meet(card.Add(subjects.Without(deck, probe.holding)), 0, paired_);
      for (size_t turn = 0; turn < probe.peers.size(); ++turn) {
        const auto [first, end] = Turn(probe, turn);
        meet(card.Add(subjects.With(
                 deck, {probe.peers[turn], probe.holding.position})),
             first, end);
      }
    }
  }

  // Takes its bouts off the front of `bouts`.
  void Count(std::span<const Bout>& bouts, Counts& counts) const {
    const auto take = [&bouts](size_t count) {
      return std::exchange(bouts, bouts.subspan(count)).first(count);
    };
    const std::span<const Bout> base = take(opponents_.size());
    CountBase(base, counts);

    std::vector<double> scores(paired_);
    const auto count_loss = [&](Measure measure, const Probe& probe) {
      counts.Add(
          measure, probe.holding.subject, population_[holder_].band,
          Tally(population_, holder_, std::span(opponents_).first(paired_),
                [&](size_t i) { return Cell{base[i].score() - scores[i]}; }));
    };
    for (const Probe& probe : probes_) {
      std::ranges::fill(scores, 0);
      if (!probe.forfeits)
        std::ranges::transform(take(paired_), scores.begin(), &Bout::score);
      count_loss(Measure::kRemoval, probe);
      if (probe.peers.empty()) continue;

      std::ranges::fill(scores, 0);
      for (size_t turn = 0; turn < probe.peers.size(); ++turn) {
        const auto [first, end] = Turn(probe, turn);
        for (size_t i = first; const Bout& bout : take(end - first))
          scores[i++] += bout.score();
      }
      if (schedule_.every_peer()) {
        for (double& score : scores) score /= probe.peers.size();
      }
      count_loss(Measure::kReplacement, probe);
    }
  }

 private:
  // The opponents that one of the probe's peers meets.
  std::pair<size_t, size_t> Turn(const Probe& probe, size_t turn) const {
    if (schedule_.every_peer()) return {0, paired_};
    return {paired_ * turn / probe.peers.size(),
            paired_ * (turn + 1) / probe.peers.size()};
  }

  void CountBase(std::span<const Bout> base, Counts& counts) const {
    const Member& holder = population_[holder_];
    for (size_t i = 0; i < base.size(); ++i)
      counts.AddBout(holder_, opponents_[i], base[i]);

    const auto tally = [&](auto figure) {
      return Tally(population_, holder_, opponents_, [&](size_t i) {
        return Cell{std::invoke(figure, base[i])};
      });
    };
    const Tally scores = tally(&Bout::score);
    const Tally durations = tally([](const Bout& bout) {
      return bout.Mean(&Bout::Battle::duration_ms) / kLongestBattleMs;
    });
    for (const Holding& holding : holder.holdings) {
      counts.Add(Measure::kWinRate, holding.subject, holder.band, scores);
      counts.Add(Measure::kDuration, holding.subject, 0, durations);
    }
    counts.Add(Measure::kDraws, 0, holder.band, tally(&Bout::draws));
    counts.Add(Measure::kLeader, 0, 0, tally(&Bout::leader_score));
    counts.Add(Measure::kTimeOuts, 0, 0, tally([](const Bout& bout) {
                 return bout.Mean(&Bout::Battle::timed_out);
               }));

    for (int other = 0; other < kArchetypeCount; ++other) {
      if (other == holder.archetype) continue;
      counts.Add(Measure::kMatchup, holder.archetype * kArchetypeCount + other,
                 0, Tally(population_, holder_, opponents_, [&](size_t i) {
                   return Cell{base[i].score(),
                               population_[opponents_[i]].archetype == other
                                   ? 1.0
                                   : 0.0};
                 }));
    }
    counts.Add(Measure::kArchetype, holder.archetype, holder.band,
               Tally(population_, holder_, opponents_, [&](size_t i) {
                 return Cell{
                     base[i].score(),
                     population_[opponents_[i]].archetype != holder.archetype
                         ? 1.0
                         : 0.0};
               }));
  }

  const Schedule& schedule_;
  const Population& population_;
  const int holder_;
  const std::vector<int> opponents_;
  const size_t paired_;
  const std::vector<Probe> probes_;
};

std::vector<const std::vector<int>*> LotsOf(const Schedule& schedule,
                                            Shard shard) {
  std::vector<const std::vector<int>*> lots;
  for (size_t lot = shard.index; lot < schedule.lots().size();
       lot += shard.count)
    lots.push_back(&schedule.lots()[lot]);
  return lots;
}

}  // namespace

int64_t BattlesIn(const Schedule& schedule, Shard shard) {
  int64_t battles = 0;
  for (const std::vector<int>* lot : LotsOf(schedule, shard)) {
    for (const int member : *lot) battles += schedule.BattlesOf(member);
  }
  return battles;
}

absl::StatusOr<Counts> Survey(const Schedule& schedule, const Venue& venue,
                              Shard shard) {
  const std::vector<const std::vector<int>*> lots = LotsOf(schedule, shard);
  Counts counts(schedule.population());
  std::mutex mutex;
  absl::Status status =
      venue.ForEach(static_cast<int>(lots.size()), [&](int lot) {
        std::vector<Row> rows;
        Card card;
        for (const int member : *lots[lot])
          rows.emplace_back(schedule, member).List(card);
        const absl::StatusOr<std::vector<Bout>> bouts =
            venue.Play(std::move(card));
        if (!bouts.ok()) return bouts.status();
        std::span<const Bout> left = *bouts;
        const std::scoped_lock lock(mutex);
        for (const Row& row : rows) row.Count(left, counts);
        return absl::OkStatus();
      });
  if (!status.ok()) return status;
  return counts;
}

}  // namespace lanesim::meta
