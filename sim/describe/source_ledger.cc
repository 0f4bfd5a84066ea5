#include "sim/describe/source_ledger.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"

namespace lanesim::describe {
namespace {

// An amount that was rounded down, and the fractions that this cut off.
struct RoundedDown {
  int64_t* points;
  int64_t remainder;
};

// Hands the whole points that the remainders add up to back to the amounts that
// lost the most.
void RestoreSum(std::vector<RoundedDown>& amounts) {
  int64_t cut_off = 0;
  for (const RoundedDown& amount : amounts) cut_off += amount.remainder;
  std::ranges::stable_sort(amounts, std::greater(), &RoundedDown::remainder);
  for (const RoundedDown& amount :
       std::span(amounts).first(cut_off / Credit::kFractionsPerPoint))
    ++*amount.points;
}

// Returns the HP that the source took or kept, which unused shields do not.
int64_t HpMoved(const SourceTotals& totals) {
  int64_t sum = -totals.figures[kShieldsGiven];
  for (const int64_t amount : totals.figures) sum += amount;
  return sum;
}

}  // namespace

Source SourceLedger::Key::ToSource() const {
  Source source = {.side = side, .via = via};
  if (ability != nullptr) {
    source.kind = ability->kind;
    source.entry = *ability->entry;
    source.ability = ability->ability->id();
  }
  if (status != nullptr) source.status = *status;
  return source;
}

void SourceLedger::Add(const Credit& credit, const replay::AbilityRef* ability,
                       std::string_view via, const std::string* status) {
  accounts_[{credit.side, ability, status, via}][credit.figure] +=
      credit.fractions;
}

std::vector<SourceTotals> SourceLedger::Totals() const {
  // The order of the keys depends on addresses, and the result must not.
  std::map<Source, Fractions> by_source;
  for (const auto& [key, fractions] : accounts_) {
    Fractions& sums = by_source[key.ToSource()];
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += fractions[i];
  }

  std::vector<SourceTotals> rows(by_source.size());
  std::map<std::pair<v1::Side, size_t>, std::vector<RoundedDown>> columns;
  for (size_t next = 0; const auto& [source, fractions] : by_source) {
    SourceTotals& row = rows[next++];
    row.source = source;
    for (size_t i = 0; i < fractions.size(); ++i) {
      row.figures[i] =
          static_cast<int64_t>(fractions[i] / Credit::kFractionsPerPoint);
      columns[{source.side, i}].push_back(
          {&row.figures[i],
           static_cast<int64_t>(fractions[i] % Credit::kFractionsPerPoint)});
    }
  }
  for (auto& [column, amounts] : columns) RestoreSum(amounts);

  std::erase_if(rows, [](const SourceTotals& row) {
    return row.figures == SourceTotals().figures;
  });
  std::ranges::stable_sort(rows, {}, [](const SourceTotals& row) {
    return std::pair(row.source.side, -HpMoved(row));
  });
  return rows;
}

}  // namespace lanesim::describe
