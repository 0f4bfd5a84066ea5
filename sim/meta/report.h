// The meta report, from a ladder to its last sentence. Thread-safe.
//
//   auto population = Population::Create(catalog, job);
//   auto schedule = ReportSchedule(*population);
//   auto counts = Survey(*schedule, venue);  // Or the sum of the shards'.
//   auto report = Conclude(*schedule, *counts, venue, /*previous=*/nullptr);

#ifndef LANESIM_SIM_META_REPORT_H_
#define LANESIM_SIM_META_REPORT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/counts.h"
#include "sim/meta/schedule.h"
#include "sim/meta/venue.h"

namespace lanesim::meta {

inline constexpr uint32_t kReportFormat = 1;

// Leaves some of the job's budget for Conclude.
absl::StatusOr<Schedule> ReportSchedule(const Population& population);

absl::StatusOr<v1::MetaReport> Conclude(const Schedule& schedule,
                                        const Counts& counts, Venue venue,
                                        const v1::MetaReport* previous);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_H_
