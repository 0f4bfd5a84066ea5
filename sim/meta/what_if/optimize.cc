#include "sim/meta/what_if/optimize.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/opponent_set.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxSearchOpponents = 512;
constexpr size_t kMaxHeldOut = 2000;
// The search is exhaustive if there are at most this many arrangements, and the
// budget has this many battles for each.
constexpr int64_t kMaxArrangements = 30'000;
constexpr int64_t kBattlesPerArrangement = 128;
// A restart takes this many random steps away from the best arrangement so far.
constexpr int kRestartSteps = 4;

class ArrangementSearch {
 public:
  ArrangementSearch(OpponentSet& opponent_set, Arrangement roster,
                    int64_t budget)
      : opponent_set_(opponent_set),
        best_(std::move(roster)),
        budget_(budget) {}

  const Arrangement& best() const { return best_; }
  double score() const { return score_; }
  int64_t candidates() const { return candidates_; }

  absl::Status TryAll(const std::vector<Arrangement>& all) {
    return FindBest(all, budget_).status();
  }

  // Climbs to a local optimum from the roster, and then restarts near the best
  // arrangement so far until the budget is spent.
  absl::Status Climb(random::Random random) {
    Arrangement current = best_;
    double current_score = -1;
    while (opponent_set_.battles() < budget_) {
      std::vector<Arrangement> arrangements = WithDistinctNeighbours(current);
      const int64_t left = budget_ - opponent_set_.battles();
      const int64_t room = std::max<int64_t>(left / kBattlesPerArrangement, 2);
      arrangements.erase(
          arrangements.begin() + std::min(std::ssize(arrangements), room),
          arrangements.end());
      ASSIGN_OR_RETURN(
          const auto winner,
          FindBest(arrangements, std::min(left, std::ssize(arrangements) *
                                                    kBattlesPerArrangement)));
      if (winner.score > current_score) {
        current = arrangements[winner.index];
        current_score = winner.score;
        continue;
      }
      current = best_;
      current_score = -1;
      for (int step = 0; step < kRestartSteps; ++step) {
        std::vector<Arrangement> near = Neighbours(current);
        current = std::move(near[random.Below(near.size())]);
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<OpponentSet::Winner> FindBest(
      const std::vector<Arrangement>& arrangements, int64_t battles) {
    std::vector<const v1::Deck*> decks;
    decks.reserve(arrangements.size());
    for (const Arrangement& candidate : arrangements)
      decks.push_back(&candidate.deck);
    candidates_ += std::ssize(arrangements);
    absl::StatusOr<OpponentSet::Winner> winner =
        opponent_set_.FindBest(decks, battles);
    if (winner.ok() && winner->score > score_) {
      best_ = arrangements[winner->index];
      score_ = winner->score;
    }
    return winner;
  }

  OpponentSet& opponent_set_;
  Arrangement best_;
  const int64_t budget_;
  double score_ = -1;
  int64_t candidates_ = 0;
};

absl::Status ScoreOnHeldOut(OpponentSet& held_out, const v1::Deck& roster,
                            v1::OptimizeReport& report) {
  ASSIGN_OR_RETURN(const auto winner, held_out.Scores(report.deck()));
  ASSIGN_OR_RETURN(const auto given, held_out.Scores(roster));
  std::vector<double> gains(winner.size());
  std::ranges::transform(winner, given, gains.begin(), std::minus());
  *report.mutable_score() = held_out.Mean(winner, kShare);
  *report.mutable_roster_score() = held_out.Mean(given, kShare);
  for (v1::Estimate* score :
       {report.mutable_score(), report.mutable_roster_score()})
    AllowForUnseen(score->degrees_of_freedom() + 1, *score);
  *report.mutable_gain() = held_out.Mean(gains, kDifference);
  return absl::OkStatus();
}

}  // namespace

OpponentSplit SplitOpponents(const Population& population, const Band& band) {
  // The ring is shuffled already. A player's first deck in it decides the side
  // for all of that player's decks.
  const size_t searched =
      std::min(band.ring.size() * 2 / 3, kMaxSearchOpponents);
  std::map<int, size_t> decks_of_player;
  for (const int member : band.ring)
    ++decks_of_player[population[member].player];
  std::map<int, bool> is_searched;
  OpponentSplit split;
  for (size_t promised = 0; const int member : band.ring) {
    const int player = population[member].player;
    if (!is_searched.contains(player)) {
      const bool is_last = is_searched.size() + 1 == decks_of_player.size();
      is_searched[player] = promised < searched && !is_last;
      promised += decks_of_player[player];
    }
    (is_searched[player] ? split.search : split.held_out).push_back(member);
  }
  // If one player owns the whole band, that player's decks must do for both.
  if (split.search.empty()) split.search = split.held_out;
  split.search.resize(std::min(split.search.size(), kMaxSearchOpponents));
  split.held_out.resize(std::min(split.held_out.size(), kMaxHeldOut));
  return split;
}

absl::StatusOr<v1::OptimizeReport> Optimize(const Population& population,
                                            const Band& band,
                                            const BatchRunner& runner,
                                            const Arrangement& roster) {
  const OpponentSplit split = SplitOpponents(population, band);
  OpponentSet searched(population, runner, split.search);
  OpponentSet held_out(population, runner, split.held_out);
  const int64_t budget = population.job().budget() - 4 * held_out.size();
  ArrangementSearch search(searched, roster, budget);
  const auto all = AllArrangements(
      roster, std::min(kMaxArrangements, budget / kBattlesPerArrangement));
  RETURN_IF_ERROR(
      all ? search.TryAll(*all)
          : search.Climb(population.RandomFor(RandomStream::kSearch)));

  v1::OptimizeReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  *report.mutable_deck() = search.best().deck;
  report.set_line(decks::DeckLine(report.deck()));
  report.set_search_score(Rounded(search.score()));
  report.set_exhaustive(all.has_value());
  report.set_candidates(search.candidates());
  report.set_search_opponents(searched.size());
  RETURN_IF_ERROR(ScoreOnHeldOut(held_out, roster.deck, report));
  report.set_battles(searched.battles() + held_out.battles());
  return report;
}

}  // namespace lanesim::meta
