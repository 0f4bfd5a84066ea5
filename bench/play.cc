// Plays one workload on one thread and does little else, for perf and
// callgrind.
//
//   play late 20        plays each ordered pair 20 times, with new seeds
//   play late --count   prints the first round's battles, events and swings

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "bench/require.h"
#include "bench/workload.h"
#include "sim/batch/executor.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"

namespace lanesim::bench {
namespace {

// Callgrind collects inside this function alone (--toggle-collect), which
// leaves out set-up and the spinning of an idle worker. Taking `task` by
// reference and resetting it rules out a tail call.
[[gnu::noinline]] void RunCollected(std::function<void()>& task) {
  task();
  task = nullptr;
}

class CollectedExecutor final : public batch::Executor {
 public:
  void Post(std::function<void()> task) override {
    real_->Post([task = std::move(task)]() mutable { RunCollected(task); });
  }
  int threads() const override { return real_->threads(); }

 private:
  std::unique_ptr<batch::Executor> real_ = batch::MakeTbbExecutor(1);
};

void PrintCounts(const Request& decks) {
  const WorkloadCounts counts = CountWorkload(*PlanOf(EveryPair(decks)));
  absl::PrintF("%d %d %d\n", counts.battles, counts.events, counts.swings);
}

void PlayRounds(Request decks, int rounds) {
  decks.mutable_all_pairs()->set_rounds(rounds);
  const auto plan = PlanOf(decks);
  CollectedExecutor executor;
  absl::PrintF("%d battles\n", Play(executor, plan).battles());
}

}  // namespace
}  // namespace lanesim::bench

int main(int argc, char** argv) {
  namespace bench = lanesim::bench;
  bench::Require(argc == 3, "usage: play early|mid|late|ghosts ROUNDS|--count");
  const bench::Request decks = bench::LoadWorkload(argv[1]);
  if (std::string(argv[2]) == "--count") {
    bench::PrintCounts(decks);
  } else {
    bench::PlayRounds(decks, bench::CountOf(argv[2], "ROUNDS"));
  }
  return 0;
}
