#include "sim/catalog/removal.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/key.h"

namespace lanesim::catalog {
namespace {

bool ComesFirst(const Path& a, const Path& b) {
  return std::ranges::lexicographical_compare(a, b, [](Step x, Step y) {
    return std::pair(x.field->number(), x.index) <
           std::pair(y.field->number(), y.index);
  });
}

absl::StatusOr<Path> FindRemovable(const v1::Catalog& base,
                                   const std::string& key) {
  ASSIGN_OR_RETURN(Path path, ParseKey(base, key, KeyTarget::kAnything));
  if (HasValueAt(Parent(base, path), path.back())) return path;
  return absl::InvalidArgumentError(FormatKey(base, path) +
                                    " is not set in the base");
}

void Erase(const Path& path, v1::Catalog& catalog) {
  google::protobuf::Message& parent = MutableParent(catalog, path);
  const auto& reflection = *parent.GetReflection();
  const auto& [field, index] = path.back();
  if (index == Step::kWhole) {
    reflection.ClearField(&parent, field);
    return;
  }
  for (int i = index + 1; i < reflection.FieldSize(parent, field); ++i) {
    reflection.SwapElements(&parent, field, i - 1, i);
  }
  reflection.RemoveLast(&parent, field);
}

}  // namespace

absl::StatusOr<RemovedPaths> RemovedPaths::Apply(const Draft& overlay,
                                                 v1::Catalog& base) {
  const Node root(overlay.catalog);
  Faults faults;
  faults.ExpectSize(root, "remove", 0, kMaxKeys);
  const int keys = faults.empty() ? overlay.catalog.remove_size() : 0;
  std::vector<Path> paths;
  for (int i = 0; i < keys; ++i) {
    absl::StatusOr<Path> path = FindRemovable(base, overlay.catalog.remove(i));
    if (path.ok()) {
      paths.push_back(*std::move(path));
    } else {
      faults.Add(root, {root.Field("remove"), i},
                 std::string(path.status().message()));
    }
  }
  RETURN_IF_ERROR(faults.ToStatus(
      overlay.catalog, PrefixPlace(overlay.place_of, overlay.edit_fault)));

  std::ranges::sort(paths, ComesFirst);
  paths.erase(std::ranges::unique(paths).begin(), paths.end());
  // Erasing from the back keeps the indexes of the remaining paths valid.
  for (size_t left = paths.size(); left > 0; --left)
    Erase(paths[left - 1], base);
  return RemovedPaths(std::move(paths));
}

Path RemovedPaths::Before(Path path) const {
  for (const Path& removed : paths_) {
    const Step gone = removed.back();
    if (gone.index == Step::kWhole || removed.size() > path.size()) continue;
    Step& step = path[removed.size() - 1];
    if (step.field == gone.field && step.index >= gone.index &&
        std::equal(removed.begin(), removed.end() - 1, path.begin())) {
      ++step.index;
    }
  }
  return path;
}

}  // namespace lanesim::catalog
