#include "service/cli/rows/batch_rows.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/batch_printer.h"
#include "service/cli/print/labels.h"
#include "service/cli/rows/batch_seeds.h"
#include "service/cli/rows/cells.h"
#include "service/cli/rows/row.h"
#include "service/cli/rows/row_format.h"
#include "service/client/step_map.h"
#include "sim/batch/sink.h"
#include "sim/batch/steps.h"
#include "sim/catalog/placements.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

std::vector<std::string_view> BatchColumns(v1::Detail detail) {
  std::vector<std::string_view> columns = {
      "matchup", "deck_a", "deck_b", "name_a", "name_b", "status", "seed"};
  if (detail == v1::DETAIL_TOTALS) {
    columns.insert(columns.end(), {"battles", "wins_a", "wins_b", "draws",
                                   "total_duration_ms"});
    return columns;
  }
  columns.insert(columns.end(),
                 {"outcome", "end_reason", "duration_ms", "hp_a", "hp_b"});
  if (detail == v1::DETAIL_UNITS) {
    columns.insert(columns.end(), {"side", "placement", "lane", "unit", "stars",
                                   "hp", "attacks", "damage_dealt"});
  }
  return columns;
}

std::string UnitName(const v1::Placement& placement) {
  if (!placement.has_custom()) return placement.unit();
  const std::string& name = placement.custom().name();
  return name.empty() ? "custom" : name;
}

// The row of a failed matchup has zeros and words, and no empty cells, which
// would make a reader change the columns' types.
class RowPrinter final : public BatchPrinter {
 public:
  RowPrinter(RowFormat format, const v1::BatchSimulateRequest& request,
             WriteFunction writer)
      : BatchPrinter(std::move(writer)),
        format_(format),
        request_(request),
        steps_(request),
        row_(format, BatchColumns(request.detail())) {
    for (int i = 0; i < v1::Outcome_ARRAYSIZE; ++i)
      outcomes_[i] = Word(v1::Outcome_Name(i));
    for (int i = 0; i < v1::EndReason_ARRAYSIZE; ++i)
      end_reasons_[i] = Word(v1::EndReason_Name(i));
  }

  void Begin(const std::string& /*catalog_version*/, uint32_t /*rules_version*/,
             const std::string& /*base_catalog_version*/) override {
    spelling_ = ChooseSeedSpelling(format_, SurveySeeds(steps_));
    names_.reserve(request_.decks_size());
    for (const v1::Deck& deck : request_.decks()) {
      const auto index = static_cast<int>(names_.size());
      names_.push_back(TextCell(format_, deck.name().empty()
                                             ? DeckLabel(request_, index)
                                             : deck.name()));
    }
    placements_.resize(names_.size());
    out() << row_.Header();
  }

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    if (!in_matchup_) OpenMatchup(ok_);
    row_.Rewind(before_seed_)
        .Seed(seed_++, spelling_)
        .Cell(outcomes_[replay::ToProto(result.outcome)])
        .Cell(end_reasons_[replay::ToProto(result.end_reason)])
        .Number(result.duration_ms)
        .Number(result.hp[engine::kSideA])
        .Number(result.hp[engine::kSideB]);
    if (request_.detail() == v1::DETAIL_UNITS) {
      PrintUnits(units);
    } else {
      out() << row_.Line();
    }
  }

  void OnMatchup(const batch::Totals& totals) override {
    if (request_.detail() == v1::DETAIL_TOTALS) {
      OpenMatchup(ok_);
      PrintTotals(totals);
    }
    CloseMatchup();
  }

  absl::Status End() override { return Flush(); }

 private:
  void PrintError(const absl::Status& error) override {
    OpenMatchup(TextCell(format_, absl::StrCat("error: ", error.message())));
    if (request_.detail() == v1::DETAIL_TOTALS) {
      PrintTotals({});
    } else {
      PrintUnplayedBattle();
    }
    CloseMatchup();
  }

  std::string Word(const std::string& word) const {
    return WordCell(format_, word);
  }

  // Fills the columns that all rows of the next matchup share.
  void OpenMatchup(std::string_view status) {
    const v1::Matchup matchup = steps_.MatchupNumbered(index_);
    decks_ = {matchup.deck_a(), matchup.deck_b()};
    seed_ = matchup.seed();
    row_.Rewind().Number(index_).Number(decks_[0]).Number(decks_[1]);
    for (const int32_t deck : decks_) {
      if (deck >= 0 && deck < request_.decks_size()) {
        row_.Cell(names_[deck]);
      } else {
        row_.Cell(TextCell(format_, DeckLabel(request_, deck)));
      }
    }
    before_seed_ = row_.Cell(status).mark();
    in_matchup_ = true;
  }

  void CloseMatchup() {
    in_matchup_ = false;
    ++index_;
  }

  void PrintTotals(const batch::Totals& totals) {
    out() << row_.Seed(seed_, spelling_)
                 .Number(totals.battles())
                 .Number(totals.wins_a)
                 .Number(totals.wins_b)
                 .Number(totals.draws)
                 .Number(totals.duration_ms)
                 .Line();
  }

  void PrintUnplayedBattle() {
    row_.Seed(seed_, spelling_)
        .Cell(outcomes_[v1::OUTCOME_UNSPECIFIED])
        .Cell(end_reasons_[v1::END_REASON_UNSPECIFIED]);
    row_.Number(0).Number(0).Number(0);
    if (request_.detail() == v1::DETAIL_UNITS) {
      const std::string nothing = Word("unplayed");
      row_.Cell(nothing).Number(0);
      row_.Cell(Word(v1::Lane_Name(v1::LANE_UNSPECIFIED))).Cell(nothing);
      row_.Number(0).Number(0).Number(0).Number(0);
    }
    out() << row_.Line();
  }

  void PrintUnits(const batch::UnitResults& units) {
    const Row::Mark before_side = row_.mark();
    for (const int side : {engine::kSideA, engine::kSideB}) {
      const Row::Mark before_unit =
          row_.Rewind(before_side).Cell(sides_[side]).mark();
      const std::vector<Row::Piece>& pieces = PlacementsOf(decks_[side]);
      // A faulty server could send more units than the deck has.
      for (size_t i = 0; i < pieces.size() && i < units[side].size(); ++i) {
        const engine::UnitResult& unit = units[side][i];
        out() << row_.Rewind(before_unit)
                     .Add(pieces[i])
                     .Number(unit.hp)
                     .Number(unit.attacks)
                     .Number(unit.damage_dealt)
                     .Line();
      }
    }
  }

  // Returns the cells that describe each of a deck's placements, and makes them
  // the first time. The row must have been filled up to those columns.
  const std::vector<Row::Piece>& PlacementsOf(int32_t deck) {
    std::vector<Row::Piece>& pieces = placements_[deck];
    if (!pieces.empty()) return pieces;
    const Row::Mark start = row_.mark();
    for (int lane = v1::LANE_FRONT;
         const auto* members : catalog::LanesOf(request_.decks(deck))) {
      const std::string lane_name = Word(v1::Lane_Name(lane++));
      for (const v1::Placement& placement : *members) {
        pieces.push_back(row_.Number(std::ssize(pieces))
                             .Cell(lane_name)
                             .Cell(TextCell(format_, UnitName(placement)))
                             .Number(batch::AtLeastOne(placement.stars()))
                             .Cut(start));
      }
    }
    return pieces;
  }

  const RowFormat format_;
  const v1::BatchSimulateRequest& request_;
  const client::StepMap steps_;
  Row row_;
  SeedSpelling spelling_;

  // These cells are encoded once. The last two lists have an entry for each
  // deck.
  const std::string ok_ = TextCell(format_, "ok");
  const std::array<std::string, 2> sides_ = {Word("A"), Word("B")};
  std::array<std::string, v1::Outcome_ARRAYSIZE> outcomes_;
  std::array<std::string, v1::EndReason_ARRAYSIZE> end_reasons_;
  std::vector<std::string> names_;
  std::vector<std::vector<Row::Piece>> placements_;

  // These describe the matchup under way, and `seed_` is its next battle's.
  int64_t index_ = 0;
  bool in_matchup_ = false;
  std::array<int32_t, 2> decks_ = {};
  uint64_t seed_ = 0;
  Row::Mark before_seed_ = {};
};

}  // namespace

std::unique_ptr<BatchPrinter> MakeRowPrinter(
    RowFormat format, const v1::BatchSimulateRequest& request,
    WriteFunction writer) {
  return std::make_unique<RowPrinter>(format, request, std::move(writer));
}

}  // namespace lanesim::cli
