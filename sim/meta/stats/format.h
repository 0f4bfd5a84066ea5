// Formats figures for the sentences and tables of reports. All functions are
// thread-safe.

#ifndef LANESIM_SIM_META_STATS_FORMAT_H_
#define LANESIM_SIM_META_STATS_FORMAT_H_

#include <string>

#include "lanesim/v1/estimate.pb.h"

namespace lanesim::meta {

// Formats 0.534 as "53.4%".
std::string FormatPercent(double share);
// Formats a difference of scores or shares in points: 0.021 becomes "+2.1".
std::string FormatPoints(double difference);

using NumberFormatter = std::string (*)(double);

// Returns "+1.0 to +3.2", or in Korean "+1.0~+3.2". It is empty if the estimate
// has no interval.
std::string FormatInterval(const v1::Estimate& estimate, NumberFormatter format,
                           bool korean = false);
// Returns "+2.1 (+1.0 to +3.2)". A thin estimate also gets the word "thin" in
// the brackets.
std::string FormatWithInterval(const v1::Estimate& estimate,
                               NumberFormatter format);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_FORMAT_H_
