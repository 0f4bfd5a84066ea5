#include "sim/catalog/tables/table_faults.h"

#include <tuple>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"

namespace lanesim::tables {
namespace {

std::string ColumnLetters(int column) {
  constexpr int kLetters = 26;
  std::string letters;
  for (; column >= 0; column = column / kLetters - 1)
    letters.insert(letters.begin(), static_cast<char>('A' + column % kLetters));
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

absl::Status TableFaults::ToStatus() const {
  FaultList sorted = *this;
  sorted.SortBy([](const Fault& fault) {
    return std::tie(fault.place.sheet, fault.place.row, fault.place.column);
  });
  return sorted.ToStatus([](const Fault& fault) {
    return absl::StrCat(fault.place.ToString(), ": ", fault.cause);
  });
}

}  // namespace lanesim::tables
