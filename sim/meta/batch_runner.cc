#include "sim/meta/batch_runner.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <iterator>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/batch/job.h"
#include "sim/batch/plan.h"
#include "sim/meta/play_locally.h"

namespace lanesim::meta {
namespace {

class SummaryCollector final : public batch::Sink {
 public:
  explicit SummaryCollector(std::vector<BattleSummary>& battles)
      : battles_(battles) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& /*units*/) override {
    battles_.push_back(BattleSummary::Of(result));
  }
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

 private:
  std::vector<BattleSummary>& battles_;
  absl::Status error_;
};

absl::StatusOr<std::vector<BattleSummary>> PlayAsRequest(
    const BatchRunner& runner, const MatchupList& matchups) {
  v1::BatchSimulateRequest request = matchups.ToRequest();
  request.set_detail(v1::DETAIL_BATTLES);
  request.set_catalog_version(runner.catalog->version());
  *request.mutable_rules() = runner.rules;
  std::vector<BattleSummary> battles;
  battles.reserve(matchups.battles());
  SummaryCollector collector(battles);
  RETURN_IF_ERROR(runner.play_batch(runner.catalog, request, collector));
  RETURN_IF_ERROR(collector.Flush());
  if (std::ssize(battles) != matchups.battles())
    return absl::InternalError(
        "the results do not match the battles that were asked for");
  return battles;
}

}  // namespace

BatchRunner BatchRunner::Local(std::shared_ptr<const catalog::Catalog> catalog,
                               const v1::Rules& rules,
                               std::shared_ptr<batch::Executor> executor) {
  const auto play_batch =
      [executor](const std::shared_ptr<const catalog::Catalog>& named,
                 const v1::BatchSimulateRequest& request, batch::Sink& sink) {
        constexpr int64_t kAny = std::numeric_limits<int32_t>::max();
        const auto plan = batch::Plan::Create(
            named, request,
            {.max_decks = kAny, .max_matchups = kAny, .max_battles = kAny},
            {.unknown_fields_checked = true});
        return plan.ok() ? batch::RunJob(*executor, *plan, sink)
                         : plan.status();
      };
  // Preparing a batch takes about a sixth of the time that playing it does.
  const int concurrency =
      std::min(executor->threads(), 2 + executor->threads() / 6);
  return {std::move(catalog), rules, play_batch, std::move(executor),
          concurrency};
}

absl::StatusOr<std::vector<BattleSummary>> BatchRunner::PlayBattles(
    const MatchupList& matchups) const {
  if (matchups.battles() == 0) return std::vector<BattleSummary>();
  auto battles = executor != nullptr
                     ? PlayLocally(matchups, *catalog, rules, *executor)
                     : PlayAsRequest(*this, matchups);
  if (battles.ok() && on_played) on_played(matchups.battles());
  return battles;
}

absl::StatusOr<std::vector<PairedResult>> BatchRunner::Play(
    const MatchupList& matchups) const {
  ASSIGN_OR_RETURN(const auto battles, PlayBattles(matchups));
  return InPairs(battles);
}

absl::Status BatchRunner::ForEach(
    size_t count, absl::FunctionRef<absl::Status(int)> task) const {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t number = next++; number < count; number = next++) {
      if (absl::Status status = task(static_cast<int>(number)); !status.ok()) {
        next = count;
        return status;
      }
    }
    return absl::OkStatus();
  };
  // The workers need their own threads, since they block on the executor.
  std::vector<std::future<absl::Status>> others;
  for (size_t i = 1; i < std::min<size_t>(concurrency, count); ++i)
    others.push_back(std::async(std::launch::async, work));
  absl::Status status = work();
  for (std::future<absl::Status>& other : others) status.Update(other.get());
  return status;
}

}  // namespace lanesim::meta
