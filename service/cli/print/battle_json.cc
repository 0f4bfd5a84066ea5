
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/message.h"
#include "google/protobuf/struct.pb.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/battle_report.h"
#include "service/cli/print/message_json.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/sources.h"
#include "sim/describe/summary.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/meta/what_if/flips.h"
#include "sim/odds/seed_range.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

constexpr int kShareDigits = 12;

void FillResult(const engine::BattleResult& result,
                v1::BattleOutput::Result& out) {
  out.set_outcome(replay::ToProto(result.outcome));
  out.set_end_reason(replay::ToProto(result.end_reason));
  out.set_hp_a(result.hp[engine::kSideA]);
  out.set_hp_b(result.hp[engine::kSideB]);
  out.set_duration_ms(result.duration_ms);
}

void FillShare(const odds::SeedRange& range, engine::Outcome outcome,
               v1::BattleOutput::Share& out) {
  const odds::ShareEstimate estimate = range.Share(outcome);
  out.set_battles(static_cast<int32_t>(range.Count(outcome)));
  out.set_share(RoundToDigits(estimate.share, kShareDigits));
  out.set_low(RoundToDigits(estimate.low, kShareDigits));
  out.set_high(RoundToDigits(estimate.high, kShareDigits));
  google::protobuf::Value& seed = *out.mutable_typical_seed();
  seed.set_null_value(google::protobuf::NULL_VALUE);
  if (const auto typical = range.Typical(outcome))
    seed.set_string_value(absl::StrCat(typical->seed));
}

void FillOdds(const odds::SeedRange& range, v1::BattleOutput::Odds& out) {
  out.set_battles(static_cast<int32_t>(range.battles()));
  FillShare(range, engine::Outcome::kAWins, *out.mutable_a_wins());
  FillShare(range, engine::Outcome::kBWins, *out.mutable_b_wins());
  FillShare(range, engine::Outcome::kDraw, *out.mutable_draw());
}

// `out` must have a field of that name in cli_output.proto.
void SetCount(const std::string& field, int64_t count,
              google::protobuf::Message& out) {
  out.GetReflection()->SetDouble(
      &out, out.GetDescriptor()->FindFieldByName(field), JsonCount(count));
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
  for (size_t i = 0; const describe::Counter& counter : describe::Counters())
    SetCount(std::string(counter.name), owner.counters[i++], out);
}

void FillSource(const describe::SourceTotals& totals,
                v1::BattleOutput::Source& out) {
  const describe::Source& source = totals.source;
  out.set_side(source.side);
  out.set_kind(source.kind);
  out.set_entry(source.entry);
  out.set_ability(source.ability);
  out.set_via(std::string(source.via));
  out.set_status(source.status);
  for (size_t i = 0; i < totals.figures.size(); ++i)
    SetCount(describe::kFigureNames[i].field, totals.figures[i], out);
}

void FillWinRate(const meta::WinRate& rate, v1::BattleOutput::WinRate& out) {
  out.set_wins(rate.wins);
  out.set_battles(rate.battles);
  out.set_exact(rate.exact);
  out.set_low(RoundToDigits(rate.estimate.low, kShareDigits));
  out.set_high(RoundToDigits(rate.estimate.high, kShareDigits));
}

void FillSearch(const meta::FlipSearch& search, uint64_t first_seed,
                v1::BattleOutput::FlipSearch& out) {
  out.set_side(search.side == engine::kSideA ? v1::SIDE_A : v1::SIDE_B);
  out.set_tried(search.tried);
  out.set_flipped(search.flipped);
  out.set_complete(search.complete);
  out.set_first_seed(first_seed);
  FillWinRate(search.unchanged, *out.mutable_unchanged());
  for (const meta::Flip& flip : search.flips) {
    v1::BattleOutput::Flip& added = *out.add_flips();
    added.set_change(flip.change.words);
    added.set_cost(meta::kChangeCosts[static_cast<size_t>(flip.change.cost)]);
    added.set_deck(decks::DeckLine(flip.change.deck));
    FillWinRate(flip.rate, *added.mutable_rate());
    added.set_reliable(flip.reliable);
  }
}

void FillFlips(const meta::BattleFlips& flips, v1::BattleOutput& out) {
  for (const meta::FlipSearch& search : flips.to_win)
    FillSearch(search, flips.first_seed, *out.add_to_win());
  if (flips.needed.has_value())
    FillSearch(*flips.needed, flips.first_seed, *out.mutable_needed());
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
  if (report.range.has_value()) FillOdds(*report.range, *out.mutable_odds());
  if (report.overall_odds.has_value())
    *out.mutable_overall_odds() = *std::move(report.overall_odds);
  if (report.single)
    FillResult(results[report.seed() % 2], *out.mutable_result());
  FillFlips(report.flips, out);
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
  for (const describe::SourceTotals& totals :
       describe::SummarizeSources(*report.replay))
    FillSource(totals, *out.add_sources());
  *out.mutable_replay() = *std::move(report.replay);
  return PrintJson(out);
}

}  // namespace lanesim::cli
