#include "service/bindings/c/columns.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/bindings/c/errors.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::bindings {
namespace {

using SharedPlan = std::shared_ptr<const batch::Plan>;

static_assert(int{LANESIM_A_WINS} == v1::OUTCOME_A_WINS &&
              int{LANESIM_B_WINS} == v1::OUTCOME_B_WINS &&
              int{LANESIM_DRAW} == v1::OUTCOME_DRAW &&
              int{LANESIM_ELIMINATION} == v1::END_REASON_ELIMINATION &&
              int{LANESIM_TIME_LIMIT} == v1::END_REASON_TIME_LIMIT);

template <typename T>
void PutCell(T* column, int64_t row, auto value) {
  if (column != nullptr) column[row] = static_cast<T>(value);
}

// The plan must have steps, and all of its matchups must be playable.
class ColumnSink final : public batch::Sink {
 public:
  ColumnSink(const batch::Plan& plan, const lanesim_battles& battles,
             const lanesim_totals& totals)
      : plan_(plan),
        battles_(battles),
        totals_(totals),
        matchup_(plan.MatchupNumbered(0)) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& /*units*/) override {
    const int64_t row = step_++;
    PutCell(battles_.matchup, row, matchup_.index);
    PutCell(battles_.deck_a, row, matchup_.deck_a);
    PutCell(battles_.deck_b, row, matchup_.deck_b);
    PutCell(battles_.seed, row, matchup_.SeedAt(row));
    PutCell(battles_.outcome, row, replay::ToProto(result.outcome));
    PutCell(battles_.end_reason, row, replay::ToProto(result.end_reason));
    PutCell(battles_.duration_ms, row, result.duration_ms);
    PutCell(battles_.hp_a, row, result.hp[engine::kSideA]);
    PutCell(battles_.hp_b, row, result.hp[engine::kSideB]);
  }

  void OnMatchup(const batch::Totals& totals) override {
    const int64_t row = matchup_.index;
    PutCell(totals_.matchup, row, row);
    PutCell(totals_.deck_a, row, matchup_.deck_a);
    PutCell(totals_.deck_b, row, matchup_.deck_b);
    PutCell(totals_.seed, row, matchup_.seed);
    PutCell(totals_.battles, row, totals.battles());
    PutCell(totals_.wins_a, row, totals.wins_a);
    PutCell(totals_.wins_b, row, totals.wins_b);
    PutCell(totals_.draws, row, totals.draws);
    PutCell(totals_.total_duration_ms, row, totals.duration_ms);
    if (matchup_.end_step < plan_.steps().end)
      matchup_ = plan_.NextMatchup(matchup_);
  }

  void OnError(const absl::Status& /*error*/) override {}

 private:
  const batch::Plan& plan_;
  const lanesim_battles battles_;
  const lanesim_totals totals_;
  batch::Matchup matchup_;
  int64_t step_ = 0;
};

absl::Status CheckCount(uint32_t count, absl::string_view name) {
  return CheckRange(count, name, 1, std::numeric_limits<uint32_t>::max());
}

absl::StatusOr<SharedPlan> PlanAllPairs(
    const std::shared_ptr<const batch::DeckSet>& decks, batch::Detail detail,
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
      decks, detail, pairs,
      {.max_decks = decks->size(), .max_battles = kMaxBattles});
}

absl::StatusOr<SharedPlan> PlanListed(
    const std::shared_ptr<const batch::DeckSet>& decks, batch::Detail detail,
    const lanesim_batch& asked) {
  RETURN_IF_ERROR(CheckRange(asked.matchup_count, "matchup_count", 0,
                             std::numeric_limits<int32_t>::max()));
  if (asked.matchup_count > 0)
    RETURN_IF_ERROR(CheckNotNull(asked.pairs, "pairs"));
  if (asked.counts != nullptr) {
    const std::span counts(asked.counts, asked.matchup_count);
    const auto zero = std::ranges::find(counts, 0U);
    if (zero != counts.end())
      return CheckCount(0, absl::StrCat("counts[", zero - counts.begin(), "]"));
  }
  uint64_t next_seed = asked.seed;
  SharedPlan plan = batch::Plan::OfMatchups(
      decks, detail, asked.matchup_count, [&](int64_t index) {
        const uint32_t count =
            asked.counts != nullptr ? asked.counts[index] : asked.count;
        const uint64_t seed = std::exchange(next_seed, next_seed + count);
        return batch::MatchupTerms{
            asked.pairs[2 * index], asked.pairs[2 * index + 1],
            asked.seeds != nullptr ? asked.seeds[index] : seed, count};
      });
  if (plan->battle_count() < plan->steps().size()) {
    for (int64_t index = 0; index < asked.matchup_count; ++index)
      RETURN_IF_ERROR(plan->CheckMatchup(plan->MatchupNumbered(index)));
  }
  if (plan->battle_count() > kMaxBattles) {
    return text::FieldError(
        v1::REASON_REQUEST_TOO_LARGE, "matchups", plan->battle_count(),
        absl::StrCat("have ", plan->battle_count(),
                     " battles, and the limit is ", kMaxBattles),
        absl::StatusCode::kResourceExhausted);
  }
  return plan;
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

absl::Status PlayIntoColumns(const std::shared_ptr<const batch::DeckSet>& decks,
                             const lanesim_batch& asked,
                             const CallThreads& threads,
                             const lanesim_battles* battles,
                             const lanesim_totals* totals) {
  if (asked.counts == nullptr)
    RETURN_IF_ERROR(CheckCount(asked.count, "count"));
  const batch::Detail detail =
      battles != nullptr ? batch::Detail::kBattles : batch::Detail::kTotals;
  ASSIGN_OR_RETURN(const SharedPlan plan,
                   asked.all_pairs != 0 ? PlanAllPairs(decks, detail, asked)
                                        : PlanListed(decks, detail, asked));
  RETURN_IF_ERROR(
      CheckCapacity(battles, "battles.capacity", plan->battle_count()));
  RETURN_IF_ERROR(
      CheckCapacity(totals, "totals.capacity", plan->matchup_count()));
  if (plan->battle_count() == 0) return absl::OkStatus();
  ColumnSink sink(*plan, battles != nullptr ? *battles : lanesim_battles{},
                  totals != nullptr ? *totals : lanesim_totals{});
  return PlayJob(threads,
                 [&](batch::Executor& executor, batch::JobHooks hooks) {
                   batch::StartJob(executor, plan, sink, std::move(hooks));
                 });
}

}  // namespace lanesim::bindings
