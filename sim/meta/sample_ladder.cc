#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/random/random.h"
#include "sim/catalog/placements.h"
#include "sim/decks/lane_limit.h"
#include "sim/engine/limits.h"
#include "sim/meta/ladder.h"

namespace lanesim::meta {
namespace {

struct DayProfile {
  int day;
  int units;
  int artifacts;
  // These are the chances of each further star, of each slot being filled, and
  // of each step up in grade or rarity.
  int star_pct;
  int worn_pct;
  int step_pct;
};

constexpr auto kDayProfiles = std::to_array<DayProfile>({
    {3, 4, 1, 10, 35, 35},
    {10, 6, 3, 40, 60, 55},
    {20, 9, 6, 70, 90, 72},
});

class DeckSampler {
 public:
  DeckSampler(const v1::Catalog& catalog, uint64_t seed) : random_(seed) {
    for (const v1::Unit& unit : catalog.units()) {
      if (unit.playable()) units_.push_back(&unit);
    }
    for (const v1::Equipment& item : catalog.equipment())
      items_[catalog::SlotIndexOf(item)].push_back(&item);
    for (const v1::Artifact& artifact : catalog.artifacts())
      artifacts_.push_back(&artifact);
  }

  bool has_units() const { return !units_.empty(); }

  v1::Deck Draw(const DayProfile& profile) {
    v1::Deck deck;
    deck.set_day(profile.day);
    // Players favour one role, so one lane, or none if this draws 3.
    const int favoured_lane = random_.Between(0, 3);
    for (int i = 0; i < profile.units; ++i) {
      const v1::Unit* unit = DrawEntry(units_, &v1::Unit::grade, 1, profile);
      if (catalog::HomeLane(*unit) != (i == 0 ? 0 : favoured_lane))
        unit = DrawEntry(units_, &v1::Unit::grade, 1, profile);
      *catalog::LanesOf(deck)[catalog::HomeLane(*unit)]->Add() =
          DrawPlacement(*unit, profile);
    }
    for (int i = 0; i < profile.artifacts && !artifacts_.empty(); ++i) {
      const v1::Artifact& artifact =
          *DrawEntry(artifacts_, &v1::Artifact::rarity, 0, profile);
      // A copy that does not count would make the artifact look worthless.
      if (artifact.max_copies() == 0 ||
          std::ranges::count(deck.artifacts(), artifact.id()) <
              artifact.max_copies())
        deck.add_artifacts(artifact.id());
    }
    return deck;
  }

 private:
  v1::Placement DrawPlacement(const v1::Unit& unit, const DayProfile& profile) {
    v1::Placement placement;
    placement.set_unit(unit.id());
    int stars = 1;
    while (stars < engine::kMaxStars &&
           random_.Percent(profile.star_pct / stars))
      ++stars;
    placement.set_stars(stars);
    for (int slot = 0; slot < engine::kSlotCount; ++slot) {
      if (items_[slot].empty() || !random_.Percent(profile.worn_pct)) continue;
      *catalog::SlotsOf(placement)[slot] =
          DrawEntry(items_[slot], &v1::Equipment::rarity, 0, profile)->id();
    }
    return placement;
  }

  // Draws by rejection, so that higher ranks are rarer. An entry must pass one
  // roll for each rank above the lowest, apart from the first `free` of them.
  template <typename Entry>
  const Entry* DrawEntry(const std::vector<const Entry*>& entries, auto rank,
                         int free, const DayProfile& profile) {
    while (true) {
      const Entry* entry = random_.Pick(entries);
      int steps = (entry->*rank)() - 1 - free;
      while (steps > 0 && random_.Percent(profile.step_pct)) --steps;
      if (steps <= 0) return entry;
    }
  }

  random::Random random_;
  std::vector<const v1::Unit*> units_;
  std::array<std::vector<const v1::Equipment*>, engine::kSlotCount> items_;
  std::vector<const v1::Artifact*> artifacts_;
};

}  // namespace

absl::StatusOr<v1::Ladder> SampleLadder(const v1::Catalog& catalog, int count,
                                        uint64_t seed) {
  DeckSampler sampler(catalog, seed);
  if (!sampler.has_units()) {
    return absl::InvalidArgumentError(
        "the catalog has no playable unit to sample decks from");
  }
  const decks::LaneLimit limit(catalog);
  v1::Ladder ladder;
  for (int i = 0; i < count; ++i) {
    v1::Deck& deck = *ladder.add_decks() =
        sampler.Draw(kDayProfiles[i % kDayProfiles.size()]);
    limit.Fit(deck);
    deck.set_name(absl::StrCat("sample-", i + 1));
  }
  ladder.mutable_summary()->set_decks(count);
  ladder.mutable_summary()->set_sampled(true);
  return ladder;
}

}  // namespace lanesim::meta
