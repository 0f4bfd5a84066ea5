#include "sim/meta/figures.h"

#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lanesim::meta {

std::string Percent(double share) {
  return absl::StrFormat("%.1f%%", 100 * share);
}

std::string Points(double difference) {
  const double tenths = std::round(1000 * difference);
  return tenths == 0 ? "0.0" : absl::StrFormat("%+.1f", tenths / 10);
}

std::string Time(double milliseconds) {
  return absl::StrFormat("%.2f s", milliseconds / 1000);
}

std::string Interval(const v1::Estimate& estimate, Format format, bool korean) {
  if (!estimate.has_low()) return "";
  return absl::StrCat(format(estimate.low()), korean ? "~" : " to ",
                      format(estimate.high()));
}

std::string WithItsInterval(const v1::Estimate& estimate, Format format) {
  std::string remark = Interval(estimate, format);
  if (estimate.thin()) remark += remark.empty() ? "thin" : ", thin";
  return remark.empty()
             ? format(estimate.value())
             : absl::StrCat(format(estimate.value()), " (", remark, ")");
}

}  // namespace lanesim::meta
