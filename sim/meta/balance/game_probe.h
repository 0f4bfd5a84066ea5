// Measures what a change to the catalog does to the figures of the whole game,
// on a small sample of decks that stay as they are. Every version meets the
// same opponents on the same seeds, so the differences are far more exact than
// the figures.

#ifndef LANESIM_SIM_META_BALANCE_GAME_PROBE_H_
#define LANESIM_SIM_META_BALANCE_GAME_PROBE_H_

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/balance/terms.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/meetings.h"

namespace lanesim::meta {

// Thread-safe.
class GameProbe {
 public:
  struct Sample {
    int decks = 0;
    int opponents = 0;
    // Whether the decks are bots' ghosts, whose bonuses follow the economy.
    bool from_runs = false;
  };

  // Samples the `population`, and plays it in the runner's game. The terms must
  // outlive the probe. It passes over those that are about par.
  static absl::StatusOr<std::unique_ptr<GameProbe>> Create(
      const Population& population, const BatchRunner& runner,
      std::span<const Term> terms, Sample sample);

  // Returns how much that catalog worsens each term.
  absl::StatusOr<std::vector<double>> Worsening(
      std::shared_ptr<const catalog::Catalog> catalog) const;

 private:
  // Holds the sample and its battles in one version of the game.
  struct Version;

  GameProbe(std::span<const Term> terms, Sample sample)
      : terms_(terms), sample_(sample) {}

  void ChooseDecks(const Population& population);
  absl::Status Play(Version& version) const;
  // Returns each term's figure on the effect scale, if the sample has one.
  std::vector<std::optional<Replicates>> Read(const Version& version) const;

  const std::span<const Term> terms_;
  const Sample sample_;
  std::vector<FigureQuery> queries_;
  // The decks of `job_` meet each other, and those of `hunters_` meet monsters.
  v1::MetaJob job_;
  v1::MetaJob hunters_;
  std::shared_ptr<const Version> base_;
  std::vector<std::optional<Replicates>> base_figures_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_GAME_PROBE_H_
