#include "sim/meta/report/run_stats.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/entries.h"
#include "sim/engine/inputs.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/run/bots/schedules.h"

namespace lanesim::meta {
namespace {

constexpr int kBattlesAfterPick = 3;

double Ratio(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : Rounded(static_cast<double>(part) / whole);
}

}  // namespace

void RunStats::RunningMean::Add(double value) {
  ++count;
  sum += value;
  squares += value * value;
}

v1::Estimate RunStats::RunningMean::Mean(double most) const {
  const double variance =
      count > 1 ? std::max(0.0, squares - sum * sum / count) / (count - 1) : 0;
  v1::Estimate mean = EstimateWithInterval(
      sum / count, std::sqrt(variance / count), count - 1, {0, most});
  mean.set_count(count);
  mean.set_thin(count < kMinPlayers);
  return mean;
}

void RunStats::Add(const run::RunRecord& record) {
  const size_t length = record.days.size();
  ++runs_;
  run_days_ += std::ssize(record.days);
  days_.resize(std::max(days_.size(), length));
  int half_points = 0;
  for (size_t index = 0; const run::RunRecord::Day& day : record.days) {
    DaySums& sums = days_[index++];
    ++sums.runs;
    sums.gold_in += day.gold_in;
    sums.gold_out += day.gold_out;
    sums.gold_held += day.gold_held;
    sums.level += day.level;
    stand_ins_ += day.stand_in ? 1 : 0;
    half_points += day.pvp_score;
  }
  BotSums& bot = bots_[record.bot];
  bot.days.Add(static_cast<double>(length));
  bot.pvp_score.Add(half_points / 2.0 / length);
  bot.endings.resize(std::max(bot.endings.size(), length));
  ++bot.endings[length - 1].runs;
  bot.endings[length - 1].with_tier_4 += record.arrivals.back() > 0 ? 1 : 0;

  for (const auto& [source, flow] : record.gold) {
    for (size_t way = 0; way < 2; ++way) gold_[source][way] += flow[way];
  }
  for (const run::RunRecord::MonsterFight& fight : record.monster_fights) {
    for (const int day : {0, fight.day}) {
      MonsterSums& sums = monsters_[{day, fight.boss, fight.tier}];
      WinCount& count = fight.trial ? sums.tried : sums.fought;
      ++count.battles;
      count.wins += fight.won ? 1 : 0;
    }
  }
  for (size_t what = 0; what < arrivals_.size(); ++what) {
    if (record.arrivals[what] > 0) ++arrivals_[what][record.arrivals[what]];
  }
  CountPicks(record);
}

void RunStats::CountPicks(const run::RunRecord& record) {
  const size_t length = record.days.size();
  for (const run::RunRecord::Pick& pick : record.picks) {
    PickSums& sums = picks_.try_emplace(pick.id.data(), pick, PickSums())
                         .first->second.second;
    ++sums.offered;
    if (!pick.taken) continue;
    ++sums.taken;
    for (size_t day = pick.day - 1;
         day < std::min<size_t>(pick.day - 1 + kBattlesAfterPick, length);
         ++day) {
      ++sums.battles;
      sums.half_points += record.days[day].pvp_score;
    }
  }
}

v1::RunsReport RunStats::Report(const run::Simulation& simulation) const {
  v1::RunsReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = simulation.Stamp();
  report.set_runs(runs_);
  report.set_run_days(run_days_);
  report.set_stand_in_share(Ratio(stand_ins_, run_days_));
  AddBots(simulation, report);
  AddDays(report);
  AddMonsters(report);
  AddArrivals(report);
  AddPicks(simulation.rules().content(), report);
  for (v1::AccountStats& stats : run::SimulateAccounts(
           simulation.rules(), simulation.final_decks(), simulation.seed()))
    *report.add_accounts() = std::move(stats);
  return report;
}

void RunStats::AddBots(const run::Simulation& simulation,
                       v1::RunsReport& report) const {
  const int last_day = simulation.rules().economy().days();
  for (const auto& [index, sums] : bots_) {
    v1::BotStats& bot = *report.add_bots();
    bot.set_bot(simulation.bot_names()[index]);
    bot.set_runs(sums.days.count);
    *bot.mutable_days() = sums.days.Mean(last_day);
    *bot.mutable_pvp_score() = sums.pvp_score.Mean(1);
    AllowForUnseen(bot.runs(), *bot.mutable_pvp_score());
    std::vector<Endings> endings = sums.endings;
    endings.resize(last_day);
    for (int left = bot.runs(); const auto& [ended, with_tier_4] : endings) {
      bot.add_survival(Ratio(left, bot.runs()));
      left -= ended;
    }
    bot.set_reached_last_day(endings.back().runs);
    bot.set_with_tier_4(endings.back().with_tier_4);
  }
}

void RunStats::AddDays(v1::RunsReport& report) const {
  for (const DaySums& sums : days_) {
    v1::RunDay& day = *report.add_days();
    day.set_day(report.days_size());
    day.set_runs(sums.runs);
    day.set_gold_in(Ratio(sums.gold_in, sums.runs));
    day.set_gold_out(Ratio(sums.gold_out, sums.runs));
    day.set_gold_held(Ratio(sums.gold_held, sums.runs));
    day.set_level(Ratio(sums.level, sums.runs));
  }
  for (const auto& [source, sums] : gold_) {
    v1::GoldFlow& flow = *report.add_gold();
    flow.set_source(std::string(source));
    flow.set_gold_in(Ratio(sums[0], run_days_));
    flow.set_gold_out(Ratio(sums[1], run_days_));
  }
}

void RunStats::AddMonsters(v1::RunsReport& report) const {
  for (const auto& [key, sums] : monsters_) {
    v1::PveStats& stats = *report.add_pve();
    stats.set_day(std::get<0>(key));
    stats.set_boss(std::get<1>(key));
    stats.set_tier(std::get<2>(key));
    stats.set_fought(sums.fought.battles);
    stats.set_win_rate(Ratio(sums.fought.wins, sums.fought.battles));
    stats.set_tried(sums.tried.battles);
    stats.set_tried_win_rate(Ratio(sums.tried.wins, sums.tried.battles));
  }
}

void RunStats::AddArrivals(v1::RunsReport& report) const {
  for (size_t what = 0; what < arrivals_.size(); ++what) {
    v1::Arrival& arrival = *report.add_arrivals();
    arrival.set_what(what == 0 ? "legendary"
                               : absl::StrCat("perk_tier_", what));
    int total = 0;
    for (const auto& [day, runs] : arrivals_[what]) total += runs;
    arrival.set_share(Ratio(total, runs_));
    for (int earlier = 0; const auto& [day, runs] : arrivals_[what]) {
      if (2 * earlier < total) arrival.set_median_day(day);
      earlier += runs;
    }
  }
}

void RunStats::AddPicks(const v1::Catalog& catalog,
                        v1::RunsReport& report) const {
  using Key = std::pair<std::string, std::string>;
  std::map<Key, v1::EntryName> names;
  for (const v1::EntryName& name : ReportedNames(catalog::Entries(catalog))) {
    fiber::MayPause();
    names[{name.kind(), name.id()}] = name;
  }
  std::map<Key, PickSums> sorted;
  for (const auto& [place, pick] : picks_) {
    fiber::MayPause();
    sorted[{pick.first.kind, std::string(pick.first.id)}] = pick.second;
  }
  for (const auto& [key, sums] : sorted) {
    fiber::MayPause();
    v1::PickStats& stats = *report.add_picks();
    *stats.mutable_entry() = names[key];
    stats.mutable_entry()->set_kind(key.first);
    stats.mutable_entry()->set_id(key.second);
    stats.set_offered(sums.offered);
    stats.set_taken(sums.taken);
    stats.set_rate(Ratio(sums.taken, sums.offered));
    if (sums.battles > 0)
      stats.set_score_after(Ratio(sums.half_points, 2 * sums.battles));
  }
}

}  // namespace lanesim::meta
