#include "sim/catalog/tables/source_map.h"

#include <algorithm>
#include <iterator>

#include "absl/algorithm/container.h"
#include "sim/catalog/tables/schema.h"

namespace lanesim::tables {
namespace {

using ::lanesim::catalog::Path;
using ::lanesim::catalog::Step;

// Returns the columns of `source` that hold the value at `rest`, or part of it.
std::vector<int> ColumnsUnder(const SourceCell& source, const Path& rest) {
  std::vector<int> found;
  const std::vector<ColumnSchema>& columns = source.grid->schema().columns;
  for (int i = 0; i < std::ssize(columns); ++i) {
    const FieldList& fields = columns[i].fields;
    if (fields.size() >= rest.size() &&
        std::equal(rest.begin(), rest.end(), fields.begin(),
                   [](Step step, const auto* field) {
                     return ShareColumns(*step.field, *field);
                   })) {
      found.push_back(i);
    }
  }
  return found;
}

// Returns the first of `columns` that is filled in the row, or kAll.
int FirstFilled(const SourceCell& source, const std::vector<int>& columns) {
  const auto filled = std::ranges::find_if(columns, [&](int column) {
    return !source.grid->At(source.row, column).text.empty();
  });
  return filled == columns.end() ? CellLocation::kAll : *filled;
}

bool MayFollowFrom(const Path& fault, const Path& unread) {
  const auto [left, right] = std::ranges::mismatch(fault, unread);
  if (left == fault.end() || right == unread.end()) return true;
  // A scaling's `count` decides which of the fields beside it are allowed.
  if (right + 1 == unread.end() &&
      right->field->full_name() == "lanesim.v1.Scaling.count")
    return true;
  // Shares are summed over a list, and the fault is put on any one of them.
  return left->field == right->field && fault.end() - left == 2 &&
         fault.back() == unread.back() &&
         fault.back().field->name() == "share_pct";
}

}  // namespace

SourceMap::PathKey SourceMap::KeyOf(const Path& path) {
  PathKey key;
  key.reserve(path.size());
  for (const Step& step : path)
    key.emplace_back(step.field->number(), step.index);
  return key;
}

void SourceMap::Add(const Path& path, const SourceCell& source) {
  PathKey key = KeyOf(path);
  sources_.try_emplace(key, source);
  const SourceCell holder = {source.grid, source.row,
                             std::max(source.column, 0)};
  key.back().second = Step::kWhole;
  for (; !key.empty(); key.pop_back()) {
    if (!sources_.try_emplace(key, holder).second && key.size() < path.size())
      return;
  }
  sources_.try_emplace(key, holder);
}

void SourceMap::MarkListIncomplete(
    const google::protobuf::FieldDescriptor* list) {
  if (!absl::c_linear_search(incomplete_lists_, list))
    incomplete_lists_.push_back(list);
}

SourceMap::Found SourceMap::Find(const Path& path) const {
  for (PathKey key = KeyOf(path);; key.pop_back()) {
    if (const auto found = sources_.find(key); found != sources_.end())
      return {&found->second, Path(path.begin() + std::ssize(key), path.end())};
    if (key.empty()) return {};
  }
}

std::string SourceMap::PlaceOf(const Path& path) const {
  const auto [source, rest] = Find(path);
  if (source == nullptr) return "tables";
  int column = source->column;
  if (column == CellLocation::kAll && !rest.empty()) {
    const std::vector<int> columns = ColumnsUnder(*source, rest);
    column = FirstFilled(*source, columns);
    if (column == CellLocation::kAll && !columns.empty())
      column = columns.front();
  }
  return source->grid->Locate(source->row, column).ToString();
}

bool SourceMap::Gives(const Path& path) const {
  const auto [source, rest] = Find(path);
  if (source == nullptr) return false;
  if (rest.empty() || (rest.size() == 1 && rest[0].field->name() == "id"))
    return true;
  return source->column == CellLocation::kAll &&
         FirstFilled(*source, ColumnsUnder(*source, rest)) !=
             CellLocation::kAll;
}

bool SourceMap::IsSecondaryFault(const Path& path) const {
  if (path.empty()) return false;
  const bool of_shares =
      path.size() > 1 && path.back().field->name() == "share_pct";
  const Step& list = path[path.size() - (of_shares ? 2 : 1)];
  return ((of_shares || list.index == Step::kWhole) &&
          absl::c_linear_search(incomplete_lists_, list.field)) ||
         std::ranges::any_of(unread_, [&](const Path& unread) {
           return MayFollowFrom(path, unread);
         });
}

}  // namespace lanesim::tables
