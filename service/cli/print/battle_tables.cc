#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "sim/base/text/format.h"
#include "sim/catalog/terms.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/orders.h"
#include "sim/describe/phrases.h"
#include "sim/describe/summary.h"
#include "sim/replay/format.h"

namespace lanesim::cli {

using describe::SideLetter;

namespace {

std::string CountersTable(const OwnerSummaries& owners,
                          describe::CounterGroup group) {
  std::vector<TextTable::Column> columns = {{"Side", TextTable::Align::kLeft},
                                            {"Unit", TextTable::Align::kLeft}};
  std::vector<size_t> shown;
  for (size_t i = 0; i < describe::Counters().size(); ++i) {
    if (describe::Counters()[i].group != group) continue;
    shown.push_back(i);
    columns.push_back({describe::Counters()[i].heading});
  }
  std::vector<TextTable::Row> rows;
  for (const describe::OwnerSummary& owner : owners) {
    if (std::ranges::all_of(shown,
                            [&](size_t i) { return owner.counters[i] == 0; }))
      continue;
    rows.push_back({SideLetter(owner.side), owner.name});
    for (const size_t i : shown)
      rows.back().push_back(text::FormatInteger(owner.counters[i]));
  }
  if (rows.empty()) return "";
  std::ranges::stable_sort(rows, {},
                           [](const TextTable::Row& row) { return row[0]; });
  return "\n" + TextTable(std::move(columns), /*indent=*/2).Format(rows);
}

}  // namespace

std::string StartTable(const v1::BattleState& start,
                       const OwnerSummaries& owners) {
  std::vector<TextTable::Column> columns = {{"Side", TextTable::Align::kLeft},
                                            {"Unit", TextTable::Align::kLeft},
                                            {"Lane", TextTable::Align::kLeft},
                                            {"HP"},
                                            {"Attack"},
                                            {"Interval"},
                                            {"Defense"}};
  if (std::ranges::any_of(start.units(), &v1::UnitState::has_pool))
    columns.push_back({"Energy"});
  std::vector<TextTable::Row> rows;
  for (const v1::UnitState& unit : start.units()) {
    const v1::Stats& stats = unit.stats();
    rows.push_back({SideLetter(unit.side()), owners[unit.id()].name,
                    catalog::ValueName(unit.lane()),
                    text::FormatInteger(stats.max_hp()),
                    text::FormatInteger(stats.attack()),
                    text::FormatInteger(stats.interval_ms()) + " ms",
                    absl::StrCat(stats.defense(), "%")});
    if (!unit.has_pool()) continue;
    rows.back().push_back(
        absl::StrCat(text::FormatInteger(unit.pool().energy()), "/",
                     text::FormatInteger(unit.pool().max_energy())));
  }
  return TextTable(std::move(columns),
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

std::string CountersTables(const OwnerSummaries& owners) {
  return CountersTable(owners, describe::CounterGroup::kGuards) +
         CountersTable(owners, describe::CounterGroup::kTactics);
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
