#include <cmath>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/report_text.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/phrases.h"
#include "sim/meta/stats/format.h"

namespace lanesim::cli {
namespace {

std::string OnePlace(double value) { return absl::StrFormat("%.1f", value); }

// Returns a line that states the battle rules, or "" if none is set.
std::string BattleRulesLine(const v1::Rules& rules) {
  if (rules.ByteSizeLong() == 0) return "";
  return "Battle rules: " + text::Escape(JsonWithoutDefaults(rules)) + "\n";
}

std::string BotsTable(const v1::RunsReport& report) {
  std::vector<TextTable::Row> rows;
  for (const v1::BotStats& bot : report.bots()) {
    rows.push_back({bot.bot(), text::FormatInteger(bot.runs()),
                    meta::FormatWithInterval(bot.days(), OnePlace),
                    meta::FormatPercent(bot.pvp_score().value()),
                    meta::FormatPercent(*bot.survival().rbegin()),
                    text::FormatInteger(bot.with_tier_4())});
  }
  return TextTable({{"Bot", TextTable::kLeft},
                    {"Runs"},
                    {"Days (95% interval)"},
                    {"PvP score"},
                    {"Reach the last day"},
                    {"Those with a tier-4 perk"}})
      .Format(rows);
}

// Returns a table of the first day and every fifth. Its last four columns give
// the share of trial battles that were won against each tier of monster.
std::string DaysTable(const v1::RunsReport& report) {
  std::vector<TextTable::Row> rows;
  for (const v1::RunDay& day : report.days()) {
    if (day.day() != 1 && day.day() % 5 != 0) continue;
    TextTable::Row& row = rows.emplace_back(TextTable::Row{
        text::FormatInteger(day.day()), text::FormatInteger(day.runs()),
        OnePlace(day.level()), text::FormatInteger(std::lround(day.gold_in())),
        text::FormatInteger(std::lround(day.gold_out())), "-", "-", "-", "-"});
    for (const v1::PveStats& pve : report.pve()) {
      if (pve.day() != day.day() || pve.tried() == 0 ||
          (!pve.boss() && pve.tier() > v1::MONSTER_TIER_GOLD))
        continue;
      row[pve.boss() ? 8 : 4 + pve.tier()] =
          meta::FormatPercent(pve.tried_win_rate());
    }
  }
  return TextTable({{"Day"},
                    {"Runs"},
                    {"Level"},
                    {"Gold in"},
                    {"Gold out"},
                    {"Beat Bronze"},
                    {"Silver"},
                    {"Gold"},
                    {"Boss"}})
      .Format(rows);
}

std::string AccountsTable(const v1::RunsReport& report) {
  std::vector<TextTable::Row> rows;
  for (const v1::AccountStats& each : report.accounts())
    rows.push_back({each.schedule(), OnePlace(each.runs()),
                    text::FormatInteger(std::lround(each.gold())),
                    OnePlace(each.gems())});
  return rows.empty() ? ""
                      : "\n" + TextTable({{"Account", TextTable::kLeft},
                                          {"Runs a day"},
                                          {"Gold"},
                                          {"Gems"}})
                                   .Format(rows);
}

std::string ChoiceText(const v1::RunChoice& choice) {
  std::string output =
      describe::EnumWord(*v1::Move_descriptor(), choice.move());
  if (!choice.id().empty())
    absl::StrAppend(&output, " ", text::Escape(choice.id()));
  if (choice.points() > 0)
    absl::StrAppend(&output, " of unit ", choice.index() + 1, " by ",
                    text::FormatCount(choice.points(), "point"));
  if (choice.has_deck())
    absl::StrAppend(&output, " ", decks::DeckLine(choice.deck()));
  return output;
}

std::string BattleText(const v1::RunEvent& event, int number) {
  const v1::RunBattle& battle = event.battle();
  const char* outcome = battle.outcome() == v1::OUTCOME_A_WINS ? "won" : "lost";
  return absl::StrCat(
      "battle ", number, ": ",
      battle.outcome() == v1::OUTCOME_DRAW ? "drawn" : outcome, " in ",
      text::FormatDuration(battle.duration_ms(), 3), " against ",
      text::Escape(event.id().empty() ? battle.deck_b().name() : event.id()));
}

std::string EventText(const v1::RunEvent& event) {
  const std::string& kind = event.kind();
  const std::string id = text::Escape(event.id());
  if (kind == "end") return "the run is " + text::Escape(event.source());
  if (kind == "level") return absl::StrCat("level ", event.amount());
  if (kind == "merge")
    return absl::StrCat(id, " merges to ", event.amount(), " stars");
  if (kind == "perk")
    return absl::StrCat("perk ", id, " at level ", event.amount());
  if (kind == "quest" || kind == "quest_done")
    return absl::StrCat(kind == "quest" ? "new quest " : "completed quest ",
                        id);
  if (!id.empty())
    return absl::StrCat(event.amount() > 0 ? "+ " : "- ", text::Escape(kind),
                        " ", id);
  return absl::StrFormat("%+d %s (%s)", event.amount(), text::Escape(kind),
                         text::Escape(event.source()));
}

}  // namespace

std::string RunsText(const v1::RunsReport& report) {
  return absl::StrCat(
      "Catalog ", report.stamp().catalog_version(), ", economy ",
      report.stamp().economy_version(), ", seed ", report.stamp().seed(), "\n",
      BattleRulesLine(report.stamp().rules()), "\n", BotsTable(report), "\n",
      DaysTable(report), AccountsTable(report));
}

std::string RunLogText(const v1::RunLog& log) {
  std::string output = absl::StrCat(
      "A run of ",
      log.bot().empty() ? "a player"
                        : "the " + text::Escape(log.bot()) + " bot",
      ", on seed ", log.seed(), "\n", BattleRulesLine(log.rules()));
  int battles = 0;
  for (const v1::RunStep& step : log.steps()) {
    if (step.has_choice()) {
      absl::StrAppend(
          &output, "  > ", ChoiceText(step.choice()),
          step.reason().empty() ? "" : ": " + text::Escape(step.reason()),
          "\n");
    }
    for (const v1::RunEvent& event : step.events()) {
      if (event.kind() == "hour") {
        absl::StrAppend(&output, "Day ", event.day(), ", hour ", event.hour(),
                        ": ", text::Escape(event.source()), "\n");
      } else {
        absl::StrAppend(&output, "    ",
                        event.has_battle() ? BattleText(event, ++battles)
                                           : EventText(event),
                        "\n");
      }
    }
  }
  return output;
}

}  // namespace lanesim::cli
