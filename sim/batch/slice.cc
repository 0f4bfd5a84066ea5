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

// Each thread keeps a battle's storage between slices, warm in its own cache.
// Only a paused battle takes its storage elsewhere.
std::unique_ptr<engine::Battle>& ThisThreadsBattle() {
  thread_local std::unique_ptr<engine::Battle> battle;
  if (battle == nullptr) battle = std::make_unique<engine::Battle>();
  return battle;
}

}  // namespace

Slice::Slice(const Plan& plan, Assignment& assignment, int64_t& work) {
  std::unique_ptr<engine::Battle>& battle = ThisThreadsBattle();
  bool under_way = assignment.paused != nullptr;
  if (under_way) battle = std::move(assignment.paused);

  int64_t step = assignment.steps.begin;
  const int64_t end = assignment.steps.end;
  Matchup matchup = plan.MatchupAt(step);
  parts_.reserve(plan.MatchupAt(end - 1).index - matchup.index + 1);
  if (plan.detail() != Detail::kTotals) battles_.reserve(end - step);

  bool opens_part = true;
  for (; step < end && work > 0; ++step) {
    if (step == matchup.end_step) matchup = plan.After(matchup);
    const engine::Lineup* a = plan.lineup(matchup.deck_a);
    const engine::Lineup* b = plan.lineup(matchup.deck_b);
    const bool playable = a != nullptr && b != nullptr;
    if (playable) {
      if (!std::exchange(under_way, false)) {
        battle->Start(
            plan.setting(), *a, *b,
            matchup.seed + static_cast<uint64_t>(step - matchup.first_step));
      }
      if (!battle->Run(work)) {
        assignment.paused = std::move(battle);
        break;
      }
    }
    work -= kWorkPerStep;
    Part& part = opens_part ? parts_.emplace_back() : parts_.back();
    if (playable) {
      part.totals.Add(battle->outcome(), battle->duration_ms());
      if (plan.detail() != Detail::kTotals) Keep(*battle, plan.detail(), part);
    }
    opens_part = part.ends_matchup = step + 1 == matchup.end_step;
  }

  steps_ = {assignment.steps.begin, step};
  assignment.steps.begin = step;
  for (const Part& part : parts_) totals_ += part.totals;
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

void Slice::Deliver(const Plan& plan, Totals& open, Sink& sink) const {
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
}

}  // namespace lanesim::batch
