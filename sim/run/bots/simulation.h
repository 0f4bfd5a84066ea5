// Has bots play many runs on an Executor.
//
// The runs are played in waves. A day's pool of ghosts takes the decks of the
// first runs that reach that day's PvP, in the runs' order, until it is full.
// So the results do not depend on the threads, and memory is needed for only
// one wave.
//
// A run waits for the others only on a day whose pool still has room. Waiting
// pushes it out of the CPU's cache, so the wave's later runs begin only when
// too few are left to fill a pool. They then catch up without stopping.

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
inline constexpr int kDefaultGhostsPerDay = 512;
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

  // Returns the error that Create would, without the work of making the bots.
  static absl::Status Check(std::shared_ptr<const Rulebook> rules,
                            const v1::SimulateRunsRequest& request);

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
    // This is null before the run begins and after it ends.
    std::unique_ptr<BotRun> bot_run;
    // This is set when the run ends.
    RunRecord record;
    // The run's own deck in today's pool, which it must not meet, or null.
    const v1::Deck* ghost = nullptr;
  };

  Simulation(std::shared_ptr<const Rulebook> rules,
             const v1::SimulateRunsRequest& request, SimulationOptions options);

  static absl::StatusOr<std::shared_ptr<Simulation>> CreateWithoutBots(
      std::shared_ptr<const Rulebook> rules,
      const v1::SimulateRunsRequest& request, SimulationOptions options);
  absl::Status LoadGhosts(const v1::SimulateRunsRequest& request);
  // Begins some more of the wave's runs, or the first of a new wave.
  void BeginRuns();
  // Plays the runs of `active_` from that position on, until each waits or
  // ends.
  void BeginRound(size_t position);
  // Plays runs for about a millisecond. If the previous slice left a run
  // unfinished, `position` is that run's index in `active_`.
  void PlaySlice(std::optional<size_t> position);
  // Plays a run up to its next ghost. Returns true if the run may go on at
  // once, because that day's pool is full.
  bool PlayRun(int index, batch::Answered& battles);
  // Keeps what the results need of a run that is over, and frees the rest.
  void EndRun(int index);
  // The round's last task to finish calls this.
  void EndRound();
  // Adds the waiting runs' decks to the pool.
  void FillPool();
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
  // This many of the wave's runs have begun.
  size_t begun_ = 0;
  // These are the indexes in `wave_` of those that are not over.
  std::vector<int> active_;
  // The next position in `active_` to play, and the round's unfinished tasks.
  std::atomic<size_t> next_ = 0;
  std::atomic<int> tasks_ = 0;
  std::vector<v1::Deck> final_decks_;
  v1::RunLog log_;

  std::mutex mutex_;
  absl::Status cancelled_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SIMULATION_H_
