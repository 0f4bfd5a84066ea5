#include "sim/catalog/changes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/field_mask.pb.h"
#include "google/protobuf/util/field_mask_util.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/path.h"
#include "sim/catalog/set_number.h"
#include "sim/catalog/version.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

std::string ChangeField(int index) {
  return absl::StrCat("catalog_changes[", index, "]");
}

absl::Status BadChange(const Changes& changes, int index,
                       absl::string_view cause) {
  return text::FieldError(v1::REASON_BAD_CATALOG_CHANGE, ChangeField(index),
                          changes[index], cause);
}

// Copies the lists one entry at a time, so that it can pause.
v1::Catalog CopyWithPauses(const v1::Catalog& catalog) {
  v1::Catalog copy;
  google::protobuf::FieldMask rest;
  const Node root(catalog);
  fiber::PauseCounter pause(16);
  root.ForEachValue([&](Step step) {
    pause.Step();
    if (step.index == Step::kWhole || step.field->message_type() == nullptr) {
      rest.add_paths(step.field->name());
    } else {
      root.reflection()
          .AddMessage(&copy, step.field)
          ->CopyFrom(MessageAt(catalog, step));
    }
  });
  google::protobuf::util::FieldMaskUtil::MergeMessageTo(catalog, rest, {},
                                                        &copy);
  return copy;
}

// One number that the change of that index reached.
struct ChangedNumber {
  int change = 0;
  Path path;
};

// Returns the index of the last of the changes that lie nearest to a fault. A
// change can cause a fault beside its own number, as when it makes a tick both
// heal and damage.
int NearestChange(const std::vector<ChangedNumber>& changed,
                  const Path& fault) {
  int nearest = 0;
  ptrdiff_t most_shared = 0;
  for (const auto& [change, path] : changed) {
    const ptrdiff_t shared =
        std::ranges::mismatch(fault, path).in1 - fault.begin();
    if (shared < most_shared) continue;
    most_shared = shared;
    nearest = change;
  }
  return nearest;
}

// Lists the numbers in which two catalogs differ, and ignores all else.
class NumberComparer {
 public:
  NumberComparer(const v1::Catalog& from, Scope scope)
      : from_(from), scope_(scope) {}

  Changes CompareWith(const v1::Catalog& to) && {
    CompareMessages(Node(from_), to);
    return std::move(changes_);
  }

 private:
  void CompareMessages(const Node& from, const Message& to) {
    for (int i = 0; i < to.GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor& field = *to.GetDescriptor()->field(i);
      if (scope_ == Scope::kBattles && !AffectsBattles(field)) continue;
      if (field.is_repeated()) {
        CompareLists(from, to, field);
      } else if (HasValueAt(to, {&field}) || !field.has_presence() ||
                 field.message_type() != nullptr) {
        CompareValues(from, {&field}, to, {&field});
      }
    }
  }

  // The catalog's entries are matched by id, and other elements by position.
  void CompareLists(const Node& from, const Message& to,
                    const FieldDescriptor& list) {
    const int size = to.GetReflection()->FieldSize(to, &list);
    if (&from.message() != &from_ || !HasIds(list)) {
      for (int i = 0; i < size && HasValueAt(from.message(), {&list, i}); ++i)
        CompareValues(from, {&list, i}, to, {&list, i});
      return;
    }
    std::map<std::string_view, int> indexes;
    for (int i = 0; const std::string_view id : ElementIds(from_, list))
      indexes[id] = i++;
    for (int i = 0; const std::string_view id : ElementIds(to, list)) {
      if (const auto found = indexes.find(id); found != indexes.end())
        CompareValues(from, {&list, found->second}, to, {&list, i});
      ++i;
    }
  }

  void CompareValues(const Node& from, Step from_step, const Message& to,
                     Step to_step) {
    if (changes_.size() > kMaxChanges) return;
    const bool had = HasValueAt(from.message(), from_step);
    if (!had && !HasValueAt(to, to_step)) return;
    if (to_step.field->message_type() != nullptr) {
      CompareMessages(from.Child(from_step), MessageAt(to, to_step));
      return;
    }
    if (to_step.field->cpp_type() != FieldDescriptor::CPPTYPE_INT32) return;
    const int32_t number = NumberAt(to, to_step);
    if (had && number == NumberAt(from.message(), from_step)) return;
    Path path = from.path();
    path.push_back(from_step);
    changes_.Add(absl::StrCat(FormatKey(from_, path), "=", number));
  }

  const v1::Catalog& from_;
  const Scope scope_;
  Changes changes_;
};

bool AgreeIn(Scope scope, const Catalog& a, const Catalog& b) {
  return a.version() == b.version() &&
         (scope == Scope::kBattles ||
          a.economy_version() == b.economy_version());
}

}  // namespace

absl::Status CheckChangeLimits(const Changes& changes) {
  if (changes.size() > kMaxChanges) {
    return text::FieldError(v1::REASON_REQUEST_TOO_LARGE, "catalog_changes",
                            changes.size(),
                            absl::StrCat("may hold at most ", kMaxChanges,
                                         ", not ", changes.size()),
                            absl::StatusCode::kResourceExhausted);
  }
  for (int i = 0; i < changes.size(); ++i) {
    if (std::ssize(changes[i]) <= kMaxChangeBytes) continue;
    return text::FieldError(v1::REASON_REQUEST_TOO_LARGE, ChangeField(i),
                            changes[i],
                            absl::StrCat("may have at most ", kMaxChangeBytes,
                                         " bytes, not ", changes[i].size()),
                            absl::StatusCode::kResourceExhausted);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Catalog>> ApplyChanges(
    const Catalog& base, const Changes& changes) {
  RETURN_IF_ERROR(CheckChangeLimits(changes));
  v1::Catalog proto = CopyWithPauses(base.proto());
  std::vector<ChangedNumber> changed;
  for (int i = 0; i < changes.size(); ++i) {
    fiber::MayPause();
    if (fiber::StopRequested()) return absl::CancelledError("stopped");
    absl::StatusOr<std::vector<Path>> paths = SetNumbers(changes[i], proto);
    if (!paths.ok()) return BadChange(changes, i, paths.status().message());
    if (changed.size() + paths->size() > kMaxChangedNumbers) {
      return text::FieldError(
          v1::REASON_REQUEST_TOO_LARGE, ChangeField(i), changes[i],
          absl::StrCat("takes the changes past their limit of ",
                       kMaxChangedNumbers, " numbers"),
          absl::StatusCode::kResourceExhausted);
    }
    for (Path& path : *paths) changed.push_back({i, std::move(path)});
  }
  std::optional<int> culprit;
  auto catalog = Catalog::Create(std::move(proto), [&](const Path& fault) {
    if (!culprit) culprit = NearestChange(changed, fault);
    return "";
  });
  // A stop request cuts the computation of the version short.
  if (fiber::StopRequested()) return absl::CancelledError("stopped");
  const std::optional<text::FieldFault> first = text::FaultOf(catalog.status());
  if (!first || !culprit) return catalog;
  return BadChange(changes, *culprit, first->ToString());
}

std::optional<Changes> ChangesBetween(const Catalog& from, const Catalog& to,
                                      Scope scope) {
  if (AgreeIn(scope, from, to)) return Changes();
  Changes changes = NumberComparer(from.proto(), scope).CompareWith(to.proto());
  const auto changed = ApplyChanges(from, changes);
  if (!changed.ok() || !AgreeIn(scope, **changed, to)) return std::nullopt;
  return changes;
}

}  // namespace lanesim::catalog
