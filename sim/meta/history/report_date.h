// Checks the date of a report. Dates sort correctly as text.

#ifndef LANESIM_SIM_META_HISTORY_REPORT_DATE_H_
#define LANESIM_SIM_META_HISTORY_REPORT_DATE_H_

#include <cstddef>
#include <string>

#include "absl/time/civil_time.h"

namespace lanesim::meta {

inline constexpr size_t kDateLength = sizeof("YYYY-MM-DD") - 1;

// Returns whether `text` is a day of the calendar, written as YYYY-MM-DD.
inline bool IsReportDate(const std::string& text) {
  absl::CivilDay day;
  return text.size() == kDateLength && absl::ParseCivilTime(text, &day) &&
         day.year() > 0 && day.year() < 10'000 &&
         absl::FormatCivilTime(day) == text;
}

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_HISTORY_REPORT_DATE_H_
