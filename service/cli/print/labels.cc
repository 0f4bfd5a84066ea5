#include "service/cli/print/labels.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/placements.h"

namespace lanesim::cli {
namespace {

constexpr int kMaxLabelCharacters = 32;

std::string PlacementLabel(const v1::Placement& placement) {
  const std::string& name =
      placement.has_custom() ? placement.custom().name() : placement.unit();
  std::string label =
      name.empty() ? "custom" : text::Escape(name, kMaxLabelCharacters);
  if (placement.stars() > 1) absl::StrAppend(&label, "*", placement.stars());
  return label;
}

}  // namespace

std::string DeckLabel(const v1::BatchSimulateRequest& request, int index) {
  if (index < 0 || index >= request.decks_size() ||
      request.decks(index).name().empty()) {
    return absl::StrCat("deck ", index);
  }
  return text::Escape(request.decks(index).name(), kMaxLabelCharacters);
}

std::vector<std::string> PlacementLabels(const v1::Deck& deck) {
  std::vector<std::string> labels;
  for (const auto* lane : catalog::LanesOf(deck)) {
    for (const v1::Placement& placement : *lane)
      labels.push_back(PlacementLabel(placement));
  }
  return labels;
}

}  // namespace lanesim::cli
