// Plays the battles of a study, either in this process or on a server.
//
//   MatchupList list;
//   list.AddMatchup(list.AddSharedDeck(a), list.AddSharedDeck(b), seed);
//   absl::StatusOr<std::vector<PairedResult>> results = runner.Play(list);

#ifndef LANESIM_SIM_META_BATCH_RUNNER_H_
#define LANESIM_SIM_META_BATCH_RUNNER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"

namespace lanesim::meta {

// Plays a request into a sink, under the catalog whose version the request
// names. Several threads may call it at once.
using BatchFunction =
    std::function<absl::Status(const std::shared_ptr<const catalog::Catalog>&,
                               const v1::BatchSimulateRequest&, batch::Sink&)>;

// Plays lists of matchups under one catalog and one set of rules. Thread-safe.
struct BatchRunner {
  // Returns a runner that plays in this process, on the executor's threads.
  static BatchRunner Local(std::shared_ptr<const catalog::Catalog> catalog,
                           const v1::Rules& rules,
                           std::shared_ptr<batch::Executor> executor);

  // Returns one result for each battle, in the order of the list.
  absl::StatusOr<std::vector<BattleSummary>> PlayBattles(
      const MatchupList& matchups) const;
  // Does the same for a list that has only pairs of battles.
  absl::StatusOr<std::vector<PairedResult>> Play(
      const MatchupList& matchups) const;

  // Calls `task` for each number below `count`, on up to `concurrency` threads,
  // so that one batch is prepared while another plays. No task starts after an
  // error.
  absl::Status ForEach(size_t count,
                       absl::FunctionRef<absl::Status(int)> task) const;

  std::shared_ptr<const catalog::Catalog> catalog;
  v1::Rules rules;
  BatchFunction play_batch;
  // If set, lists are played here, and are never turned into requests.
  std::shared_ptr<batch::Executor> executor = nullptr;
  int concurrency = 1;
  // If set, this is called with the number of battles in each finished batch.
  std::function<void(int64_t)> on_played = nullptr;
  // If set, this is called with numbers of battles that were not played, since
  // their results were known.
  std::function<void(int64_t)> on_known = nullptr;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BATCH_RUNNER_H_
