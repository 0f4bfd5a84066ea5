#include "sim/meta/balance/par_probe.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "sim/base/status_macros.h"
#include "sim/meta/balance/terms.h"
#include "sim/meta/what_if/game_difference.h"

namespace lanesim::meta {
namespace {

// Holders differ more than one holder's battles do, so many holders meet few
// opponents each.
constexpr int kLeastOpponentsOfAHolder = 6;

// Returns the entry's peer that is nearest to par, if it has a peer.
std::optional<int> PeerNearestPar(const MeasuredEntries& entries,
                                  int entry_index, const Figures& pars) {
  const std::vector<int> peers = entries.PeersOf(entry_index).ToVector();
  if (peers.empty()) return std::nullopt;
  std::map<std::string, double> distances;
  for (const Figure& figure : pars) {
    if (figure.of.kind() == entries.NameOf(entry_index).kind())
      distances[figure.of.id()] = std::abs(figure.estimate.value());
  }
  return std::ranges::min(peers, {}, [&](int peer) {
    const auto found = distances.find(entries[peer].id);
    return found == distances.end() ? 1 : found->second;
  });
}

}  // namespace

absl::StatusOr<ParProbe> ParProbe::Create(const Population& population,
                                          const BatchRunner& runner,
                                          int entry_index, DayRange days,
                                          const Figures& pars, int battles) {
  const MeasuredEntries& entries = population.entries();
  const std::optional<int> peer = PeerNearestPar(entries, entry_index, pars);
  const bool removes_unit =
      !peer && entries[entry_index].kind == v1::ENTRY_KIND_UNIT;
  std::vector<int> holders;
  for (const int member : population.active_members()) {
    const v1::Deck& deck = *population[member].deck;
    if (population[member].HoldingOf(entry_index) == nullptr ||
        !days.Has(deck.day()) ||
        (removes_unit &&
         deck.front_size() + deck.mid_size() + deck.back_size() == 1))
      continue;
    holders.push_back(member);
    if (std::ssize(holders) * 2 * kLeastOpponentsOfAHolder >= battles) break;
  }
  ParProbe probe(runner);
  MatchupList& list = probe.list_;
  for (const int holder : holders) {
    const int deck = list.AddSharedDeck(*population[holder].deck);
    const int variant = list.AddVariant(
        deck, {{.entry = &entries[peer.value_or(entry_index)],
                .position = population[holder].HoldingOf(entry_index)->position,
                .removes = !peer}});
    // All holders of a band meet the same few decks, which are set up once.
    const std::vector<int>& ring =
        population.bands()[population[holder].band].ring;
    const size_t wanted = battles / 2 / holders.size() + 1;
    const size_t pool = std::min(ring.size(), 4 * wanted);
    for (size_t i = 0; i < std::min(wanted, pool); ++i) {
      const int opponent = ring[(holder + i) % pool];
      const int other = list.AddSharedDeck(*population[opponent].deck);
      const uint64_t seed = population.Seed(holder, opponent) + i % 2;
      list.AddBattles(deck, other, seed);
      list.AddBattles(variant, other, seed);
      probe.weights_.push_back(population[holder].weight *
                               population[opponent].weight);
    }
  }
  ASSIGN_OR_RETURN(probe.results_, runner.PlayBattles(list));
  return probe;
}

absl::StatusOr<double> ParProbe::Gain(
    std::shared_ptr<const catalog::Catalog> catalog) const {
  BatchRunner changed = runner_;
  changed.catalog = std::move(catalog);
  ASSIGN_OR_RETURN(
      const auto results,
      GameDifference(runner_, changed).PlayAgain(list_, list_, results_));
  double sum = 0;
  double squares = 0;
  double weight = 0;
  for (size_t i = 0; i < weights_.size(); ++i) {
    const double gain = results[2 * i].score() - results[2 * i + 1].score() -
                        (results_[2 * i].score() - results_[2 * i + 1].score());
    sum += weights_[i] * gain;
    squares += std::pow(weights_[i] * gain, 2);
    weight += weights_[i];
  }
  return weight == 0 ? 0 : WithoutNoise(sum, std::sqrt(squares)) / weight;
}

}  // namespace lanesim::meta
