#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/describe/phrases.h"
#include "sim/describe/sources.h"

namespace lanesim::cli {
namespace {

using describe::SourceTotals;

// A side with more sources than this has its smallest summed in the last row.
constexpr size_t kMaxSourceRows = 16;

// Names a source, as in "equipment venom_fang (poison): poison ticks".
std::string SourceText(const describe::Source& source) {
  if (source.via == describe::kViaAttack) return "plain attacks";
  v1::Cause cause;
  cause.set_kind(source.kind);
  cause.set_entry(source.entry);
  cause.set_ability(source.ability);
  std::string text = describe::CauseText(cause);
  const std::string status = text::Escape(source.status);
  if (source.via == describe::kViaAbility) return text;
  if (source.via == describe::kViaTick) return text + ": " + status + " ticks";
  if (source.via == describe::kViaSummon)
    return text + ": its summons' attacks";
  return absl::StrCat(
      text, ": ", absl::StrReplaceAll(std::string(source.via), {{"_", " "}}),
      status.empty() ? "" : " from " + status);
}

SourceTotals SumOf(const std::vector<SourceTotals>& sources, size_t from = 0) {
  SourceTotals sum;
  for (size_t row = from; row < sources.size(); ++row) {
    for (size_t i = 0; i < sum.figures.size(); ++i)
      sum.figures[i] += sources[row].figures[i];
  }
  return sum;
}

}  // namespace

std::string SourcesTable(const std::vector<SourceTotals>& sources) {
  if (sources.empty()) return "";
  // A figure that nothing was credited with gets no column.
  const SourceTotals all = SumOf(sources);
  std::vector<TextTable::Column> columns = {
      {"Side", TextTable::Align::kLeft}, {"Source", TextTable::Align::kLeft}};
  for (size_t i = 0; i < all.figures.size(); ++i) {
    if (all.figures[i] != 0)
      columns.push_back({describe::kFigureNames[i].heading});
  }

  std::vector<TextTable::Row> rows;
  for (const v1::Side side : {v1::SIDE_A, v1::SIDE_B}) {
    const auto add = [&](const std::string& name, const SourceTotals& totals) {
      rows.push_back({describe::SideLetter(side), name});
      for (size_t i = 0; i < all.figures.size(); ++i) {
        if (all.figures[i] == 0) continue;
        rows.back().push_back(totals.figures[i] == 0
                                  ? ""
                                  : text::FormatInteger(totals.figures[i]));
      }
    };
    std::vector<SourceTotals> own = sources;
    std::erase_if(own, [&](const SourceTotals& each) {
      return each.source.side != side;
    });
    const size_t named =
        own.size() > kMaxSourceRows ? kMaxSourceRows - 1 : own.size();
    for (size_t i = 0; i < named; ++i) add(SourceText(own[i].source), own[i]);
    if (named < own.size())
      add(absl::StrCat(own.size() - named, " smaller sources"),
          SumOf(own, named));
    if (own.size() > 1) add("Total", SumOf(own));
  }
  return "\n" + TextTable(columns, /*indent=*/2).Format(rows);
}

}  // namespace lanesim::cli
