#include "sim/batch/plan.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"
#include "sim/batch/unknown_fields.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/set_up.h"
#include "sim/replay/studio.h"

namespace lanesim::batch {
namespace {

int64_t BattlesOf(const v1::Matchup& matchup) {
  return std::max<int64_t>(matchup.count(), 1);
}

absl::Status CheckLimit(absl::string_view what, int64_t count, int64_t limit) {
  if (count <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the request has ", count, " ", what, " and the limit is ",
                   limit, "; split it into smaller requests"));
}

absl::StatusOr<Detail> ResolveDetail(v1::Detail detail) {
  switch (detail) {
    case v1::DETAIL_TOTALS:
      return Detail::kTotals;
    case v1::DETAIL_UNSPECIFIED:
    case v1::DETAIL_BATTLES:
      return Detail::kBattles;
    case v1::DETAIL_UNITS:
      return Detail::kUnits;
    case v1::DETAIL_REPLAY:
      return Detail::kReplay;
    default:
      return absl::InvalidArgumentError(
          absl::StrCat("detail: unknown value ", detail));
  }
}

// Puts `path` before an error whose own path is relative.
absl::Status Within(absl::string_view path, const absl::Status& error) {
  return {error.code(), absl::StrCat(path, error.message())};
}

}  // namespace

Plan::Plan(std::shared_ptr<const catalog::Catalog> catalog, engine::Rules rules,
           Detail detail)
    : catalog_(std::move(catalog)),
      setting_(catalog_->content(), std::move(rules)),
      detail_(detail) {}

Plan::~Plan() = default;

absl::StatusOr<std::shared_ptr<Plan>> Plan::WithDecks(
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& request) {
  if (absl::Status known = CheckNoUnknownFields(request); !known.ok()) {
    return known;
  }
  const absl::StatusOr<Detail> detail = ResolveDetail(request.detail());
  if (!detail.ok()) return detail.status();
  absl::StatusOr<engine::Rules> rules =
      catalog::ResolveRules(*catalog, request.rules());
  if (!rules.ok()) return Within("rules", rules.status());

  std::shared_ptr<Plan> plan(
      new Plan(std::move(catalog), *std::move(rules), *detail));
  if (*detail == Detail::kReplay) {
    plan->studio_ = std::make_unique<replay::Studio>(plan->catalog_);
    *plan->inputs_.mutable_decks() = request.decks();
    *plan->inputs_.mutable_rules() = request.rules();
  }
  plan->decks_.reserve(request.decks_size());
  for (const v1::Deck& message : request.decks()) {
    const absl::StatusOr<engine::Deck> deck =
        catalog::ResolveDeck(plan->catalog(), message);
    if (deck.ok()) {
      plan->lineups_.push_back(
          &*plan->decks_.emplace_back(engine::SetUp(plan->setting_, *deck)));
    } else {
      plan->decks_.emplace_back(Within(
          absl::StrCat("decks[", plan->deck_count(), "]"), deck.status()));
      plan->lineups_.push_back(nullptr);
    }
  }
  return plan;
}

absl::StatusOr<std::shared_ptr<const Plan>> Plan::Create(
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& request, const Limits& limits) {
  int64_t battles = 0;
  for (const v1::Matchup& matchup : request.matchups())
    battles += BattlesOf(matchup);
  absl::Status status =
      CheckLimit("decks", request.decks_size(), limits.max_decks);
  status.Update(
      CheckLimit("matchups", request.matchups_size(), limits.max_matchups));
  status.Update(CheckLimit("battles", battles, limits.max_battles));
  if (!status.ok()) return status;

  absl::StatusOr<std::shared_ptr<Plan>> made =
      WithDecks(std::move(catalog), request);
  if (!made.ok()) return made;
  Plan& plan = **made;
  plan.matchup_count_ = request.matchups_size();
  plan.listed_.reserve(request.matchups_size());
  for (const v1::Matchup& matchup : request.matchups()) {
    const bool playable = plan.lineup(matchup.deck_a()) != nullptr &&
                          plan.lineup(matchup.deck_b()) != nullptr;
    plan.battle_count_ += playable ? BattlesOf(matchup) : 0;
    plan.step_count_ += playable ? BattlesOf(matchup) : 1;
    plan.listed_.push_back(
        {plan.step_count_, matchup.seed(), matchup.deck_a(), matchup.deck_b()});
  }
  return made;
}

absl::StatusOr<std::shared_ptr<const Plan>> Plan::AllPairs(
    std::shared_ptr<const catalog::Catalog> catalog,
    const v1::BatchSimulateRequest& request, int64_t rounds,
    const Limits& limits) {
  if (!request.matchups().empty() || rounds < 1) {
    return absl::InvalidArgumentError(
        "all pairs takes at least one round, and no list of matchups");
  }
  const int64_t decks = request.decks_size();
  int64_t battles = 0;
  if (__builtin_mul_overflow(decks * decks, rounds, &battles)) {
    return absl::ResourceExhaustedError(
        absl::StrCat(rounds, " rounds of ", decks,
                     " decks are more battles than can be counted"));
  }
  absl::Status status = CheckLimit("decks", decks, limits.max_decks);
  status.Update(CheckLimit("battles", battles, limits.max_battles));
  if (!status.ok()) return status;

  absl::StatusOr<std::shared_ptr<Plan>> made =
      WithDecks(std::move(catalog), request);
  if (!made.ok()) return made;
  Plan& plan = **made;
  const int64_t good = std::ranges::count_if(
      plan.decks_, [](const auto& deck) { return deck.ok(); });
  plan.matchup_count_ = plan.step_count_ = battles;
  plan.battle_count_ = good * good * rounds;
  return made;
}

Matchup Plan::MatchupAt(int64_t step) const {
  if (listed_.empty()) {
    return {.index = step,
            .first_step = step,
            .end_step = step + 1,
            .seed = static_cast<uint64_t>(step),
            .deck_a = static_cast<int32_t>(step / deck_count() % deck_count()),
            .deck_b = static_cast<int32_t>(step % deck_count())};
  }
  const int64_t index =
      std::ranges::upper_bound(listed_, step, {}, &Listed::end_step) -
      listed_.begin();
  return ListedMatchup(index, index == 0 ? 0 : listed_[index - 1].end_step);
}

std::unique_ptr<replay::Take> Plan::BeginTake(const Matchup& matchup,
                                              uint64_t seed,
                                              engine::Battle& battle) const {
  // The same decks and rules have been resolved once already.
  return *studio_->Begin(inputs_.decks(matchup.deck_a),
                         inputs_.decks(matchup.deck_b), inputs_.rules(), seed,
                         battle);
}

absl::Status Plan::Fault(const Matchup& matchup) const {
  for (const auto& [field, deck] : {std::pair("deck_a", matchup.deck_a),
                                    std::pair("deck_b", matchup.deck_b)}) {
    if (deck < 0 || deck >= deck_count()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "matchups[", matchup.index, "].", field, ": there is no deck ", deck,
          "; the request has ", deck_count(), ", numbered from 0"));
    }
    if (!decks_[deck].ok()) return deck_status(deck);
  }
  return absl::OkStatus();
}

}  // namespace lanesim::batch
