#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/server/calls/choose_catalog.h"
#include "service/server/calls/find_rulebook.h"
#include "service/server/calls/handler.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/meta/report/run_stats.h"
#include "sim/run/bots/make_bot.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::server {
namespace {

// These estimate the memory that one run and one ghost take.
constexpr int64_t kLeastBytesPerRun = 48 << 10;
constexpr int64_t kBytesPerGhost = 12 << 10;

// Estimates the battles of a run, including its bot's trial battles. A run
// lasts about half the days. Other rules or numbers may keep it from losing its
// lives, so under them it is taken to last all the days.
int64_t BattlesPerRun(const v1::SimulateRunsRequest& request, int days) {
  constexpr int64_t kPerDay = 3;
  // This is high enough for a search bot among the others, which it outlives.
  constexpr int64_t kTrialsPerDay = 60;
  const int64_t bots =
      request.bots().empty() ? std::ssize(run::kBotNames) : request.bots_size();
  const bool searches = request.bots().empty() ||
                        std::ranges::count(request.bots(), "search") > 0;
  const bool is_changed =
      request.rules().ByteSizeLong() > 0 || !request.catalog_changes().empty();
  const int played = is_changed ? days : (days + 1) / 2;
  return played * (kPerDay + (searches ? kTrialsPerDay / bots : 0));
}

// A run's record keeps all that it was offered, so it grows with the economy.
int64_t BytesPerRun(const v1::Economy& economy) {
  constexpr int64_t kBytesPerOffer = 24;
  constexpr int64_t kOptionsPerHour = 3;
  const int64_t hours = economy.hours_size();
  const int64_t offers_per_day =
      (hours + economy.shop().free_refreshes()) * economy.shop().offers() +
      hours * kOptionsPerHour;
  const int64_t perks =
      int64_t{economy.growth().max_level()} * economy.growth().draft_size();
  return std::max(kLeastBytesPerRun,
                  kBytesPerOffer * (economy.days() * offers_per_day + perks));
}

// Returns the most runs that one call may ask for. A caller's changes must not
// make a wave of runs larger than a call can reserve.
int64_t MostRuns(const v1::SimulateRunsRequest& request,
                 const v1::Economy& economy, const CallOptions& options) {
  const int64_t by_battles =
      options.limits.max_battles / BattlesPerRun(request, economy.days());
  const int64_t bytes = BytesPerRun(economy);
  const int64_t by_memory = options.capacity.memory_bytes / 2 / bytes;
  if (request.catalog_changes().empty() || bytes == kLeastBytesPerRun ||
      by_memory >= run::kWaveRuns)
    return by_battles;
  return std::min(by_battles, by_memory);
}

// A SimulateRuns call, from its request to its response.
class RunsCall : public std::enable_shared_from_this<RunsCall> {
 public:
  RunsCall(bool return_ghosts, int64_t limit)
      : return_ghosts_(return_ghosts), limit_(limit) {}

  absl::Status Prepare(const SharedRules& rules,
                       const v1::SimulateRunsRequest& request) {
    ASSIGN_OR_RETURN(
        simulation_,
        run::Simulation::Create(rules, request,
                                {.on_run = [this](const run::RunRecord& run) {
                                  stats_.Add(run);
                                }}));
    return absl::OkStatus();
  }

  int ghosts_per_day() const { return simulation_->ghosts_per_day(); }

  std::shared_ptr<batch::Job> Start(batch::Executor& executor,
                                    batch::JobHooks hooks) {
    hooks.on_done = [call = shared_from_this(),
                     on_done = hooks.on_done](const absl::Status& status) {
      on_done(status.ok() ? call->Encode() : status);
    };
    simulation_->Start(executor, std::move(hooks));
    return simulation_;
  }

  std::string TakeAnswer() { return std::move(answer_); }

 private:
  absl::Status Encode() {
    v1::SimulateRunsResponse response;
    *response.mutable_report() = stats_.Report(*simulation_);
    answer_ = response.SerializeAsString();
    if (return_ghosts_) AppendGhosts();
    if (std::ssize(answer_) <= limit_) return absl::OkStatus();
    return WithResponseLimit(
        limit_,
        text::WithReason(
            v1::REASON_RESPONSE_TOO_LARGE,
            absl::ResourceExhaustedError(absl::StrCat(
                "the response takes more than ", limit_,
                " bytes; raise max_response_bytes, or lower ghosts_per_day"))));
  }

  // Appends the ghosts one at a time, so that it can pause. Concatenated
  // protobuf messages parse as one, with their repeated fields in order.
  void AppendGhosts() {
    v1::SimulateRunsResponse piece;
    v1::Deck& only_ghost = *piece.add_ghosts();
    for (const v1::Deck* ghost : simulation_->pool().All()) {
      if (std::ssize(answer_) > limit_) return;
      only_ghost = *ghost;
      fiber::Append(answer_, piece.SerializeAsString());
      fiber::MayPause();
    }
  }

  const bool return_ghosts_;
  const int64_t limit_;
  meta::RunStats stats_;
  std::shared_ptr<run::Simulation> simulation_;
  std::string answer_;
};

}  // namespace

absl::StatusOr<PreparedCall> Serve(const v1::SimulateRunsRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(
      const ChosenCatalog chosen,
      ChooseCatalog(request.catalog_version(), request.economy_version(),
                    request.catalog_changes(), context));
  ASSIGN_OR_RETURN(
      const auto rules,
      FindRulebook(chosen.catalog->version(), chosen.catalog->economy_version(),
                   *chosen.set));
  const auto call = std::make_shared<RunsCall>(
      request.return_ghosts(),
      ResponseLimit(request.max_response_bytes(), context.options));
  RETURN_IF_ERROR(call->Prepare(rules, request));
  const int64_t battles = BattlesPerRun(request, rules->economy().days());
  if (const int64_t most = MostRuns(request, rules->economy(), context.options);
      request.count() > most) {
    return text::FieldError(
        v1::REASON_REQUEST_TOO_LARGE, "count", request.count(),
        absl::StrCat("this server plays at most ", most, " runs in one call"),
        absl::StatusCode::kResourceExhausted);
  }
  const int64_t ghosts = int64_t{rules->economy().days()} *
                         std::min(call->ghosts_per_day(), request.count());
  return PreparedCall{
      .catalog_version = rules->catalog().version(),
      .take_response = [call] { return call->TakeAnswer(); },
      .sink_bytes =
          chosen.bytes +
          BytesPerRun(rules->economy()) *
              std::min(request.count(), run::kWaveRuns) +
          kBytesPerGhost * (ghosts * (request.return_ghosts() ? 2 : 1) +
                            request.ghosts_size()),
      .start = std::bind_front(&RunsCall::Start, call),
      .expected_battles = battles * request.count()};
}

}  // namespace lanesim::server
