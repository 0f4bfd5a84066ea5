#include "sim/meta/stats/format.h"

#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lanesim::meta {

std::string FormatPercent(double share) {
  return absl::StrFormat("%.1f%%", 100 * share);
}

std::string FormatPoints(double difference) {
  const double tenths = std::round(1000 * difference);
  return tenths == 0 ? "0.0" : absl::StrFormat("%+.1f", tenths / 10);
}

std::string FormatInterval(const v1::Estimate& estimate, NumberFormatter format,
                           bool korean) {
  if (!estimate.has_low()) return "";
  return absl::StrCat(format(estimate.low()), korean ? "~" : " to ",
                      format(estimate.high()));
}

std::string FormatWithInterval(const v1::Estimate& estimate,
                               NumberFormatter format) {
  std::string remark = FormatInterval(estimate, format);
  if (estimate.thin()) remark += remark.empty() ? "thin" : ", thin";
  return remark.empty()
             ? format(estimate.value())
             : absl::StrCat(format(estimate.value()), " (", remark, ")");
}

}  // namespace lanesim::meta
