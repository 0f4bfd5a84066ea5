#include "sim/batch/plan.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/batch/limits.h"
#include "sim/batch/own_rules.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/replay/prepared_inputs.h"
#include "sim/replay/replay_catalog.h"

namespace lanesim::batch {
namespace {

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
      return text::FieldError(v1::REASON_UNKNOWN_ENUM_VALUE, "detail", detail,
                              absl::StrCat("unknown value ", detail));
  }
}

absl::Status CheckNoUnknownFields(const v1::BatchSimulateRequest& request) {
  const std::optional<wire::UnknownField> found =
      wire::FindUnknownField(request);
  if (!found) return absl::OkStatus();
  return text::FieldError(
      v1::REASON_UNKNOWN_FIELD, found->path.empty() ? "request" : found->path,
      "",
      absl::StrCat(found->description, " in ", found->type_name,
                   "; the caller's schema may be newer than this program's"));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogOf(
    const v1::BatchSimulateRequest& request,
    const std::shared_ptr<const catalog::Catalog>& base) {
  if (const std::string& pin = request.catalog_version();
      !pin.empty() && pin != base->version()) {
    return text::FieldError(
        v1::REASON_CATALOG_NOT_HELD, "catalog_version", pin,
        absl::StrCat("the request pins ", text::Quote(pin),
                     ", and the catalog is ", base->version()),
        absl::StatusCode::kFailedPrecondition);
  }
  if (request.catalog_changes().empty()) return base;
  return catalog::ApplyChanges(*base, request.catalog_changes());
}

Plan::Plan(std::shared_ptr<const DeckSet> decks, Detail detail, Steps steps)
    : decks_(std::move(decks)), detail_(detail), steps_(steps) {}

Plan::~Plan() = default;

absl::StatusOr<std::shared_ptr<const Plan>> Plan::Create(
    const std::shared_ptr<const catalog::Catalog>& base,
    const v1::BatchSimulateRequest& request, const Limits& limits,
    const PlanOptions& options) {
  ASSIGN_OR_RETURN(
      const Steps steps,
      StepsInRange(request, request.decks_size(), options.range, limits));
  if (!options.unknown_fields_checked)
    RETURN_IF_ERROR(CheckNoUnknownFields(request));
  ASSIGN_OR_RETURN(const auto catalog, options.changed_catalog != nullptr
                                           ? options.changed_catalog
                                           : CatalogOf(request, base));
  ASSIGN_OR_RETURN(const Detail detail, ResolveDetail(request.detail()));
  absl::StatusOr<engine::Rules> rules =
      catalog::ResolveRules(*catalog, request.rules());
  if (!rules.ok()) return text::WithinField("rules", rules.status());

  const auto decks = std::make_shared<DeckSet>(catalog, *std::move(rules),
                                               request.decks_size());
  std::shared_ptr<Plan> plan(new Plan(decks, detail, steps));
  if (!request.catalog_changes().empty()) plan->base_version_ = base->version();
  plan->reuses_results_ = options.reuse_results && detail != Detail::kReplay;
  if (detail == Detail::kReplay) {
    plan->replay_catalog_ =
        options.replay_catalog != nullptr
            ? options.replay_catalog
            : std::make_shared<const replay::ReplayCatalog>(catalog);
    plan->replay_inputs_ = std::make_unique<replay::PreparedInputs>(
        plan->replay_catalog_, decks->setting(), request.rules());
  }
  for (const v1::Deck& deck : request.decks()) {
    if (options.stop.stop_requested()) return absl::CancelledError("stopped");
    decks->Add(deck, plan->replay_inputs_.get());
    fiber::MayPause();
  }
  if (request.has_all_pairs()) {
    plan->PairDecks(request.all_pairs());
  } else {
    plan->ListMatchups(request, options.stop);
  }
  if (options.stop.stop_requested()) return absl::CancelledError("stopped");
  return plan;
}

std::shared_ptr<const Plan> Plan::OfMatchups(
    std::shared_ptr<const DeckSet> decks, Detail detail, int32_t matchups,
    absl::FunctionRef<MatchupTerms(int32_t index)> terms) {
  std::shared_ptr<Plan> plan(new Plan(std::move(decks), detail, {}));
  plan->listed_.reserve(matchups);
  for (int32_t index = 0; index < matchups; ++index) {
    const auto [deck_a, deck_b, seed, count] = terms(index);
    plan->steps_.end += count;
    plan->listed_.push_back(
        {plan->steps_.end, seed, deck_a, deck_b, Matchup::kRequestRules});
    if (plan->CanPlay({.deck_a = deck_a, .deck_b = deck_b}))
      plan->battle_count_ += count;
  }
  return plan;
}

absl::StatusOr<std::shared_ptr<const Plan>> Plan::OfAllPairs(
    std::shared_ptr<const DeckSet> decks, Detail detail,
    const v1::AllPairs& pairs, const Limits& limits) {
  v1::BatchSimulateRequest request;
  *request.mutable_all_pairs() = pairs;
  ASSIGN_OR_RETURN(const Steps steps,
                   StepsInRange(request, decks->size(), {}, limits));
  std::shared_ptr<Plan> plan(new Plan(std::move(decks), detail, steps));
  plan->PairDecks(pairs);
  return plan;
}

int64_t Plan::bytes() const {
  return decks_->bytes() +
         static_cast<int64_t>(listed_.capacity() * sizeof(Listed)) +
         (own_rules_ != nullptr ? own_rules_->bytes() : 0) +
         (replay_inputs_ != nullptr ? replay_inputs_->bytes() : 0);
}

void Plan::ListMatchups(const v1::BatchSimulateRequest& request,
                        const std::stop_token& stop) {
  listed_.reserve(request.matchups_size());
  fiber::PauseCounter pause(4096);
  for (int64_t step = 0; const v1::Matchup& message : request.matchups()) {
    pause.Step();
    const int64_t first =
        std::exchange(step, step + AtLeastOne(message.count()));
    const int64_t battles = std::clamp(step, steps_.begin, steps_.end) -
                            std::clamp(first, steps_.begin, steps_.end);
    Matchup matchup = {.deck_a = message.deck_a(), .deck_b = message.deck_b()};
    if (message.has_rules()) [[unlikely]] {
      fiber::MayPause();
      if (stop.stop_requested()) return;
      matchup.rules = AddOwnRules(message.rules());
      if (battles > 0 && CanPlay(matchup))
        own_rules_->Prepare(matchup, request);
    }
    listed_.push_back(
        {step, message.seed(), matchup.deck_a, matchup.deck_b, matchup.rules});
    if (CanPlay(matchup)) battle_count_ += battles;
  }
}

int32_t Plan::AddOwnRules(const v1::Rules& rules) {
  if (own_rules_ == nullptr)
    own_rules_ = std::make_unique<OwnRules>(catalog(), replay_catalog_);
  return own_rules_->Add(rules);
}

bool Plan::AreLegal(int32_t own_rules) const {
  return own_rules_->IsLegal(own_rules);
}

void Plan::PairDecks(const v1::AllPairs& pairs) {
  pair_steps_ = AtLeastOne(pairs.count());
  pair_seed_ = pairs.seed();
  if (steps_.size() > 0)
    battle_count_ =
        PairedBattlesBefore(steps_.end) - PairedBattlesBefore(steps_.begin);
}

int64_t Plan::PairedBattlesBefore(int64_t step) const {
  const int64_t good = decks_->LegalBefore(deck_count());
  const int64_t index = step / pair_steps_;
  const int64_t round = index / deck_count() / deck_count();
  const auto a = static_cast<int32_t>(index / deck_count() % deck_count());
  const auto b = static_cast<int32_t>(index % deck_count());
  const int64_t rows = round * good + decks_->LegalBefore(a);
  if (lineup(a) == nullptr) return rows * good * pair_steps_;
  return (rows * good + decks_->LegalBefore(b)) * pair_steps_ +
         (lineup(b) == nullptr ? 0 : step % pair_steps_);
}

int64_t Plan::matchup_count() const {
  if (steps_.size() == 0) return 0;
  return MatchupAt(steps_.end - 1).index - MatchupAt(steps_.begin).index + 1;
}

Matchup Plan::MatchupAt(int64_t step) const {
  if (listed_.empty()) return MatchupNumbered(step / pair_steps_);
  return MatchupNumbered(
      std::ranges::upper_bound(listed_, step, {}, &Listed::end_step) -
      listed_.begin());
}

Matchup Plan::MatchupNumbered(int64_t index) const {
  if (!listed_.empty())
    return ListedMatchup(index, index == 0 ? 0 : listed_[index - 1].end_step);
  const int64_t step = index * pair_steps_;
  return {.index = index,
          .first_step = step,
          .end_step = step + pair_steps_,
          .seed = pair_seed_ + step,
          .deck_a = static_cast<int32_t>(index / deck_count() % deck_count()),
          .deck_b = static_cast<int32_t>(index % deck_count())};
}

v1::Position Plan::PositionOf(int64_t step) const {
  v1::Position position;
  if (step == 0) return position;
  const Matchup before = MatchupAt(step - 1);
  position.set_matchup(before.index + (step == before.end_step ? 1 : 0));
  if (step < before.end_step) position.set_battle(step - before.first_step);
  return position;
}

absl::Status Plan::CheckMatchup(const Matchup& matchup) const {
  for (const auto& [field, deck] : {std::pair("deck_a", matchup.deck_a),
                                    std::pair("deck_b", matchup.deck_b)}) {
    if (deck < 0 || deck >= deck_count()) {
      return text::FieldError(
          v1::REASON_INDEX_OUT_OF_RANGE,
          absl::StrCat("matchups[", matchup.index, "].", field), deck,
          absl::StrCat("there is no deck ", deck, "; the request has ",
                       deck_count(), ", numbered from 0"));
    }
    RETURN_IF_ERROR(decks_->status(deck));
  }
  if (!matchup.has_own_rules()) return absl::OkStatus();
  return text::WithinField(absl::StrCat("matchups[", matchup.index, "].rules"),
                           own_rules_->Check(matchup.rules));
}

}  // namespace lanesim::batch
