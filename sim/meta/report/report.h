// The meta report, from a ladder to its last sentence. Thread-safe.
//
//   auto population = Population::Create(catalog, job);
//   auto schedule = ReportSchedule(*population);
//   auto counts = PlaySchedule(*schedule, venue);  // Or the sum of the
//   shards'. auto report = BuildReport(*schedule, *counts, venue,
//   /*previous=*/nullptr);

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

// Leaves some of the job's budget for BuildReport.
absl::StatusOr<Schedule> ReportSchedule(const Population& population);

absl::StatusOr<v1::MetaReport> BuildReport(const Schedule& schedule,
                                           const BattleCounts& counts,
                                           BatchRunner runner,
                                           const v1::MetaReport* previous);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_REPORT_H_
