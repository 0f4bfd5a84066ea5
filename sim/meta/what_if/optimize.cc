#include "sim/meta/what_if/optimize.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/opponent_set.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMostSearchOpponents = 512;
constexpr size_t kMostHeldOut = 2000;
// Every arrangement is a candidate if there are no more than this, and the
// budget has this many battles for each.
constexpr int64_t kMostArrangements = 30'000;
constexpr int64_t kBattlesPerArrangement = 128;
// The random steps that shake a search out of a local best.
constexpr int kShakeSteps = 4;

class Search {
 public:
  Search(OpponentSet& opponent_set, Arrangement roster, int64_t budget)
      : opponent_set_(opponent_set),
        best_(std::move(roster)),
        budget_(budget) {}

  const Arrangement& best() const { return best_; }
  double score() const { return score_; }
  int64_t candidates() const { return candidates_; }

  absl::Status RaceAll(const std::vector<Arrangement>& all) {
    return FindBest(all, budget_).status();
  }

  // Climbs from the roster, and then again from near the best so far.
  absl::Status Climb(random::Random random) {
    Arrangement here = best_;
    double height = -1;
    while (opponent_set_.battles() < budget_) {
      std::vector<Arrangement> field = DifferentNeighbours(here);
      const int64_t left = budget_ - opponent_set_.battles();
      const int64_t room = std::max<int64_t>(left / kBattlesPerArrangement, 2);
      field.erase(field.begin() + std::min(std::ssize(field), room),
                  field.end());
      ASSIGN_OR_RETURN(
          const auto winner,
          FindBest(field,
                   std::min(left, std::ssize(field) * kBattlesPerArrangement)));
      if (winner.score > height) {
        here = field[winner.index];
        height = winner.score;
        continue;
      }
      here = best_;
      height = -1;
      for (int step = 0; step < kShakeSteps; ++step) {
        std::vector<Arrangement> near = Neighbours(here);
        here = std::move(near[random.Below(near.size())]);
      }
    }
    return absl::OkStatus();
  }

 private:
  // With `here` first.
  static std::vector<Arrangement> DifferentNeighbours(const Arrangement& here) {
    std::vector<Arrangement> field = {here};
    absl::flat_hash_set<std::string> seen = {decks::DeckLine(here.deck)};
    for (Arrangement& neighbour : Neighbours(here)) {
      if (seen.insert(decks::DeckLine(neighbour.deck)).second)
        field.push_back(std::move(neighbour));
    }
    return field;
  }

  absl::StatusOr<OpponentSet::Winner> FindBest(
      const std::vector<Arrangement>& field, int64_t battles) {
    std::vector<const v1::Deck*> decks;
    decks.reserve(field.size());
    for (const Arrangement& candidate : field) decks.push_back(&candidate.deck);
    candidates_ += std::ssize(field);
    absl::StatusOr<OpponentSet::Winner> winner =
        opponent_set_.FindBest(decks, battles);
    if (winner.ok() && winner->score > score_) {
      best_ = field[winner->index];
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

absl::Status Confirm(OpponentSet& unseen, const v1::Deck& roster,
                     v1::OptimizeReport& report) {
  ASSIGN_OR_RETURN(const auto winner, unseen.Scores(report.deck()));
  ASSIGN_OR_RETURN(const auto given, unseen.Scores(roster));
  std::vector<double> gains(winner.size());
  std::ranges::transform(winner, given, gains.begin(), std::minus());
  *report.mutable_score() = MeanOf(winner, kShare, unseen.weights());
  *report.mutable_roster_score() = MeanOf(given, kShare, unseen.weights());
  *report.mutable_gain() = MeanOf(gains, kDifference, unseen.weights());
  return absl::OkStatus();
}

}  // namespace

OpponentSplit SplitOpponents(const Band& band) {
  // The ring is shuffled already.
  const size_t searched =
      std::min(band.ring.size() * 2 / 3, kMostSearchOpponents);
  const size_t end = std::min(band.ring.size(), searched + kMostHeldOut);
  return {{band.ring.begin(), band.ring.begin() + searched},
          {band.ring.begin() + searched, band.ring.begin() + end}};
}

absl::StatusOr<v1::OptimizeReport> Optimize(const Population& population,
                                            const Band& band,
                                            const BatchRunner& runner,
                                            const Arrangement& roster) {
  const OpponentSplit split = SplitOpponents(band);
  OpponentSet seen(population, runner, split.search);
  OpponentSet unseen(population, runner, split.held_out);
  const int64_t budget = population.job().budget() - 4 * unseen.size();
  Search search(seen, roster, budget);
  const auto all = AllArrangements(
      roster, std::min(kMostArrangements, budget / kBattlesPerArrangement));
  absl::Status status =
      all ? search.RaceAll(*all)
          : search.Climb(population.RandomFor(RandomStream::kSearch));
  if (!status.ok()) return status;

  v1::OptimizeReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  *report.mutable_deck() = search.best().deck;
  report.set_line(decks::DeckLine(report.deck()));
  report.set_search_score(Rounded(search.score()));
  report.set_exhaustive(all.has_value());
  report.set_candidates(search.candidates());
  report.set_search_opponents(seen.size());
  status = Confirm(unseen, roster.deck, report);
  if (!status.ok()) return status;
  report.set_battles(seen.battles() + unseen.battles());
  return report;
}

}  // namespace lanesim::meta
