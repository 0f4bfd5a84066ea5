#include "sim/odds/odds_job.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/odds/battle_player.h"
#include "sim/odds/response.h"
#include "sim/odds/sampler.h"
#include "sim/odds/seed_search.h"
#include "sim/odds/tree_walk.h"

namespace lanesim::odds {
namespace {

absl::StatusOr<std::unique_ptr<const Pairing>> SetUpPairing(
    const catalog::Catalog& catalog, const v1::OddsRequest& request) {
  const auto rules = catalog::ResolveRules(catalog, request.rules());
  if (!rules.ok()) return text::WithinField("rules", rules.status());
  const auto a = catalog::ResolveDeck(catalog, request.deck_a());
  if (!a.ok()) return text::WithinField("deck_a", a.status());
  const auto b = catalog::ResolveDeck(catalog, request.deck_b());
  if (!b.ok()) return text::WithinField("deck_b", b.status());
  return std::make_unique<const Pairing>(catalog.content(), *rules, *a, *b);
}

}  // namespace

absl::StatusOr<std::shared_ptr<OddsJob>> OddsJob::Create(
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::OddsRequest& request, int64_t max_battles) {
  ASSIGN_OR_RETURN(const Budget budget,
                   BudgetFor(request.precision(), max_battles));
  ASSIGN_OR_RETURN(auto pairing, SetUpPairing(*catalog, request));
  return std::shared_ptr<OddsJob>(new OddsJob(
      std::move(catalog), std::move(pairing), budget, request.seed()));
}

OddsJob::OddsJob(std::shared_ptr<const catalog::Catalog> catalog,
                 std::unique_ptr<const Pairing> pairing, const Budget& budget,
                 uint64_t first_seed)
    : catalog_(std::move(catalog)),
      pairing_(std::move(pairing)),
      budget_(budget),
      first_seed_(first_seed) {}

OddsJob::~OddsJob() = default;

int64_t OddsJob::most_bytes() const {
  // A leaf is listed, is in the trie, and may be alone in its tally's group.
  constexpr int64_t kBytesPerLeaf = 320;
  constexpr int64_t kBytesPerGroup = 128;
  const int64_t groups =
      std::min(budget_.largest_sample,
               std::ssize(kOutcomes) * (pairing_->setting.time_limit_ms() + 1));
  constexpr int64_t kWaveBytes = Sampler::kWaveBattles * sizeof(PlayedBattle);
  return std::max(kBytesPerLeaf * budget_.max_leaves,
                  kBytesPerGroup * groups + kWaveBytes);
}

void OddsJob::Start(batch::Executor& executor, batch::JobHooks hooks) {
  executor_ = &executor;
  hooks_ = std::move(hooks);
  walk_ = std::make_unique<TreeWalk>(budget_.max_leaves);
  Post(&OddsJob::Walk);
}

absl::Status OddsJob::Run(
    batch::Executor& executor,
    std::function<void(const batch::Answered&)> on_slice) {
  return batch::AwaitJob([&](batch::JobHooks hooks) {
    hooks.on_slice = std::move(on_slice);
    Start(executor, std::move(hooks));
  });
}

void OddsJob::Cancel(absl::Status reason) {
  const std::scoped_lock lock(mutex_);
  cancelled_.Update(std::move(reason));
  stop_.request_stop();
}

void OddsJob::Walk() {
  BattlePlayer player(*pairing_, stop_.get_token());
  walk_->Continue(player);
  Report(player);
  if (stop_.stop_requested()) {
    End({});
  } else if (walk_->state() == TreeWalk::State::kWalking) {
    Post(&OddsJob::Walk);
  } else if (walk_->state() == TreeWalk::State::kComplete) {
    search_ = std::make_unique<SeedSearch>(*walk_, first_seed_);
    Search();
  } else {
    walk_.reset();
    sampler_ = std::make_unique<Sampler>(budget_.precision, first_seed_);
    StartWave();
  }
}

void OddsJob::Search() {
  search_->Continue();
  if (search_->done() || stop_.stop_requested()) {
    End(ExactResponse(*pairing_, walk_->tally()));
  } else {
    Post(&OddsJob::Search);
  }
}

void OddsJob::Sample() {
  BattlePlayer player(*pairing_, stop_.get_token());
  const bool more = sampler_->Continue(player);
  Report(player);
  if (more && !stop_.stop_requested()) {
    Post(&OddsJob::Sample);
    return;
  }
  if (--tasks_ > 0) return;
  if (stop_.stop_requested()) {
    End({});
  } else if (sampler_->EndWave()) {
    End(SampledResponse(*pairing_, *sampler_));
  } else {
    StartWave();
  }
}

void OddsJob::Post(void (OddsJob::*slice)()) {
  executor_->Post(std::bind_front(slice, shared_from_this()));
}

void OddsJob::StartWave() {
  const int tasks = executor_->threads();
  tasks_ = tasks;
  for (int i = 0; i < tasks; ++i) Post(&OddsJob::Sample);
}

void OddsJob::Report(const BattlePlayer& player) {
  if (hooks_.on_slice) hooks_.on_slice(player.played());
  const int64_t left = work_left_ -= player.work_done();
  if (left < 0)
    Cancel(absl::ResourceExhaustedError("the odds take too much work"));
}

void OddsJob::End(v1::OddsResponse response) {
  response_ = std::move(response);
  response_.set_catalog_version(catalog_->version());
  search_.reset();
  walk_.reset();
  sampler_.reset();
  std::unique_lock lock(mutex_);
  const absl::Status status = cancelled_;
  lock.unlock();
  // The hooks may keep this job alive, so they are moved out to break the
  // cycle.
  std::exchange(hooks_, {}).on_done(status);
}

}  // namespace lanesim::odds
