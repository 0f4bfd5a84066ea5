#include "sim/run/bots/situational.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "sim/catalog/placements.h"
#include "sim/run/bots/deck_rating.h"

namespace lanesim::run {
namespace {

// A move must raise the rating by this factor, and each unit gets this many
// turns to move.
constexpr double kLeastImprovement = 1.002;
constexpr int kPlacingRounds = 2;

double ShareGained(const DeckRating& with, const DeckRating& without) {
  return without.size == 0 ? 0 : std::pow(with.size / without.size, 2) - 1;
}

bool IsSituationalItem(const Listings& listings, int32_t item) {
  return item != engine::kNone &&
         listings.equipment[item].situational != nullptr;
}

// Climbs from a formation to a better one, a unit at a time.
class Placer {
 public:
  Placer(const Listings& listings, Formation& formation)
      : listings_(listings),
        best_(formation),
        count_(formation.deck.placement_count),
        size_(RateDeck(listings, formation.deck).size) {}

  // Returns whether anything moved.
  bool PlayRound() {
    const double before = size_;
    for (int number = 0; number < count_; ++number) {
      const Formation start = best_;
      const engine::Placement& unit = start.deck.placements[number];
      // Any other unit is in its place in the line already, and may only
      // change lanes, to meet an aura or to avoid cleave.
      const bool roams = listings_.units[unit.unit].situational != nullptr;
      for (int other = 0; other < count_; ++other) {
        if (roams || other == number) TryMoves(start, number, other);
        if (other == number) continue;
        if (roams) TrySwap(start, number, other);
        TryItems(start, number, other);
      }
    }
    return size_ > before;
  }

 private:
  void Try(const Formation& formation) {
    const double size = RateDeck(listings_, formation.deck).size;
    if (size <= size_ * kLeastImprovement) return;
    best_ = formation;
    size_ = size;
  }

  // Tries the unit as number `to`, in each lane that the line allows there.
  void TryMoves(Formation moved, int from, int to) {
    const auto shift = [&](auto& list) {
      const auto first = list.begin() + std::min(from, to);
      const auto last = list.begin() + std::max(from, to) + 1;
      std::rotate(first, from < to ? first + 1 : last - 1, last);
    };
    shift(moved.deck.placements);
    shift(moved.owned);
    const auto line = std::span(moved.deck.placements).first(count_);
    const engine::Lane own = line[to].lane;
    for (const engine::Lane lane :
         {engine::Lane::kFront, engine::Lane::kMid, engine::Lane::kBack}) {
      line[to].lane = lane;
      if ((from != to || lane != own) &&
          std::ranges::is_sorted(line, {}, &engine::Placement::lane) &&
          std::ranges::count(line, lane, &engine::Placement::lane) <=
              listings_.rules.lane_limit().per_lane())
        Try(moved);
    }
  }

  void TrySwap(Formation swapped, int a, int b) {
    auto& line = swapped.deck.placements;
    std::swap(line[a], line[b]);
    std::swap(line[a].lane, line[b].lane);
    std::swap(swapped.owned[a], swapped.owned[b]);
    Try(swapped);
  }

  void TryItems(const Formation& start, int wearer, int other) {
    for (int slot = 0; slot < engine::kSlotCount; ++slot) {
      if (!IsSituationalItem(listings_,
                             start.deck.placements[wearer].equipment[slot]))
        continue;
      Formation traded = start;
      auto& line = traded.deck.placements;
      std::swap(line[wearer].equipment[slot], line[other].equipment[slot]);
      Try(traded);
    }
  }

  const Listings& listings_;
  Formation& best_;
  const int count_;
  double size_;
};

}  // namespace

double WearBest(const Listings& listings, int32_t item, engine::Deck& deck) {
  const int slot =
      catalog::SlotIndexOf(listings.rules.content().equipment(item));
  const auto units = std::span(deck.placements).first(deck.placement_count);
  // The item competes with the plain ones, so it is tried in their absence.
  for (engine::Placement& unit : units) {
    if (!IsSituationalItem(listings, unit.equipment[slot]))
      unit.equipment[slot] = engine::kNone;
  }
  const DeckRating without = RateDeck(listings, deck);
  DeckRating with;
  int32_t* best = nullptr;
  for (engine::Placement& unit : units) {
    int32_t& worn = unit.equipment[slot];
    if (worn != engine::kNone) continue;
    worn = item;
    const DeckRating rating = RateDeck(listings, deck);
    worn = engine::kNone;
    if (best != nullptr && rating.size <= with.size) continue;
    best = &worn;
    with = rating;
  }
  if (best == nullptr) return 0;
  *best = item;
  return ShareGained(with, without) / without.best_share;
}

double DeckGain(const Listings& listings, const engine::Deck& with,
                const engine::Deck& without) {
  return ShareGained(RateDeck(listings, with), RateDeck(listings, without));
}

double SituationalFactor(const Listings& listings, const engine::Deck& deck) {
  engine::Deck plain = deck;
  plain.artifact_count = plain.perk_count = 0;
  for (engine::Placement& unit : plain.placements) {
    for (int32_t& item : unit.equipment) {
      if (IsSituationalItem(listings, item)) item = engine::kNone;
    }
  }
  return 1 + ShareGained(RateDeck(listings, deck),
                         RateDeck(listings, plain, /*muted=*/~0U));
}

void ImprovePlaces(const Listings& listings, Formation& formation) {
  Placer placer(listings, formation);
  for (int round = 0; round < kPlacingRounds; ++round) {
    if (!placer.PlayRound()) return;
  }
}

}  // namespace lanesim::run
