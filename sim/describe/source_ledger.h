// Adds up the amounts that a battle's sources are credited with. Several
// sources may share one point of damage, so the ledger counts fractions, and
// rounds them only at the end.

#ifndef LANESIM_SIM_DESCRIBE_SOURCE_LEDGER_H_
#define LANESIM_SIM_DESCRIBE_SOURCE_LEDGER_H_

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/numeric/int128.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/describe/sources.h"
#include "sim/replay/cause_index.h"

namespace lanesim::describe {

// An amount of one figure that a side has earned, or a part of such an amount.
struct Credit {
  static constexpr int64_t kFractionsPerPoint = 1 << 20;

  Credit(v1::Side earner, Figure of, int64_t points)
      : side(earner),
        figure(of),
        fractions(absl::int128(points) * kFractionsPerPoint) {}

  // Divides the credit among `items` in proportion to their weights, and calls
  // `take` with each item and its part. No weight may be negative, and one must
  // be positive. The parts add up to the credit exactly.
  void Divide(const auto& items, auto weight_of, auto take) const {
    int64_t weight_left = 0;
    for (const auto& item : items) weight_left += std::invoke(weight_of, item);
    absl::int128 left = fractions;
    for (const auto& item : items) {
      const int64_t weight = std::invoke(weight_of, item);
      if (weight == 0 || weight_left == 0) continue;
      Credit part = *this;
      part.fractions = left * weight / weight_left;
      take(item, part);
      left -= part.fractions;
      weight_left -= weight;
    }
  }

  v1::Side side;
  Figure figure;
  absl::int128 fractions;
};

// The ledger is not thread-safe.
class SourceLedger {
 public:
  // `ability` and `status` may be null. What the three last arguments point to
  // must outlive the ledger.
  void Add(const Credit& credit, const replay::AbilityRef* ability,
           std::string_view via, const std::string* status = nullptr);

  // Returns the sources that have any amount, in the order of SummarizeSources.
  // They are rounded so that each figure of each side keeps its sum.
  std::vector<SourceTotals> Totals() const;

 private:
  // Stands for a Source, and is quicker to compare.
  struct Key {
    friend auto operator<=>(const Key&, const Key&) = default;
    Source ToSource() const;

    v1::Side side;
    const replay::AbilityRef* ability;
    const std::string* status;
    std::string_view via;
  };
  using Fractions = std::array<absl::int128, kFigureNames.size()>;

  std::map<Key, Fractions> accounts_;
};

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_SOURCE_LEDGER_H_
