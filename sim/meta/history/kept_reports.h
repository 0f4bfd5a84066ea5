// Collects the figures of earlier meta reports, for the history of a new one.
//
//   KeptReports kept;
//   kept.Add("monday", std::move(mondays_report));
//   *report.mutable_history() = kept.HistoryUpTo(report);

#ifndef LANESIM_SIM_META_HISTORY_KEPT_REPORTS_H_
#define LANESIM_SIM_META_HISTORY_KEPT_REPORTS_H_

#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "lanesim/v1/meta.pb.h"

namespace lanesim::meta {

// A history has at most this many reports before the new one.
inline constexpr int kMaxKeptReports = 100;

// Not thread-safe.
class KeptReports {
 public:
  // Adds the report in the folder of that name, and forgets the oldest if there
  // are too many. Reports may come in any order. They are sorted by date, with
  // the undated first, and then by their folders, with "run-9" before "run-10".
  void Add(const std::string& folder, v1::MetaReport report);

  // Returns the newest report, which alone is kept whole, or else null.
  const v1::MetaReport* newest() const {
    return kept_.empty() ? nullptr : &newest_;
  }

  // Returns the history of the entries of `report`, which comes last in it.
  v1::History HistoryUpTo(const v1::MetaReport& report) const;

 private:
  struct Figures {
    std::string folder;
    // Only the date, the stamp, the catalog and the median duration are set.
    v1::MetaReport outline;
    // The key is an entry's kind and id.
    std::map<std::pair<std::string, std::string>, v1::HistoryPoint> points;
  };

  static Figures FiguresOf(const std::string& folder,
                           const v1::MetaReport& report);

  // The key is the date, the folder's key for sorting, and the folder.
  std::map<std::tuple<std::string, std::string, std::string>, Figures> kept_;
  v1::MetaReport newest_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_HISTORY_KEPT_REPORTS_H_
