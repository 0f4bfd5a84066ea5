// Adds runs' records up, and turns the sums into the report.

#ifndef LANESIM_SIM_META_REPORT_RUN_STATS_H_
#define LANESIM_SIM_META_REPORT_RUN_STATS_H_

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "lanesim/v1/run_report.pb.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::meta {

// The simulation's rulebook must outlive it. Not thread-safe.
class RunStats {
 public:
  void Add(const run::RunRecord& record);

  // For a simulation that has ended, and whose runs were all added.
  v1::RunsReport Report(const run::Simulation& simulation) const;

 private:
  struct Moments {
    void Add(double value);
    v1::Estimate Mean(double most) const;

    int32_t count = 0;
    double sum = 0;
    double squares = 0;
  };
  struct OfBot {
    Moments days;
    Moments pvp_score;
    // By the day on which they ended, from day 1: all, and those with tier 4.
    std::vector<std::array<int32_t, 2>> endings;
  };
  struct OfDay {
    int32_t runs = 0;
    int64_t gold_in = 0;
    int64_t gold_out = 0;
    int64_t gold_held = 0;
    int64_t level = 0;
  };
  struct OfPick {
    int64_t offered = 0;
    int64_t taken = 0;
    int64_t battles = 0;
    int64_t half_points = 0;
  };

  void CountPicks(const run::RunRecord& record);
  void AddBots(const run::Simulation& simulation, v1::RunsReport& report) const;
  void AddDays(v1::RunsReport& report) const;
  void AddHunts(v1::RunsReport& report) const;
  void AddArrivals(v1::RunsReport& report) const;
  void AddPicks(const v1::Catalog& catalog, v1::RunsReport& report) const;

  int32_t runs_ = 0;
  int64_t run_days_ = 0;
  int64_t stand_ins_ = 0;
  std::map<int, OfBot> bots_;
  std::vector<OfDay> days_;
  std::map<std::string_view, std::array<int64_t, 2>> gold_;
  // By day, boss and tier. Fought and won, and then tried and won.
  std::map<std::tuple<int, bool, v1::MonsterTier>, std::array<int32_t, 4>>
      hunts_;
  // As Record::arrivals: the runs, by day.
  std::array<std::map<int, int>, 5> arrivals_;
  // By the place of its id, which is quicker than the id.
  absl::flat_hash_map<const char*, std::pair<run::RunRecord::Pick, OfPick>>
      picks_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_RUN_STATS_H_
