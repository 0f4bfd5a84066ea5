#include "bench/workload.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numbers>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bench/require.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/catalog/builtin.h"
#include "sim/engine/battle.h"
#include "sim/engine/recorder.h"
#include "sim/engine/result.h"

namespace lanesim::bench {
namespace {

struct AddingSink final : batch::Sink {
  void OnBattle(const engine::BattleResult& /*result*/,
                const batch::UnitResults& /*units*/) override {}
  void OnMatchup(const batch::Totals& totals) override { sum += totals; }
  void OnError(const absl::Status& error) override { Require(error); }

  batch::Totals sum;
};

struct CountingRecorder final : engine::Recorder {
  void Record(int32_t /*time_ms*/,
              const engine::Happening& happening) override {
    if (happening.kind == engine::Happening::Kind::kEvent) ++counts.events;
    if (happening.kind == engine::Happening::Kind::kSwing) ++counts.swings;
  }

  WorkloadCounts counts;
};

int64_t PairCount(const Request& decks) {
  return int64_t{decks.decks_size()} * decks.decks_size();
}

}  // namespace

Request LoadWorkload(const std::string& name) {
  constexpr int64_t kMaxBytes = 16 << 20;
  const std::string path = "examples/decks/" + name + ".json";
  Request decks;
  Require(json::ReadJson(ValueOf(file::ReadTextFile(path, kMaxBytes)), path,
                         decks));
  Require(decks.decks_size() > 0, path + " has no decks");
  decks.set_detail(v1::DETAIL_TOTALS);
  return decks;
}

Request Sample(Request decks, int64_t battles) {
  // A stride of pairs / phi covers the pairs evenly however few are taken. It
  // is made coprime to `pairs`, so that no pair is chosen twice.
  const int64_t pairs = PairCount(decks);
  auto stride = static_cast<int64_t>(pairs / std::numbers::phi);
  while (std::gcd(stride, pairs) != 1) ++stride;
  std::vector<int64_t> chosen(std::min(battles, pairs));
  for (int64_t i = 0; i < std::ssize(chosen); ++i) {
    chosen[i] = i * stride % pairs;
  }
  std::ranges::sort(chosen);

  for (const int64_t pair : chosen) {
    v1::Matchup& matchup = *decks.add_matchups();
    matchup.set_deck_a(static_cast<int32_t>(pair / decks.decks_size()));
    matchup.set_deck_b(static_cast<int32_t>(pair % decks.decks_size()));
    matchup.set_seed(pair);
    matchup.set_count(1);
  }
  return decks;
}

Request EveryPair(const Request& decks) {
  return Sample(decks, PairCount(decks));
}

std::shared_ptr<const batch::Plan> PlanOf(const Request& request) {
  auto plan = ValueOf(batch::Plan::Create(
      catalog::BuiltIn(), request, batch::Limits(), {.reuse_results = false}));
  for (int32_t deck = 0; deck < plan->deck_count(); ++deck) {
    Require(plan->lineup(deck) != nullptr, "the workload has a bad deck");
  }
  return plan;
}

batch::Totals Play(batch::Executor& executor,
                   std::shared_ptr<const batch::Plan> plan) {
  AddingSink sink;
  Require(batch::RunJob(executor, std::move(plan), sink));
  return sink.sum;
}

WorkloadCounts CountWorkload(const batch::Plan& plan) {
  CountingRecorder recorder;
  engine::Battle battle;
  for (int64_t step = 0; step < plan.steps().end; ++step) {
    const batch::Matchup matchup = plan.MatchupAt(step);
    battle.Start(plan.setting(), *plan.lineup(matchup.deck_a),
                 *plan.lineup(matchup.deck_b),
                 matchup.seed + (step - matchup.first_step), &recorder);
    battle.Finish();
    ++recorder.counts.battles;
  }
  return recorder.counts;
}

}  // namespace lanesim::bench
