#include "sim/run/bots/catalog_ratings.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>

#include "sim/base/fiber/pause.h"
#include "sim/base/random/random.h"
#include "sim/engine/inputs.h"
#include "sim/run/battles.h"
#include "sim/run/bots/deck_rating.h"

namespace lanesim::run {
namespace {

// A unit is tried in this many stand-ins of this day.
constexpr int kHostDecks = 6;
constexpr int kHostDay = 6;
// The abilities of plain units are rated at less than they do, so only this
// share of a situational unit's gain counts when bots compare the two.
constexpr double kUnitGainShare = 0.5;

// The same decks serve every unit, so that units compare fairly.
using HostDecks = std::array<engine::Deck, kHostDecks>;

// Returns the mean of what the unit's abilities add in each host's best place.
double UnitGain(const Listings& listings, const HostDecks& hosts, int32_t unit,
                int stars) {
  double total = 0;
  for (const engine::Deck& host : hosts) {
    const int last = host.placement_count - 1;
    double with = 0;
    double without = 0;
    for (const int number : {0, last / 2, last}) {
      engine::Deck tried = host;
      tried.placements[number].unit = unit;
      tried.placements[number].stars = stars;
      with = std::max(with, RateDeck(listings, tried).size);
      without = std::max(without, RateDeck(listings, tried, 1U << number).size);
    }
    total += with - without;
  }
  return kUnitGainShare * total / kHostDecks;
}

}  // namespace

std::shared_ptr<const CatalogRatings> RateCatalog(const Rulebook& rules) {
  CatalogRatings ratings = {.listings = Listings(rules), .unit_gains = {}};
  const Listings& listings = ratings.listings;
  ratings.unit_gains.resize(listings.units.size());
  if (listings.any_situational) {
    random::Random random(0);
    HostDecks hosts;
    for (engine::Deck& host : hosts) host = StandIn(rules, kHostDay, random);
    for (int32_t unit = 0;
         unit < std::ssize(listings.units) && !fiber::StopRequested(); ++unit) {
      if (listings.units[unit].situational == nullptr) continue;
      for (int stars = 1; double& gain : ratings.unit_gains[unit])
        gain = UnitGain(listings, hosts, unit, stars++);
    }
  }
  return std::make_shared<const CatalogRatings>(std::move(ratings));
}

}  // namespace lanesim::run
