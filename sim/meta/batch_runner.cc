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

namespace lanesim::meta {
namespace {

class PairCollector final : public batch::Sink {
 public:
  explicit PairCollector(std::vector<PairedResult>& pairs) : pairs_(pairs) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& /*units*/) override {
    if (battles_ < 2 * pairs_.size()) {
      pairs_[battles_ / 2].battles[battles_ % 2] = {
          result.duration_ms, result.outcome,
          result.end_reason == engine::EndReason::kTimeLimit};
    }
    ++battles_;
  }
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

  bool complete() const { return battles_ == 2 * pairs_.size(); }

 private:
  std::vector<PairedResult>& pairs_;
  size_t battles_ = 0;
  absl::Status error_;
};

}  // namespace

int MatchupList::AddDeck(v1::Deck deck) {
  // These cannot affect a battle, and may be long or private.
  deck.clear_name();
  deck.clear_player();
  *request_.add_decks() = std::move(deck);
  return request_.decks_size() - 1;
}

int MatchupList::AddSharedDeck(const v1::Deck& deck) {
  const auto [place, is_new] = shared_.try_emplace(&deck);
  if (is_new) place->second = AddDeck(deck);
  return place->second;
}

void MatchupList::AddMatchup(int a, int b, uint64_t seed, int pairs) {
  v1::Matchup& matchup = *request_.add_matchups();
  matchup.set_deck_a(a);
  matchup.set_deck_b(b);
  matchup.set_seed(seed);
  matchup.set_count(2 * pairs);
  pairs_ += pairs;
}

BatchFunction LocalBatchFunction(batch::Executor& executor) {
  return
      [&executor](const std::shared_ptr<const catalog::Catalog>& catalog,
                  const v1::BatchSimulateRequest& request, batch::Sink& sink) {
        constexpr int64_t kAny = std::numeric_limits<int32_t>::max();
        const auto plan = batch::Plan::Create(
            catalog, request,
            {.max_decks = kAny, .max_matchups = kAny, .max_battles = kAny},
            {.unknown_fields_checked = true});
        return plan.ok() ? batch::RunJob(executor, *plan, sink) : plan.status();
      };
}

absl::StatusOr<std::vector<PairedResult>> BatchRunner::Play(
    MatchupList matchups) const {
  std::vector<PairedResult> pairs(matchups.pairs());
  if (pairs.empty()) return pairs;
  matchups.request_.set_detail(v1::DETAIL_BATTLES);
  matchups.request_.set_catalog_version(catalog->version());
  *matchups.request_.mutable_rules() = rules;
  PairCollector collector(pairs);
  RETURN_IF_ERROR(play_batch(catalog, matchups.request_, collector));
  RETURN_IF_ERROR(collector.Flush());
  if (!collector.complete())
    return absl::InternalError(
        "the results do not match the battles that were asked for");
  if (on_played) on_played(2 * std::ssize(pairs));
  return pairs;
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
