#include "service/cli/print/battle_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "sim/base/json/json_writer.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/summary.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

struct OutcomeName {
  engine::Outcome outcome;
  const char* words;
  const char* key;
};
constexpr std::array<OutcomeName, 3> kOutcomeNames = {
    {{engine::Outcome::kAWins, "A wins", "a_wins"},
     {engine::Outcome::kBWins, "B wins", "b_wins"},
     {engine::Outcome::kDraw, "Draw", "draw"}}};

v1::End EndOf(const engine::BattleResult& result) {
  v1::End end;
  end.set_outcome(replay::ToProto(result.outcome));
  end.set_end_reason(replay::ToProto(result.end_reason));
  end.set_hp_a(result.hp[engine::kSideA]);
  end.set_hp_b(result.hp[engine::kSideB]);
  return end;
}

std::string ResultLine(const engine::BattleResult& result) {
  return absl::StrCat("after ", text::FormatDuration(result.duration_ms, 3),
                      ", ", EndText(EndOf(result)), ".\n");
}

std::string ResultJson(const engine::BattleResult& result) {
  std::string json = MessageJson(EndOf(result));
  json.pop_back();
  return absl::StrCat(json, R"(,"duration_ms":)", result.duration_ms, "}");
}

std::string OddsText(const batch::Odds& odds, uint64_t seed) {
  // Enough that one battle in all of them still shows.
  const int decimals =
      std::max(1, static_cast<int>(std::ceil(std::log10(odds.battles()))) - 2);
  const auto percent = [decimals](double share) {
    return absl::StrFormat("%.*f%%", decimals, 100 * share);
  };
  std::vector<TextTable::Row> rows;
  for (const OutcomeName& each : kOutcomeNames) {
    const batch::ShareEstimate estimate = odds.Share(each.outcome);
    rows.push_back({each.words, text::FormatInteger(odds.Count(each.outcome)),
                    percent(estimate.share),
                    percent(estimate.low) + " to " + percent(estimate.high)});
    if (const auto typical = odds.Typical(each.outcome)) {
      rows.back().push_back(
          absl::StrCat("--seed ", typical->seed, " (",
                       text::FormatDuration(typical->duration_ms, 3), ")"));
    }
  }
  return absl::StrCat(text::FormatCount(odds.battles(), "battle"),
                      ", from seed ", seed, ":\n\n",
                      TextTable({{"Outcome", TextTable::Align::kLeft},
                                 {"Battles"},
                                 {"Share"},
                                 {"95% interval"},
                                 {"Typical battle", TextTable::Align::kLeft}},
                                /*indent=*/2)
                          .Format(rows));
}

std::string OddsJson(const batch::Odds& odds) {
  std::string json = absl::StrCat(R"({"battles":)", odds.battles());
  for (const OutcomeName& each : kOutcomeNames) {
    const batch::ShareEstimate estimate = odds.Share(each.outcome);
    const auto typical = odds.Typical(each.outcome);
    absl::StrAppendFormat(
        &json,
        R"(,"%s":{"battles":%d,"share":%.12g,"low":%.12g,"high":%.12g,)"
        R"("typical_seed":%s})",
        each.key, odds.Count(each.outcome), estimate.share, estimate.low,
        estimate.high,
        typical.has_value() ? absl::StrCat("\"", typical->seed, "\"") : "null");
  }
  return json + "}";
}

std::string SummaryJson(const v1::Replay& replay) {
  const std::vector<describe::OwnerSummary> owners =
      describe::Summarize(replay);
  std::vector<std::string> objects;
  for (int id = replay::kBannerA; id < std::ssize(owners); ++id) {
    const describe::OwnerSummary& owner = owners[id];
    std::string counters;
    for (size_t i = 0; const describe::Counter& counter : describe::Counters())
      absl::StrAppend(&counters, ",\"", std::string(counter.name),
                      "\":", owner.counters[i++]);
    objects.push_back(absl::StrFormat(
        R"({"id":%d,"attacks":%d,"damage_dealt":%d,"damage_taken":%d,)"
        R"("healing_given":%d,"healing_received":%d,"alive_ms":%d,"hp":%d%s})",
        id, owner.attacks, owner.damage_dealt, owner.damage_taken,
        owner.healing_given, owner.healing_received, owner.alive_ms, owner.hp,
        counters));
  }
  return "[" + absl::StrJoin(objects, ",") + "]";
}

}  // namespace

std::string BattleReport::Text() const {
  std::string text = absl::StrCat(
      "Catalog ", catalog_version, ", rules version ", engine::kRulesVersion,
      "\nA: ", decks::DeckLine(request.decks(0)),
      "\nB: ", decks::DeckLine(request.decks(1)), "\n");
  const bool single = request.matchups(0).count() == 0;
  if (single) {
    absl::StrAppend(&text, "Seed ", seed(), ", so ",
                    seed() % 2 == 0 ? "A" : "B", " leads\n\n",
                    replay.has_value()
                        ? TimelineText(*replay)
                        : "Result: " + ResultLine(leaders.results[seed() % 2]));
  }
  if (odds.has_value()) {
    absl::StrAppend(&text, "\n", OddsText(*odds, seed()));
  } else if (leaders.certain) {
    absl::StrAppend(
        &text, "\nNo chance is involved: the seed only chooses who leads.\n",
        "  A leads (even seeds): ", ResultLine(leaders.results[engine::kSideA]),
        "  B leads (odd seeds):  ",
        ResultLine(leaders.results[engine::kSideB]));
  } else {
    text += "\nChance is involved: --count 10000 gives the odds.\n";
  }
  return text;
}

OutputContent BattleReport::Json() const {
  std::string json = absl::StrFormat(
      R"({"catalog_version":"%s","rules_version":%d,"deck_a":"%s",)"
      R"("deck_b":"%s","seed":"%d","chance":%s)",
      catalog_version, engine::kRulesVersion, decks::DeckLine(request.decks(0)),
      decks::DeckLine(request.decks(1)), seed(),
      leaders.certain ? "false" : "true");
  if (leaders.certain) {
    absl::StrAppend(
        &json, R"(,"a_leads":)", ResultJson(leaders.results[engine::kSideA]),
        R"(,"b_leads":)", ResultJson(leaders.results[engine::kSideB]));
  }
  if (odds.has_value()) absl::StrAppend(&json, R"(,"odds":)", OddsJson(*odds));
  if (request.matchups(0).count() == 0) {
    absl::StrAppend(&json, R"(,"result":)",
                    ResultJson(leaders.results[seed() % 2]));
  }
  if (!replay.has_value()) return ContentOf(json + "}\n");
  absl::StrAppend(&json, R"(,"summary":)", SummaryJson(*replay),
                  R"(,"replay":)");
  return [json, &recorded = *replay](const auto& write) {
    write(json);
    json::WriteJson(recorded, write);
    write("}\n");
  };
}

}  // namespace lanesim::cli
