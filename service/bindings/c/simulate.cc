#include "service/bindings/c/simulate.h"

#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/bindings/c/column_sink.h"
#include "service/bindings/c/errors.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"

namespace lanesim::bindings {
namespace {

// A list of matchups is played in parts of this many, a few parts at a time.
// One plan for a million matchups would take a twentieth as long to make as to
// play, and the other threads would wait for it.
constexpr int64_t kMatchupsPerPart = 16'384;
constexpr int kPartsAtOnce = 4;

using SharedPlan = std::shared_ptr<const batch::Plan>;
using PartPlanner = absl::FunctionRef<SharedPlan(RowCounts from, RowCounts to)>;

// Plays each part of a batch as a job of its own.
class PartPlayer {
 public:
  // `bounds` counts the rows before each part, and last the rows of all.
  PartPlayer(std::span<const RowCounts> bounds, PartPlanner plan_of,
             const Columns& columns)
      : bounds_(bounds), plan_of_(plan_of), columns_(columns) {}

  // There must be at least one part. Call it once.
  absl::Status Play(const CallThreads& threads) {
    return PlayJob(threads,
                   [this](batch::Executor& executor, batch::JobHooks hooks) {
                     hooks_ = std::move(hooks);
                     for (int i = 0; i < kPartsAtOnce; ++i) StartNext(executor);
                   });
  }

 private:
  int64_t parts() const { return std::ssize(bounds_) - 1; }

  void StartNext(batch::Executor& executor) {
    const int64_t part = started_++;
    if (part >= parts()) return;
    const SharedPlan plan = plan_of_(bounds_[part], bounds_[part + 1]);
    const auto sink =
        std::make_shared<ColumnSink>(*plan, columns_, bounds_[part]);
    // The hook keeps the sink alive.
    const auto on_done = [this, sink, &executor](const absl::Status& status) {
      EndPart(status);
      StartNext(executor);
    };
    batch::StartJob(executor, plan, *sink, {.on_done = on_done});
  }

  // After the last part, this ends the batch with the first error, if any.
  void EndPart(const absl::Status& status) {
    const std::scoped_lock lock(mutex_);
    status_.Update(status);
    if (++ended_ == parts()) hooks_.on_done(status_);
  }

  const std::span<const RowCounts> bounds_;
  const PartPlanner plan_of_;
  const Columns columns_;
  batch::JobHooks hooks_;
  std::atomic<int64_t> started_ = 0;

  // Guards the members below.
  std::mutex mutex_;
  int64_t ended_ = 0;
  absl::Status status_;
};

absl::Status CheckCount(uint32_t count, absl::string_view name) {
  return CheckRange(count, name, 1, std::numeric_limits<uint32_t>::max());
}

uint32_t CountOf(const lanesim_batch& asked, int64_t matchup) {
  return asked.counts != nullptr ? asked.counts[matchup] : asked.count;
}

absl::Status CheckListedMatchup(const CompiledDecks& decks,
                                const lanesim_batch& asked, int64_t matchup) {
  const auto path = [matchup](const char* field) {
    return absl::StrCat("matchups[", matchup, "].", field);
  };
  RETURN_IF_ERROR(decks.At(asked.pairs[2 * matchup], path("deck_a")).status());
  RETURN_IF_ERROR(
      decks.At(asked.pairs[2 * matchup + 1], path("deck_b")).status());
  return CheckCount(CountOf(asked, matchup),
                    absl::StrCat("counts[", matchup, "]"));
}

// Checks a list of matchups, and returns the bounds of its parts.
absl::StatusOr<std::vector<RowCounts>> CutIntoParts(
    const CompiledDecks& decks, const lanesim_batch& asked) {
  RETURN_IF_ERROR(CheckRange(asked.matchup_count, "matchup_count", 0,
                             std::numeric_limits<int32_t>::max()));
  if (asked.matchup_count > 0)
    RETURN_IF_ERROR(CheckNotNull(asked.pairs, "pairs"));
  const auto is_deck = [count = decks.messages->size()](int32_t index) {
    return index >= 0 && index < count;
  };
  std::vector<RowCounts> bounds;
  int64_t battles = 0;
  for (int64_t matchup = 0; matchup < asked.matchup_count; ++matchup) {
    if (matchup % kMatchupsPerPart == 0) bounds.push_back({matchup, battles});
    const uint32_t count = CountOf(asked, matchup);
    if (count == 0 || !is_deck(asked.pairs[2 * matchup]) ||
        !is_deck(asked.pairs[2 * matchup + 1])) {
      RETURN_IF_ERROR(CheckListedMatchup(decks, asked, matchup));
    }
    battles += count;
  }
  bounds.push_back({asked.matchup_count, battles});
  if (battles <= kMaxBattles) return bounds;
  return text::FieldError(
      v1::REASON_REQUEST_TOO_LARGE, "matchups", battles,
      absl::StrCat("have ", battles, " battles, and the limit is ",
                   kMaxBattles),
      absl::StatusCode::kResourceExhausted);
}

SharedPlan PlanPart(const CompiledDecks& decks, batch::Detail detail,
                    const lanesim_batch& asked, RowCounts from, RowCounts to) {
  uint64_t next_seed = asked.seed + from.battles;
  const auto terms = [&](int32_t index) {
    const int64_t matchup = from.matchups + index;
    const uint32_t count = CountOf(asked, matchup);
    const uint64_t seed = std::exchange(next_seed, next_seed + count);
    return batch::MatchupTerms{
        asked.pairs[2 * matchup], asked.pairs[2 * matchup + 1],
        asked.seeds != nullptr ? asked.seeds[matchup] : seed, count};
  };
  return batch::Plan::OfMatchups(
      decks.set, detail, static_cast<int32_t>(to.matchups - from.matchups),
      terms);
}

absl::StatusOr<SharedPlan> PlanAllPairs(const CompiledDecks& decks,
                                        batch::Detail detail,
                                        const lanesim_batch& asked) {
  if (asked.pairs != nullptr || asked.matchup_count != 0 ||
      asked.counts != nullptr || asked.seeds != nullptr) {
    return text::FieldError(
        v1::REASON_CONFLICTING_FIELD, "all_pairs", "",
        "cannot go with a list of matchups, of counts or of seeds");
  }
  v1::AllPairs pairs;
  pairs.set_seed(asked.seed);
  pairs.set_count(asked.count);
  return batch::Plan::OfAllPairs(
      decks.set, detail, pairs,
      {.max_decks = decks.set->size(), .max_battles = kMaxBattles});
}

absl::Status CheckCapacity(const auto* columns, const char* name,
                           int64_t rows) {
  if (columns == nullptr || columns->capacity >= rows) return absl::OkStatus();
  return text::FieldError(v1::REASON_RESPONSE_TOO_LARGE, name,
                          columns->capacity,
                          absl::StrCat("is ", columns->capacity,
                                       ", and the batch has ", rows, " rows"));
}

}  // namespace

absl::Status Simulate(const CompiledDecks& decks, const lanesim_batch& asked,
                      const CallThreads& threads,
                      const lanesim_battles* battles,
                      const lanesim_totals* totals) {
  const auto play = [&](std::span<const RowCounts> bounds,
                        PartPlanner plan_of) {
    const RowCounts rows = bounds.back();
    RETURN_IF_ERROR(CheckCapacity(battles, "battles.capacity", rows.battles));
    RETURN_IF_ERROR(CheckCapacity(totals, "totals.capacity", rows.matchups));
    if (rows.battles == 0) return absl::OkStatus();
    Columns columns;
    if (battles != nullptr) columns.battles = *battles;
    if (totals != nullptr) columns.totals = *totals;
    return PartPlayer(bounds, plan_of, columns).Play(threads);
  };

  if (asked.counts == nullptr)
    RETURN_IF_ERROR(CheckCount(asked.count, "count"));
  const batch::Detail detail =
      battles != nullptr ? batch::Detail::kBattles : batch::Detail::kTotals;
  if (asked.all_pairs != 0) {
    ASSIGN_OR_RETURN(SharedPlan plan, PlanAllPairs(decks, detail, asked));
    const RowCounts bounds[] = {{},
                                {plan->matchup_count(), plan->battle_count()}};
    return play(bounds,
                [&](RowCounts /*from*/, RowCounts /*to*/) { return plan; });
  }
  ASSIGN_OR_RETURN(const auto bounds, CutIntoParts(decks, asked));
  return play(bounds, [&](RowCounts from, RowCounts to) {
    return PlanPart(decks, detail, asked, from, to);
  });
}

}  // namespace lanesim::bindings
