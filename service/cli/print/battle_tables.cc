#include "service/cli/print/battle_tables.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "service/cli/print/table.h"
#include "sim/explain/notation.h"
#include "sim/explain/orders.h"
#include "sim/explain/words.h"
#include "sim/replay/format.h"

namespace lanesim::cli {

using explain::SideLetter;

std::string StartTable(const v1::BattleState& start, const Owners& owners) {
  std::vector<Table::Row> rows;
  for (const v1::UnitState& unit : start.units()) {
    const v1::Stats& stats = unit.stats();
    rows.push_back({SideLetter(unit.side()), owners[unit.id()].name,
                    explain::LaneName(unit.lane()), Grouped(stats.max_hp()),
                    Grouped(stats.attack()),
                    Grouped(stats.interval_ms()) + " ms",
                    absl::StrCat(stats.defense(), "%")});
  }
  return Table({{"Side", Table::Align::kLeft},
                {"Unit", Table::Align::kLeft},
                {"Lane", Table::Align::kLeft},
                {"HP"},
                {"Attack"},
                {"Interval"},
                {"Defense"}},
               /*indent=*/2)
      .Format(rows);
}

std::string DeedsTable(const Owners& owners) {
  std::vector<Table::Row> rows;
  for (const v1::Side side : {v1::SIDE_A, v1::SIDE_B}) {
    for (int id = replay::kBannerA; id < std::ssize(owners); ++id) {
      const explain::OwnerSummary& owner = owners[id];
      if (owner.side != side) continue;
      if (id >= replay::kFirstUnit) {
        rows.push_back(
            {SideLetter(side), owner.name, Grouped(owner.attacks),
             Grouped(owner.damage_dealt), Grouped(owner.damage_taken),
             Grouped(owner.healing_given), Grouped(owner.healing_received),
             Seconds(owner.alive_ms),
             owner.hp == 0 ? "dead" : Grouped(owner.hp)});
      } else if (owner.damage_dealt != 0 || owner.healing_given != 0) {
        rows.push_back({SideLetter(side), owner.name, "",
                        Grouped(owner.damage_dealt), "",
                        Grouped(owner.healing_given)});
      }
    }
  }
  return Table({{"Side", Table::Align::kLeft},
                {"Unit", Table::Align::kLeft},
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

std::string CountersTable(const Owners& owners) {
  std::vector<Table::Row> rows;
  for (const explain::OwnerSummary& owner : owners) {
    if (owner.counters == explain::Counters()) continue;
    const auto& [capped, blocked, stripped, dispelled, delayed] =
        owner.counters;
    rows.push_back({SideLetter(owner.side), owner.name, Grouped(capped),
                    Grouped(blocked), Grouped(stripped), Grouped(dispelled),
                    Grouped(delayed)});
  }
  if (rows.empty()) return "";
  std::ranges::stable_sort(rows, {},
                           [](const Table::Row& row) { return row[0]; });
  return "\n" + Table({{"Side", Table::Align::kLeft},
                       {"Unit", Table::Align::kLeft},
                       {"Capped"},
                       {"Blocked"},
                       {"Stripped"},
                       {"Dispelled"},
                       {"Delayed"}},
                      /*indent=*/2)
                    .Format(rows);
}

std::string OrdersTable(const v1::Replay& replay) {
  std::vector<Table::Row> rows;
  for (const explain::OrderFate& fate : explain::OrderFates(replay)) {
    const bool attempted = fate.last.has_order();
    rows.push_back({SideLetter(fate.side), explain::OrderText(fate.order),
                    fate.given_ms == 0 ? "" : Seconds(fate.given_ms),
                    Grouped(fate.spent),
                    attempted ? Seconds(fate.last.time_ms()) : "",
                    attempted ? explain::VerdictText(fate.last.order())
                              : "never attempted"});
  }
  if (rows.empty()) return "";
  return "\n" + Table({{"Side", Table::Align::kLeft},
                       {"Order", Table::Align::kLeft},
                       {"Given"},
                       {"Spent"},
                       {"At"},
                       {"Last verdict", Table::Align::kLeft}},
                      /*indent=*/2)
                    .Format(rows);
}

}  // namespace lanesim::cli
