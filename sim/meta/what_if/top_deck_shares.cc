#include "sim/meta/what_if/top_deck_shares.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

constexpr int kResamples = 400;

// Gives each entry's kind and id a column that both arms share, since an
// entry's index may differ between their catalogs.
using Columns = std::map<std::pair<std::string, std::string>,
                         std::pair<size_t, v1::EntryName>>;

class TopTenth {
 public:
  TopTenth(const BattleCounts& counts, DayRange days, Columns& columns)
      : population_(counts.population()) {
    for (int band = 0; band < std::ssize(population_.bands()); ++band) {
      std::erase_if(rankings_.emplace_back(counts.Ranking(band)),
                    [&](int member) {
                      return !days.Has(population_[member].deck->day());
                    });
    }
    std::vector<bool> held(population_.entries().size());
    for (const PopulationMember& member : population_.members()) {
      for (const Holding& holding : member.holdings)
        held[holding.entry_index] = true;
    }
    columns_.resize(held.size());
    for (int entry_index = 0; entry_index < population_.entries().size();
         ++entry_index) {
      if (!held[entry_index]) continue;
      const v1::EntryName name = population_.entries().NameOf(entry_index);
      columns_[entry_index] =
          columns.try_emplace({name.kind(), name.id()}, columns.size(), name)
              .first->second.first;
    }
  }

  // Returns each column's share of the best decks, in a bootstrap sample that
  // has `copies[member]` copies of each deck.
  std::vector<double> Shares(const std::vector<int>& copies,
                             size_t columns) const {
    const auto weight_of = [&](int member) {
      return copies[member] * population_[member].weight;
    };
    std::vector<double> shares(columns);
    double best = 0;
    for (const std::vector<int>& ranking : rankings_) {
      double left = 0;
      for (const int member : ranking) left += kBestShare * weight_of(member);
      best += left;
      for (size_t rank = 0; left > 0 && rank < ranking.size(); ++rank) {
        const double weight = std::min(left, weight_of(ranking[rank]));
        left -= weight;
        for (const Holding& holding : population_[ranking[rank]].holdings)
          shares[columns_[holding.entry_index]] += weight;
      }
    }
    if (best == 0) return shares;
    for (double& share : shares) share /= best;
    return shares;
  }

  // Returns how many decks and how many players are in the top tenth.
  std::pair<int, int> Size() const {
    int decks = 0;
    std::set<int> players;
    for (const std::vector<int>& ranking : rankings_) {
      for (size_t rank = 0; rank < kBestShare * ranking.size(); ++rank, ++decks)
        players.insert(population_[ranking[rank]].player);
    }
    return {decks, static_cast<int>(players.size())};
  }

 private:
  const Population& population_;
  std::vector<std::vector<int>> rankings_;
  // This maps an entry's index to its column.
  std::vector<size_t> columns_;
};

// Draws as many players as the ladder has, with replacement. Returns how often
// each deck's player was drawn.
std::vector<int> DrawPlayers(const Population& population,
                             random::Random& random) {
  std::vector<int> draws(population.players());
  for (size_t i = 0; i < draws.size(); ++i) ++draws[random.Below(draws.size())];
  std::vector<int> copies;
  for (const PopulationMember& member : population.members())
    copies.push_back(draws[member.player]);
  return copies;
}

v1::Estimate BootstrapEstimate(double value, std::vector<double> resamples,
                               Bounds bounds, std::pair<int, int> size) {
  const auto [decks, players] = size;
  const v1::Estimate spread = MeanOf(resamples, kUnbounded);
  v1::Estimate estimate = EstimateWithInterval(
      value, spread.std_error() * std::sqrt(resamples.size()), players - 1,
      bounds);
  estimate.set_count(decks);
  estimate.set_thin(players < kMinPlayers);
  return estimate;
}

}  // namespace

std::vector<v1::Comparison> TopDeckShares(const BattleCounts& before,
                                          const BattleCounts& after,
                                          DayRange days) {
  Columns columns;
  const std::array arms = {TopTenth(before, days, columns),
                           TopTenth(after, days, columns)};

  // Each column has the draws of its share before, its share after, and the
  // change. The first draw is the ladder itself, and the rest are bootstrap
  // samples.
  std::vector<std::array<std::vector<double>, 3>> draws(columns.size());
  random::Random random =
      before.population().RandomFor(RandomStream::kResampling);
  std::vector<int> copies(before.population().size(), 1);
  for (int draw = 0; draw <= kResamples; ++draw) {
    const std::array shares = {arms[0].Shares(copies, columns.size()),
                               arms[1].Shares(copies, columns.size())};
    for (size_t column = 0; column < columns.size(); ++column) {
      draws[column][0].push_back(shares[0][column]);
      draws[column][1].push_back(shares[1][column]);
      draws[column][2].push_back(shares[1][column] - shares[0][column]);
    }
    copies = DrawPlayers(before.population(), random);
  }

  const std::pair<int, int> size = arms[0].Size();
  std::vector<v1::Comparison> comparisons;
  for (const auto& [key, column] : columns) {
    const auto estimate = [&, index = column.first](int which, Bounds bounds) {
      const std::vector<double>& values = draws[index][which];
      return BootstrapEstimate(values[0], {values.begin() + 1, values.end()},
                               bounds, size);
    };
    v1::Comparison& comparison = comparisons.emplace_back();
    comparison.set_metric("top_deck_share");
    *comparison.mutable_of() = column.second;
    *comparison.mutable_before() = estimate(0, kShare);
    *comparison.mutable_after() = estimate(1, kShare);
    *comparison.mutable_change() = estimate(2, kDifference);
    AllowForUnseen(size.second, *comparison.mutable_before());
    AllowForUnseen(size.second, *comparison.mutable_after());
  }
  std::ranges::stable_sort(
      comparisons, std::greater(),
      [](const v1::Comparison& each) { return each.after().value(); });
  return comparisons;
}

}  // namespace lanesim::meta
