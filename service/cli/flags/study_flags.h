// Defines the flags of the commands that study a ladder or whole runs: what to
// play, and where to play it. A `target` must outlive its flags.

#ifndef LANESIM_SERVICE_CLI_FLAGS_STUDY_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_STUDY_FLAGS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/remote_flags.h"
#include "service/cli/flags/rules_flags.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/batch_runner.h"

namespace lanesim::cli {

struct BatchRunnerOptions {
  // Returns a runner that plays on `--server` if that is given, and otherwise
  // on threads that the runner owns.
  absl::StatusOr<meta::BatchRunner> Open(
      std::shared_ptr<const catalog::Catalog> catalog,
      const v1::Rules& rules) const;
  // Does the same with a `fleet` that `remote` has already opened.
  meta::BatchRunner OpenOn(const std::shared_ptr<client::Fleet>& fleet,
                           std::shared_ptr<const catalog::Catalog> catalog,
                           const v1::Rules& rules) const;

  ThreadOptions threads;
  RemoteOptions remote;
};

struct StudyInputs {
  std::shared_ptr<const catalog::Catalog> catalog;
  v1::MetaJob job;
};

struct StudyOptions {
  // Loads the catalog and reads the decks. Those that break the limit on a lane
  // are refitted. They are logged, as are the lines that are skipped.
  absl::StatusOr<StudyInputs> Load() const;
  // Works like Load(), but uses `loaded` in place of the `catalog` member.
  absl::StatusOr<StudyInputs> Load(
      std::shared_ptr<const catalog::Catalog> loaded) const;

  std::vector<std::string> decks;
  // How many decks to generate if `decks` names no file.
  int64_t sample = 900;
  uint64_t seed = 0;
  int64_t budget = 4'000'000;
  int64_t band_days = 1;
  CatalogOptions catalog;
  RulesOptions rules;
  BatchRunnerOptions runner;
};

struct BotRunInputs {
  v1::SimulateRunsRequest request;
  // Counts the request's ghosts that were refitted to the limit on a lane.
  v1::LaneRefits refits;
};

struct BotRunOptions {
  // Builds the request, and logs any ghosts that it skips or refits.
  absl::StatusOr<BotRunInputs> Load(
      const std::shared_ptr<const catalog::Catalog>& catalog,
      uint64_t seed) const;

  int64_t count = 0;
  std::vector<std::string> bots;
  std::vector<std::string> ghosts;
  int64_t ghosts_per_day = 0;
};

// Holds the value of `--lang`.
struct LanguageOptions {
  bool given() const { return word != 0; }
  bool korean() const { return word == 2; }

  // 0 if the flag was not given, 1 for English and 2 for Korean.
  int word = 0;
};

// Has a server play the runs. An error says what the user can do about it.
absl::StatusOr<v1::SimulateRunsResponse> PlayRemoteRuns(
    client::Fleet& fleet, const catalog::Catalog& catalog,
    v1::SimulateRunsRequest request);

// Returns `--threads` and the flags of RemoteFlags.
FlagList BatchRunnerFlags(BatchRunnerOptions& target);
// Returns the flags for everything in `target` but its `runner`.
FlagList StudyFlags(StudyOptions& target);
Flag BudgetFlag(int64_t& target);
// Returns the flags for bots and ghosts. Each command has its own for `count`.
FlagList BotRunFlags(BotRunOptions& target);
// `of` is what the language applies to.
Flag LanguageFlag(LanguageOptions& target, const std::string& of = "the page");

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_STUDY_FLAGS_H_
