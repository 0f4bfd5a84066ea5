// Rates entries by swapping them for stand-ins, in three steps. It fits the
// strength of each stand-in, finds each rank's par among those strengths, and
// compares each entry, in its own decks, with the stand-ins near its par.

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "sim/meta/report/scale_rating.h"
#include "sim/meta/stats/par.h"
#include "sim/meta/stats/swap_fit.h"

namespace lanesim::meta {
namespace {

constexpr int kReweightings = 6;

// Returns how much a stand-in counts if it is that far from par. Scores add up
// only over short distances, and over long ones an outlier would cast its
// shadow.
double Closeness(double distance) {
  constexpr double kNear = 0.08;
  return std::pow(1 + std::pow(distance / kNear, 2), -2);
}

class SwapRating {
 public:
  SwapRating(const BattleCounts& counts, const Scale& scale,
             const std::set<int>& useless)
      : counts_(counts), stand_ins_(scale.stand_ins) {
    for (const int entry_index : scale.entries) AddRow(entry_index);
    ChooseVoters(useless);
  }

  std::map<int, EntryRating> Rate() {
    if (rows_.empty()) return {};
    Fit fit = FitWithout(kNoGroup, nullptr);
    for (int round = 0; round < kReweightings; ++round) {
      Reweight(fit);
      fit = FitWithout(kNoGroup, nullptr);
    }
    std::vector<Fit> refits;
    refits.reserve(kGroups);
    for (int group = 0; group < kGroups; ++group)
      refits.push_back(FitWithout(group, &fit));
    const ParSway sway(fit.par, VotesOf(fit.strengths));
    std::map<int, EntryRating> ratings;
    for (const Row& row : rows_) {
      // Nothing says what an entry without a rank should be worth among ranked
      // ones.
      if (row.rank == 0 && RankOfStandIn(voters_.front()) > 0) continue;
      EntryRating& rating = ratings[row.entry_index] =
          RateRow(row, fit, refits);
      const auto own_vote =
          std::ranges::find(voters_, row.own_number.value_or(-1));
      rating.sway = sway.Of(row.rank, own_vote - voters_.begin());
    }
    return ratings;
  }

 private:
  // The swaps of one held entry for one stand-in.
  struct Cell {
    JackknifeTally losses;
    double closeness = 1;
  };
  struct Row {
    int entry_index = 0;
    int rank = 0;
    // The keys are stand-ins' numbers, which index stand_ins_.
    std::map<int, Cell> cells = {};
    // The entry's own number, if it is a stand-in too.
    std::optional<int> own_number;
    bool thin = true;
  };
  struct Fit {
    std::vector<double> strengths;
    Par par;
    // Entries do better in the decks that chose them than as stand-ins. This is
    // the typical difference, if enough entries have been measured both ways.
    std::optional<Par> home_advantage = std::nullopt;
  };

  std::optional<int> NumberOf(int entry_index) const {
    const auto found = std::ranges::equal_range(stand_ins_, entry_index);
    if (found.empty()) return std::nullopt;
    return static_cast<int>(found.begin() - stand_ins_.begin());
  }
  int RankOfStandIn(int number) const { return ranks_[number]; }

  void AddRow(int entry_index) {
    const SwapLog& log = counts_.swaps();
    Row row = {.entry_index = entry_index,
               .rank = RankOf(counts_.population().entries()[entry_index]),
               .own_number = NumberOf(entry_index)};
    for (const auto& [holder, swaps] : log.Of(entry_index)) {
      // Each holder counts once, however many swaps it played.
      double halves = 0;
      for (const Swap& swap : swaps)
        halves += NumberOf(swap.stand_in) ? swap.Halves() : 0;
      for (const Swap& swap : swaps) {
        const std::optional<int> number = NumberOf(swap.stand_in);
        if (!number) continue;
        row.cells[*number].losses +=
            log.Tally(holder, {&swap, 1}, [&](const Swap& each) {
              return Observation{0, each.Halves() / halves};
            });
      }
    }
    const auto removal = counts_.Resample(Measure::kRemoval, entry_index);
    row.thin = !removal || removal->thin();
    if (!row.cells.empty()) rows_.push_back(std::move(row));
  }

  // Lists the stand-ins that decide par, with the lowest rank first. A useless
  // one has no say, or it would make the others look strong.
  void ChooseVoters(const std::set<int>& useless_entries) {
    std::vector<bool> measured(stand_ins_.size());
    for (const Row& row : rows_) {
      if (row.own_number) measured[*row.own_number] = true;
      for (const auto& [number, cell] : row.cells) measured[number] = true;
    }
    std::vector<int> useless;
    for (int number = 0; const int entry_index : stand_ins_) {
      ranks_.push_back(RankOf(counts_.population().entries()[entry_index]));
      if (measured[number])
        (useless_entries.contains(entry_index) ? useless : voters_)
            .push_back(number);
      ++number;
    }
    if (voters_.empty()) voters_ = useless;
    std::ranges::stable_sort(voters_, {},
                             [this](int number) { return ranks_[number]; });
  }

  std::vector<RankedStrength> VotesOf(std::span<const double> strengths) const {
    std::vector<RankedStrength> votes;
    votes.reserve(voters_.size());
    for (const int number : voters_)
      votes.push_back({RankOfStandIn(number), strengths[number]});
    return votes;
  }

  void Reweight(const Fit& fit) {
    for (Row& row : rows_) {
      double closest = 0;
      for (auto& [number, cell] : row.cells) {
        cell.closeness =
            Closeness(fit.strengths[number] - fit.par.Of(row.rank));
        closest = std::max(closest, cell.closeness);
      }
      for (auto& [number, cell] : row.cells) cell.closeness /= closest;
    }
  }

  static std::vector<SwapMean> MeansOf(const Row& row, int left_out) {
    std::vector<SwapMean> means;
    for (const auto& [number, cell] : row.cells) {
      const auto [loss, weight] = cell.losses.MeanWithout(left_out);
      means.push_back({number, loss, weight * cell.closeness});
    }
    return means;
  }

  // Returns the weighted mean of `figure` over a row's swaps.
  static double Average(std::span<const SwapMean> means, auto figure) {
    double sum = 0;
    double weight = 1e-30;
    for (const SwapMean& mean : means) {
      sum += mean.weight * figure(mean);
      weight += mean.weight;
    }
    return sum / weight;
  }

  // Fits the data without one group. `whole` is the fit on all the data, or
  // null if that is the one to make.
  Fit FitWithout(int left_out, const Fit* whole) const {
    std::vector<std::vector<SwapMean>> means;
    for (const Row& row : rows_) {
      std::vector<SwapMean>& swaps = means.emplace_back(MeansOf(row, left_out));
      if (!row.own_number) continue;
      // Swapping an entry for itself loses nothing. That weak link holds a
      // scale of very few entries together.
      const double weight =
          std::ranges::max(swaps, {}, &SwapMean::weight).weight;
      swaps.push_back({*row.own_number, 0, 0.02 * weight});
    }
    std::vector<double> strengths =
        FitStandIns(means, static_cast<int>(stand_ins_.size()));
    const std::vector<RankedStrength> votes = VotesOf(strengths);
    Fit fit = {std::move(strengths),
               whole != nullptr ? whole->par.Refitted(votes) : Par(votes)};

    std::vector<RankedStrength> advantages;
    for (const Row& row : rows_) {
      if (row.thin || !row.own_number) continue;
      const double at_home =
          Average(MeansOf(row, left_out), [&](const SwapMean& mean) {
            return mean.loss + fit.strengths[mean.stand_in];
          });
      advantages.push_back({0, at_home - fit.strengths[*row.own_number]});
    }
    if (whole != nullptr && whole->home_advantage) {
      fit.home_advantage = whole->home_advantage->Refitted(advantages);
    } else if (advantages.size() >= 3) {
      fit.home_advantage = Par(advantages);
    }
    return fit;
  }

  // Returns what to add to the loss from a swap for that stand-in, to get the
  // loss from a swap for an entry at par.
  static double ToPar(const Fit& fit, const Row& row, int number) {
    return fit.strengths[number] - fit.par.Of(row.rank) -
           (fit.home_advantage ? fit.home_advantage->Of(0) : 0);
  }

  EntryRating RateRow(const Row& row, const Fit& fit,
                      std::span<const Fit> refits) const {
    std::map<int, JackknifeTally> tallies;
    for (const auto& [holder, swaps] : counts_.swaps().Of(row.entry_index)) {
      const JackknifeTally tally = counts_.swaps().Tally(
          holder, std::span(swaps).subspan(1), [&](const Swap& swap) {
            const std::optional<int> number = NumberOf(swap.stand_in);
            if (!number) return Observation{0, 0};
            return Observation{ToPar(fit, row, *number),
                               row.cells.at(*number).closeness};
          });
      tallies[BattleCounts::kAllBands] += tally;
      tallies[counts_.population()[holder].band] += tally;
    }
    // The tallies take the fit as given, so its own uncertainty is added here.
    const std::vector<SwapMean> means = MeansOf(row, kNoGroup);
    std::vector<double> shifts;
    for (const Fit& refit : refits) {
      shifts.push_back(Average(means, [&](const SwapMean& mean) {
        return ToPar(refit, row, mean.stand_in) -
               ToPar(fit, row, mean.stand_in);
      }));
    }
    EntryRating rating = {.par = fit.par.Of(row.rank) -
                                 fit.par.Of(RankOfStandIn(voters_.front()))};
    for (const auto& [band, tally] : tallies) {
      std::optional<Replicates> value = tally.ResampleNoiseOnce();
      if (!value) continue;
      std::ranges::transform(value->shifts, shifts, value->shifts.begin(),
                             std::plus());
      rating.values[band] = *value;
    }
    return rating;
  }

  const BattleCounts& counts_;
  const std::vector<int>& stand_ins_;
  std::vector<int> ranks_;
  std::vector<Row> rows_;
  std::vector<int> voters_;
};

}  // namespace

std::map<int, EntryRating> RateBySwaps(const BattleCounts& counts,
                                       const Scale& scale,
                                       const std::set<int>& useless) {
  return SwapRating(counts, scale, useless).Rate();
}

}  // namespace lanesim::meta
