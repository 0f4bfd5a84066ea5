// Checks and compiles a batch request. Each deck is set up once, and the
// matchups are laid out as one sequence of steps (steps.h) that can be cut
// anywhere.

#ifndef LANESIM_SIM_BATCH_PLAN_H_
#define LANESIM_SIM_BATCH_PLAN_H_

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/deck_set.h"
#include "sim/batch/limits.h"
#include "sim/batch/pairing.h"
#include "sim/batch/steps.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/setting.h"

namespace lanesim::replay {
class ReplayCatalog;
}  // namespace lanesim::replay

namespace lanesim::batch {

class OwnRules;

// Says how much is reported. Each level includes the levels before it.
enum class Detail : uint8_t { kTotals, kBattles, kUnits, kReplay };

// A matchup takes one step for each battle that it asks for, whether or not it
// can be played.
struct Matchup {
  static constexpr int32_t kRequestRules = -1;

  bool has_own_rules() const { return rules != kRequestRules; }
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
  // This is the number of the matchup's own rules (own_rules.h), if it has any.
  int32_t rules = kRequestRules;
};

// What a caller asks of one matchup, as a v1::Matchup without rules does.
struct MatchupTerms {
  int32_t deck_a = 0;
  int32_t deck_b = 0;
  uint64_t seed = 0;
  // This must be at least 1.
  uint32_t count = 1;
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
  // A caller that already has the result of CatalogOf passes it here.
  std::shared_ptr<const catalog::Catalog> changed_catalog;
};

// Returns `base` with the request's `catalog_changes` applied. It fails as
// catalog::ApplyChanges does, and with FailedPrecondition if the request pins a
// catalog other than `base`.
absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogOf(
    const v1::BatchSimulateRequest& request,
    const std::shared_ptr<const catalog::Catalog>& base);

// A plan is immutable, so threads may share one.
class Plan {
 public:
  // Fails as StepsInRange and CatalogOf do, and with InvalidArgument if the
  // request's rules are bad, or for a field or enum value that is not known. A
  // bad deck, a bad index or a matchup's bad rules fail only their own
  // matchups. The plan keeps no reference to `request`.
  static absl::StatusOr<std::shared_ptr<const Plan>> Create(
      const std::shared_ptr<const catalog::Catalog>& base,
      const v1::BatchSimulateRequest& request, const Limits& limits,
      const PlanOptions& options = {});

  // These two make a plan of decks that are already set up, at a detail below
  // Detail::kReplay. OfMatchups calls `terms` once for each index, in order.
  // OfAllPairs fails as StepsInRange does.
  static std::shared_ptr<const Plan> OfMatchups(
      std::shared_ptr<const DeckSet> decks, Detail detail, int32_t matchups,
      absl::FunctionRef<MatchupTerms(int32_t index)> terms);
  static absl::StatusOr<std::shared_ptr<const Plan>> OfAllPairs(
      std::shared_ptr<const DeckSet> decks, Detail detail,
      const v1::AllPairs& pairs, const Limits& limits);

  ~Plan();

  // Returns the catalog after the request's `catalog_changes`.
  const catalog::Catalog& catalog() const { return decks_->catalog(); }
  // Returns the version before those changes, or "" if there are none.
  const std::string& base_version() const { return base_version_; }
  // This and lineup() are under the request's rules.
  const engine::Setting& setting() const { return decks_->setting(); }
  Detail detail() const { return detail_; }
  // Returns whether a battle whose result is known is left unplayed. A battle
  // that is recorded is always played.
  bool reuses_results() const { return reuses_results_; }

  int64_t deck_count() const { return decks_->size(); }
  // Returns null if the deck is illegal or the index is out of range.
  const engine::Lineup* lineup(int32_t deck) const {
    return decks_->lineup(deck);
  }

  // These three cover only the plan's range: its steps, the matchups that they
  // touch, and the battles that can be played.
  const Steps& steps() const { return steps_; }
  int64_t matchup_count() const;
  int64_t battle_count() const { return battle_count_; }
  // Returns roughly how much memory the plan takes.
  int64_t bytes() const;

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

  // Returns the matchup's decks under the request's rules, with null in place
  // of a bad one. A matchup with its own rules gets its pairing from
  // own_rules().
  Pairing PairingOf(const Matchup& matchup) const {
    return {&setting(),
            {lineup(matchup.deck_a), lineup(matchup.deck_b)},
            replay_inputs_.get(),
            {matchup.deck_a, matchup.deck_b}};
  }
  // Requires that some matchup has its own rules.
  const OwnRules& own_rules() const { return *own_rules_; }

  bool CanPlay(const Matchup& matchup) const {
    return lineup(matchup.deck_a) != nullptr &&
           lineup(matchup.deck_b) != nullptr &&
           (!matchup.has_own_rules() || AreLegal(matchup.rules));
  }
  // Returns OK if the matchup can be played, and otherwise the reason why not.
  absl::Status CheckMatchup(const Matchup& matchup) const;

 private:
  // A matchup that the request lists. It starts where the previous one ends.
  struct Listed {
    int64_t end_step;
    uint64_t seed;
    int32_t deck_a;
    int32_t deck_b;
    int32_t rules;
  };

  Plan(std::shared_ptr<const DeckSet> decks, Detail detail, Steps steps);

  // Gives up if `stop` is requested.
  void ListMatchups(const v1::BatchSimulateRequest& request,
                    const std::stop_token& stop);
  int32_t AddOwnRules(const v1::Rules& rules);
  bool AreLegal(int32_t own_rules) const;
  void PairDecks(const v1::AllPairs& pairs);
  // Counts the playable steps before `step`, in a plan of all pairs.
  int64_t PairedBattlesBefore(int64_t step) const;

  Matchup ListedMatchup(int64_t index, int64_t first_step) const {
    const Listed& listed = listed_[index];
    return {index,         first_step,    listed.end_step, listed.seed,
            listed.deck_a, listed.deck_b, listed.rules};
  }

  std::shared_ptr<const DeckSet> decks_;
  std::string base_version_;
  Detail detail_;
  bool reuses_results_ = true;
  Steps steps_;
  // These two are null below Detail::kReplay.
  std::shared_ptr<const replay::ReplayCatalog> replay_catalog_;
  std::unique_ptr<replay::PreparedInputs> replay_inputs_;
  // This is null unless a matchup has its own rules.
  std::unique_ptr<OwnRules> own_rules_;
  // This is empty in a plan of all pairs, which needs only the two members
  // below: the steps of each pair, and the seed of step 0.
  std::vector<Listed> listed_;
  int64_t pair_steps_ = 1;
  uint64_t pair_seed_ = 0;
  int64_t battle_count_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_PLAN_H_
