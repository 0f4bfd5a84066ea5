// `lanesim explain` shows where the numbers of a deck come from.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/deck_argument.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/rules_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/orders.h"
#include "sim/describe/stat_breakdown.h"

namespace lanesim::cli {
namespace {

struct ExplainOptions {
  std::string deck;
  RulesOptions rules;
  CatalogOptions catalog;
};

std::vector<TextTable::Row> StatRows(const describe::UnitBreakdown& unit) {
  std::vector<TextTable::Row> rows;
  for (const describe::StatBreakdown& stat : unit.stats) {
    const size_t first = rows.size();
    for (const describe::StatTerm& term : stat.terms) {
      const bool plus = term.amount > 0 && rows.size() > first;
      rows.push_back(
          {"", "",
           absl::StrCat(plus ? "+" : "", text::FormatInteger(term.amount),
                        term.scales ? "%" : ""),
           term.origin});
    }
    for (const std::string& clamp : stat.clamps)
      rows.push_back({"", "", "clamp", clamp});
    rows[first][0] = stat.name;
    rows[first][1] = text::FormatInteger(stat.value);
  }
  return rows;
}

std::string CastLine(const describe::CastPrice& cast, int32_t max_energy) {
  std::string cost = text::FormatInteger(cast.price) + " energy";
  if (cast.spends_all_energy) {
    cost = cast.price == 0
               ? "all its energy"
               : "all its energy, at least " + text::FormatInteger(cast.price);
  }
  if (cast.price != cast.listed)
    absl::StrAppend(&cost, " (listed ", text::FormatInteger(cast.listed), ")");
  if (max_energy == 0) {
    cost += ", but has no pool to pay from";
  } else if (cast.price > max_energy) {
    cost += ", which is more than its pool holds";
  }
  return absl::StrCat("  Casts ", cast.origin, " for ", cost, "\n");
}

bool HasEnergyButNoPool(const describe::UnitBreakdown& unit) {
  return unit.max_energy == 0 &&
         std::ranges::any_of(unit.stats, [](const auto& stat) {
           return stat.name.starts_with("energy_");
         });
}

std::string UnitSections(const v1::Deck& deck,
                         const std::vector<describe::UnitBreakdown>& units) {
  TextTable table({{"Stat", TextTable::kLeft},
                   {"Final"},
                   {"Part"},
                   {"From", TextTable::kLeft}},
                  /*indent=*/2);
  for (const describe::UnitBreakdown& unit : units) {
    for (const TextTable::Row& row : StatRows(unit)) table.Fit(row);
  }
  std::string text;
  size_t number = 0;
  for (const auto& [name, lane] :
       {std::pair("front", &deck.front()), std::pair("mid", &deck.mid()),
        std::pair("back", &deck.back())}) {
    for (const v1::Placement& placement : *lane) {
      const describe::UnitBreakdown& unit = units[number++];
      absl::StrAppend(&text, "\n#", number, " ", name, ": ",
                      decks::PlacementText(placement), "\n",
                      table.Format(StatRows(unit)));
      if (HasEnergyButNoPool(unit))
        text += "  Has no energy pool, so its energy stats do nothing\n";
      for (const describe::LowHpPassive& hurt : unit.when_hurt) {
        absl::StrAppend(&text, "  While HP is at most ", hurt.hp_at_most_pct,
                        "%: ", hurt.modifiers, ", from ", hurt.origin, "\n");
      }
      for (const describe::CastPrice& cast : unit.casts)
        text += CastLine(cast, unit.max_energy);
    }
  }
  return text;
}

std::string AuraSection(const std::vector<describe::GivenAura>& auras) {
  if (auras.empty()) return "";
  std::vector<TextTable::Row> rows;
  rows.reserve(auras.size());
  for (const describe::GivenAura& aura : auras)
    rows.push_back({aura.origin, aura.modifiers, aura.reach});
  return "\nAuras, which last while their givers stand:\n" +
         TextTable({{"Aura", TextTable::kLeft},
                    {"Gives", TextTable::kLeft},
                    {"Reaches at the start", TextTable::kLeft}},
                   /*indent=*/2)
             .Format(rows);
}

std::string SurplusSection(const std::vector<describe::SurplusCopy>& copies) {
  if (copies.empty()) return "";
  std::vector<TextTable::Row> rows;
  rows.reserve(copies.size());
  for (const describe::SurplusCopy& copy : copies) {
    rows.push_back({copy.origin, text::FormatInteger(copy.limit),
                    copy.units.empty() ? "at all" : "on " + copy.units});
  }
  return "\nCopies past their max_copies:\n" +
         TextTable({{"Copy", TextTable::kLeft},
                    {"Limit"},
                    {"Does not count", TextTable::kLeft}},
                   /*indent=*/2)
             .Format(rows);
}

std::string FailureSections(const describe::DeckBreakdown& breakdown) {
  std::vector<TextTable::Row> rows;
  rows.reserve(breakdown.failed.size());
  for (const describe::FailedCondition& each : breakdown.failed) {
    rows.push_back({each.origin, each.measure, text::FormatInteger(each.needed),
                    text::FormatInteger(each.found),
                    text::FormatInteger(each.needed - each.found)});
  }
  std::string text = "\nNo condition failed.\n";
  if (!rows.empty()) {
    text = "\nConditions that failed:\n" +
           TextTable({{"Ability", TextTable::kLeft},
                      {"Counts", TextTable::kLeft},
                      {"Needs"},
                      {"Has"},
                      {"Short by"}},
                     /*indent=*/2)
               .Format(rows);
  }
  if (!breakdown.unused.empty()) text += "\nPassives that fit no unit:\n";
  for (const std::string& origin : breakdown.unused)
    absl::StrAppend(&text, "  ", origin, "\n");
  return text;
}

std::string OrderSection(const v1::Deck& deck, const v1::Catalog& catalog) {
  if (deck.orders().empty()) return "";
  std::vector<TextTable::Row> rows;
  std::string warnings;
  int64_t in_full = 0;
  for (const v1::DeckOrder& order : deck.orders()) {
    const describe::OrderForecast forecast =
        describe::ForecastOrder(catalog, order);
    const std::string name = decks::OrderText(order);
    rows.push_back({name, text::FormatDuration(forecast.from_ms, 3),
                    text::FormatDuration(forecast.lasts_ms, 3),
                    text::FormatInteger(forecast.cost),
                    text::FormatInteger(forecast.upkeep)});
    if (forecast.certain_refusal == v1::ORDER_REASON_UNSPECIFIED) {
      in_full += forecast.cost + forecast.upkeep;
    } else {
      absl::StrAppend(&warnings, "  ", name, " is always refused, as ",
                      describe::ReasonText(forecast.certain_refusal), ".\n");
    }
  }
  const v1::OrderRules& rules = catalog.order_rules();
  return absl::StrCat(
      "\nOrders, which open at ", text::FormatDuration(rules.opens_at_ms(), 3),
      ":\n",
      TextTable({{"Order", TextTable::kLeft},
                 {"From"},
                 {"Lasts"},
                 {"Cost"},
                 {"Upkeep"}},
                /*indent=*/2)
          .Format(rows),
      warnings, "  In full they take ", text::FormatInteger(in_full),
      " supply, and the side has ", text::FormatInteger(rules.supply()), ".\n");
}

absl::Status RunExplain(const ExplainOptions& options) {
  ASSIGN_OR_RETURN(const auto loaded, options.catalog.Load());
  const catalog::Catalog& catalog = *loaded;
  ASSIGN_OR_RETURN(const v1::Deck deck,
                   ReadDeck(options.deck, "deck", catalog));
  ASSIGN_OR_RETURN(const v1::Rules rules, options.rules.Load(catalog));
  const describe::DeckBreakdown breakdown =
      describe::BreakDownDeck(catalog, *catalog::ResolveDeck(catalog, deck),
                              *catalog::ResolveRules(catalog, rules));
  return Print(absl::StrCat(
      decks::DeckLine(deck), "\n", UnitSections(deck, breakdown.units),
      AuraSection(breakdown.auras), SurplusSection(breakdown.surplus),
      OrderSection(deck, catalog.proto()), FailureSections(breakdown)));
}

}  // namespace

Command ExplainCommand() {
  auto options = std::make_shared<ExplainOptions>();
  return {.name = "explain",
          .summary = "Show where the numbers of a deck come from",
          .details =
              "A stat is the sum of its plain parts, scaled by the sum of "
              "its percents and rounded down.",
          .examples = {"lanesim explain 'one_sin / - / "
                       "der_freischutz*2+magic_bullet @trinity'"},
          .flags = {Argument("DECK", kDeckHelp, options->deck),
                    CatalogFlags(options->catalog), RulesFlags(options->rules)},
          .run = [options] { return RunExplain(*options); }};
}

}  // namespace lanesim::cli
