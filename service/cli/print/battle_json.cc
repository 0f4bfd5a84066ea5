
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/struct.pb.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/battle_report.h"
#include "service/cli/print/message_json.h"
#include "sim/batch/odds.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/summary.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

void FillResult(const engine::BattleResult& result,
                v1::BattleOutput::Result& out) {
  out.set_outcome(replay::ToProto(result.outcome));
  out.set_end_reason(replay::ToProto(result.end_reason));
  out.set_hp_a(result.hp[engine::kSideA]);
  out.set_hp_b(result.hp[engine::kSideB]);
  out.set_duration_ms(result.duration_ms);
}

void FillShare(const batch::Odds& odds, engine::Outcome outcome,
               v1::BattleOutput::Share& out) {
  constexpr int kDigits = 12;
  const batch::ShareEstimate estimate = odds.Share(outcome);
  out.set_battles(static_cast<int32_t>(odds.Count(outcome)));
  out.set_share(RoundToDigits(estimate.share, kDigits));
  out.set_low(RoundToDigits(estimate.low, kDigits));
  out.set_high(RoundToDigits(estimate.high, kDigits));
  google::protobuf::Value& seed = *out.mutable_typical_seed();
  seed.set_null_value(google::protobuf::NULL_VALUE);
  if (const auto typical = odds.Typical(outcome))
    seed.set_string_value(absl::StrCat(typical->seed));
}

void FillOdds(const batch::Odds& odds, v1::BattleOutput::Odds& out) {
  out.set_battles(static_cast<int32_t>(odds.battles()));
  FillShare(odds, engine::Outcome::kAWins, *out.mutable_a_wins());
  FillShare(odds, engine::Outcome::kBWins, *out.mutable_b_wins());
  FillShare(odds, engine::Outcome::kDraw, *out.mutable_draw());
}

void FillTotals(int id, const describe::OwnerSummary& owner,
                v1::BattleOutput::Totals& out) {
  out.set_id(id);
  out.set_attacks(JsonCount(owner.attacks));
  out.set_damage_dealt(JsonCount(owner.damage_dealt));
  out.set_damage_taken(JsonCount(owner.damage_taken));
  out.set_healing_given(JsonCount(owner.healing_given));
  out.set_healing_received(JsonCount(owner.healing_received));
  out.set_alive_ms(owner.alive_ms);
  out.set_hp(owner.hp);
  using Totals = v1::BattleOutput::Totals;
  // Each counter needs a field of its name in cli_output.proto.
  for (size_t i = 0; const describe::Counter& counter : describe::Counters()) {
    Totals::GetReflection()->SetDouble(
        &out, Totals::descriptor()->FindFieldByName(std::string(counter.name)),
        JsonCount(owner.counters[i++]));
  }
}

}  // namespace

absl::Status PrintBattleJson(BattleReport&& report) {
  v1::BattleOutput out;
  out.set_catalog_version(std::move(report.catalog_version));
  out.set_rules_version(engine::kRulesVersion);
  out.set_deck_a(decks::DeckLine(report.request.decks(0)));
  out.set_deck_b(decks::DeckLine(report.request.decks(1)));
  out.set_seed(report.seed());
  out.set_chance(!report.leaders.certain);
  const auto& results = report.leaders.results;
  if (report.leaders.certain) {
    FillResult(results[engine::kSideA], *out.mutable_a_leads());
    FillResult(results[engine::kSideB], *out.mutable_b_leads());
  }
  if (report.odds.has_value()) FillOdds(*report.odds, *out.mutable_odds());
  if (report.request.matchups(0).count() == 0)
    FillResult(results[report.seed() % 2], *out.mutable_result());
  if (!report.replay.has_value()) {
    // Protobuf would print an empty list, where the field must be absent.
    return Print(
        absl::StrReplaceAll(MessageJson(out), {{R"(,"summary":[])", ""}}) +
        "\n");
  }
  const std::vector<describe::OwnerSummary> owners =
      describe::Summarize(*report.replay);
  for (int id = replay::kBannerA; id < std::ssize(owners); ++id)
    FillTotals(id, owners[id], *out.add_summary());
  *out.mutable_replay() = *std::move(report.replay);
  return PrintJson(out);
}

}  // namespace lanesim::cli
