// Writes a plan's results into the caller's arrays.

#ifndef LANESIM_SERVICE_BINDINGS_C_COLUMN_SINK_H_
#define LANESIM_SERVICE_BINDINGS_C_COLUMN_SINK_H_

#include <cstdint>

#include "absl/status/status.h"
#include "service/bindings/c/lanesim.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/result.h"

namespace lanesim::bindings {

// The arrays that a call fills. Those that were not asked for are null.
struct Columns {
  lanesim_battles battles = {};
  lanesim_totals totals = {};
};

// Counts the rows of each kind.
struct RowCounts {
  int64_t matchups = 0;
  int64_t battles = 0;
};

class ColumnSink final : public batch::Sink {
 public:
  // The plan must have steps, and all of its matchups must be playable. Its
  // rows come after those that `before` counts.
  ColumnSink(const batch::Plan& plan, const Columns& columns, RowCounts before);

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override;
  void OnMatchup(const batch::Totals& totals) override;
  void OnError(const absl::Status& /*error*/) override {}

 private:
  const batch::Plan& plan_;
  const Columns columns_;
  const RowCounts before_;
  batch::Matchup matchup_;
  int64_t step_ = 0;
};

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_COLUMN_SINK_H_
