#include "sim/meta/deck_likeness.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/base/random/random.h"
#include "sim/catalog/placements.h"

namespace lanesim::meta {
namespace {

// The decks are sorted in kOrders ways, and each is compared with the kWindow
// decks that follow it.
constexpr int kOrders = 16;
constexpr size_t kWindow = 4;
// An order sorts by this many MinHash values.
constexpr size_t kHashesPerOrder = 4;

// Returns the first of the parts with the least time. There must be a part.
int FastestOf(std::span<const int> parts, std::span<const double> times) {
  int fastest = parts.front();
  double least = times[fastest];
  for (const int part : parts) {
    fastest = times[part] < least ? part : fastest;
    least = std::min(least, times[part]);
  }
  return fastest;
}

// Lists each deck's parts, as sorted numbers, and weighs the parts.
class DeckParts {
 public:
  explicit DeckParts(std::span<const v1::Deck* const> decks) {
    for (const v1::Deck* deck : decks) AddDeck(*deck);
    for (double& weight : weights_) weight = std::log(decks.size() / weight);
    for (const std::vector<int>& parts : parts_) {
      double& total = totals_.emplace_back();
      for (const int part : parts) total += weights_[part];
    }
    held_.resize(weights_.size());
  }

  // Adds to `pairs` the deck's pair with each of `others` that is at least
  // `least` alike.
  void Compare(int deck, std::span<const int> others, double least,
               std::vector<AlikeDecks>& pairs) {
    for (const int part : parts_[deck]) held_[part] = weights_[part];
    for (const int other : others) {
      double shared = 0;
      for (const int part : parts_[other]) shared += held_[part];
      const double either = totals_[deck] + totals_[other] - shared;
      const auto likeness =
          static_cast<float>(either > 0 ? shared / either : 0);
      if (likeness < least) continue;
      pairs.push_back({std::min(deck, other), std::max(deck, other),
                       static_cast<float>(shared), likeness});
    }
    for (const int part : parts_[deck]) held_[part] = 0;
  }

  // Returns the decks in an order in which alike ones tend to be neighbours.
  // Each hash holds a race among the parts, which heavier parts run faster, and
  // is a deck's fastest part. So the more alike two decks are, the more often
  // their hashes agree.
  std::vector<int> Order(random::Random& random) const {
    std::vector<std::array<int, kHashesPerOrder>> hashes(parts_.size());
    std::vector<double> times(weights_.size());
    for (size_t hash = 0; hash < kHashesPerOrder; ++hash) {
      std::ranges::transform(weights_, times.begin(), [&](double weight) {
        constexpr int kSteps = 1 << 30;
        return std::log(kSteps / (random.Below(kSteps) + 0.5)) /
               (weight + 1e-9);
      });
      for (size_t deck = 0; deck < parts_.size(); ++deck) {
        hashes[deck][hash] = FastestOf(parts_[deck], times);
      }
    }
    std::vector<int> order(parts_.size());
    std::iota(order.begin(), order.end(), 0);
    random.Shuffle(order);
    std::ranges::stable_sort(order, {}, [&](int deck) { return hashes[deck]; });
    return order;
  }

 private:
  void AddDeck(const v1::Deck& deck) {
    parts_.emplace_back();
    for (const auto* lane : catalog::LanesOf(deck)) {
      for (const v1::Placement& placement : *lane) {
        const std::string_view unit = placement.has_custom()
                                          ? placement.custom().name()
                                          : placement.unit();
        AddPart(unit, "unit");
        if (placement.stars() > 1) AddPart(unit, "stars");
        for (const std::string* item : catalog::SlotsOf(placement)) {
          if (item->empty()) continue;
          AddPart(*item, "item");
          AddPart(*item, unit);
        }
      }
    }
    for (const std::string& id : deck.artifacts()) AddPart(id, "artifact");
    for (const v1::DeckPerk& perk : deck.perks()) AddPart(perk.perk(), "perk");
    for (const v1::DeckOrder& each : deck.orders())
      AddPart(each.order(), "order");
    std::ranges::sort(parts_.back());
  }

  // Adds a part to the last deck. A second copy is a part of its own.
  void AddPart(std::string_view id, std::string_view detail) {
    std::vector<int>& copies = numbers_[{id, detail}];
    auto copy = std::ranges::find_if(
        copies, [this](int part) { return last_deck_[part] != parts_.size(); });
    if (copy == copies.end()) {
      copy = copies.insert(copy, static_cast<int>(weights_.size()));
      weights_.emplace_back();
      last_deck_.emplace_back();
    }
    ++weights_[*copy];
    last_deck_[*copy] = parts_.size();
    parts_.back().push_back(*copy);
  }

  absl::flat_hash_map<std::pair<std::string_view, std::string_view>,
                      std::vector<int>>
      numbers_;
  // These two are indexed by part. While decks are being added, a weight is the
  // number of decks that have the part.
  std::vector<double> weights_;
  std::vector<size_t> last_deck_;
  // This has the weights of the parts of the deck that is being compared, and 0
  // for every other part.
  std::vector<double> held_;
  // These two are indexed by deck.
  std::vector<std::vector<int>> parts_;
  std::vector<double> totals_;
};

}  // namespace

std::vector<AlikeDecks> FindAlikeDecks(std::span<const v1::Deck* const> decks,
                                       double least) {
  DeckParts parts(decks);
  random::Random random(0);
  std::vector<AlikeDecks> pairs;
  for (int round = 0; round < kOrders; ++round) {
    const std::vector<int> order = parts.Order(random);
    for (size_t i = 0; i < order.size(); ++i) {
      const auto later = std::span(order).subspan(i + 1);
      parts.Compare(order[i], later.first(std::min(kWindow, later.size())),
                    least, pairs);
    }
  }
  const auto key = [](const AlikeDecks& pair) {
    return std::tuple(-pair.likeness, pair.first, pair.second);
  };
  std::ranges::sort(pairs, {}, key);
  pairs.erase(std::ranges::unique(pairs, {}, key).begin(), pairs.end());
  return pairs;
}

}  // namespace lanesim::meta
