#include "sim/tables/loans.h"

#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/path.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::tables {

void Lender::Add(const v1::Catalog& base) {
  for (const Table& kind : TheLayout().tables) {
    if (kind.holds != Table::Holds::kEntries || AbilitiesOf(kind) == nullptr) {
      continue;
    }
    int index = 0;
    for (const std::string_view id : catalog::ElementIds(base, *kind.list)) {
      ids_[{&kind, ""}].emplace(id);
      const auto& entry = v1::Catalog::GetReflection()->GetRepeatedMessage(
          base, kind.list, index++);
      for (const std::string_view ability :
           catalog::ElementIds(entry, *AbilitiesOf(kind))) {
        ids_[{&kind, std::string(id)}].emplace(ability);
      }
    }
  }
}

bool Lender::Covers(const Loan& loan, Report& report) {
  const bool of_entry = loan.ability.empty();
  const Owner owner = {loan.kind, of_entry ? "" : loan.entry};
  const std::string& id = of_entry ? loan.entry : loan.ability;
  const std::set<std::string>& ids = ids_[owner];
  if (ids.contains(id)) return true;
  if (reported_.contains(owner)) return false;
  if (of_entry) reported_.emplace(loan.kind, id);
  std::vector<std::string_view> known;
  if (!report.full()) known.assign(ids.begin(), ids.end());
  report.Add(loan.spot,
             absl::StrCat("neither these tables nor their base have the ",
                          of_entry ? loan.kind->noun : "ability", " ",
                          text::Quote(id), text::DidYouMean(id, known)));
  return false;
}

}  // namespace lanesim::tables
