// Builds the meta report of a ladder. All functions are thread-safe.
//
//   auto population = Population::Create(catalog, job);
//   auto schedule = ReportSchedule(*population);
//   auto counts = PlaySchedule(*schedule, runner);  // Or add up the shards'.
//   auto report = BuildReport(*schedule, *counts, runner, nullptr);

#ifndef LANESIM_SIM_META_REPORT_REPORT_H_
#define LANESIM_SIM_META_REPORT_REPORT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/schedule.h"

namespace lanesim::meta {

inline constexpr uint32_t kReportFormat = 1;

// Schedules the report's battles, and leaves some of the job's budget for the
// follow-up battles that BuildReport plays.
absl::StatusOr<Schedule> ReportSchedule(const Population& population);

// `counts` must cover the whole schedule. If `previous` is not null, the report
// also says what has moved since then.
absl::StatusOr<v1::MetaReport> BuildReport(const Schedule& schedule,
                                           const BattleCounts& counts,
                                           BatchRunner runner,
                                           const v1::MetaReport* previous);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_REPORT_H_
