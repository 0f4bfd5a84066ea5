#include "sim/catalog/tables/table_faults.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/faults.h"

namespace lanesim::tables {
namespace {

std::string ColumnLetters(int column) {
  constexpr int kLetters = 26;
  std::string letters;
  for (; column >= 0; column = column / kLetters - 1) {
    letters.insert(letters.begin(), static_cast<char>('A' + column % kLetters));
  }
  return letters;
}

}  // namespace

std::string CellLocation::ToString() const {
  std::string place = text::Escape(sheet);
  if (row != kAll) absl::StrAppend(&place, ": row ", row + 1);
  if (column == kAll) return place;
  absl::StrAppend(&place, ", column ", ColumnLetters(column));
  return heading.empty() ? place : absl::StrCat(place, " (", heading, ")");
}

bool TableFaults::full() const {
  return faults_.size() == catalog::Faults::kMaxListed;
}

void TableFaults::Add(CellLocation location, std::string cause) {
  if (full()) {
    ++unlisted_;
  } else {
    faults_.push_back({std::move(location), std::move(cause)});
  }
}

absl::Status TableFaults::ToStatus() const {
  if (empty()) return absl::OkStatus();
  std::vector<Fault> sorted = faults_;
  std::ranges::stable_sort(sorted, {}, [](const Fault& fault) {
    return std::tie(fault.location.sheet, fault.location.row,
                    fault.location.column);
  });
  std::vector<std::string> lines;
  lines.reserve(sorted.size() + 1);
  for (const auto& [location, cause] : sorted) {
    lines.push_back(absl::StrCat(location.ToString(), ": ", cause));
  }
  if (unlisted_ > 0) lines.push_back(absl::StrCat("and ", unlisted_, " more"));
  return absl::InvalidArgumentError(absl::StrJoin(lines, "\n"));
}

}  // namespace lanesim::tables
