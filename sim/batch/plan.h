// A request that has been checked and compiled: each deck set up once, and the
// matchups laid out as one run of steps that can be cut anywhere.

#ifndef LANESIM_SIM_BATCH_PLAN_H_
#define LANESIM_SIM_BATCH_PLAN_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::replay {
class Studio;
class Take;
}  // namespace lanesim::replay

namespace lanesim::batch {

enum class Detail : uint8_t { kTotals, kBattles, kUnits, kReplay };

// A matchup takes one step for each of its battles, or one step to report that
// it cannot be played.
struct Matchup {
  int64_t index = 0;
  int64_t first_step = 0;
  int64_t end_step = 0;
  uint64_t seed = 0;
  // As requested, so possibly out of range.
  int32_t deck_a = 0;
  int32_t deck_b = 0;
};

// Immutable, so any number of threads may share one.
class Plan {
 public:
  // Fails with InvalidArgument for bad rules or for a field or enum value that
  // is not known, and with ResourceExhausted past a limit. A bad deck or index
  // fails only its own matchups. The plan keeps no reference to `request`.
  static absl::StatusOr<std::shared_ptr<const Plan>> Create(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::BatchSimulateRequest& request, const Limits& limits);

  // As Create, for a request that lists no matchups. Round r plays each ordered
  // pair (i, j) of the n decks once, with the seed (r * n + i) * n + j. The
  // pairs take no memory, so `limits.max_matchups` does not apply.
  static absl::StatusOr<std::shared_ptr<const Plan>> AllPairs(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::BatchSimulateRequest& request, int64_t rounds,
      const Limits& limits);

  ~Plan();

  const catalog::Catalog& catalog() const { return *catalog_; }
  const engine::Setting& setting() const { return setting_; }
  Detail detail() const { return detail_; }

  int64_t deck_count() const { return std::ssize(lineups_); }
  const absl::Status& deck_status(int64_t deck) const {
    return decks_[deck].status();
  }
  // Null for a bad deck or a bad index.
  const engine::Lineup* lineup(int32_t deck) const {
    return static_cast<uint32_t>(deck) < lineups_.size() ? lineups_[deck]
                                                         : nullptr;
  }

  int64_t matchup_count() const { return matchup_count_; }
  // The battles that will be played.
  int64_t battle_count() const { return battle_count_; }
  int64_t step_count() const { return step_count_; }

  // The matchup that `step`, which is below step_count(), belongs to.
  Matchup MatchupAt(int64_t step) const;
  // The matchup after `matchup`, which is not the last.
  Matchup After(const Matchup& matchup) const {
    if (!listed_.empty())
      return ListedMatchup(matchup.index + 1, matchup.end_step);
    const int64_t step = matchup.end_step;
    if (matchup.deck_b + 1 == deck_count()) return MatchupAt(step);
    return {step,           step,
            step + 1,       matchup.seed + 1,
            matchup.deck_a, matchup.deck_b + 1};
  }
  // At Detail::kReplay: starts to record a battle of a matchup that can be
  // played. The plan and `battle` must outlive the take.
  std::unique_ptr<replay::Take> BeginTake(const Matchup& matchup, uint64_t seed,
                                          engine::Battle& battle) const;
  // Why a matchup cannot be played, or OK.
  absl::Status Fault(const Matchup& matchup) const;

 private:
  struct Listed {
    int64_t end_step;
    uint64_t seed;
    int32_t deck_a;
    int32_t deck_b;
  };

  Plan(std::shared_ptr<const catalog::Catalog> catalog, engine::Rules rules,
       Detail detail);

  // Everything but the matchups.
  static absl::StatusOr<std::shared_ptr<Plan>> WithDecks(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::BatchSimulateRequest& request);

  Matchup ListedMatchup(int64_t index, int64_t first_step) const {
    const Listed& listed = listed_[index];
    return {index,       first_step,    listed.end_step,
            listed.seed, listed.deck_a, listed.deck_b};
  }

  std::shared_ptr<const catalog::Catalog> catalog_;
  engine::Setting setting_;
  Detail detail_;
  std::vector<absl::StatusOr<engine::Lineup>> decks_;
  // Into `decks_`, for look-ups that do not wait for its memory.
  std::vector<const engine::Lineup*> lineups_;
  // These two are kept only at Detail::kReplay. The request has no matchups.
  std::unique_ptr<const replay::Studio> studio_;
  v1::BatchSimulateRequest inputs_;
  // Empty when the plan is of all pairs.
  std::vector<Listed> listed_;
  int64_t matchup_count_ = 0;
  int64_t battle_count_ = 0;
  int64_t step_count_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_PLAN_H_
