#include "sim/decks/lane_limit.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/catalog/placements.h"

namespace lanesim::decks {

LaneLimit::LaneLimit(const v1::Catalog& catalog) {
  if (catalog.lane_rules().max_units() > 0)
    per_lane_ = catalog.lane_rules().max_units();
}

int LaneLimit::per_deck() const {
  return std::min(engine::kLaneCount * per_lane_, engine::kMaxPlacements);
}

bool LaneLimit::Allows(const v1::Deck& deck) const {
  return std::max({deck.front_size(), deck.mid_size(), deck.back_size()}) <=
         per_lane_;
}

int LaneLimit::LaneWithRoom(const v1::Deck& deck, int wanted) const {
  constexpr std::array<LaneSizes, engine::kLaneCount> kNearestFirst = {
      {{0, 1, 2}, {1, 2, 0}, {2, 1, 0}}};
  return *std::ranges::find_if(kNearestFirst[wanted], [&](int lane) {
    return catalog::LanesOf(deck)[lane]->size() < per_lane_;
  });
}

LaneLimit::LaneSizes LaneLimit::Fitted(LaneSizes sizes) const {
  int overflow = 0;
  for (const int lane : {0, 1, 2, 1, 0}) {
    const int units = sizes[lane] + overflow;
    sizes[lane] = std::min(units, per_lane_);
    overflow = units - sizes[lane];
  }
  return sizes;
}

std::vector<v1::Placement> LaneLimit::Fit(v1::Deck& deck) const {
  if (Allows(deck)) return {};
  const LaneSizes sizes =
      Fitted({deck.front_size(), deck.mid_size(), deck.back_size()});
  std::vector<v1::Placement> line;
  for (auto* lane : catalog::LanesOf(deck)) {
    std::ranges::move(*lane, std::back_inserter(line));
    lane->Clear();
  }
  auto next = line.begin();
  for (size_t lane = 0; lane < sizes.size(); ++lane) {
    for (int i = 0; i < sizes[lane]; ++i)
      *catalog::LanesOf(deck)[lane]->Add() = std::move(*next++);
  }
  line.erase(line.begin(), next);
  return line;
}

void LaneLimit::Fit(engine::Deck& deck) const {
  if (deck.placement_count <= per_lane_) return;
  LaneSizes sizes = {};
  for (const engine::Placement& unit :
       std::span(deck.placements).first(deck.placement_count))
    ++sizes[static_cast<size_t>(unit.lane)];
  sizes = Fitted(sizes);
  deck.placement_count = 0;
  for (size_t lane = 0; lane < sizes.size(); ++lane) {
    for (int i = 0; i < sizes[lane]; ++i)
      deck.placements[deck.placement_count++].lane =
          static_cast<engine::Lane>(lane);
  }
}

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> WithoutLaneLimit(
    std::shared_ptr<const catalog::Catalog> catalog) {
  if (catalog->proto().lane_rules().max_units() == 0) return catalog;
  v1::Catalog content = catalog->proto();
  content.clear_lane_rules();
  return catalog::Catalog::Create(std::move(content));
}

}  // namespace lanesim::decks
