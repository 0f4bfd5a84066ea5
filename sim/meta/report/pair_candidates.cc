#include "sim/meta/report/pair_candidates.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// The decks that lack the partner are joined by this many in which the entry is
// worth nothing, so that two entries that are never apart can be ranked too.
constexpr double kImaginedDecks = 3;

struct Sum {
  void Add(double value) {
    total += value;
    ++count;
  }
  double Mean() const { return total / std::max(count, 1); }

  double total = 0;
  int count = 0;
};

// Returns what an entry is worth to each holder. A unit is swapped and not
// removed, since its equipment would go with it.
std::map<int, double> WorthByHolder(const BattleCounts& counts,
                                    int entry_index) {
  const bool is_unit =
      counts.population().entries()[entry_index].kind == v1::ENTRY_KIND_UNIT;
  std::map<int, double> worths;
  for (const auto& [holder, swaps] : counts.swaps().Of(entry_index)) {
    double loss = 0;
    int halves = 0;
    for (const Swap& swap : swaps) {
      if (is_unit == (swap.stand_in == Swap::kRemoved)) continue;
      halves += swap.Halves();
      for (const SwapMeeting& meeting : swap.meetings)
        loss += meeting.halves * meeting.loss();
    }
    if (halves > 0) worths[holder] = loss / halves;
  }
  return worths;
}

// Adds to each pair with this entry the number of standard errors by which the
// entry is worth more beside the other one.
void ScorePartners(const BattleCounts& counts, int entry_index,
                   std::map<EntryPair, double>& scores) {
  const Population& population = counts.population();
  const std::map<int, double> worths = WorthByHolder(counts, entry_index);
  Sum all;
  std::map<int, Sum> of_band;
  for (const auto& [holder, worth] : worths) {
    all.Add(worth);
    of_band[population[holder].band].Add(worth);
  }
  // Worth is taken from its band's mean, since one entry matters more in the
  // small decks of the first days.
  Sum squares;
  absl::flat_hash_map<int, Sum> beside;
  for (const auto& [holder, worth] : worths) {
    const double excess = worth - of_band[population[holder].band].Mean();
    squares.Add(excess * excess);
    for (const Holding& holding : population[holder].holdings)
      beside[holding.entry_index].Add(excess);
  }
  const double deviation = std::sqrt(squares.Mean()) + 0.01;
  for (const auto& [other, with] : beside) {
    if (other == entry_index || with.count < kMinPlayers ||
        population.entries()[other].kind == v1::ENTRY_KIND_SYNERGY)
      continue;
    const double decks_without = all.count - with.count + kImaginedDecks;
    const double without =
        -(with.total + kImaginedDecks * all.Mean()) / decks_without;
    scores[std::minmax(entry_index, other)] +=
        (with.Mean() - without) / deviation /
        std::sqrt(1.0 / with.count + 1 / decks_without);
  }
}

}  // namespace

std::vector<EntryPair> PairCandidates(const BattleCounts& counts) {
  const MeasuredEntries& entries = counts.population().entries();
  std::map<EntryPair, double> scores;
  for (int index = 0; index < entries.size(); ++index) {
    if (entries[index].kind != v1::ENTRY_KIND_SYNERGY)
      ScorePartners(counts, index, scores);
  }
  std::vector<std::pair<EntryPair, double>> ranked(scores.begin(),
                                                   scores.end());
  std::ranges::stable_sort(ranked, std::greater(),
                           &std::pair<EntryPair, double>::second);
  std::vector<EntryPair> pairs;
  pairs.reserve(ranked.size());
  for (const auto& [pair, score] : ranked) pairs.push_back(pair);
  return pairs;
}

}  // namespace lanesim::meta
