#include "sim/meta/population.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/digest.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"

namespace lanesim::meta {
namespace {

// A smaller share of the largest weight would round to nothing in a tally.
constexpr double kLeastWeight = 1e-6;

double WeightOf(const v1::Deck& deck) {
  return deck.weight() > 0 ? deck.weight() : 1;
}

// Returns 0 for a deck without a day.
int FirstDayOfBand(const v1::Deck& deck, int band_days) {
  return deck.day() <= 0 ? 0 : (deck.day() - 1) / band_days * band_days + 1;
}

}  // namespace

absl::StatusOr<Population> Population::Create(
    std::shared_ptr<const catalog::Catalog> catalog, const v1::MetaJob& job) {
  Population population(std::move(catalog), job);
  RETURN_IF_ERROR(population.AddMembers());
  RETURN_IF_ERROR(population.AssignBands());
  return population;
}

absl::Status Population::AddMembers() {
  const auto rules = catalog::ResolveRules(*catalog_, job_->rules());
  if (!rules.ok()) return text::WithinField("rules", rules.status());
  rules_ = *rules;
  double heaviest = 0;
  for (const v1::Deck& deck : job_->ladder().decks())
    heaviest = std::max(heaviest, WeightOf(deck));

  DeckProfiler profiler(*catalog_, rules_);
  for (const v1::Deck& deck : job_->ladder().decks()) {
    const auto resolved = catalog::ResolveDeck(*catalog_, deck);
    if (!resolved.ok()) {
      return text::WithinField(absl::StrCat("decks[", size(), "]"),
                               resolved.status());
    }
    const DeckProfile profile = profiler.Of(*resolved);
    std::vector<Holding> holdings = entries_.ListedIn(deck);
    for (const int synergy : profile.synergies) {
      holdings.push_back({entries_.IndexOf(
          v1::ENTRY_KIND_SYNERGY, catalog_->proto().synergies(synergy).id())});
    }
    RandomFor(RandomStream::kCopies, size()).Shuffle(holdings);
    std::ranges::stable_sort(holdings, {}, &Holding::entry_index);
    holdings.erase(
        std::ranges::unique(holdings, {}, &Holding::entry_index).begin(),
        holdings.end());
    members_.push_back(
        {.deck = &deck,
         .weight = std::max(WeightOf(deck) / heaviest, kLeastWeight),
         .archetype = profile.archetype,
         .main_attacker = profile.main_attacker,
         .holdings = std::move(holdings)});
  }
  return absl::OkStatus();
}

absl::Status Population::AssignBands() {
  const int band_days = std::max(job_->band_days(), 1);
  std::map<int, int> band_of_day;
  for (const PopulationMember& member : members_)
    band_of_day[FirstDayOfBand(*member.deck, band_days)] = 0;
  if (band_of_day.size() > kMaxBands) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the decks fall into ", band_of_day.size(),
        " bands of days, and the most is ", kMaxBands, "; raise --band-days"));
  }
  for (auto& [first_day, band] : band_of_day) {
    band = static_cast<int>(bands_.size());
    bands_.push_back({.first_day = first_day, .last_day = first_day});
  }

  active_members_.resize(members_.size());
  std::iota(active_members_.begin(), active_members_.end(), 0);
  RandomFor(RandomStream::kRingOrder).Shuffle(active_members_);
  for (const int index : active_members_) {
    PopulationMember& member = members_[index];
    member.band = band_of_day[FirstDayOfBand(*member.deck, band_days)];
    Band& band = bands_[member.band];
    member.ring_position = static_cast<int>(band.ring.size());
    band.ring.push_back(index);
    band.weight += member.weight;
    band.last_day = std::max(band.last_day, member.deck->day());
  }
  // Dealing the members in turn spreads each band evenly over the groups.
  for (int dealt = 0; const Band& band : bands_) {
    for (const int index : band.ring) members_[index].group = dealt++ % kGroups;
  }
  std::erase_if(active_members_,
                [this](int index) { return MaxOpponents(index) == 0; });
  if (!active_members_.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      size() < 2 ? "a ladder needs at least two decks"
                 : "no two decks share a band of days; raise --band-days");
}

std::vector<int> Population::Opponents(int member, int most) const {
  const std::vector<int>& ring = bands_[members_[member].band].ring;
  std::vector<int> opponents(std::min(most, MaxOpponents(member)));
  for (size_t ring_position = members_[member].ring_position;
       int& opponent : opponents)
    opponent = ring[++ring_position % ring.size()];
  return opponents;
}

std::string Population::NameOf(int member) const {
  const std::string& name = members_[member].deck->name();
  return name.empty() ? absl::StrCat("deck ", member + 1) : name;
}

v1::Stamp Population::Stamp() const {
  std::string digests;
  for (const PopulationMember& member : members_)
    digests += text::Digest(member.deck->SerializeAsString());
  v1::Stamp stamp;
  stamp.set_rules_version(engine::kRulesVersion);
  stamp.set_catalog_version(catalog_->version());
  stamp.set_inputs_digest(text::Digest(digests));
  stamp.set_seed(job_->seed());
  *stamp.mutable_rules() = job_->rules();
  return stamp;
}

}  // namespace lanesim::meta
