#include "sim/meta/play_schedule.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"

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
        variant_sets_(schedule.VariantSetsOf(holder)) {}

  void List(MatchupList& matchups) const {
    std::vector<std::pair<int, uint64_t>> meetings;
    meetings.reserve(opponents_.size());
    for (const int opponent : opponents_) {
      meetings.emplace_back(matchups.AddSharedDeck(*population_[opponent].deck),
                            population_.Seed(holder_, opponent));
    }
    const auto meet = [&](int deck, size_t first, size_t end) {
      for (size_t i = first; i < end; ++i)
        matchups.AddMatchup(deck, meetings[i].first, meetings[i].second);
    };
    const v1::Deck& deck = *population_[holder_].deck;
    const MeasuredEntries& entries = population_.entries();
    meet(matchups.AddSharedDeck(deck), 0, opponents_.size());
    for (const VariantSet& variant_set : variant_sets_) {
      if (!variant_set.forfeits)
        meet(matchups.AddDeck(entries.Without(deck, variant_set.holding)), 0,
             paired_);
      for (size_t turn = 0; turn < variant_set.peers.size(); ++turn) {
        const auto [first, end] = Turn(variant_set, turn);
        meet(
            matchups.AddDeck(entries.With(
                deck, {variant_set.peers[turn], variant_set.holding.position})),
            first, end);
      }
    }
  }

  // Takes its bouts off the front of `bouts`.
  void Count(std::span<const PairedResult>& pairs, BattleCounts& counts) const {
    const auto take = [&pairs](size_t count) {
      return std::exchange(pairs, pairs.subspan(count)).first(count);
    };
    const std::span<const PairedResult> base = take(opponents_.size());
    CountBase(base, counts);

    std::vector<double> scores(paired_);
    const auto count_loss = [&](Measure measure,
                                const VariantSet& variant_set) {
      counts.Add(
          measure, variant_set.holding.entry_index, population_[holder_].band,
          JackknifeTally(population_, holder_,
                         std::span(opponents_).first(paired_), [&](size_t i) {
                           return Observation{base[i].score() - scores[i]};
                         }));
    };
    for (const VariantSet& variant_set : variant_sets_) {
      std::ranges::fill(scores, 0);
      if (!variant_set.forfeits)
        std::ranges::transform(take(paired_), scores.begin(),
                               &PairedResult::score);
      count_loss(Measure::kRemoval, variant_set);
      if (variant_set.peers.empty()) continue;

      std::ranges::fill(scores, 0);
      for (size_t turn = 0; turn < variant_set.peers.size(); ++turn) {
        const auto [first, end] = Turn(variant_set, turn);
        for (size_t i = first; const PairedResult& pair : take(end - first))
          scores[i++] += pair.score();
      }
      if (schedule_.every_peer()) {
        for (double& score : scores) score /= variant_set.peers.size();
      }
      count_loss(Measure::kReplacement, variant_set);
    }
  }

 private:
  // The opponents that one of the probe's peers meets.
  std::pair<size_t, size_t> Turn(const VariantSet& variant_set,
                                 size_t turn) const {
    if (schedule_.every_peer()) return {0, paired_};
    return {paired_ * turn / variant_set.peers.size(),
            paired_ * (turn + 1) / variant_set.peers.size()};
  }

  void CountBase(std::span<const PairedResult> base,
                 BattleCounts& counts) const {
    const PopulationMember& holder = population_[holder_];
    for (size_t i = 0; i < base.size(); ++i)
      counts.AddPair(holder_, opponents_[i], base[i]);

    const auto tally = [&](auto figure) {
      return JackknifeTally(population_, holder_, opponents_, [&](size_t i) {
        return Observation{std::invoke(figure, base[i])};
      });
    };
    const JackknifeTally scores = tally(&PairedResult::score);
    const JackknifeTally durations = tally([](const PairedResult& pair) {
      return pair.Mean(&PairedResult::Battle::duration_ms) / kLongestBattleMs;
    });
    for (const Holding& holding : holder.holdings) {
      counts.Add(Measure::kWinRate, holding.entry_index, holder.band, scores);
      counts.Add(Measure::kDuration, holding.entry_index, 0, durations);
    }
    counts.Add(Measure::kDraws, 0, holder.band, tally(&PairedResult::draws));
    counts.Add(Measure::kLeader, 0, 0, tally(&PairedResult::leader_score));
    counts.Add(Measure::kTimeOuts, 0, 0, tally([](const PairedResult& pair) {
                 return pair.Mean(&PairedResult::Battle::timed_out);
               }));

    for (int other = 0; other < kArchetypeCount; ++other) {
      if (other == holder.archetype) continue;
      counts.Add(
          Measure::kMatchup, holder.archetype * kArchetypeCount + other, 0,
          JackknifeTally(population_, holder_, opponents_, [&](size_t i) {
            return Observation{
                base[i].score(),
                population_[opponents_[i]].archetype == other ? 1.0 : 0.0};
          }));
    }
    counts.Add(Measure::kArchetype, holder.archetype, holder.band,
               JackknifeTally(population_, holder_, opponents_, [&](size_t i) {
                 return Observation{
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
  const std::vector<VariantSet> variant_sets_;
};

std::vector<const std::vector<int>*> ChunksOf(const Schedule& schedule,
                                              Shard shard) {
  std::vector<const std::vector<int>*> chunks;
  for (size_t chunk = shard.index; chunk < schedule.chunks().size();
       chunk += shard.count)
    chunks.push_back(&schedule.chunks()[chunk]);
  return chunks;
}

}  // namespace

int64_t BattlesIn(const Schedule& schedule, Shard shard) {
  int64_t battles = 0;
  for (const std::vector<int>* chunk : ChunksOf(schedule, shard)) {
    for (const int member : *chunk) battles += schedule.BattlesOf(member);
  }
  return battles;
}

absl::StatusOr<BattleCounts> PlaySchedule(const Schedule& schedule,
                                          const BatchRunner& runner,
                                          Shard shard) {
  const std::vector<const std::vector<int>*> chunks = ChunksOf(schedule, shard);
  BattleCounts counts(schedule.population());
  std::mutex mutex;
  absl::Status status =
      runner.ForEach(static_cast<int>(chunks.size()), [&](int chunk) {
        std::vector<Row> rows;
        MatchupList matchups;
        for (const int member : *chunks[chunk])
          rows.emplace_back(schedule, member).List(matchups);
        ASSIGN_OR_RETURN(const std::vector<PairedResult> pairs,
                         runner.Play(std::move(matchups)));
        std::span<const PairedResult> left = pairs;
        const std::scoped_lock lock(mutex);
        for (const Row& row : rows) row.Count(left, counts);
        return absl::OkStatus();
      });
  if (!status.ok()) return status;
  return counts;
}

}  // namespace lanesim::meta
