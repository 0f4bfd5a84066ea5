// Finds the best of many decks against one list of opponents, without playing
// the weak ones to the end.

#ifndef LANESIM_SIM_META_WHAT_IF_OPPONENT_SET_H_
#define LANESIM_SIM_META_WHAT_IF_OPPONENT_SET_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

// Every deck meets an opponent on the same seeds. Not thread-safe.
class OpponentSet {
 public:
  // `opponents` are members, and at least one.
  OpponentSet(const Population& population, const BatchRunner& runner,
              std::vector<int> opponents);

  int size() const { return static_cast<int>(opponents_.size()); }
  const std::vector<double>& weights() const { return weights_; }
  // Played so far.
  int64_t battles() const { return battles_; }

  // The deck's score against each opponent.
  absl::StatusOr<std::vector<double>> Scores(const v1::Deck& deck);

  struct Winner {
    size_t index = 0;
    // Against all the opponents.
    double score = 0;
  };
  // The first of those that tie wins. In rounds of ever more opponents, it
  // drops the decks that are clearly behind. If need be it drops the lowest of
  // the rest too, to keep to about `battles`.
  absl::StatusOr<Winner> FindBest(const std::vector<const v1::Deck*>& decks,
                                  int64_t battles);

 private:
  struct Contender {
    size_t index = 0;
    const v1::Deck* deck = nullptr;
    std::vector<double> scores = {};
    double points = 0;
  };

  // Plays each runner up to the opponent `end`.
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
