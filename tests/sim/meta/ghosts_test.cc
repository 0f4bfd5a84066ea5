// Tests the report's error rates on nights of real ghosts, each from 40 runs.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/players.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/schedule.h"
#include "sim/run/bots/simulation.h"
#include "tests/sim/meta/test_ladders.h"

namespace lanesim::meta {
namespace {

constexpr int kNights = 21;
constexpr int kRunsPerNight = 40;

std::vector<v1::Deck> GhostsOfNight(uint64_t seed) {
  v1::SimulateRunsRequest request;
  request.set_count(kRunsPerNight);
  request.set_seed(seed);
  const auto simulation =
      run::Simulation::Create(run::Rulebook::Create(catalog::BuiltIn()).value(),
                              request, {.on_run = [](const run::RunRecord&) {}})
          .value();
  EXPECT_TRUE(simulation->Run(*batch::MakeTbbExecutor(2)).ok());
  std::vector<v1::Deck> ghosts;
  for (const v1::Deck* ghost : simulation->pool().All())
    ghosts.push_back(*ghost);
  random::Random(seed).Shuffle(ghosts);
  return ghosts;
}

const std::vector<std::vector<v1::Deck>>& Nights() {
  static const auto* const kGhosts = [] {
    auto* nights = new std::vector<std::vector<v1::Deck>>();
    for (int night = 0; night < kNights; ++night)
      nights->push_back(GhostsOfNight(night + 1));
    return nights;
  }();
  return *kGhosts;
}

// Returns a report that has only its entries. Only the units and the artifacts
// get variants, to keep the test short.
v1::MetaReport EntriesOf(const std::vector<v1::Deck>& ghosts, bool with_player,
                         int64_t budget) {
  v1::MetaJob job;
  for (v1::Deck ghost : ghosts) {
    ghost.clear_name();
    if (!with_player) ghost.clear_player();
    *job.mutable_ladder()->add_decks() = std::move(ghost);
  }
  const Population population =
      Population::Create(catalog::BuiltIn(), job).value();
  std::vector<int> measured;
  for (int index = 0; index < population.entries().size(); ++index) {
    const v1::EntryKind kind = population.entries()[index].kind;
    if (kind == v1::ENTRY_KIND_UNIT || kind == v1::ENTRY_KIND_ARTIFACT)
      measured.push_back(index);
  }
  const Schedule schedule =
      Schedule::Create(population, budget, {.entries = measured}).value();
  v1::MetaReport report;
  AddEntryStats(PlaySchedule(schedule, TestRunner(catalog::BuiltIn())).value(),
                report);
  return report;
}

// The truth is the report on all the nights together.
const v1::MetaReport& Truth() {
  static const auto* const kTruth = [] {
    std::vector<v1::Deck> all;
    for (const std::vector<v1::Deck>& night : Nights())
      all.insert(all.end(), night.begin(), night.end());
    return new v1::MetaReport(EntriesOf(all, true, 2'000'000));
  }();
  return *kTruth;
}

double Coverage(const std::vector<v1::MetaReport>& reports,
                const v1::Estimate& (v1::EntryStats::*figure)() const) {
  int covered = 0;
  int all = 0;
  for (const v1::MetaReport& report : reports) {
    for (int i = 0; i < report.entries_size(); ++i) {
      const v1::Estimate& estimate = (report.entries(i).*figure)();
      if (estimate.thin() || !estimate.has_low()) continue;
      const double truth = (Truth().entries(i).*figure)().value();
      covered += estimate.low() <= truth && truth <= estimate.high() ? 1 : 0;
      ++all;
    }
  }
  EXPECT_GT(all, 10 * kNights);
  return static_cast<double>(covered) / all;
}

class Ghosts : public ::testing::TestWithParam<bool> {};

TEST_P(Ghosts, GiveIntervalsThatHoldAndNoFalseMoves) {
  std::vector<v1::MetaReport> reports;
  for (const std::vector<v1::Deck>& night : Nights())
    reports.push_back(EntriesOf(night, GetParam(), 200'000));
  for (const auto& [name, figure] :
       {std::pair{"win_rate", &v1::EntryStats::win_rate},
        std::pair{"removal_value", &v1::EntryStats::removal_value},
        std::pair{"value_over_par", &v1::EntryStats::value_over_par}}) {
    const double coverage = Coverage(reports, figure);
    RecordProperty(name, absl::StrCat(coverage));
    EXPECT_GE(coverage, 0.93) << name;
    EXPECT_LE(coverage, 0.99) << name;
  }
  int pairs = 0;
  int moved = 0;
  for (size_t night = 0; night < reports.size(); ++night) {
    for (size_t earlier = 0; earlier < night; ++earlier, ++pairs) {
      moved += MovementSince(reports[earlier], reports[night]).entries().empty()
                   ? 0
                   : 1;
    }
  }
  RecordProperty("moved", absl::StrCat(moved, " of ", pairs));
  EXPECT_LE(moved, 0.05 * pairs);
}

INSTANTIATE_TEST_SUITE_P(WithPlayer, Ghosts, ::testing::Bool());

// Returns the number of pairs of decks that share a label.
int PairsSharing(const std::vector<std::string>& labels) {
  std::map<std::string, int> seen;
  int pairs = 0;
  for (const std::string& label : labels) pairs += seen[label]++;
  return pairs;
}

TEST(Players, AreRecoveredFromALargeDumpThatNamesNone) {
  std::vector<v1::Deck> ghosts;
  for (const std::vector<v1::Deck>& night : Nights())
    ghosts.insert(ghosts.end(), night.begin(), night.end());
  std::vector<std::string> truths;
  std::vector<const v1::Deck*> decks;
  for (v1::Deck& ghost : ghosts) {
    truths.push_back(ghost.player());
    ghost.clear_player();
    decks.push_back(&ghost);
  }
  std::vector<std::string> guesses;
  std::vector<std::string> both;
  for (const int player : GroupByPlayer(decks)) {
    guesses.push_back(absl::StrCat(player));
    both.push_back(absl::StrCat(player, " ", truths[both.size()]));
  }
  RecordProperty("pairs", absl::StrCat(PairsSharing(both), " right, of ",
                                       PairsSharing(truths), " true and ",
                                       PairsSharing(guesses), " guessed"));
  EXPECT_GT(PairsSharing(both), 0.8 * PairsSharing(truths));
  EXPECT_GT(PairsSharing(both), 0.8 * PairsSharing(guesses));
}

}  // namespace
}  // namespace lanesim::meta
