// Scores decks against a fixed list of opponents. It finds the best of many
// decks by racing: the weak ones drop out before they have played every
// opponent.

#ifndef LANESIM_SIM_META_WHAT_IF_OPPONENT_SET_H_
#define LANESIM_SIM_META_WHAT_IF_OPPONENT_SET_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {

// All decks play a given opponent on the same seeds, so their scores are
// paired. Not thread-safe.
class OpponentSet {
 public:
  // `opponents` are members of the population, and there must be at least one.
  OpponentSet(const Population& population, const BatchRunner& runner,
              std::vector<int> opponents);

  int size() const { return static_cast<int>(opponents_.size()); }
  // Returns how many battles have been played so far.
  int64_t battles() const { return battles_; }

  // Returns the deck's score against each opponent.
  absl::StatusOr<std::vector<double>> Scores(const v1::Deck& deck);

  // Estimates the weighted mean of a figure that has a value for each opponent.
  v1::Estimate Mean(const std::vector<double>& values, Bounds bounds) const;

  struct Winner {
    size_t index = 0;
    // This is the weighted mean score against all the opponents.
    double score = 0;
  };
  // Returns the best deck, or the first of those that tie. Each round doubles
  // the number of opponents, and then drops the decks that are clearly behind.
  // It also drops the lowest scorers if needed to play only about `battles`.
  absl::StatusOr<Winner> FindBest(const std::vector<const v1::Deck*>& decks,
                                  int64_t battles);

 private:
  struct Contender {
    size_t index = 0;
    const v1::Deck* deck = nullptr;
    std::vector<double> scores = {};
    double points = 0;
  };

  // Plays each contender against its remaining opponents, up to index `end`.
  absl::Status Advance(std::vector<Contender>& contenders, int end);
  bool IsClearlyBehind(const Contender& contender,
                       const Contender& leader) const;

  const Population& population_;
  const BatchRunner& runner_;
  std::vector<int> opponents_;
  std::vector<double> weights_;
  int64_t battles_ = 0;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_OPPONENT_SET_H_
