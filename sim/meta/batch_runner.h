// Plays the battles of a study, either in this process or on a server.
//
//   MatchupList list;
//   list.AddMatchup(list.AddSharedDeck(a), list.AddSharedDeck(b), seed);
//   absl::StatusOr<std::vector<PairedResult>> results =
//       runner.Play(std::move(list));

#ifndef LANESIM_SIM_META_BATCH_RUNNER_H_
#define LANESIM_SIM_META_BATCH_RUNNER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/result.h"

namespace lanesim::meta {

// Holds the results of a pair of battles between the same decks. Their seeds
// are 2k and 2k + 1, so each side leads once.
struct PairedResult {
  struct Battle {
    // Returns side A's score: 1 for a win, a half for a draw and 0 for a loss.
    double score() const {
      if (outcome == engine::Outcome::kDraw) return 0.5;
      return outcome == engine::Outcome::kAWins ? 1 : 0;
    }
    friend bool operator==(const Battle&, const Battle&) = default;

    int32_t duration_ms = 0;
    engine::Outcome outcome = engine::Outcome::kDraw;
    bool timed_out = false;
  };

  // Averages a member or a function of Battle over the two battles.
  double Mean(auto figure) const {
    return (static_cast<double>(std::invoke(figure, battles[0])) +
            static_cast<double>(std::invoke(figure, battles[1]))) /
           2;
  }
  double score() const { return Mean(&Battle::score); }
  // Returns the mean score of whichever side led.
  double leader_score() const {
    return (battles[0].score() + 1 - battles[1].score()) / 2;
  }
  double draws() const {
    return Mean([](const Battle& battle) {
      return battle.outcome == engine::Outcome::kDraw;
    });
  }

  std::array<Battle, 2> battles;
};

// Collects the decks and matchups of one batch request. Not thread-safe.
class MatchupList {
 public:
  // Adds a deck to the request, and returns its index for AddMatchup.
  int AddDeck(v1::Deck deck);
  // Works like AddDeck, but adds each deck only once, going by its address. The
  // deck must not change or be freed while the list is being built.
  int AddSharedDeck(const v1::Deck& deck);

  // Adds `pairs` pairs of battles between the decks `a` and `b`, on consecutive
  // seeds that start at `seed`, which must be even.
  void AddMatchup(int a, int b, uint64_t seed, int pairs = 1);

  int pairs() const { return pairs_; }

 private:
  friend struct BatchRunner;

  v1::BatchSimulateRequest request_;
  absl::flat_hash_map<const v1::Deck*, int> shared_;
  int pairs_ = 0;
};

// Plays a request into a sink, under the catalog whose version the request
// names. Several threads may call it at once.
using BatchFunction =
    std::function<absl::Status(const std::shared_ptr<const catalog::Catalog>&,
                               const v1::BatchSimulateRequest&, batch::Sink&)>;

// Returns a function that plays in this process. `executor` must outlive it.
BatchFunction LocalBatchFunction(batch::Executor& executor);

// Plays lists of matchups under one catalog and one set of rules. Thread-safe.
struct BatchRunner {
  // Returns one result for each pair of battles, in the order of the list.
  absl::StatusOr<std::vector<PairedResult>> Play(MatchupList matchups) const;

  // Calls `task` for each number below `count`, on up to `concurrency` threads,
  // so that one batch is prepared while another plays. No task starts after an
  // error.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(int)> task) const;

  std::shared_ptr<const catalog::Catalog> catalog;
  v1::Rules rules;
  BatchFunction play_batch;
  int concurrency = 1;
  // If set, this is called with the number of battles in each finished batch.
  std::function<void(int64_t)> on_played = nullptr;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATCH_RUNNER_H_
