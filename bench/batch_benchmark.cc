// Benchmarks the stages of a request: setting up decks, playing battles and
// encoding results. Each goes through a whole workload before it repeats a deck
// or a battle.

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bench/require.h"
#include "bench/workload.h"
#include "benchmark/benchmark.h"
#include "google/protobuf/arena.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/compat/protobuf.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/response_encoder.h"
#include "sim/batch/sink.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/result.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "sim/replay/result_enums.h"

namespace lanesim::bench {
namespace {

// One item is one deck, converted from its message to its lineup.
void DeckSetUp(benchmark::State& state, const char* workload) {
  const Request decks = LoadWorkload(workload);
  const auto catalog = catalog::BuiltIn();
  const engine::Setting setting(catalog->content(), engine::Rules());
  while (state.KeepRunningBatch(decks.decks_size())) {
    for (const v1::Deck& deck : decks.decks()) {
      benchmark::DoNotOptimize(engine::SetUp(
          setting, ValueOf(catalog::ResolveDeck(*catalog, deck))));
    }
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(DeckSetUp, early, "early");
BENCHMARK_CAPTURE(DeckSetUp, mid, "mid");
BENCHMARK_CAPTURE(DeckSetUp, late, "late");
BENCHMARK_CAPTURE(DeckSetUp, ghosts, "ghosts");

// An item is a battle, played through the scheduler.
void Battles(benchmark::State& state, const char* workload, int threads = 1) {
  const auto plan = PlanOf(EveryPair(LoadWorkload(workload)));
  const auto executor = batch::MakeTbbExecutor(threads);
  while (state.KeepRunningBatch(plan->battle_count())) Play(*executor, plan);
  state.SetItemsProcessed(state.iterations());
}
// The calling thread only waits, so its CPU time would tell nothing.
constexpr auto kOnWorkers = [](auto* benchmark) {
  benchmark->UseRealTime()->MeasureProcessCPUTime();
};
BENCHMARK_CAPTURE(Battles, early, "early")->Apply(kOnWorkers);
BENCHMARK_CAPTURE(Battles, mid, "mid")->Apply(kOnWorkers);
BENCHMARK_CAPTURE(Battles, late, "late")->Apply(kOnWorkers);
BENCHMARK_CAPTURE(Battles, ghosts, "ghosts")->Apply(kOnWorkers);

void Threads(benchmark::State& state) {
  Battles(state, "mid", static_cast<int>(state.range(0)));
}
BENCHMARK(Threads)
    ->RangeMultiplier(2)
    ->Range(1, batch::DefaultThreadCount())
    ->Apply(kOnWorkers);

// Keeps the results of matchups of count 1, to feed them to other sinks.
class ResultCache final : public batch::Sink {
 public:
  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    battles_.push_back({result,
                        {units[0].begin(), units[0].end()},
                        {units[1].begin(), units[1].end()}});
  }
  void OnMatchup(const batch::Totals& totals) override {
    totals_.push_back(totals);
  }
  void OnError(const absl::Status& error) override { Require(error); }

  void Replay(batch::Sink& sink) const {
    auto battle = battles_.begin();
    for (const batch::Totals& totals : totals_) {
      if (battle != battles_.end()) {
        sink.OnBattle(battle->result, {battle->units_a, battle->units_b});
        ++battle;
      }
      sink.OnMatchup(totals);
    }
  }

 private:
  struct Battle {
    engine::BattleResult result;
    std::vector<engine::UnitResult> units_a;
    std::vector<engine::UnitResult> units_b;
  };

  std::vector<Battle> battles_;
  std::vector<batch::Totals> totals_;
};

// Encodes a response in the usual way, as messages on an arena that are
// serialized at the end. It is the baseline for batch::ResponseEncoder.
class MessageEncoder final : public batch::Sink {
 public:
  MessageEncoder(const batch::Plan& plan, int64_t /*max_bytes*/) {
    response_->set_catalog_version(plan.catalog().version());
    response_->set_rules_version(engine::kRulesVersion);
  }

  void OnBattle(const engine::BattleResult& result,
                const batch::UnitResults& units) override {
    v1::BattleResult& battle = *OpenMatchup().add_battles();
    battle.set_outcome(replay::ToProto(result.outcome));
    battle.set_end_reason(replay::ToProto(result.end_reason));
    battle.set_duration_ms(result.duration_ms);
    const std::array sides = {battle.mutable_side_a(), battle.mutable_side_b()};
    for (const int side : {engine::kSideA, engine::kSideB}) {
      sides[side]->set_hp(result.hp[side]);
      for (const engine::UnitResult& unit : units[side]) {
        v1::UnitResult& message = *sides[side]->add_units();
        message.set_hp(unit.hp);
        message.set_attacks(unit.attacks);
        message.set_damage_dealt(unit.damage_dealt);
      }
    }
  }
  void OnMatchup(const batch::Totals& totals) override {
    v1::MatchupResult& matchup = OpenMatchup();
    matchup.set_wins_a(totals.wins_a);
    matchup.set_wins_b(totals.wins_b);
    matchup.set_draws(totals.draws);
    matchup.set_total_duration_ms(totals.duration_ms);
    open_ = nullptr;
  }
  void OnError(const absl::Status& error) override { Require(error); }

  std::string Take() { return response_->SerializeAsString(); }

 private:
  v1::MatchupResult& OpenMatchup() {
    if (open_ == nullptr) open_ = response_->add_results();
    return *open_;
  }

  google::protobuf::Arena arena_;
  v1::BatchSimulateResponse* response_ =
      compat::NewOnArena<v1::BatchSimulateResponse>(&arena_);
  v1::MatchupResult* open_ = nullptr;
};

template <typename Encoder>
std::string Encoded(const batch::Plan& plan, const ResultCache& cache) {
  Encoder encoder(plan, std::numeric_limits<int64_t>::max());
  cache.Replay(encoder);
  return encoder.Take();
}

// One item is one matchup of the "mid" workload. The argument is a v1::Detail.
template <typename Encoder>
void Encode(benchmark::State& state) {
  Request request = EveryPair(LoadWorkload("mid"));
  request.set_detail(static_cast<v1::Detail>(state.range(0)));
  const auto plan = PlanOf(request);
  ResultCache cache;
  Require(batch::RunJob(*batch::MakeTbbExecutor(1), plan, cache));
  Require(Encoded<MessageEncoder>(*plan, cache) ==
              Encoded<batch::ResponseEncoder>(*plan, cache),
          "the two encoders disagree");
  while (state.KeepRunningBatch(plan->matchup_count())) {
    benchmark::DoNotOptimize(Encoded<Encoder>(*plan, cache));
  }
  state.SetItemsProcessed(state.iterations());
  state.SetLabel(v1::Detail_Name(request.detail()));
}
BENCHMARK(Encode<batch::ResponseEncoder>)
    ->DenseRange(v1::DETAIL_TOTALS, v1::DETAIL_UNITS);
BENCHMARK(Encode<MessageEncoder>)
    ->DenseRange(v1::DETAIL_TOTALS, v1::DETAIL_UNITS);

}  // namespace
}  // namespace lanesim::bench

BENCHMARK_MAIN();
