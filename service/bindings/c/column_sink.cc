#include "service/bindings/c/column_sink.h"

#include <cstdint>

#include "lanesim/v1/battle.pb.h"
#include "sim/replay/result_enums.h"

namespace lanesim::bindings {
namespace {

static_assert(int{LANESIM_A_WINS} == v1::OUTCOME_A_WINS &&
              int{LANESIM_B_WINS} == v1::OUTCOME_B_WINS &&
              int{LANESIM_DRAW} == v1::OUTCOME_DRAW &&
              int{LANESIM_ELIMINATION} == v1::END_REASON_ELIMINATION &&
              int{LANESIM_TIME_LIMIT} == v1::END_REASON_TIME_LIMIT);

template <typename T>
void PutCell(T* column, int64_t row, auto value) {
  if (column != nullptr) column[row] = static_cast<T>(value);
}

}  // namespace

ColumnSink::ColumnSink(const batch::Plan& plan, const Columns& columns,
                       RowCounts before)
    : plan_(plan),
      columns_(columns),
      before_(before),
      matchup_(plan.MatchupNumbered(0)) {}

void ColumnSink::OnBattle(const engine::BattleResult& result,
                          const batch::UnitResults& /*units*/) {
  const lanesim_battles& out = columns_.battles;
  const int64_t step = step_++;
  const int64_t row = before_.battles + step;
  PutCell(out.matchup, row, before_.matchups + matchup_.index);
  PutCell(out.deck_a, row, matchup_.deck_a);
  PutCell(out.deck_b, row, matchup_.deck_b);
  PutCell(out.seed, row, matchup_.SeedAt(step));
  PutCell(out.outcome, row, replay::ToProto(result.outcome));
  PutCell(out.end_reason, row, replay::ToProto(result.end_reason));
  PutCell(out.duration_ms, row, result.duration_ms);
  PutCell(out.hp_a, row, result.hp[engine::kSideA]);
  PutCell(out.hp_b, row, result.hp[engine::kSideB]);
}

void ColumnSink::OnMatchup(const batch::Totals& totals) {
  const lanesim_totals& out = columns_.totals;
  const int64_t row = before_.matchups + matchup_.index;
  PutCell(out.matchup, row, row);
  PutCell(out.deck_a, row, matchup_.deck_a);
  PutCell(out.deck_b, row, matchup_.deck_b);
  PutCell(out.seed, row, matchup_.seed);
  PutCell(out.battles, row, totals.battles());
  PutCell(out.wins_a, row, totals.wins_a);
  PutCell(out.wins_b, row, totals.wins_b);
  PutCell(out.draws, row, totals.draws);
  PutCell(out.total_duration_ms, row, totals.duration_ms);
  if (matchup_.end_step < plan_.steps().end)
    matchup_ = plan_.NextMatchup(matchup_);
}

}  // namespace lanesim::bindings
