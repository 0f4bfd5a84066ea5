#include "sim/meta/play_schedule.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <mutex>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/meta/base_row.h"
#include "sim/meta/variant_row.h"

namespace lanesim::meta {
namespace {

// A chunk has a list for its base battles, and then one for its variants.
constexpr int kListsPerChunk = 2;

void CountBaseRow(const BaseRow& row, std::span<const BattleSummary> results,
                  BattleCounts& counts) {
  const Population& population = counts.population();
  const PopulationMember& holder = population[row.member()];
  const std::vector<int>& opponents = row.opponents();
  for (size_t i = 0; i < opponents.size(); ++i)
    counts.AddMeeting(row.member(), opponents[i], row.Meeting(results, i));

  const auto tally = [&](auto observation) {
    return JackknifeTally(population, row.member(), opponents, observation);
  };
  const auto mean = [&](auto figure) {
    return tally([&](size_t i) {
      return Observation{std::invoke(figure, row.Meeting(results, i))};
    });
  };
  const JackknifeTally scores = mean(&MeetingResult::score);
  const JackknifeTally durations = mean([](const MeetingResult& meeting) {
    return meeting.Mean(&BattleSummary::duration_ms) / kLongestBattleMs;
  });
  for (const Holding& holding : holder.holdings) {
    counts.Add(Measure::kWinRate, holding.entry_index, holder.band, scores);
    counts.Add(Measure::kDuration, holding.entry_index, 0, durations);
  }
  counts.Add(Measure::kDraws, 0, holder.band, mean(&MeetingResult::draws));
  counts.Add(Measure::kTimeOuts, 0, 0, mean(&MeetingResult::time_outs));
  counts.Add(Measure::kLeader, 0, 0,
             tally([&](size_t i) { return row.LeaderScore(results, i); }));

  const auto scores_against = [&](auto is_counted) {
    return tally([&](size_t i) {
      const bool counted = is_counted(population[opponents[i]].archetype);
      return Observation{row.Meeting(results, i).score(), counted ? 1.0 : 0.0};
    });
  };
  for (int other = 0; other < kArchetypeCount; ++other) {
    if (other == holder.archetype) continue;
    counts.Add(Measure::kMatchup, holder.archetype * kArchetypeCount + other, 0,
               scores_against([&](int each) { return each == other; }));
  }
  counts.Add(
      Measure::kArchetype, holder.archetype, holder.band,
      scores_against([&](int each) { return each != holder.archetype; }));
}

}  // namespace

int64_t BattlesIn(const Schedule& schedule, Shard shard) {
  int64_t battles = 0;
  for (int chunk = 0; chunk < std::ssize(schedule.chunks()); ++chunk) {
    if (!shard.Takes(chunk)) continue;
    for (const int member : schedule.chunks()[chunk])
      battles += schedule.BattlesOf(member);
  }
  return battles;
}

absl::StatusOr<BattleCounts> PlaySchedule(const Schedule& schedule,
                                          const BatchRunner& runner,
                                          Shard shard) {
  return PlaySchedule(schedule, runner, shard,
                      [&](int /*number*/, const MatchupList& list) {
                        return runner.PlayBattles(list);
                      });
}

absl::StatusOr<BattleCounts> PlaySchedule(
    const Schedule& schedule, const BatchRunner& runner, Shard shard,
    ListPlayer play, std::span<const std::vector<BattleSummary>> guides) {
  const auto& chunks = schedule.chunks();
  BattleCounts counts(schedule.population());
  std::mutex mutex;
  const auto play_chunk = [&](int chunk) -> absl::Status {
    if (!shard.Takes(chunk)) return absl::OkStatus();
    const int number = kListsPerChunk * chunk;
    std::vector<BaseRow> rows;
    MatchupList base_list;
    for (const int member : chunks[chunk])
      rows.emplace_back(schedule, member, base_list);
    ASSIGN_OR_RETURN(const auto base, play(number, base_list));

    const bool guided = number < std::ssize(guides) && !guides[number].empty();
    std::vector<VariantRow> variant_rows;
    variant_rows.reserve(rows.size());
    MatchupList variant_list;
    for (const BaseRow& row : rows)
      variant_rows.emplace_back(schedule, row, guided ? guides[number] : base,
                                variant_list);
    ASSIGN_OR_RETURN(const auto variants, play(number + 1, variant_list));

    const std::scoped_lock lock(mutex);
    for (const BaseRow& row : rows) CountBaseRow(row, base, counts);
    for (const VariantRow& row : variant_rows)
      row.Count(base, variants, counts);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(runner.ForEach(chunks.size(), play_chunk));
  return counts;
}

MatchupList ListPairings(const Population& population,
                         const std::vector<Pairing>& pairings,
                         RandomStream stream, int pairs) {
  MatchupList matchups;
  for (const auto& [a, b] : pairings) {
    const int first = matchups.AddSharedDeck(*population[a].deck);
    matchups.AddMatchup(first, matchups.AddSharedDeck(*population[b].deck),
                        population.Seed(a, b, stream), pairs);
  }
  return matchups;
}

absl::StatusOr<std::vector<PairedResult>> PlayPairings(
    const Population& population, const BatchRunner& runner,
    const std::vector<Pairing>& pairings, RandomStream stream, int pairs) {
  return runner.Play(ListPairings(population, pairings, stream, pairs));
}

}  // namespace lanesim::meta
