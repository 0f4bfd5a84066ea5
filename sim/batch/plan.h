// Checks and compiles a batch request. Each deck is set up once, and the
// matchups are laid out as one sequence of steps (steps.h) that can be cut
// anywhere.

#ifndef LANESIM_SIM_BATCH_PLAN_H_
#define LANESIM_SIM_BATCH_PLAN_H_

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"
#include "sim/batch/steps.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::replay {
class PreparedInputs;
class Recording;
class ReplayCatalog;
}  // namespace lanesim::replay

namespace lanesim::batch {

// Says how much is reported. Each level includes the levels before it.
enum class Detail : uint8_t { kTotals, kBattles, kUnits, kReplay };

// A matchup takes one step for each battle that it asks for, whether or not it
// can be played.
struct Matchup {
  uint64_t SeedAt(int64_t step) const {
    return seed + static_cast<uint64_t>(step - first_step);
  }

  int64_t index = 0;
  int64_t first_step = 0;
  int64_t end_step = 0;
  uint64_t seed = 0;
  // These are the indexes that the request gave, so they may be out of range.
  int32_t deck_a = 0;
  int32_t deck_b = 0;
};

struct PlanOptions {
  BatchRange range;
  // Set this if the caller has already checked the request for unknown fields.
  bool unknown_fields_checked = false;
  // Clear this to play every battle in full, even if its result is known, as a
  // measurement of battles per second must. The results are the same.
  bool reuse_results = true;
  // A stop request makes Plan::Create give up and return Cancelled.
  std::stop_token stop;
  // A caller that makes many plans at Detail::kReplay passes the plan's catalog
  // here in its prepared form. Otherwise each plan prepares it again.
  std::shared_ptr<const replay::ReplayCatalog> replay_catalog;
};

// A plan is immutable, so threads may share one.
class Plan {
 public:
  // Fails as StepsInRange does; with InvalidArgument for bad rules or for a
  // field or enum value that is not known; and with FailedPrecondition if the
  // request pins another catalog. A bad deck or index fails only its own
  // matchups. The plan keeps no reference to `request`.
  static absl::StatusOr<std::shared_ptr<const Plan>> Create(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::BatchSimulateRequest& request, const Limits& limits,
      const PlanOptions& options = {});

  ~Plan();

  const catalog::Catalog& catalog() const { return *catalog_; }
  const engine::Setting& setting() const { return setting_; }
  Detail detail() const { return detail_; }
  // Returns whether a battle whose result is known is left unplayed. A battle
  // that is recorded is always played.
  bool reuses_results() const { return reuses_results_; }

  int64_t deck_count() const { return std::ssize(lineups_); }
  // Returns null if the deck is illegal or the index is out of range.
  const engine::Lineup* lineup(int32_t deck) const {
    return static_cast<uint32_t>(deck) < lineups_.size() ? lineups_[deck]
                                                         : nullptr;
  }

  // These three cover only the plan's range: its steps, the matchups that they
  // touch, and the battles that can be played.
  const Steps& steps() const { return steps_; }
  int64_t matchup_count() const;
  int64_t battle_count() const { return battle_count_; }
  // Returns roughly how much memory the plan takes.
  int64_t bytes() const { return bytes_; }

  // Returns the matchup that contains `step`, which must be before the batch's
  // end.
  Matchup MatchupAt(int64_t step) const;
  // `index` must be that of a matchup in the batch.
  Matchup MatchupNumbered(int64_t index) const;
  // `matchup` must not be the last one.
  Matchup NextMatchup(const Matchup& matchup) const {
    const int64_t step = matchup.end_step;
    if (!listed_.empty()) return ListedMatchup(matchup.index + 1, step);
    if (matchup.deck_b + 1 == deck_count())
      return MatchupNumbered(matchup.index + 1);
    return {matchup.index + 1, step,           step + pair_steps_,
            pair_seed_ + step, matchup.deck_a, matchup.deck_b + 1};
  }
  // `step` must not be past the batch's end.
  v1::Position PositionOf(int64_t step) const;

  // Starts to record a battle of a playable matchup. Requires Detail::kReplay.
  // The plan and `battle` must outlive the recording.
  std::unique_ptr<replay::Recording> BeginRecording(
      const Matchup& matchup, uint64_t seed, engine::Battle& battle) const;
  // Returns OK if the matchup can be played, and otherwise the reason why not.
  absl::Status CheckMatchup(const Matchup& matchup) const;

 private:
  // A matchup that the request lists. It starts where the previous one ends.
  struct Listed {
    int64_t end_step;
    uint64_t seed;
    int32_t deck_a;
    int32_t deck_b;
  };

  Plan(std::shared_ptr<const catalog::Catalog> catalog, engine::Rules rules,
       Detail detail, Steps steps);

  void AddDeck(const v1::Deck& message);
  void ListMatchups(const v1::BatchSimulateRequest& request);
  void PairDecks(const v1::AllPairs& pairs);
  // Counts the playable steps before `step`, in a plan of all pairs.
  int64_t PairedBattlesBefore(int64_t step) const;

  Matchup ListedMatchup(int64_t index, int64_t first_step) const {
    const Listed& listed = listed_[index];
    return {index,       first_step,    listed.end_step,
            listed.seed, listed.deck_a, listed.deck_b};
  }

  std::shared_ptr<const catalog::Catalog> catalog_;
  engine::Setting setting_;
  Detail detail_;
  bool reuses_results_ = false;
  Steps steps_;
  std::vector<absl::StatusOr<engine::Lineup>> decks_;
  // These point into `decks_`. The compact list causes fewer cache misses.
  std::vector<const engine::Lineup*> lineups_;
  // This is null below Detail::kReplay.
  std::unique_ptr<replay::PreparedInputs> replay_inputs_;
  // This is empty in a plan of all pairs, which needs only the two members
  // below: the steps of each pair, and the seed of step 0.
  std::vector<Listed> listed_;
  int64_t pair_steps_ = 1;
  uint64_t pair_seed_ = 0;
  int64_t battle_count_ = 0;
  int64_t bytes_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_PLAN_H_
