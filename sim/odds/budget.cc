#include "sim/odds/budget.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/odds/stopping_rule.h"
#include "sim/odds/tree_walk.h"

namespace lanesim::odds {
namespace {

// A walk may play as many battles as a sample might, within these bounds. The
// upper one bounds its memory.
constexpr int64_t kLowestLeafLimit = 2048;
constexpr int64_t kHighestLeafLimit = 131'072;

Budget UncheckedBudget(double precision) {
  const int64_t sample = LargestSample(precision);
  return {precision, std::clamp(sample, kLowestLeafLimit, kHighestLeafLimit),
          sample};
}

std::string AdviceForLimit(int64_t max_battles) {
  const auto fits = [max_battles](double precision) {
    return UncheckedBudget(precision).most_battles() <= max_battles;
  };
  if (!fits(kCoarsestPrecision)) {
    return "even the coarsest precision needs a limit of " +
           text::FormatInteger(
               UncheckedBudget(kCoarsestPrecision).most_battles());
  }
  // The advice is rounded up to two digits.
  const double finest = Bisect(kCoarsestPrecision, 0, fits);
  const double step = std::pow(10, std::floor(std::log10(finest)) - 1);
  return absl::StrCat("ask for ", std::ceil(finest / step) * step, " or more");
}

}  // namespace

int64_t Budget::most_battles() const {
  return max_leaves + TreeWalk::kProbes + largest_sample;
}

absl::StatusOr<Budget> BudgetFor(double precision, int64_t max_battles) {
  if (precision == 0) precision = kDefaultPrecision;
  if (std::isnan(precision) || precision < 0 ||
      precision > kCoarsestPrecision) {
    return text::FieldError(
        v1::REASON_NUMBER_OUT_OF_RANGE, "precision", precision,
        absl::StrCat("must be above 0 and at most ", kCoarsestPrecision,
                     ", not ", precision, "; 0.01 is one percentage point"));
  }
  const Budget budget = UncheckedBudget(precision);
  if (budget.most_battles() <= max_battles) return budget;
  return text::FieldError(
      v1::REASON_REQUEST_TOO_LARGE, "precision", precision,
      absl::StrCat(precision, " could take more than the limit of ",
                   text::FormatCount(max_battles, "battle"), "; ",
                   AdviceForLimit(max_battles)),
      absl::StatusCode::kResourceExhausted);
}

}  // namespace lanesim::odds
