// Figures as sentences and tables give them. Thread-safe.

#ifndef LANESIM_SIM_META_STATS_FORMAT_H_
#define LANESIM_SIM_META_STATS_FORMAT_H_

#include <string>

#include "lanesim/v1/estimate.pb.h"

namespace lanesim::meta {

// 0.534 as "53.4%".
std::string FormatPercent(double share);
// 0.021 as "+2.1": a difference of scores or shares, in points.
std::string FormatPoints(double difference);
// 2500 as "2.50 s".
std::string Time(double milliseconds);

using NumberFormatter = std::string (*)(double);

// "+1.0 to +3.2", or in Korean "+1.0~+3.2". Empty without an interval.
std::string FormatInterval(const v1::Estimate& estimate, NumberFormatter format,
                           bool korean = false);
// "+2.1 (+1.0 to +3.2)", with ", thin" before the bracket closes if it is.
std::string FormatWithInterval(const v1::Estimate& estimate,
                               NumberFormatter format);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_FORMAT_H_
