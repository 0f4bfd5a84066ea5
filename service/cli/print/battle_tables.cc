#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "sim/base/text/format.h"
#include "sim/catalog/terms.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/orders.h"
#include "sim/describe/phrases.h"
#include "sim/replay/format.h"

namespace lanesim::cli {

using describe::SideLetter;

std::string StartTable(const v1::BattleState& start,
                       const OwnerSummaries& owners) {
  std::vector<TextTable::Row> rows;
  for (const v1::UnitState& unit : start.units()) {
    const v1::Stats& stats = unit.stats();
    rows.push_back({SideLetter(unit.side()), owners[unit.id()].name,
                    catalog::ValueName(unit.lane()),
                    text::FormatInteger(stats.max_hp()),
                    text::FormatInteger(stats.attack()),
                    text::FormatInteger(stats.interval_ms()) + " ms",
                    absl::StrCat(stats.defense(), "%")});
  }
  return TextTable({{"Side", TextTable::Align::kLeft},
                    {"Unit", TextTable::Align::kLeft},
                    {"Lane", TextTable::Align::kLeft},
                    {"HP"},
                    {"Attack"},
                    {"Interval"},
                    {"Defense"}},
                   /*indent=*/2)
      .Format(rows);
}

std::string UnitTotalsTable(const OwnerSummaries& owners) {
  std::vector<TextTable::Row> rows;
  for (const v1::Side side : {v1::SIDE_A, v1::SIDE_B}) {
    for (int id = replay::kBannerA; id < std::ssize(owners); ++id) {
      const describe::OwnerSummary& owner = owners[id];
      if (owner.side != side) continue;
      if (id >= replay::kFirstUnit) {
        rows.push_back(
            {SideLetter(side), owner.name, text::FormatInteger(owner.attacks),
             text::FormatInteger(owner.damage_dealt),
             text::FormatInteger(owner.damage_taken),
             text::FormatInteger(owner.healing_given),
             text::FormatInteger(owner.healing_received),
             text::FormatDuration(owner.alive_ms, 3),
             owner.hp == 0 ? "dead" : text::FormatInteger(owner.hp)});
      } else if (owner.damage_dealt != 0 || owner.healing_given != 0) {
        rows.push_back({SideLetter(side), owner.name, "",
                        text::FormatInteger(owner.damage_dealt), "",
                        text::FormatInteger(owner.healing_given)});
      }
    }
  }
  return TextTable({{"Side", TextTable::Align::kLeft},
                    {"Unit", TextTable::Align::kLeft},
                    {"Attacks"},
                    {"Dealt"},
                    {"Taken"},
                    {"Healing"},
                    {"Healed"},
                    {"Alive"},
                    {"HP left"}},
                   /*indent=*/2)
      .Format(rows);
}

std::string CountersTable(const OwnerSummaries& owners) {
  std::vector<TextTable::Row> rows;
  for (const describe::OwnerSummary& owner : owners) {
    if (std::ranges::all_of(owner.counters,
                            [](int64_t total) { return total == 0; }))
      continue;
    rows.push_back({SideLetter(owner.side), owner.name});
    for (const int64_t total : owner.counters)
      rows.back().push_back(text::FormatInteger(total));
  }
  if (rows.empty()) return "";
  std::ranges::stable_sort(rows, {},
                           [](const TextTable::Row& row) { return row[0]; });
  std::vector<TextTable::Column> columns = {{"Side", TextTable::Align::kLeft},
                                            {"Unit", TextTable::Align::kLeft}};
  for (const describe::Counter& counter : describe::Counters())
    columns.push_back({counter.heading});
  return "\n" + TextTable(columns, /*indent=*/2).Format(rows);
}

std::string OrdersTable(const v1::Replay& replay) {
  std::vector<TextTable::Row> rows;
  for (const describe::OrderOutcome& outcome :
       describe::OrderOutcomes(replay)) {
    const bool attempted = outcome.last.has_order();
    rows.push_back(
        {SideLetter(outcome.side), decks::OrderText(outcome.order),
         outcome.given_ms == 0 ? "" : text::FormatDuration(outcome.given_ms, 3),
         text::FormatInteger(outcome.spent),
         attempted ? text::FormatDuration(outcome.last.time_ms(), 3) : "",
         attempted ? describe::VerdictText(outcome.last.order())
                   : "never attempted"});
  }
  if (rows.empty()) return "";
  return "\n" + TextTable({{"Side", TextTable::Align::kLeft},
                           {"Order", TextTable::Align::kLeft},
                           {"Given"},
                           {"Spent"},
                           {"At"},
                           {"Last verdict", TextTable::Align::kLeft}},
                          /*indent=*/2)
                    .Format(rows);
}

}  // namespace lanesim::cli
