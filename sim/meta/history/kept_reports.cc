#include "sim/meta/history/kept_reports.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/meta/history/patch.h"

namespace lanesim::meta {
namespace {

// Pads each number in `name` with zeros, so that numbers sort by their value.
std::string WithPaddedNumbers(std::string name) {
  constexpr size_t kWidth = 20;
  constexpr char kDigits[] = "0123456789";
  for (size_t at = name.find_first_of(kDigits); at != std::string::npos;) {
    const size_t digits =
        std::min(name.find_first_not_of(kDigits, at), name.size()) - at;
    const size_t zeros = kWidth - std::min(digits, kWidth);
    name.insert(at, zeros, '0');
    at = name.find_first_of(kDigits, at + zeros + digits);
  }
  return name;
}

v1::HistoryPoint PointOf(const v1::EntryStats& entry) {
  v1::HistoryPoint point;
  if (entry.has_value_over_par()) {
    const v1::Estimate& value = entry.value_over_par();
    point.set_value_over_par(value.value());
    if (value.has_low()) point.set_low(value.low());
    if (value.has_high()) point.set_high(value.high());
  }
  if (entry.has_value_over_replacement())
    point.set_value_over_replacement(entry.value_over_replacement().value());
  if (entry.has_win_rate()) point.set_win_rate(entry.win_rate().value());
  point.set_usage(entry.usage());
  point.set_verdict(entry.verdict());
  return point;
}

// `before` is the report that precedes this one, or null.
v1::PastReport PastReportOf(const std::string& folder,
                            const v1::MetaReport& report,
                            const v1::MetaReport* before) {
  v1::PastReport past;
  past.set_date(report.date());
  past.set_folder(folder);
  past.set_catalog_version(report.stamp().catalog_version());
  past.set_median_duration_ms(report.health().median_duration_ms());
  if (before == nullptr) return past;
  if (std::optional<v1::Patch> patch = PatchBetween(*before, report))
    *past.mutable_patch() = *std::move(patch);
  return past;
}

}  // namespace

void KeptReports::Add(const std::string& folder, v1::MetaReport report) {
  const auto added =
      kept_.insert_or_assign({report.date(), WithPaddedNumbers(folder), folder},
                             FiguresOf(folder, report));
  if (std::next(added.first) == kept_.end()) newest_ = std::move(report);
  if (kept_.size() > kMaxKeptReports) kept_.erase(kept_.begin());
}

v1::History KeptReports::HistoryUpTo(const v1::MetaReport& report) const {
  const Figures current = FiguresOf("", report);
  std::vector<const Figures*> all;
  all.reserve(kept_.size() + 1);
  for (const auto& [order, figures] : kept_) all.push_back(&figures);
  all.push_back(&current);

  v1::History history;
  for (const v1::MetaReport* before = nullptr; const Figures* each : all) {
    *history.add_reports() = PastReportOf(each->folder, each->outline, before);
    before = &each->outline;
  }
  for (const v1::EntryStats& stats : report.entries()) {
    const std::pair key(stats.entry().kind(), stats.entry().id());
    v1::EntryHistory entry;
    entry.mutable_entry()->set_kind(key.first);
    entry.mutable_entry()->set_id(key.second);
    for (int index = 0; index < std::ssize(all); ++index) {
      const auto found = all[index]->points.find(key);
      if (found != all[index]->points.end())
        (*entry.add_points() = found->second).set_report(index);
    }
    if (!entry.points().empty()) *history.add_entries() = std::move(entry);
  }
  return history;
}

KeptReports::Figures KeptReports::FiguresOf(const std::string& folder,
                                            const v1::MetaReport& report) {
  Figures figures = {.folder = folder};
  figures.outline.set_date(report.date());
  *figures.outline.mutable_stamp() = report.stamp();
  figures.outline.set_catalog(report.catalog());
  figures.outline.mutable_health()->set_median_duration_ms(
      report.health().median_duration_ms());
  for (const v1::EntryStats& stats : report.entries()) {
    if (stats.holders() > 0)
      figures.points[{stats.entry().kind(), stats.entry().id()}] =
          PointOf(stats);
  }
  return figures;
}

}  // namespace lanesim::meta
