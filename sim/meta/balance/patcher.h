// Turns a choice of levers' steps into a catalog, and into edits for a report.

#ifndef LANESIM_SIM_META_BALANCE_PATCHER_H_
#define LANESIM_SIM_META_BALANCE_PATCHER_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/balance/lever.h"

namespace lanesim::meta {

// Maps the index of each lever that is moved to its step. Levers apply in the
// order of their indexes, so a wide one also scales the edits of single
// numbers.
using LeverSteps = std::map<int, int>;

using PatchValues = google::protobuf::RepeatedPtrField<v1::PatchValue>;

// `bounds` must outlive the patcher. Immutable, so threads may share one.
class Patcher {
 public:
  Patcher(std::shared_ptr<const catalog::Catalog> today,
          const NumberBounds& bounds, bool for_runs);

  const std::vector<Lever>& levers() const { return levers_; }

  int StepOf(const LeverSteps& patch, int lever) const;
  LeverSteps With(LeverSteps patch, int lever, int step) const;
  int CountEdits(const LeverSteps& patch) const;

  // Returns the patched catalog, in which every number keeps its bounds.
  // Returns InvalidArgument if that catalog fails its check.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Apply(
      const LeverSteps& patch) const;

  // Returns an edit for each lever, without its purposes. The patch must apply.
  std::vector<v1::BalanceEdit> Describe(const LeverSteps& patch) const;

  PatchValues Save(const LeverSteps& patch) const;
  // Returns DataLoss if a value is no step of a lever.
  absl::StatusOr<LeverSteps> Restore(const PatchValues& values) const;

 private:
  // Moves one lever in `proto`, and adds what that does to `edit` unless it is
  // null.
  absl::Status Move(const Lever& lever, int step, v1::Catalog& proto,
                    v1::BalanceEdit* edit) const;

  std::shared_ptr<const catalog::Catalog> today_;
  const NumberBounds& bounds_;
  std::vector<Lever> levers_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_PATCHER_H_
