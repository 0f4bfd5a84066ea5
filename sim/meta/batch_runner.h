// Where a study's battles are played: in the process, or by a server.
//
//   MatchupList card;
//   card.Pair(card.Shared(a), card.Shared(b), seed);
//   absl::StatusOr<std::vector<PairedResult>> bouts =
//   venue.Play(std::move(card));

#ifndef LANESIM_SIM_META_BATCH_RUNNER_H_
#define LANESIM_SIM_META_BATCH_RUNNER_H_

#include <array>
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

// Two battles between the same decks, on the seeds 2k and 2k + 1, so that each
// side leads once.
struct PairedResult {
  struct Battle {
    // Side A's: 1 for a win and a half for a draw.
    double score() const {
      if (outcome == engine::Outcome::kDraw) return 0.5;
      return outcome == engine::Outcome::kAWins ? 1 : 0;
    }
    friend bool operator==(const Battle&, const Battle&) = default;

    int32_t duration_ms = 0;
    engine::Outcome outcome = engine::Outcome::kDraw;
    bool timed_out = false;
  };

  double Mean(auto figure) const {
    return (static_cast<double>(std::invoke(figure, battles[0])) +
            static_cast<double>(std::invoke(figure, battles[1]))) /
           2;
  }
  double score() const { return Mean(&Battle::score); }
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

// The bouts of one request. Not thread-safe.
class MatchupList {
 public:
  // These two list a deck, and return its number.
  int AddDeck(v1::Deck deck);
  // Once, however often it is called for the deck at that address.
  int AddSharedDeck(const v1::Deck& deck);

  // `bouts` of them in a row, from the even `seed`.
  void AddMatchup(int a, int b, uint64_t seed, int pairs = 1);

  int pairs() const { return pairs_; }

 private:
  friend struct BatchRunner;

  v1::BatchSimulateRequest request_;
  absl::flat_hash_map<const v1::Deck*, int> shared_;
  int pairs_ = 0;
};

// Plays a request, which pins that catalog. Several threads may call it at
// once.
using BatchFunction =
    std::function<absl::Status(const std::shared_ptr<const catalog::Catalog>&,
                               const v1::BatchSimulateRequest&, batch::Sink&)>;

// `executor` must outlive it.
BatchFunction LocalBatchFunction(batch::Executor& executor);

// Thread-safe.
struct BatchRunner {
  // The card's bouts, in its order.
  absl::StatusOr<std::vector<PairedResult>> Play(MatchupList matchups) const;

  // Calls `task` for each number below `count`, `at_once` at a time, so that
  // one card is prepared while another plays. The first error ends it.
  absl::Status ForEach(int count,
                       absl::FunctionRef<absl::Status(int)> task) const;

  std::shared_ptr<const catalog::Catalog> catalog;
  v1::Rules rules;
  BatchFunction play_batch;
  int concurrency = 1;
  // Told the battles of each card that has been played. Optional.
  std::function<void(int64_t)> on_played = nullptr;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATCH_RUNNER_H_
