#include "sim/run/bots/simulation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/digest.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/run/bots/make_bot.h"

namespace lanesim::run {
namespace {

constexpr int kMaxFinalDecks = 256;
// Runs begin this many at a time for each thread, so that the threads seldom
// wait for the last of them.
constexpr size_t kRunsBegunPerThread = 64;
// This many battles, with the choices between them, take about a millisecond.
constexpr int64_t kBattlesPerSlice = 40;
// In the first wave, one in this many runs of each bot tries every monster.
constexpr int kTrialEvery = 4;

absl::Status CheckRunsRequest(const v1::SimulateRunsRequest& request) {
  if (request.count() < 1 || request.count() > kMaxRuns)
    return text::FieldError(
        v1::REASON_NUMBER_OUT_OF_RANGE, "count", request.count(),
        absl::StrCat("must be 1 to ", kMaxRuns, ", not ", request.count()));
  if (request.ghosts_per_day() < 0 ||
      request.ghosts_per_day() > kMaxGhostsPerDay) {
    return text::FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, "ghosts_per_day",
                            request.ghosts_per_day(),
                            absl::StrCat("must be 1 to ", kMaxGhostsPerDay,
                                         ", not ", request.ghosts_per_day()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<Simulation>> Simulation::Create(
    std::shared_ptr<const Rulebook> rules,
    const v1::SimulateRunsRequest& request, SimulationOptions options) {
  ASSIGN_OR_RETURN(
      std::shared_ptr<Simulation> simulation,
      CreateWithoutBots(std::move(rules), request, std::move(options)));
  ASSIGN_OR_RETURN(simulation->bots_,
                   MakeBots(simulation->bot_names_, simulation->rules()));
  if (fiber::StopRequested()) return absl::CancelledError("stopped");
  return simulation;
}

absl::Status Simulation::Check(std::shared_ptr<const Rulebook> rules,
                               const v1::SimulateRunsRequest& request) {
  return CreateWithoutBots(std::move(rules), request, {}).status();
}

absl::StatusOr<std::shared_ptr<Simulation>> Simulation::CreateWithoutBots(
    std::shared_ptr<const Rulebook> rules,
    const v1::SimulateRunsRequest& request, SimulationOptions options) {
  RETURN_IF_ERROR(CheckRunsRequest(request));
  if (request.rules().ByteSizeLong() > 0) {
    auto changed = rules->WithBattleRules(request.rules());
    RETURN_IF_ERROR(text::WithinField("rules", changed.status()));
    rules = *std::move(changed);
  }
  std::shared_ptr<Simulation> simulation(
      new Simulation(std::move(rules), request, std::move(options)));
  std::vector<std::string> names(request.bots().begin(), request.bots().end());
  if (names.empty()) names.assign(kBotNames.begin(), kBotNames.end());
  if (const auto fault = text::FaultOf(CheckBotNames(names)))
    return text::FieldError(fault->reason, "bots" + fault->path, fault->value,
                            fault->cause);
  simulation->bot_names_ = std::move(names);
  RETURN_IF_ERROR(simulation->LoadGhosts(request));
  return simulation;
}

Simulation::Simulation(std::shared_ptr<const Rulebook> rules,
                       const v1::SimulateRunsRequest& request,
                       SimulationOptions options)
    : rules_(std::move(rules)),
      options_(std::move(options)),
      count_(request.count()),
      seed_(request.seed()),
      ghosts_per_day_(request.ghosts_per_day() == 0 ? kDefaultGhostsPerDay
                                                    : request.ghosts_per_day()),
      own_ghosts_(rules_->economy().days(), ghosts_per_day_) {}

Simulation::~Simulation() {
  // A job that was cancelled still has its wave.
  fiber::EraseAll(wave_);
}

absl::Status Simulation::LoadGhosts(const v1::SimulateRunsRequest& request) {
  if (request.ghosts().empty()) return absl::OkStatus();
  GhostPool& pool =
      given_ghosts_.emplace(rules_->economy().days(), ghosts_per_day_);
  // Shuffle the ghosts, since the first of a sorted list are no fair sample.
  std::vector<int> order(request.ghosts_size());
  std::iota(order.begin(), order.end(), 0);
  random::Random(seed_, {-2}).Shuffle(order);
  std::string digests;
  for (const int index : order) {
    fiber::MayPause();
    if (fiber::StopRequested()) return absl::CancelledError("stopped");
    const v1::Deck& deck = request.ghosts(index);
    if (const absl::Status fault =
            catalog::ResolveDeck(rules_->catalog(), deck).status();
        !fault.ok())
      return text::WithinField(absl::StrCat("ghosts[", index, "]"), fault);
    if (pool.HasRoom(deck.day()))
      digests += text::Digest(pool.Add(deck)->SerializeAsString());
  }
  if (digests.empty()) {
    return text::FieldError(
        v1::REASON_NUMBER_OUT_OF_RANGE, "ghosts", request.ghosts_size(),
        absl::StrCat("none has a day from 1 to ", rules_->economy().days()));
  }
  ghosts_digest_ = text::Digest(digests);
  return absl::OkStatus();
}

void Simulation::Start(batch::Executor& executor, batch::JobHooks hooks) {
  executor_ = &executor;
  hooks_ = std::move(hooks);
  final_decks_.resize(std::min(count_, kMaxFinalDecks));
  BeginRuns();
}

absl::Status Simulation::Run(batch::Executor& executor) {
  return batch::AwaitJob(
      [&](batch::JobHooks hooks) { Start(executor, std::move(hooks)); });
}

v1::Stamp Simulation::Stamp() const {
  v1::Stamp stamp;
  stamp.set_rules_version(engine::kRulesVersion);
  stamp.set_catalog_version(rules_->catalog().version());
  stamp.set_economy_version(rules_->catalog().economy_version());
  stamp.set_inputs_digest(ghosts_digest_);
  stamp.set_seed(seed_);
  *stamp.mutable_rules() = rules_->battle_rules();
  return stamp;
}

void Simulation::Cancel(absl::Status reason) {
  const std::scoped_lock lock(mutex_);
  cancelled_.Update(std::move(reason));
}

void Simulation::BeginRuns() {
  if (wave_.empty()) wave_.resize(std::min(kWaveRuns, count_ - first_));
  const size_t waiting = active_.size();
  const size_t end = std::min(
      begun_ + kRunsBegunPerThread * executor_->threads(), wave_.size());
  while (begun_ < end) active_.push_back(static_cast<int>(begun_++));
  BeginRound(waiting);
}

void Simulation::BeginRound(size_t position) {
  const int tasks = std::min(executor_->threads(),
                             static_cast<int>(active_.size() - position));
  next_ = position;
  tasks_ = tasks;
  // The job may end and be destroyed as soon as the last task is posted.
  batch::Executor& executor = *executor_;
  for (int i = 0; i < tasks; ++i)
    executor.Post([self = shared_from_this()] { self->PlaySlice({}); });
}

void Simulation::PlaySlice(std::optional<size_t> position) {
  std::unique_lock lock(mutex_);
  bool more = cancelled_.ok();
  lock.unlock();
  batch::Answered battles;
  // Each step counts too, since a run may reach its first ghost with no battle.
  for (int64_t played = 0;
       more && played + battles.battles() < kBattlesPerSlice; ++played) {
    if (!position) position = next_++;
    more = *position < active_.size();
    if (more && !PlayRun(active_[*position], battles)) position.reset();
  }
  if (hooks_.on_slice) hooks_.on_slice(battles);
  if (more) {
    executor_->Post(
        [self = shared_from_this(), position] { self->PlaySlice(position); });
  } else if (--tasks_ == 0) {
    EndRound();
  }
}

bool Simulation::PlayRun(int index, batch::Answered& battles) {
  WaveRun& wave_run = wave_[index];
  const int number = first_ + index;
  if (wave_run.bot_run == nullptr) {
    const auto bots = static_cast<int>(bots_.size());
    wave_run.bot_run = std::make_unique<BotRun>(
        *rules_, *bots_[number % bots],
        BotRunSetup{
            .seed = random::Random(seed_, {number, 0}).Next(),
            .bot_seed = random::Random(seed_, {number, 1}).Next(),
            .tries_monsters = first_ == 0 && number / bots % kTrialEvery == 0,
            .logged = options_.logged_run == number});
    wave_run.bot_run->record().bot = number % bots;
  }
  std::span<const Ghost> ghosts = (given_ghosts_ ? *given_ghosts_ : own_ghosts_)
                                      .Of(wave_run.bot_run->view().day());
  const fiber::ThreadCached<std::vector<Ghost>> others;
  if (const v1::Deck* own = std::exchange(wave_run.ghost, nullptr)) {
    others->assign(ghosts.begin(), ghosts.end());
    std::erase_if(*others,
                  [own](const Ghost& ghost) { return ghost.deck == own; });
    ghosts = *others;
  }
  wave_run.bot_run->PlayToNextGhost(ghosts, battles);
  if (!wave_run.bot_run->over())
    return !own_ghosts_.HasRoom(wave_run.bot_run->view().day());
  EndRun(index);
  return false;
}

void Simulation::EndRun(int index) {
  const std::unique_ptr<BotRun> bot_run = std::move(wave_[index].bot_run);
  const int number = first_ + index;
  if (number < kMaxFinalDecks) final_decks_[number] = Snapshot(bot_run->view());
  if (options_.logged_run == number) {
    log_ = std::move(bot_run->log());
    log_.set_bot(bot_names_[bot_run->record().bot]);
  }
  wave_[index].record = std::move(bot_run->record());
  if (options_.on_progress) options_.on_progress(1);
}

void Simulation::EndRound() {
  std::unique_lock lock(mutex_);
  const absl::Status status = cancelled_;
  lock.unlock();
  if (status.ok()) {
    std::erase_if(
        active_, [this](int index) { return wave_[index].bot_run == nullptr; });
    // The runs that are left all wait on the same day.
    if (!active_.empty() &&
        (begun_ == wave_.size() ||
         active_.size() >=
             own_ghosts_.Room(wave_[active_.front()].bot_run->view().day()))) {
      FillPool();
      BeginRound(0);
      return;
    }
    if (begun_ == wave_.size()) EndWave();
    if (first_ < count_) {
      BeginRuns();
      return;
    }
  }
  // The hooks may keep this object alive, so they are moved out to break the
  // cycle.
  std::exchange(hooks_, {}).on_done(status);
}

void Simulation::FillPool() {
  for (const int index : active_) {
    fiber::MayPause();
    WaveRun& wave_run = wave_[index];
    if (!own_ghosts_.HasRoom(wave_run.bot_run->view().day())) return;
    v1::Deck deck = Snapshot(wave_run.bot_run->view());
    deck.set_name(absl::StrCat(bot_names_[wave_run.bot_run->record().bot], "-",
                               first_ + index + 1, "-day-", deck.day()));
    // The seed keeps the players of several simulations apart in one ladder.
    deck.set_player(absl::StrCat("seed-", seed_, "-run-", first_ + index + 1));
    wave_run.ghost = own_ghosts_.Add(std::move(deck));
  }
}

void Simulation::EndWave() {
  for (WaveRun& wave_run : wave_) {
    fiber::MayPause();
    options_.on_run(std::exchange(wave_run.record, {}));
  }
  first_ += static_cast<int>(wave_.size());
  wave_.clear();
  begun_ = 0;
}

}  // namespace lanesim::run
