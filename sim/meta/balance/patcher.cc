#include "sim/meta/balance/patcher.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/set_number.h"

namespace lanesim::meta {

Patcher::Patcher(std::shared_ptr<const catalog::Catalog> today,
                 const NumberBounds& bounds, bool for_runs)
    : today_(std::move(today)),
      bounds_(bounds),
      levers_(FindLevers(today_->proto(), bounds, for_runs)) {}

int Patcher::StepOf(const LeverSteps& patch, int lever) const {
  return patch.contains(lever) ? patch.at(lever) : levers_[lever].today;
}

LeverSteps Patcher::With(LeverSteps patch, int lever, int step) const {
  patch[lever] = step;
  if (step == levers_[lever].today) patch.erase(lever);
  return patch;
}

int Patcher::CountEdits(const LeverSteps& patch) const {
  int edits = 0;
  for (const auto& [lever, step] : patch) edits += levers_[lever].edits();
  return edits;
}

absl::Status Patcher::Move(const Lever& lever, int step, v1::Catalog& proto,
                           v1::BalanceEdit* edit) const {
  const std::optional<v1::Catalog> before =
      edit == nullptr ? std::nullopt : std::optional(proto);
  for (const std::string& setting : lever.Settings(step)) {
    ASSIGN_OR_RETURN(const auto paths, catalog::SetNumbers(setting, proto));
    if (before) edit->add_settings(setting);
    for (const catalog::Path& path : paths) {
      const auto [low, high] =
          bounds_.RangeOf(path, catalog::NumberAt(today_->proto(), path));
      const int32_t wanted = catalog::NumberAt(proto, path);
      const int32_t kept = std::clamp(wanted, low, high);
      if (kept != wanted) catalog::SetNumberAt(proto, path, kept);
      if (!before) continue;
      const std::string key = catalog::FormatKey(proto, path);
      if (kept != wanted) edit->add_settings(absl::StrCat(key, "=", kept));
      if (kept == catalog::NumberAt(*before, path)) continue;
      v1::NumberChange& change = *edit->add_numbers();
      change.set_key(key);
      change.set_before(catalog::NumberAt(*before, path));
      change.set_after(kept);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Patcher::Apply(
    const LeverSteps& patch) const {
  if (patch.empty()) return today_;
  v1::Catalog proto = today_->proto();
  for (const auto& [lever, step] : patch)
    RETURN_IF_ERROR(Move(levers_[lever], step, proto, nullptr));
  return catalog::Catalog::Create(std::move(proto));
}

std::vector<v1::BalanceEdit> Patcher::Describe(const LeverSteps& patch) const {
  v1::Catalog proto = today_->proto();
  std::vector<v1::BalanceEdit> edits;
  for (const auto& [index, step] : patch) {
    const Lever& lever = levers_[index];
    v1::BalanceEdit& edit = edits.emplace_back();
    edit.set_count(lever.edits());
    if (!lever.entry.id().empty()) *edit.mutable_entry() = lever.entry;
    Move(lever, step, proto, &edit).IgnoreError();
  }
  return edits;
}

PatchValues Patcher::Save(const LeverSteps& patch) const {
  PatchValues values;
  for (const auto& [lever, step] : patch) {
    v1::PatchValue& value = *values.Add();
    value.set_key(levers_[lever].key);
    value.set_value(levers_[lever].steps[step]);
  }
  return values;
}

absl::StatusOr<LeverSteps> Patcher::Restore(const PatchValues& values) const {
  LeverSteps patch;
  for (const v1::PatchValue& value : values) {
    const auto lever = std::ranges::find(levers_, value.key(), &Lever::key);
    if (lever == levers_.end() ||
        std::ranges::count(lever->steps, value.value()) == 0) {
      return absl::DataLossError(
          absl::StrCat("the saved search gives ", text::Quote(value.key()),
                       " a value that the solver cannot: ", value.value()));
    }
    patch[static_cast<int>(lever - levers_.begin())] = static_cast<int>(
        std::ranges::find(lever->steps, value.value()) - lever->steps.begin());
  }
  return patch;
}

}  // namespace lanesim::meta
