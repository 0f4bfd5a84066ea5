// A catalog, with all that calls derive from it.

#ifndef LANESIM_SERVICE_BINDINGS_C_GAME_H_
#define LANESIM_SERVICE_BINDINGS_C_GAME_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"
#include "sim/catalog/name_index.h"
#include "sim/replay/replay_recorder.h"
#include "sim/run/steps.h"

namespace lanesim::bindings {

// A Game is immutable, so any number of threads may share one.
class Game {
 public:
  // An empty `path` means the built-in catalog. An error about a change has the
  // path "set[N]".
  static absl::StatusOr<std::shared_ptr<const Game>> Load(
      const std::string& path, const catalog::Changes& changes);

  explicit Game(std::shared_ptr<const catalog::Catalog> catalog);

  const std::shared_ptr<const catalog::Catalog>& catalog() const {
    return catalog_;
  }
  const catalog::NameIndex& names() const { return names_; }
  const replay::ReplayRecorder& recorder() const { return recorder_; }

  // This is a run::RulebookFinder.
  absl::StatusOr<run::SharedRules> FindRulebook(
      std::string_view catalog_version, std::string_view economy_version) const;

 private:
  const std::shared_ptr<const catalog::Catalog> catalog_;
  const catalog::NameIndex names_;
  const replay::ReplayRecorder recorder_;
  const absl::StatusOr<run::SharedRules> rulebook_;
};

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_GAME_H_
