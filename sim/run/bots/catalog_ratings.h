// Holds what the bots know of a catalog, whatever their weights. It takes a
// while to work out for a large catalog, so the bots of a simulation share it.

#ifndef LANESIM_SIM_RUN_BOTS_CATALOG_RATINGS_H_
#define LANESIM_SIM_RUN_BOTS_CATALOG_RATINGS_H_

#include <array>
#include <memory>
#include <vector>

#include "sim/engine/limits.h"
#include "sim/run/bots/listings.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Immutable, so threads may share the ratings.
struct CatalogRatings {
  Listings listings;
  // For each of the catalog's units, and each number of stars less one, this
  // has how many typical units its situational abilities are worth.
  std::vector<std::array<double, engine::kMaxStars>> unit_gains;
};

// `rules` must outlive the ratings. After a cancel (fiber::StopRequested) they
// are wrong, so they must not outlast the call that made them. Thread-safe.
std::shared_ptr<const CatalogRatings> RateCatalog(const Rulebook& rules);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_CATALOG_RATINGS_H_
