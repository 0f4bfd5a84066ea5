// Finds the odds of a pairing on an Executor, in slices of about a millisecond.
//
//   ASSIGN_OR_RETURN(const auto job, OddsJob::Create(catalog, request, limit));
//   RETURN_IF_ERROR(job->Run(executor));
//   if (job->response().exact()) ...
//
// The job first walks the tree of draws, on one thread, and then searches it
// for seeds. If the tree is too large, it samples on all threads. The response
// is the same for any number of threads.

#ifndef LANESIM_SIM_ODDS_ODDS_JOB_H_
#define LANESIM_SIM_ODDS_ODDS_JOB_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <stop_token>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/odds.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/odds/budget.h"

namespace lanesim::odds {

struct Pairing;
class BattlePlayer;
class Sampler;
class SeedSearch;
class TreeWalk;

class OddsJob final : public batch::Job,
                      public std::enable_shared_from_this<OddsJob> {
 public:
  // Fails as BudgetFor does, and with InvalidArgument for a bad deck or bad
  // rules. It ignores the request's `catalog_version`, and keeps no reference
  // to the request.
  static absl::StatusOr<std::shared_ptr<OddsJob>> Create(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::OddsRequest& request, int64_t max_battles);

  ~OddsJob() override;

  // These return the most battles that the job plays, and roughly the most
  // memory that it takes.
  int64_t most_battles() const { return budget_.most_battles(); }
  int64_t most_bytes() const;

  // Makes the job end with ResourceExhausted if its battles take more than this
  // in all, in the work units of engine::Battle::Run. Whether they do is the
  // same for any number of threads. Call it before the job starts.
  void LimitWork(int64_t work) { work_left_ = work; }

  // Call one of these, once. Start returns at once like batch::StartJob, and
  // Run blocks like batch::RunJob.
  void Start(batch::Executor& executor, batch::JobHooks hooks);
  absl::Status Run(
      batch::Executor& executor,
      std::function<void(const batch::Answered&)> on_slice = nullptr);

  void Cancel(absl::Status reason) override;
  void Wake() override {}

  // The job must have ended with an OK status.
  const v1::OddsResponse& response() const { return response_; }

 private:
  OddsJob(std::shared_ptr<const catalog::Catalog> catalog,
          std::unique_ptr<const Pairing> pairing, const Budget& budget,
          uint64_t first_seed);

  // Each of these plays one slice, and then posts what comes next.
  void Walk();
  void Search();
  void Sample();

  void Post(void (OddsJob::*slice)());
  void StartWave();
  // Reports a slice's battles, and counts their work against the limit.
  void Report(const BattlePlayer& player);
  // Ends the job with `response`, unless it has been cancelled.
  void End(v1::OddsResponse response);

  // The pairing points into the catalog.
  const std::shared_ptr<const catalog::Catalog> catalog_;
  const std::unique_ptr<const Pairing> pairing_;
  const Budget budget_;
  const uint64_t first_seed_;
  batch::Executor* executor_ = nullptr;
  batch::JobHooks hooks_;

  // Each stage is made when it begins.
  std::unique_ptr<TreeWalk> walk_;
  std::unique_ptr<SeedSearch> search_;
  std::unique_ptr<Sampler> sampler_;
  // The number of tasks that are still playing the sample's wave.
  std::atomic<int> tasks_ = 0;
  std::atomic<int64_t> work_left_ = std::numeric_limits<int64_t>::max();
  v1::OddsResponse response_;

  std::stop_source stop_;
  std::mutex mutex_;
  absl::Status cancelled_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_ODDS_JOB_H_
