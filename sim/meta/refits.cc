#include "sim/meta/refits.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "sim/base/text/format.h"
#include "sim/decks/lane_limit.h"

namespace lanesim::meta {

v1::LaneRefits RefitDecks(const v1::Catalog& catalog,
                          google::protobuf::RepeatedPtrField<v1::Deck>& decks) {
  const decks::LaneLimit limit(catalog);
  v1::LaneRefits refits;
  for (v1::Deck& deck : decks) {
    if (limit.Allows(deck)) continue;
    refits.set_decks(refits.decks() + 1);
    if (!limit.Fit(deck).empty()) refits.set_shortened(refits.shortened() + 1);
  }
  return refits;
}

std::string RefitClause(const v1::LaneRefits& refits) {
  std::string clause =
      absl::StrCat("refitted ", text::FormatCount(refits.decks(), "deck"),
                   " to the limit on a lane");
  if (refits.shortened() > 0) {
    absl::StrAppend(&clause, "; ", text::FormatInteger(refits.shortened()),
                    " of them had more units than the lanes hold and lost the "
                    "last ones, so the figures are biased");
  }
  return clause;
}

}  // namespace lanesim::meta
