#include "sim/meta/population.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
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
#include "sim/meta/players.h"
#include "sim/meta/refits.h"

namespace lanesim::meta {
namespace {

// A smaller share of the largest weight would round to nothing in a tally.
constexpr double kLeastWeight = 1e-6;

// Returns 0 for a deck without a day.
int FirstDayOfBand(const v1::Deck& deck, int band_days) {
  return deck.day() <= 0 ? 0 : (deck.day() - 1) / band_days * band_days + 1;
}

}  // namespace

const Holding* PopulationMember::HoldingOf(int entry_index) const {
  const auto found = std::ranges::equal_range(holdings, entry_index, {},
                                              &Holding::entry_index);
  return found.empty() ? nullptr : &found.front();
}

absl::StatusOr<Population> Population::Create(
    std::shared_ptr<const catalog::Catalog> catalog, const v1::MetaJob& job) {
  Population population(std::move(catalog), job);
  RETURN_IF_ERROR(population.Fill());
  std::vector<const v1::Deck*> decks;
  for (const PopulationMember& member : population.members_) {
    if (member.weight > 0) decks.push_back(member.deck);
  }
  population.AssignPlayers(GroupByPlayer(decks));
  return population;
}

absl::StatusOr<Population> Population::CreateLike(
    const Population& like, std::shared_ptr<const catalog::Catalog> catalog,
    const v1::MetaJob& job) {
  Population population(std::move(catalog), job);
  RETURN_IF_ERROR(population.Fill());
  std::vector<int> players;
  for (const PopulationMember& member : like.members_) {
    if (member.weight > 0) players.push_back(member.player);
  }
  population.AssignPlayers(players);
  return population;
}

absl::Status Population::Fill() {
  RETURN_IF_ERROR(AddMembers());
  RETURN_IF_ERROR(AssignBands());
  ScaleWeights();
  return absl::OkStatus();
}

absl::Status Population::AddMembers() {
  const auto rules = catalog::ResolveRules(*catalog_, job_->rules());
  if (!rules.ok()) return text::WithinField("rules", rules.status());
  rules_ = *rules;
  const bool has_weights = std::ranges::any_of(
      job_->ladder().decks(),
      [](const v1::Deck& deck) { return deck.weight() > 0; });

  DeckProfiler profiler(*catalog_, rules_);
  for (const v1::Deck& deck : job_->ladder().decks()) {
    const auto resolved = catalog::ResolveDeck(*catalog_, deck);
    if (!resolved.ok()) {
      return text::WithinField(absl::StrCat("decks[", size(), "]"),
                               resolved.status());
    }
    const DeckProfile profile = profiler.Of(*resolved);
    std::vector<Holding> holdings = entries_.HeldBy(deck, profile);
    RandomFor(RandomStream::kCopies, size()).Shuffle(holdings);
    std::ranges::stable_sort(holdings, {}, &Holding::entry_index);
    holdings.erase(
        std::ranges::unique(holdings, {}, &Holding::entry_index).begin(),
        holdings.end());
    members_.push_back({.deck = &deck,
                        .weight = has_weights ? deck.weight() : 1,
                        .archetype = profile.archetype,
                        .main_attacker = profile.main_attacker,
                        .total_hp = static_cast<double>(profile.total_hp),
                        .holdings = std::move(holdings)});
  }
  return absl::OkStatus();
}

absl::Status Population::AssignBands() {
  const int band_days = std::max(job_->band_days(), 1);
  std::map<int, int> band_of_day;
  for (int index = 0; index < size(); ++index) {
    if (members_[index].weight == 0) continue;
    active_members_.push_back(index);
    band_of_day[FirstDayOfBand(*members_[index].deck, band_days)] = 0;
  }
  const size_t included = active_members_.size();
  if (band_of_day.size() > kMaxBands) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the decks fall into ", band_of_day.size(),
        " bands of days, and the most is ", kMaxBands, "; raise --band-days"));
  }
  for (auto& [first_day, band] : band_of_day) {
    band = static_cast<int>(bands_.size());
    bands_.push_back({.first_day = first_day, .last_day = first_day});
  }

  RandomFor(RandomStream::kRingOrder).Shuffle(active_members_);
  for (const int index : active_members_) {
    PopulationMember& member = members_[index];
    member.band = band_of_day[FirstDayOfBand(*member.deck, band_days)];
    Band& band = bands_[member.band];
    member.ring_position = static_cast<int>(band.ring.size());
    band.ring.push_back(index);
    band.last_day = std::max(band.last_day, member.deck->day());
  }
  for (const Band& band : bands_) {
    if (band.ring.size() == 1) members_[band.ring.front()].weight = 0;
  }
  for (PopulationMember& member : members_) {
    if (member.weight == 0) member.holdings.clear();
  }
  std::erase_if(active_members_,
                [this](int index) { return members_[index].weight == 0; });
  if (!active_members_.empty()) return absl::OkStatus();
  if (included >= 2) {
    return absl::InvalidArgumentError(
        "no two decks share a band of days; raise --band-days");
  }
  return absl::InvalidArgumentError(
      absl::StrCat("a ladder needs at least two decks",
                   size() < 2 ? "" : " whose weight is not 0"));
}

void Population::ScaleWeights() {
  const double heaviest =
      std::ranges::max_element(members_, {}, &PopulationMember::weight)->weight;
  for (const int index : active_members_) {
    double& weight = members_[index].weight;
    weight = std::max(weight / heaviest, kLeastWeight);
  }
}

void Population::AssignPlayers(const std::vector<int>& players) {
  players_ = std::ranges::max(players) + 1;
  std::vector<double> weights(players_);
  for (auto player = players.begin(); PopulationMember & member : members_) {
    if (member.weight == 0) continue;
    member.player = *player++;
    weights[member.player] += member.weight;
  }

  // Each player in turn joins the lightest group, which spreads each band
  // evenly over the groups.
  std::vector<int> groups(players_, -1);
  std::array<double, kGroups> loads = {};
  for (const Band& band : bands_) {
    for (const int index : band.ring) {
      PopulationMember& member = members_[index];
      if (member.weight == 0) continue;
      int& group = groups[member.player];
      if (group < 0) {
        group =
            static_cast<int>(std::ranges::min_element(loads) - loads.begin());
        loads[group] += weights[member.player];
      }
      member.group = group;
      member.player_weight = weights[member.player];
    }
  }
}

int Population::CountPlayers(
    absl::FunctionRef<bool(const PopulationMember&)> counted) const {
  std::vector<bool> seen(players_);
  for (const int index : active_members_) {
    if (counted(members_[index])) seen[members_[index].player] = true;
  }
  return static_cast<int>(std::count(seen.begin(), seen.end(), true));
}

std::vector<int> Population::Opponents(int member, int most) const {
  std::vector<int> opponents(std::min(most, MaxOpponents(member)));
  for (size_t i = 0; i < opponents.size(); ++i)
    opponents[i] = Opponent(member, i);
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
  NoteRefits(job_->ladder().refits(), stamp);
  return stamp;
}

v1::LadderSummary Population::Summary() const {
  v1::LadderSummary summary = job_->ladder().summary();
  summary.set_players(players_);
  summary.set_decks_without_player(static_cast<int32_t>(std::ranges::count_if(
      active_members_,
      [this](int index) { return members_[index].deck->player().empty(); })));
  return summary;
}

}  // namespace lanesim::meta
