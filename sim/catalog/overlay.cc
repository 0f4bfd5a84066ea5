#include "sim/catalog/overlay.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/key.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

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
  for (int i = index + 1; i < reflection.FieldSize(parent, field); ++i)
    reflection.SwapElements(&parent, field, i - 1, i);
  reflection.RemoveLast(&parent, field);
}

// Removes from `base` what the overlay's `remove` names, and returns those
// paths in sorted order. All keys are read first, so positions refer to the
// original `base`.
absl::StatusOr<std::vector<Path>> ApplyRemovals(const Draft& overlay,
                                                v1::Catalog& base) {
  constexpr int kMaxKeys = 1'000;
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
  return paths;
}

// Returns the path that the value now at `path` had before the removals.
Path PathBefore(const std::vector<Path>& removals, Path path) {
  for (const Path& removed : removals) {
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

// The two paths of one value. They differ where a list's element has one index
// in the merged catalog and another in the overlay.
struct PathPair {
  PathPair Child(const FieldDescriptor* field, int result_index = Step::kWhole,
                 int overlay_index = Step::kWhole) const {
    PathPair child = *this;
    child.in_result.push_back({field, result_index});
    child.in_overlay.push_back({field, overlay_index});
    return child;
  }

  // Converts `path` from the result to the overlay, if it lies at or under
  // `in_result`.
  std::optional<Path> Translate(Path path) const {
    if (path.size() < in_result.size()) return std::nullopt;
    for (size_t i = 0; i < in_result.size(); ++i) {
      const Step step = in_result[i];
      if (step.index == Step::kWhole && path[i].field == step.field) continue;
      if (path[i] != step) return std::nullopt;
      path[i] = in_overlay[i];
    }
    return path;
  }

  Path in_result;
  Path in_overlay;
};

// Returns whether a base could have supplied the missing `value` of the element
// at `added`, if the two had merged. An ability that lacks a value would have
// merged only if the element resembles one of `base_ids`, and that one has an
// ability with the same id. Effects and conditions never merge.
bool BaseWouldSupply(const v1::Catalog& result, const Path& added,
                     absl::Span<const std::string_view> base_ids,
                     const Path& value) {
  if (value.size() == added.size()) return true;
  const auto [list, index] = value[added.size()];
  if (index == Step::kWhole) return true;
  if (!HasIds(*list)) return false;
  const auto* const meant = absl::c_find(
      base_ids,
      text::FindSuggestion(ElementIds(Parent(result, added),
                                      *added.back().field)[added.back().index],
                           base_ids));
  if (meant == base_ids.end()) return false;
  Path path = added;
  path.push_back({list});
  const std::string_view id = ElementIds(Parent(result, path), *list)[index];
  path[added.size() - 1].index = static_cast<int>(meant - base_ids.begin());
  return absl::c_linear_search(ElementIds(Parent(result, path), *list), id);
}

// Merges an overlay into a catalog, and remembers what came from it.
class OverlayMerger {
 public:
  OverlayMerger(Draft overlay, v1::Catalog& base)
      : overlay_(std::move(overlay)) {
    v1::Catalog remaining = overlay_.catalog;
    remaining.clear_base();
    remaining.clear_remove();
    Merge(remaining, {}, base);
  }

  // Returns the overlay's own path for the value at `path` in the result, or
  // nothing if the value comes from the base alone.
  std::optional<Path> PathInOverlay(const Path& path) const {
    for (const PathPair& paths : merged_) {
      if (paths.in_result == path) return paths.in_overlay;
    }
    for (const PathPair& paths : taken_) {
      if (auto own = paths.Translate(path)) return own;
    }
    return std::nullopt;
  }

  // Starts `line` with the place of `own`, which is a path in the overlay.
  std::string Locate(const Path& own, std::string line) const {
    return locate_(own, std::move(line));
  }

  // Returns a hint for each incomplete element that the overlay adds. Its id
  // may be a misspelling of one in the base, whose values it was meant to keep.
  std::vector<std::string> Hints(const v1::Catalog& result,
                                 const Faults& faults) const {
    std::vector<std::string> hints;
    for (const auto& [paths, base_size] : added_) {
      if (base_size == 0) continue;
      const std::vector<Path> missing = MissingValues(paths, faults);
      if (missing.empty()) continue;
      const auto [list, index] = paths.in_result.back();
      const std::vector<std::string_view> ids =
          ElementIds(Parent(result, paths.in_result), *list);
      const auto of_base = absl::MakeSpan(ids).first(base_size);
      if (ids[index].empty() || absl::c_linear_search(of_base, ids[index]))
        continue;
      if (std::ranges::none_of(missing, [&](const Path& value) {
            return BaseWouldSupply(result, paths.in_result, of_base, value);
          }))
        continue;
      hints.push_back(
          Locate(paths.in_overlay,
                 absl::StrCat(FormatKey(result, paths.in_result),
                              ": is not in the base, so it must be complete",
                              text::DidYouMean(ids[index], of_base))));
    }
    return hints;
  }

 private:
  struct Added {
    PathPair paths;
    // The number of elements that the base has in the same list.
    int base_size = 0;
  };

  // Moves the values of `from` into `into`, which leaves `from` unusable.
  void Merge(Message& from, const PathPair& at, Message& into) {
    merged_.push_back(at);
    const auto& reflection = *into.GetReflection();
    for (int i = 0; i < into.GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor* field = into.GetDescriptor()->field(i);
      const PathPair child = at.Child(field);
      const bool is_set = HasValueAt(from, {field});
      if (HasIds(*field)) {
        if (is_set) MergeById(from, at, field, into);
      } else if (!field->is_repeated() && field->message_type() != nullptr) {
        if (!is_set) continue;
        Merge(*reflection.MutableMessage(&from, field), child,
              *reflection.MutableMessage(&into, field));
      } else if (is_set || overlay_.gives(child.in_overlay)) {
        reflection.SwapFields(&from, &into, {field});
        taken_.push_back(child);
      }
    }
  }

  void MergeById(Message& from, const PathPair& at, const FieldDescriptor* list,
                 Message& into) {
    const auto& reflection = *into.GetReflection();
    // Each id merges only once. A repeated id is added, so that Check reports
    // it.
    std::unordered_map<std::string, int> unmerged;
    int base_size = 0;
    for (const std::string_view id : ElementIds(into, *list))
      unmerged.emplace(id, base_size++);
    int index = 0;
    for (const std::string_view id : ElementIds(from, *list)) {
      const auto match = unmerged.extract(std::string(id));
      Message& element = *reflection.MutableRepeatedMessage(&from, list, index);
      if (match) {
        Merge(element, at.Child(list, match.mapped(), index),
              *reflection.MutableRepeatedMessage(&into, list, match.mapped()));
      } else {
        taken_.push_back(
            at.Child(list, reflection.FieldSize(into, list), index));
        added_.push_back({taken_.back(), base_size});
        reflection.AddMessage(&into, list)->CopyFrom(element);
      }
      ++index;
    }
    merged_.push_back(at.Child(list));
  }

  // Returns the places of the element's faults that may be for want of a value.
  std::vector<Path> MissingValues(const PathPair& element,
                                  const Faults& faults) const {
    std::vector<Path> places;
    for (const auto& fault : faults.listed()) {
      if (fault.place.size() > element.in_result.size() + 2) continue;
      const std::optional<Path> own = element.Translate(fault.place);
      if (own && (own->back().index != Step::kWhole ? HasIds(*own->back().field)
                                                    : !overlay_.gives(*own)))
        places.push_back(fault.place);
    }
    return places;
  }

  const Draft overlay_;
  const LineEditor locate_ =
      PrefixPlace(overlay_.place_of, overlay_.edit_fault);
  // The messages and lists that combine values of the base and the overlay.
  std::vector<PathPair> merged_;
  // The values that come from the overlay alone.
  std::vector<PathPair> taken_;
  std::vector<Added> added_;
};

}  // namespace

absl::StatusOr<MergedCatalog> ApplyOverlay(MergedCatalog base, Draft overlay) {
  ASSIGN_OR_RETURN(std::vector<Path> removals,
                   ApplyRemovals(overlay, base.catalog));
  const auto merger =
      std::make_shared<OverlayMerger>(std::move(overlay), base.catalog);
  return MergedCatalog{
      .catalog = std::move(base.catalog),
      .locate =
          [merger, removals = std::move(removals),
           in_base = std::move(base.locate)](const Path& path,
                                             std::string line) {
            const std::optional<Path> own = merger->PathInOverlay(path);
            return own ? merger->Locate(*own, std::move(line))
                       : in_base(PathBefore(removals, path), std::move(line));
          },
      .hints =
          [merger](const v1::Catalog& result, const Faults& faults) {
            return merger->Hints(result, faults);
          }};
}

}  // namespace lanesim::catalog
