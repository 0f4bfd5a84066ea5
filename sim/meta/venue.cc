#include "sim/meta/venue.h"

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
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"

namespace lanesim::meta {
namespace {

class BoutCollector final : public batch::Sink {
 public:
  explicit BoutCollector(std::vector<Bout>& bouts) : bouts_(bouts) {}

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& /*units*/) override {
    if (battles_ < 2 * bouts_.size()) {
      bouts_[battles_ / 2].battles[battles_ % 2] = {
          result.duration_ms, result.outcome,
          result.end_reason == engine::EndReason::kTimeLimit};
    }
    ++battles_;
  }
  void OnMatchup(const batch::Totals& /*totals*/) override {}
  void OnError(const absl::Status& error) override { error_.Update(error); }
  absl::Status Flush() override { return error_; }

  bool complete() const { return battles_ == 2 * bouts_.size(); }

 private:
  std::vector<Bout>& bouts_;
  size_t battles_ = 0;
  absl::Status error_;
};

}  // namespace

int Card::Add(v1::Deck deck) {
  // It cannot affect a battle, and may be long.
  deck.clear_name();
  *request_.add_decks() = std::move(deck);
  return request_.decks_size() - 1;
}

int Card::Shared(const v1::Deck& deck) {
  const auto [place, is_new] = shared_.try_emplace(&deck);
  if (is_new) place->second = Add(deck);
  return place->second;
}

void Card::Pair(int a, int b, uint64_t seed, int bouts) {
  v1::Matchup& matchup = *request_.add_matchups();
  matchup.set_deck_a(a);
  matchup.set_deck_b(b);
  matchup.set_seed(seed);
  matchup.set_count(2 * bouts);
  bouts_ += bouts;
}

Player LocalPlayer(batch::Executor& executor) {
  return
      [&executor](const std::shared_ptr<const catalog::Catalog>& catalog,
                  const v1::BatchSimulateRequest& request, batch::Sink& sink) {
        constexpr int64_t kAny = std::numeric_limits<int32_t>::max();
        const auto plan = batch::Plan::Create(
            catalog, request,
            {.max_decks = kAny, .max_matchups = kAny, .max_battles = kAny},
            {.screened = true});
        return plan.ok() ? batch::RunJob(executor, *plan, sink) : plan.status();
      };
}

absl::StatusOr<std::vector<Bout>> Venue::Play(Card card) const {
  std::vector<Bout> bouts(card.bouts());
  if (bouts.empty()) return bouts;
  card.request_.set_detail(v1::DETAIL_BATTLES);
  card.request_.set_catalog_version(catalog->version());
  *card.request_.mutable_rules() = rules;
  BoutCollector collector(bouts);
  absl::Status status = player(catalog, card.request_, collector);
  status.Update(collector.Flush());
  if (!status.ok()) return status;
  if (!collector.complete())
    return absl::InternalError(
        "the results do not match the battles that were asked for");
  if (on_played) on_played(2 * std::ssize(bouts));
  return bouts;
}

absl::Status Venue::ForEach(int count,
                            absl::FunctionRef<absl::Status(int)> task) const {
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int number = next++; number < count; number = next++) {
      if (absl::Status status = task(number); !status.ok()) {
        next = count;
        return status;
      }
    }
    return absl::OkStatus();
  };
  // Not tasks of the executor, since they wait for it.
  std::vector<std::future<absl::Status>> others;
  for (int i = 1; i < std::min(at_once, count); ++i)
    others.push_back(std::async(std::launch::async, work));
  absl::Status status = work();
  for (std::future<absl::Status>& other : others) status.Update(other.get());
  return status;
}

}  // namespace lanesim::meta
