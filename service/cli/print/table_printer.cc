// Prints a batch's results as tables.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/labels.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/text_table.h"
#include "service/client/step_map.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/batch/sink.h"
#include "sim/batch/steps.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/limits.h"
#include "sim/engine/result.h"

namespace lanesim::cli {
namespace {

std::string Summary(const batch::Totals& totals) {
  return absl::StrCat(text::FormatCount(totals.battles(), "battle"), ": A won ",
                      text::FormatInteger(totals.wins_a), ", B won ",
                      text::FormatInteger(totals.wins_b), ", ",
                      text::FormatCount(totals.draws, "draw"));
}

// The base of both layouts. It tracks which matchup comes next, and prints the
// list of decks and the closing line.
class TablePrinter : public BatchPrinter {
 public:
  TablePrinter(const v1::BatchSimulateRequest& request, WriteFunction writer)
      : BatchPrinter(std::move(writer)),
        request_(request),
        step_map_(request) {}

  void Begin(const std::string& catalog_version, uint32_t rules_version,
             const std::string& base_catalog_version) final {
    out() << "Catalog " << text::Escape(catalog_version);
    if (!base_catalog_version.empty())
      out() << " (changed from " << text::Escape(base_catalog_version) << ")";
    out() << ", rules version " << rules_version << "\n";
    PrintDecks();
  }

  void OnMatchup(const batch::Totals& totals) final {
    PrintTotals(totals);
    // The durations are left out, since their sum could overflow.
    all_ += {totals.wins_a, totals.wins_b, totals.draws};
    ++index_;
  }

  absl::Status End() final {
    return (out() << "\nIn all, " << Summary(all_) << "\n").Flush();
  }

 protected:
  virtual void PrintTotals(const batch::Totals& totals) = 0;
  virtual void PrintFailure(const std::string& message) = 0;

  const v1::BatchSimulateRequest& request() const { return request_; }
  int64_t matchup_count() const { return step_map_.matchup_count(); }
  int64_t index() const { return index_; }
  v1::Matchup matchup() const { return step_map_.MatchupNumbered(index_); }
  std::string label_a() const {
    return DeckLabel(request_, matchup().deck_a());
  }
  std::string label_b() const {
    return DeckLabel(request_, matchup().deck_b());
  }
  // Returns the matchup's own rules as JSON, or "" if it has none.
  std::string own_rules() const {
    const v1::Matchup current = matchup();
    return current.has_rules()
               ? text::Escape(JsonWithoutDefaults(current.rules()))
               : "";
  }

 private:
  void PrintError(const absl::Status& error) final {
    PrintFailure("error: " + text::Escape(std::string(error.message())));
    ++index_;
  }

  // Prints each deck once in full, so that the results can refer to it by its
  // label.
  void PrintDecks() {
    TextTable table(
        {{"Deck", TextTable::kLeft}, {"Front / mid / back", TextTable::kLeft}});
    for (int i = 0; i < request_.decks_size(); ++i)
      table.Fit({DeckLabel(request_, i)});
    for (int i = 0; i < request_.decks_size(); ++i) {
      if (i == 0) out() << "\n" << table.Heading();
      out() << table.Line(
          {DeckLabel(request_, i), decks::DeckLine(request_.decks(i))});
    }
  }

  const v1::BatchSimulateRequest& request_;
  const client::StepMap step_map_;
  int64_t index_ = 0;
  batch::Totals all_;
};

class MatchupRows final : public TablePrinter {
 public:
  MatchupRows(const v1::BatchSimulateRequest& request, WriteFunction writer)
      : TablePrinter(request, std::move(writer)), table_(ColumnsFor(request)) {
    int64_t most_battles = batch::AtLeastOne(request.all_pairs().count());
    for (int i = 0; request.has_all_pairs() && i < request.decks_size(); ++i)
      table_.Fit({"", DeckLabel(request, i), DeckLabel(request, i)});
    for (const v1::Matchup& each : request.matchups()) {
      table_.Fit({"", DeckLabel(request, each.deck_a()),
                  DeckLabel(request, each.deck_b())});
      most_battles = std::max(most_battles, batch::AtLeastOne(each.count()));
    }
    const std::string widest = text::FormatInteger(most_battles);
    table_.Fit({absl::StrCat(matchup_count()), "", "", widest, widest, widest,
                widest});
  }

  void OnBattle(const engine::BattleResult& /*result*/,
                const batch::UnitResults& /*units*/) override {}

 private:
  void PrintTotals(const batch::Totals& totals) override {
    PrintRow({text::FormatInteger(totals.battles()),
              text::FormatInteger(totals.wins_a),
              text::FormatInteger(totals.wins_b),
              text::FormatInteger(totals.draws),
              text::FormatDuration(totals.mean_ms(), 3), own_rules()});
  }

  void PrintFailure(const std::string& message) override {
    PrintRow({message});
  }

  void PrintRow(TextTable::Row row) {
    if (index() == 0) out() << "\n" << table_.Heading();
    row.insert(row.begin(), {absl::StrCat(index()), label_a(), label_b()});
    out() << table_.Line(row);
  }

  // The last column has a heading only if some matchup fills it.
  static std::vector<TextTable::Column> ColumnsFor(
      const v1::BatchSimulateRequest& request) {
    const bool any_rules =
        std::ranges::any_of(request.matchups(), &v1::Matchup::has_rules);
    return {{"Matchup"},
            {"Side A", TextTable::kLeft},
            {"Side B", TextTable::kLeft},
            {"Battles"},
            {"A won"},
            {"B won"},
            {"Draws"},
            {"Mean time"},
            {any_rules ? "Own rules" : "", TextTable::kLeft}};
  }

  TextTable table_;
};

class BattleRows final : public TablePrinter {
 public:
  BattleRows(const v1::BatchSimulateRequest& request, WriteFunction writer)
      : TablePrinter(request, std::move(writer)) {
    const std::string hp = text::FormatInteger(engine::kMaxListedHp);
    battles_.Fit({"", "", "elimination",
                  text::FormatDuration(engine::kMaxTimeMs, 3), hp, hp});
  }

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    if (played_ == 0) {
      PrintTitle();
      // Seeds wrap around, so either end may be the longer.
      battles_.Fit({absl::StrCat(matchup().seed())});
      battles_.Fit({absl::StrCat(matchup().seed() +
                                 batch::AtLeastOne(matchup().count()) - 1)});
    }
    const bool has_units = !units[engine::kSideA].empty();
    if (played_ == 0 || has_units) out() << battles_.Heading();
    constexpr std::array kWinners = {"A", "B", "draw"};
    out() << battles_.Line({absl::StrCat(matchup().seed() + played_++),
                            kWinners[static_cast<size_t>(result.outcome)],
                            result.end_reason == engine::EndReason::kTimeLimit
                                ? "time limit"
                                : "elimination",
                            text::FormatDuration(result.duration_ms, 3),
                            text::FormatInteger(result.hp[engine::kSideA]),
                            text::FormatInteger(result.hp[engine::kSideB])});
    if (has_units) PrintUnits(units);
  }

 private:
  void PrintTotals(const batch::Totals& totals) override {
    out() << "  " << Summary(totals) << "\n";
    played_ = 0;
  }

  void PrintFailure(const std::string& message) override {
    PrintTitle();
    out() << "  " << message << "\n";
  }

  void PrintTitle() {
    out() << "\nMatchup " << index() << ": " << label_a() << " (A) against "
          << label_b() << " (B)";
    if (const std::string rules = own_rules(); !rules.empty())
      out() << ", under " << rules;
    out() << "\n";
  }

  void PrintUnits(const batch::UnitResults& units) {
    const std::array decks = {matchup().deck_a(), matchup().deck_b()};
    std::vector<TextTable::Row> rows;
    for (const int side : {engine::kSideA, engine::kSideB}) {
      const std::vector<std::string> labels =
          PlacementLabels(request().decks(decks[side]));
      for (size_t i = 0; i < std::min(labels.size(), units[side].size()); ++i) {
        const engine::UnitResult& unit = units[side][i];
        rows.push_back({side == engine::kSideA ? "A" : "B", labels[i],
                        text::FormatInteger(unit.hp),
                        text::FormatInteger(unit.attacks),
                        text::FormatInteger(unit.damage_dealt)});
      }
    }
    out() << TextTable({{"Side", TextTable::kLeft},
                        {"Unit", TextTable::kLeft},
                        {"HP"},
                        {"Attacks"},
                        {"Damage"}},
                       /*indent=*/8)
                 .Format(rows);
  }

  TextTable battles_{{{"Seed"},
                      {"Winner", TextTable::kLeft},
                      {"Ended by", TextTable::kLeft},
                      {"Time"},
                      {"A's HP"},
                      {"B's HP"}},
                     /*indent=*/2};
  // The number of this matchup's battles that have been printed.
  uint64_t played_ = 0;
};

}  // namespace

std::unique_ptr<BatchPrinter> MakeTablePrinter(
    const v1::BatchSimulateRequest& request, WriteFunction writer) {
  if (request.detail() == v1::DETAIL_TOTALS)
    return std::make_unique<MatchupRows>(request, std::move(writer));
  return std::make_unique<BattleRows>(request, std::move(writer));
}

}  // namespace lanesim::cli
