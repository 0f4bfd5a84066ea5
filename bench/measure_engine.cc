#include "bench/measure_engine.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "bench/baselines.h"
#include "bench/require.h"
#include "bench/stopwatch.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/signature.h"
#include "tests/reference/battle.h"

namespace lanesim::bench {
namespace {

// The slow baselines play fewer battles, to take about as long as the engine.
constexpr int64_t kReferenceBattles = 2048;
constexpr int64_t kSteppingBattles = 64;

struct Variant {
  std::string name;
  WorkloadCounts counts;
  std::string signature;
  std::function<void()> play;
  std::vector<int64_t> ns;
};

std::string EngineSignature(batch::Executor& executor, Request sample) {
  sample.set_detail(v1::DETAIL_UNITS);
  batch::Signature signature;
  Require(batch::RunJob(executor, PlanOf(sample), signature));
  return signature.Hex();
}

Variant EngineVariant(std::string name, batch::Executor& executor,
                      const Request& decks) {
  const Request sample = EveryPair(decks);
  const auto plan = PlanOf(sample);
  return {std::move(name), CountWorkload(*plan),
          EngineSignature(executor, sample),
          [&executor, plan] { Play(executor, plan); }};
}

Variant ReferenceVariant(std::string name, batch::Executor& executor,
                         const Request& sample, reference::Clock clock) {
  const WorkloadCounts expected = CountWorkload(*PlanOf(sample));
  const auto baselines = std::make_shared<Baselines>(sample);
  batch::Signature signature;
  const WorkloadCounts counts = baselines->PlayReference(clock, &signature);
  Require(counts == expected &&
              signature.Hex() == EngineSignature(executor, sample),
          "the engine disagrees with the variant " + name);
  return {std::move(name), counts, signature.Hex(),
          [baselines, clock] { baselines->PlayReference(clock); }};
}

Variant FloorVariant(const Request& decks) {
  const auto baselines = std::make_shared<Baselines>(EveryPair(decks));
  return {"floor", baselines->PlayFloor(), "",
          [baselines] { baselines->PlayFloor(); }};
}

void AppendVariant(std::string* json, const Variant& variant) {
  absl::StrAppendFormat(
      json,
      R"("%s":{"battles":%d,"events":%d,"swings":%d,"signature":"%s","ns":[%s]})",
      variant.name, variant.counts.battles, variant.counts.events,
      variant.counts.swings, variant.signature, absl::StrJoin(variant.ns, ","));
}

}  // namespace

std::string MeasureEngine(const Request& decks, int turns) {
  const auto one_thread = batch::MakeTbbExecutor(1);
  const auto two_threads = batch::MakeTbbExecutor(2);
  Request fifo = decks;
  fifo.mutable_rules()->set_tie_break(v1::TIE_BREAK_FIFO);
  Request counter = decks;
  counter.mutable_rules()->set_chance(v1::CHANCE_COUNTER);

  // The variants that are compared most closely run next to each other.
  std::vector<Variant> variants = {
      EngineVariant("two_threads", *two_threads, decks),
      EngineVariant("fifo", *one_thread, fifo),
      EngineVariant("engine", *one_thread, decks),
      ReferenceVariant("reference", *one_thread,
                       Sample(decks, kReferenceBattles),
                       reference::Clock::kJumping),
      EngineVariant("counter", *one_thread, counter),
      FloorVariant(decks),
      ReferenceVariant("stepping", *one_thread, Sample(decks, kSteppingBattles),
                       reference::Clock::kStepping),
  };
  for (int turn = 0; turn < turns; ++turn) {
    for (Variant& variant : variants) variant.ns.push_back(Time(variant.play));
    // The order alternates, so that a drift in the machine's speed favours no
    // variant. The last one stays last, or it would play twice in a row.
    std::reverse(variants.begin(), variants.end() - 1);
  }
  return "{" + absl::StrJoin(variants, ",", AppendVariant) + "}";
}

}  // namespace lanesim::bench
