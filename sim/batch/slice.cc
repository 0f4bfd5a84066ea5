#include "sim/batch/slice.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"

namespace lanesim::batch {
namespace {

// What a step costs beyond its events, in the engine's units of work.
constexpr int64_t kWorkPerStep = 8;
constexpr int64_t kWorkPerReplay = 3000;
constexpr int64_t kWorkPerReplayEvent = 25;

// Each thread keeps a battle's storage between slices, warm in its own cache.
// Only a paused battle takes its storage elsewhere.
std::unique_ptr<engine::Battle>& ThisThreadsBattle() {
  thread_local std::unique_ptr<engine::Battle> battle;
  if (battle == nullptr) battle = std::make_unique<engine::Battle>();
  return battle;
}

void PrefetchDeck(const Plan& plan, int32_t deck) {
  if (const engine::Lineup* lineup = plan.lineup(deck)) lineup->Prefetch();
}

}  // namespace

Slice::Slice(const Plan& plan, Assignment& assignment, int64_t& work)
    : steps_{assignment.steps.begin, assignment.steps.begin},
      under_way_(assignment.paused != nullptr) {
  std::unique_ptr<engine::Battle>& battle = ThisThreadsBattle();
  if (under_way_) battle = std::move(assignment.paused);

  const int64_t end = assignment.steps.end;
  Matchup matchup = plan.MatchupAt(steps_.begin);
  parts_.reserve(plan.MatchupAt(end - 1).index - matchup.index + 1);
  if (plan.detail() != Detail::kTotals)
    battles_.reserve(assignment.steps.size());

  while (matchup.end_step < end && work > 0) {
    const Matchup next = plan.After(matchup);
    if (next.deck_a != matchup.deck_a) PrefetchDeck(plan, next.deck_a);
    if (next.deck_b != matchup.deck_b) PrefetchDeck(plan, next.deck_b);
    Play(plan, matchup, matchup.end_step, *battle, work);
    matchup = next;
  }
  if (work > 0) Play(plan, matchup, end, *battle, work);

  assignment.steps.begin = steps_.end;
  if (under_way_) assignment.paused = std::move(battle);
  for (const Part& part : parts_) totals_ += part.totals;
}

[[gnu::always_inline]] inline void Slice::Play(const Plan& plan,
                                               const Matchup& matchup,
                                               int64_t end,
                                               engine::Battle& battle,
                                               int64_t& work) {
  const engine::Lineup* a = plan.lineup(matchup.deck_a);
  const engine::Lineup* b = plan.lineup(matchup.deck_b);
  int64_t& step = steps_.end;
  Part& part = parts_.emplace_back();
  if (a == nullptr || b == nullptr) {
    work -= kWorkPerStep;
    ++step;
    return;
  }
  do {
    const uint64_t seed =
        matchup.seed + static_cast<uint64_t>(step - matchup.first_step);
    if (!under_way_) battle.Start(plan.setting(), *a, *b, seed);
    under_way_ = !battle.Run(work);
    if (under_way_) break;
    work -= kWorkPerStep;
    part.totals.Add(battle.outcome(), battle.duration_ms());
    if (plan.detail() != Detail::kTotals) {
      Keep(battle, plan.detail(), part);
      if (plan.detail() == Detail::kReplay)
        KeepReplay(plan, matchup, seed, work);
    }
  } while (++step < end && work > 0);
  part.ends_matchup = step == matchup.end_step;
  if (under_way_ && part.totals.battles() == 0) parts_.pop_back();
}

void Slice::Keep(const engine::Battle& battle, Detail detail, Part& part) {
  battles_.push_back(battle.result());
  if (detail == Detail::kBattles) return;
  for (const int side : {engine::kSideA, engine::kSideB}) {
    const int count = battle.placement_count(side);
    part.placement_counts[side] = static_cast<uint8_t>(count);
    for (int number = 0; number < count; ++number) {
      units_.push_back(battle.unit_result(side, number));
    }
  }
}

// Recording cannot pause, but a replay's size limit bounds it. Playing the
// battle a second time costs little beside writing its events.
void Slice::KeepReplay(const Plan& plan, const Matchup& matchup, uint64_t seed,
                       int64_t& work) {
  const absl::StatusOr<v1::Replay> replay = plan.Record(matchup, seed);
  if (!replay.ok()) {
    status_ = replay.status();
    work = std::min<int64_t>(work, 0);
    return;
  }
  work -= kWorkPerReplay + kWorkPerReplayEvent * replay->events_size();
  replays_.push_back(replay->SerializeAsString());
}

absl::Status Slice::Deliver(const Plan& plan, Totals& open, Sink& sink) const {
  if (!status_.ok()) return status_;
  const std::string* replay = replays_.data();
  const engine::BattleResult* battle = battles_.data();
  const engine::UnitResult* units = units_.data();
  int64_t step = steps_.begin;
  for (const Part& part : parts_) {
    const int64_t count = part.totals.battles();
    if (count == 0) {
      sink.OnError(plan.Fault(plan.MatchupAt(step++)));
      continue;
    }
    step += count;
    if (plan.detail() != Detail::kTotals) {
      const auto [count_a, count_b] = part.placement_counts;
      for (int64_t i = 0; i < count; ++i, units += count_a + count_b) {
        if (plan.detail() == Detail::kReplay) sink.OnReplay(*replay++);
        sink.OnBattle(*battle++,
                      {{{units, count_a}, {units + count_a, count_b}}});
      }
    }
    if (!part.ends_matchup) {
      open += part.totals;
    } else if (&part == parts_.data()) {
      sink.OnMatchup(std::exchange(open, {}) += part.totals);
    } else {
      sink.OnMatchup(part.totals);
    }
  }
  return absl::OkStatus();
}

}  // namespace lanesim::batch
