#include "sim/meta/play_locally.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <latch>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/lineup.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"

namespace lanesim::meta {
namespace {

// Hands out a list in runs, to any number of threads.
template <typename Item>
class SharedRuns {
 public:
  explicit SharedRuns(std::span<const Item> items) : items_(items) {}

  // Returns an empty run once there are no more.
  std::span<const Item> Take() {
    const auto rest =
        items_.subspan(std::min(next_.fetch_add(kLength), items_.size()));
    return rest.first(std::min(kLength, rest.size()));
  }

  // Calls `work` on as many threads as the runs can keep busy, and waits.
  void WorkOn(batch::Executor& executor, absl::FunctionRef<void()> work) const {
    const auto tasks = static_cast<int>(
        std::min<size_t>(executor.threads(), items_.size() / kLength + 1));
    if (executor.threads() == 1) {
      work();
      return;
    }
    // The latch is shared, since this may return before count_down has.
    const auto done = std::make_shared<std::latch>(tasks);
    for (int task = 0; task < tasks; ++task) {
      executor.Post([work, done] {
        work();
        done->count_down();
      });
    }
    done->wait();
  }

 private:
  static constexpr size_t kLength = 256;

  const std::span<const Item> items_;
  std::atomic<size_t> next_ = 0;
};

void PlayRun(std::span<const MatchupList::Matchup> run,
             const engine::Setting& setting,
             std::span<const engine::Lineup> lineups, engine::Battle& battle,
             std::span<BattleSummary> results) {
  for (size_t number = 0; number < run.size(); ++number) {
    const MatchupList::Matchup& matchup = run[number];
    const MatchupList::Matchup& next =
        run[std::min(number + 1, run.size() - 1)];
    if (next.a != matchup.a) battle.Expect(lineups[next.a]);
    if (next.b != matchup.b) battle.Expect(lineups[next.b]);
    for (int i = 0; i < matchup.battles; ++i) {
      battle.Start(setting, lineups[matchup.a], lineups[matchup.b],
                   matchup.seed + i);
      battle.Finish();
      results[matchup.first_battle + i] = BattleSummary::Of(battle.result());
    }
  }
}

}  // namespace

absl::StatusOr<std::vector<BattleSummary>> PlayLocally(
    const MatchupList& list, const catalog::Catalog& catalog,
    const v1::Rules& rules, batch::Executor& executor) {
  auto resolved_rules = catalog::ResolveRules(catalog, rules);
  if (!resolved_rules.ok())
    return text::WithinField("rules", resolved_rules.status());
  const engine::Setting setting(catalog.content(), *std::move(resolved_rules));
  ASSIGN_OR_RETURN(const auto decks, ResolvedDecks::Create(list, catalog));

  const std::vector<int> in_use = list.DecksInUse();
  std::vector<engine::Lineup> lineups(list.deck_count());
  SharedRuns<int> to_set_up(in_use);
  to_set_up.WorkOn(executor, [&] {
    for (auto run = to_set_up.Take(); !run.empty(); run = to_set_up.Take()) {
      for (const int deck : run)
        lineups[deck] = engine::SetUp(setting, decks[deck]);
    }
  });

  std::vector<BattleSummary> results(list.battles());
  SharedRuns to_play(list.matchups());
  to_play.WorkOn(executor, [&] {
    engine::Battle battle;
    for (auto run = to_play.Take(); !run.empty(); run = to_play.Take())
      PlayRun(run, setting, lineups, battle, results);
  });
  return results;
}

}  // namespace lanesim::meta
