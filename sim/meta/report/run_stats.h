// Adds up the records of simulated runs into a v1::RunsReport.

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

// The simulation's rulebook must outlive this object. Not thread-safe.
class RunStats {
 public:
  void Add(const run::RunRecord& record);

  // The simulation must have ended, and all of its runs must have been added.
  v1::RunsReport Report(const run::Simulation& simulation) const;

 private:
  struct RunningMean {
    void Add(double value);
    v1::Estimate Mean(double most) const;

    int32_t count = 0;
    double sum = 0;
    double squares = 0;
  };
  struct Endings {
    int32_t runs = 0;
    int32_t with_tier_4 = 0;
  };
  struct WinCount {
    int32_t battles = 0;
    int32_t wins = 0;
  };
  struct MonsterSums {
    WinCount fought;
    WinCount tried;
  };
  struct BotSums {
    RunningMean days;
    RunningMean pvp_score;
    // The first element is for the runs that ended on day 1.
    std::vector<Endings> endings;
  };
  struct DaySums {
    int32_t runs = 0;
    int64_t gold_in = 0;
    int64_t gold_out = 0;
    int64_t gold_held = 0;
    int64_t level = 0;
  };
  struct PickSums {
    int64_t offered = 0;
    int64_t taken = 0;
    int64_t battles = 0;
    int64_t half_points = 0;
  };

  void CountPicks(const run::RunRecord& record);
  void AddBots(const run::Simulation& simulation, v1::RunsReport& report) const;
  void AddDays(v1::RunsReport& report) const;
  void AddMonsters(v1::RunsReport& report) const;
  void AddArrivals(v1::RunsReport& report) const;
  void AddPicks(const v1::Catalog& catalog, v1::RunsReport& report) const;

  int32_t runs_ = 0;
  int64_t run_days_ = 0;
  int64_t stand_ins_ = 0;
  std::map<int, BotSums> bots_;
  std::vector<DaySums> days_;
  std::map<std::string_view, std::array<int64_t, 2>> gold_;
  // The key is (day, boss, tier), where day 0 holds the sum of all days.
  std::map<std::tuple<int, bool, v1::MonsterTier>, MonsterSums> monsters_;
  // For each element of RunRecord::arrivals, the number of runs by that day.
  std::array<std::map<int, int>, 5> arrivals_;
  // The key is the address of the pick's id, which hashes faster than its text.
  absl::flat_hash_map<const char*, std::pair<run::RunRecord::Pick, PickSums>>
      picks_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_RUN_STATS_H_
