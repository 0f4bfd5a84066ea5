#include "service/cli/explain_command.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/files/deck_argument.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/rules_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/print/table.h"
#include "sim/catalog/resolve.h"
#include "sim/explain/account.h"
#include "sim/explain/notation.h"
#include "sim/explain/orders.h"

namespace lanesim::cli {
namespace {

struct ExplainOptions {
  std::string deck;
  RulesChoice rules;
  CatalogChoice catalog;
};

std::vector<Table::Row> StatRows(const explain::UnitAccount& unit) {
  std::vector<Table::Row> rows;
  for (const explain::StatAccount& stat : unit.stats) {
    const size_t first = rows.size();
    for (const explain::Term& term : stat.terms) {
      const bool plus = term.amount > 0 && rows.size() > first;
      rows.push_back({"", "",
                      absl::StrCat(plus ? "+" : "", Grouped(term.amount),
                                   term.scales ? "%" : ""),
                      term.origin});
    }
    for (const std::string& clamp : stat.clamps) {
      rows.push_back({"", "", "clamp", clamp});
    }
    rows[first][0] = stat.name;
    rows[first][1] = Grouped(stat.value);
  }
  return rows;
}

std::string UnitSections(const v1::Deck& deck,
                         const std::vector<explain::UnitAccount>& units) {
  Table table({{"Stat", Table::Align::kLeft},
               {"Final"},
               {"Part"},
               {"From", Table::Align::kLeft}},
              /*indent=*/2);
  for (const explain::UnitAccount& unit : units) {
    for (const Table::Row& row : StatRows(unit)) table.Fit(row);
  }
  std::string text;
  size_t number = 0;
  for (const auto& [name, lane] :
       {std::pair("front", &deck.front()), std::pair("mid", &deck.mid()),
        std::pair("back", &deck.back())}) {
    for (const v1::Placement& placement : *lane) {
      const explain::UnitAccount& unit = units[number++];
      absl::StrAppend(&text, "\n#", number, " ", name, ": ",
                      explain::PlacementText(placement), "\n",
                      table.Format(StatRows(unit)));
      for (const explain::HurtAccount& hurt : unit.when_hurt) {
        absl::StrAppend(&text, "  While HP is at most ", hurt.hp_at_most_pct,
                        "%: ", hurt.modifiers, ", from ", hurt.origin, "\n");
      }
    }
  }
  return text;
}

std::string FailureSections(const explain::DeckAccount& account) {
  std::vector<Table::Row> rows;
  rows.reserve(account.failed.size());
  for (const explain::FailedCondition& each : account.failed) {
    rows.push_back({each.origin, each.measure, Grouped(each.needed),
                    Grouped(each.found), Grouped(each.needed - each.found)});
  }
  std::string text = "\nNo condition failed.\n";
  if (!rows.empty()) {
    text =
        "\nConditions that failed:\n" + Table({{"Ability", Table::Align::kLeft},
                                               {"Counts", Table::Align::kLeft},
                                               {"Needs"},
                                               {"Has"},
                                               {"Short by"}},
                                              /*indent=*/2)
                                            .Format(rows);
  }
  if (!account.unused.empty()) text += "\nPassives that fit no unit:\n";
  for (const std::string& origin : account.unused) {
    absl::StrAppend(&text, "  ", origin, "\n");
  }
  return text;
}

std::string OrderSection(const v1::Deck& deck, const v1::Catalog& catalog) {
  if (deck.orders().empty()) return "";
  std::vector<Table::Row> rows;
  std::string warnings;
  int64_t in_full = 0;
  for (const v1::DeckOrder& order : deck.orders()) {
    const explain::OrderAccount account =
        explain::AccountForOrder(catalog, order);
    const std::string name = explain::OrderText(order);
    rows.push_back({name, Seconds(account.from_ms), Seconds(account.lasts_ms),
                    Grouped(account.cost), Grouped(account.upkeep)});
    if (account.doom == v1::ORDER_REASON_UNSPECIFIED) {
      in_full += account.cost + account.upkeep;
    } else {
      absl::StrAppend(&warnings, "  ", name, " is always refused, as ",
                      explain::ReasonText(account.doom), ".\n");
    }
  }
  const v1::OrderRules& rules = catalog.order_rules();
  return absl::StrCat(
      "\nOrders, which open at ", Seconds(rules.opens_at_ms()), ":\n",
      Table({{"Order", Table::Align::kLeft},
             {"From"},
             {"Lasts"},
             {"Cost"},
             {"Upkeep"}},
            /*indent=*/2)
          .Format(rows),
      warnings, "  In full they take ", Grouped(in_full),
      " supply, and the side has ", Grouped(rules.supply()), ".\n");
}

absl::Status RunExplain(const ExplainOptions& options) {
  const auto loaded = options.catalog.Load();
  if (!loaded.ok()) return loaded.status();
  const catalog::Catalog& catalog = **loaded;
  const absl::StatusOr<v1::Deck> deck = ReadDeck(options.deck, "deck", catalog);
  if (!deck.ok()) return deck.status();
  const absl::StatusOr<v1::Rules> rules = options.rules.Load(catalog);
  if (!rules.ok()) return rules.status();
  const explain::DeckAccount account =
      explain::AccountFor(catalog, *catalog::ResolveDeck(catalog, *deck),
                          *catalog::ResolveRules(catalog, *rules));
  return Print(absl::StrCat(
      explain::DeckLine(*deck), "\n", UnitSections(*deck, account.units),
      OrderSection(*deck, catalog.proto()), FailureSections(account)));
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
          .flags = WithRulesFlags(
              options->rules,
              {Argument("DECK", kDeckHelp, options->deck),
               CatalogFlag(options->catalog), SetFlag(options->catalog)}),
          .run = [options] { return RunExplain(*options); }};
}

}  // namespace lanesim::cli
