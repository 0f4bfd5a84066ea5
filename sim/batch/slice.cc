#include "sim/batch/slice.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/lineup_set.h"
#include "sim/batch/own_rules.h"
#include "sim/batch/pairing.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/replay/prepared_inputs.h"
#include "sim/replay/recording.h"

namespace lanesim::batch {
namespace {

// These are the costs of a step beyond its events, in the engine's work units.
constexpr int64_t kWorkPerStep = 8;
constexpr int64_t kWorkPerKnownUnit = 2;
constexpr int64_t kWorkPerError = 40;
constexpr int64_t kWorkPerReplay = 200;
// A search of the known results tests this many draws in one unit of work.
constexpr int64_t kTestsPerWork = 4;

void ExpectDeck(engine::Battle& battle, const Plan& plan, int32_t deck) {
  if (const engine::Lineup* lineup = plan.lineup(deck)) battle.Expect(*lineup);
}

}  // namespace

BattleWorkspace::BattleWorkspace() = default;
BattleWorkspace::~BattleWorkspace() = default;

Slice::Slice(const Plan& plan, Assignment& assignment, int64_t& work)
    : steps_{assignment.steps.begin, assignment.steps.begin},
      under_way_(assignment.paused != nullptr) {
  // Each thread keeps a battle's storage between slices, warm in its own cache.
  // Only a paused battle takes its storage elsewhere.
  using CachedWorkspace = fiber::ThreadCached<BattleWorkspace>;
  CachedWorkspace workspace =
      under_way_ ? CachedWorkspace(std::move(assignment.paused))
                 : CachedWorkspace();

  KnownResults* known = assignment.known.get();
  const int64_t end = assignment.steps.end;
  Matchup matchup = plan.MatchupAt(steps_.begin);
  const int64_t most_steps =
      std::min(assignment.steps.size(), work / kWorkPerStep);
  parts_.reserve(
      std::min(plan.MatchupAt(end - 1).index - matchup.index + 1, most_steps));
  if (plan.detail() != Detail::kTotals) battles_.reserve(most_steps);

  while (matchup.end_step < end && work > 0) {
    const Matchup next = plan.NextMatchup(matchup);
    if (!next.has_own_rules()) {
      if (next.deck_a != matchup.deck_a)
        ExpectDeck(workspace->battle, plan, next.deck_a);
      if (next.deck_b != matchup.deck_b)
        ExpectDeck(workspace->battle, plan, next.deck_b);
    }
    Play(plan, matchup, matchup.end_step, *workspace, known, work);
    matchup = next;
  }
  if (work > 0) Play(plan, matchup, end, *workspace, known, work);

  assignment.steps.begin = steps_.end;
  if (under_way_) {
    assignment.paused = workspace.Release();
  } else {
    workspace->recording.reset();
    workspace->spare_lineups.reset();
  }
  for (const Part& part : parts_) totals_ += part.totals;
}

[[gnu::always_inline]] inline void Slice::PlayOne(
    Detail detail, const Matchup& matchup, const Pairing& pairing,
    BattleWorkspace& workspace, Totals& totals, bool log_draws, int64_t& work) {
  engine::Battle& battle = workspace.battle;
  const uint64_t seed = matchup.SeedAt(steps_.end);
  if (detail == Detail::kReplay) [[unlikely]] {
    under_way_ = !Record(matchup, pairing, seed, workspace, work);
  } else {
    if (!under_way_) {
      workspace.logs_draws = log_draws;
      battle.Start(*pairing.setting, *pairing.lineups[engine::kSideA],
                   *pairing.lineups[engine::kSideB], seed, /*recorder=*/nullptr,
                   log_draws ? &workspace.draws : nullptr);
    }
    under_way_ = !battle.Run(work);
  }
  if (under_way_) return;
  ++steps_.end;
  work -= kWorkPerStep;
  totals.Add(battle.outcome(), battle.duration_ms());
  if (detail == Detail::kTotals) return;
  battles_.push_back(battle.result());
  if (detail != Detail::kBattles) AppendUnitResults(battle, units_);
}

[[gnu::always_inline]] inline void Slice::Play(
    const Plan& plan, const Matchup& matchup, int64_t end,
    BattleWorkspace& workspace, KnownResults* known, int64_t& work) {
  int64_t& step = steps_.end;
  Part& part = parts_.emplace_back();
  if (!plan.CanPlay(matchup)) {
    work -= kWorkPerError;
    step = end;
    part.ends_matchup = step == matchup.end_step;
    return;
  }
  int64_t set_up_work = 0;
  const Pairing pairing =
      matchup.has_own_rules()
          ? plan.own_rules().PairingOf(matchup, workspace.spare_lineups,
                                       set_up_work)
          : plan.PairingOf(matchup);
  if (plan.detail() >= Detail::kUnits) {
    const auto [a, b] = pairing.lineups;
    part.placement_counts = {static_cast<uint8_t>(a->placement_count()),
                             static_cast<uint8_t>(b->placement_count())};
  }
  const bool reusing = known != nullptr && known->TurnTo(matchup);
  do {
    if (reusing && !under_way_ &&
        !AnswerKnown(plan.detail(), matchup, end, *known, work))
      break;
    PlayOne(plan.detail(), matchup, pairing, workspace, part.totals,
            reusing && known->has_room(), work);
    if (under_way_) break;
    if (reusing && workspace.logs_draws) {
      known->Add(matchup.SeedAt(step - 1), workspace.battle, workspace.draws,
                 plan.detail());
    }
  } while (step < end && work > 0);
  // Charging this last lets a costly set-up serve for more than one battle.
  work -= set_up_work;
  part.ends_matchup = step == matchup.end_step;
  if (under_way_ && part.totals.battles() == 0) parts_.pop_back();
}

bool Slice::AnswerKnown(Detail detail, const Matchup& matchup, int64_t end,
                        KnownResults& known, int64_t& work) {
  int64_t& step = steps_.end;
  Totals& totals = parts_.back().totals;
  if (detail == Detail::kTotals && known.IsCertain()) {
    totals += known.CertainTotals(matchup.SeedAt(step), end - step);
    totals_.known += end - step;
    work -= kWorkPerStep;
    step = end;
    return false;
  }
  for (; step < end && work > 0; ++step, ++totals_.known) {
    if (!known.in_use()) return true;
    const auto [battle, tests] = known.Find(matchup.SeedAt(step));
    if (!battle) return true;
    const engine::BattleResult& result = known.result(*battle);
    totals.Add(result.outcome, result.duration_ms);
    work -= 1 + tests / kTestsPerWork;
    if (detail == Detail::kTotals) continue;
    // This work also bounds the memory that a slice's results take.
    const std::span<const engine::UnitResult> units = known.units(*battle);
    work -= kWorkPerStep + kWorkPerKnownUnit * std::ssize(units);
    battles_.push_back(result);
    units_.insert(units_.end(), units.begin(), units.end());
  }
  return false;
}

bool Slice::Record(const Matchup& matchup, const Pairing& pairing,
                   uint64_t seed, BattleWorkspace& workspace, int64_t& work) {
  if (!under_way_) {
    const auto [index_a, index_b] = pairing.replay_indexes;
    const auto [a, b] = pairing.lineups;
    workspace.recording = pairing.replay_inputs->Begin(
        {index_a, *a}, {index_b, *b}, seed, workspace.battle);
    work -= kWorkPerReplay;
  }
  if (!workspace.recording->Run(work)) return false;
  replays_.push_back(workspace.recording->Take());
  if (const absl::Status& error = workspace.recording->status(); !error.ok()) {
    status_ = text::FieldError(
        v1::REASON_REPLAY_TOO_LARGE,
        absl::StrCat("matchups[", matchup.index, "]"), seed,
        absl::StrCat("at seed ", seed, ", ", error.message()), error.code());
    work = std::min<int64_t>(work, 0);
  }
  return true;
}

int64_t Slice::bytes() const {
  size_t bytes = parts_.capacity() * sizeof(Part) +
                 battles_.capacity() * sizeof(engine::BattleResult) +
                 units_.capacity() * sizeof(engine::UnitResult);
  for (const std::string& replay : replays_) bytes += replay.capacity();
  return static_cast<int64_t>(bytes);
}

absl::Status Slice::Deliver(const Plan& plan, Totals& open, Sink& sink) const {
  RETURN_IF_ERROR(status_);
  const std::string* replay = replays_.data();
  const engine::BattleResult* battle = battles_.data();
  const engine::UnitResult* units = units_.data();
  const int64_t first_index = plan.MatchupAt(steps_.begin).index;
  for (const Part& part : parts_) {
    const int64_t count = part.totals.battles();
    if (count == 0) {
      fiber::MayPause();
      const int64_t index = first_index + (&part - parts_.data());
      if (part.ends_matchup)
        sink.OnError(plan.CheckMatchup(plan.MatchupNumbered(index)));
      continue;
    }
    if (plan.detail() != Detail::kTotals) {
      const auto [count_a, count_b] = part.placement_counts;
      for (int64_t i = 0; i < count; ++i, units += count_a + count_b) {
        if (plan.detail() == Detail::kReplay) sink.OnReplay(*replay++);
        sink.OnBattle(*battle++,
                      {{{units, count_a}, {units + count_a, count_b}}});
      }
    }
    if (!part.ends_matchup) {
      sink.OnUnfinished(open += part.totals);
    } else if (&part == parts_.data()) {
      sink.OnMatchup(std::exchange(open, {}) += part.totals);
    } else {
      sink.OnMatchup(part.totals);
    }
  }
  return absl::OkStatus();
}

}  // namespace lanesim::batch
