// Many runs, played by bots on an Executor.
//
// Runs go in waves. A wave plays a day at a time: when all of it waits for a
// ghost, its decks join that day's pool, in the runs' order, until the pool is
// full. So results do not depend on the threads, and memory does not grow past
// one wave.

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
  // The number of a run whose log is kept.
  std::optional<int> logged_run;
  // Told of each run, in their order. One call at a time.
  std::function<void(const RunRecord&)> on_run;
  // Told of runs as they end. Several threads may call it at once. Optional.
  std::function<void(int64_t runs)> on_progress;
};

// Read its results only once its job has ended well.
class Simulation final : public batch::Job,
                         public std::enable_shared_from_this<Simulation> {
 public:
  // InvalidArgument names the field of a bad request. It keeps no reference to
  // it.
  static absl::StatusOr<std::shared_ptr<Simulation>> Create(
      std::shared_ptr<const Rulebook> rules,
      const v1::SimulateRunsRequest& request, SimulationOptions options);

  ~Simulation() override;

  // Call one of these, once. They are as batch::StartJob and batch::RunJob.
  void Start(batch::Executor& executor, batch::JobHooks hooks);
  absl::Status Run(batch::Executor& executor);

  void Cancel(absl::Status reason) override;
  void Wake() override {}

  const Rulebook& rules() const { return *rules_; }
  const std::vector<std::string>& bot_names() const { return bot_names_; }
  uint64_t seed() const { return seed_; }
  int ghosts_per_day() const { return ghosts_per_day_; }
  // Of the ghosts that were given, or empty.
  const std::string& ghosts_digest() const { return ghosts_digest_; }

  // The runs' own, whether or not they met those.
  const GhostPool& pool() const { return own_; }
  // The last decks of the first runs, with their wins.
  const std::vector<v1::Deck>& final_decks() const { return final_decks_; }
  const v1::RunLog& log() const { return log_; }

 private:
  struct WaveRun {
    std::unique_ptr<BotRun> bot_run;
    // Its deck in today's pool, or null.
    const v1::Deck* ghost = nullptr;
  };

  Simulation(std::shared_ptr<const Rulebook> rules,
             const v1::SimulateRunsRequest& request, SimulationOptions options);

  absl::Status TakeGhosts(const v1::SimulateRunsRequest& request);
  void BeginDay();
  // `turn` is the place in `active_` of a run that the last slice left
  // unfinished.
  void PlaySlice(std::optional<size_t> turn);
  // Plays up to the next ghost. Returns whether the run may go on at once, and
  // so stay in the cache: once that day's pool is full, no run waits for
  // another.
  bool PlayRun(int index, batch::Totals& battles);
  // Called when no other task is left.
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
  GhostPool own_;
  std::optional<GhostPool> given_;
  batch::Executor* executor_ = nullptr;
  batch::JobHooks hooks_;

  // The number of the wave's first run.
  int first_ = 0;
  std::vector<WaveRun> wave_;
  // The indexes of those that play today.
  std::vector<int> active_;
  std::atomic<size_t> next_ = 0;
  std::atomic<int> tasks_ = 0;
  std::vector<v1::Deck> final_decks_;
  v1::RunLog log_;

  std::mutex mutex_;
  absl::Status cancelled_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SIMULATION_H_
