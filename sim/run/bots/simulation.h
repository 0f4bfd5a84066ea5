// Has bots play many runs on an Executor.
//
// The runs are played in waves, and a wave is played one day at a time. When
// all of its runs are waiting for a ghost, their decks join that day's pool in
// the runs' order, until the pool is full. So the results do not depend on the
// threads, and memory is needed for only one wave.

#ifndef LANESIM_SIM_RUN_BOTS_SIMULATION_H_
#define LANESIM_SIM_RUN_BOTS_SIMULATION_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/run/bots/bot.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/ghost_pool.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

inline constexpr int kMaxRuns = 1'000'000;
inline constexpr int kMaxGhostsPerDay = 3'000;
inline constexpr int kWaveRuns = 2'048;

struct SimulationOptions {
  // The run with this index, counted from 0, keeps a log.
  std::optional<int> logged_run;
  // Required. It receives each run's record, in order and one call at a time.
  std::function<void(const RunRecord&)> on_run;
  // If set, this gets the number of runs that just ended, from any thread.
  std::function<void(int64_t runs)> on_progress;
};

// Read a simulation's results only after it has ended with an OK status.
class Simulation final : public batch::Job,
                         public std::enable_shared_from_this<Simulation> {
 public:
  // Returns InvalidArgument, naming the field, for a bad request. The
  // request's battle rules, if it has any, replace those of `rules`. The
  // simulation keeps no reference to `request`.
  static absl::StatusOr<std::shared_ptr<Simulation>> Create(
      std::shared_ptr<const Rulebook> rules,
      const v1::SimulateRunsRequest& request, SimulationOptions options);

  ~Simulation() override;

  // Call one of these, once. Start returns at once like batch::StartJob, and
  // Run blocks like batch::RunJob.
  void Start(batch::Executor& executor, batch::JobHooks hooks);
  absl::Status Run(batch::Executor& executor);

  void Cancel(absl::Status reason) override;
  void Wake() override {}

  const Rulebook& rules() const { return *rules_; }
  const std::vector<std::string>& bot_names() const { return bot_names_; }
  uint64_t seed() const { return seed_; }
  int ghosts_per_day() const { return ghosts_per_day_; }
  // Identifies the inputs: the versions, the seed, the battle rules and the
  // request's ghosts.
  v1::Stamp Stamp() const;

  // Returns the ghosts made from these runs, even if the request supplied
  // others to fight.
  const GhostPool& pool() const { return own_ghosts_; }
  // Returns the last decks of the first few hundred runs, with their wins.
  const std::vector<v1::Deck>& final_decks() const { return final_decks_; }
  const v1::RunLog& log() const { return log_; }

 private:
  struct WaveRun {
    std::unique_ptr<BotRun> bot_run;
    // The run's own deck in today's pool, which it must not meet, or null.
    const v1::Deck* ghost = nullptr;
  };

  Simulation(std::shared_ptr<const Rulebook> rules,
             const v1::SimulateRunsRequest& request, SimulationOptions options);

  absl::Status LoadGhosts(const v1::SimulateRunsRequest& request);
  void BeginDay();
  // Plays runs for about a millisecond. If the previous slice left a run
  // unfinished, `position` is that run's index in `active_`.
  void PlaySlice(std::optional<size_t> position);
  // Plays a run up to its next ghost. Returns true if the run may go on at
  // once, while it is still in the CPU's cache: once a day's pool is full, no
  // run needs to wait for the others.
  bool PlayRun(int index, batch::Totals& battles);
  // Adds the runs' decks to the pool. The day's last task to finish calls it.
  void EndDay();
  void EndWave();

  const std::shared_ptr<const Rulebook> rules_;
  const SimulationOptions options_;
  const int count_;
  const uint64_t seed_;
  const int ghosts_per_day_;
  std::vector<std::string> bot_names_;
  std::vector<std::unique_ptr<const Bot>> bots_;
  std::string ghosts_digest_;
  GhostPool own_ghosts_;
  std::optional<GhostPool> given_ghosts_;
  batch::Executor* executor_ = nullptr;
  batch::JobHooks hooks_;

  // This is the index of the wave's first run among all the runs.
  int first_ = 0;
  std::vector<WaveRun> wave_;
  // These are the indexes in `wave_` of the runs that are not over.
  std::vector<int> active_;
  // The next position in `active_` to play, and today's unfinished tasks.
  std::atomic<size_t> next_ = 0;
  std::atomic<int> tasks_ = 0;
  std::vector<v1::Deck> final_decks_;
  v1::RunLog log_;

  std::mutex mutex_;
  absl::Status cancelled_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SIMULATION_H_
