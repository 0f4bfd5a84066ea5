#include "sim/tables/sources.h"

#include <algorithm>
#include <iterator>

#include "absl/algorithm/container.h"
#include "sim/tables/layout.h"

namespace lanesim::tables {
namespace {

using ::lanesim::catalog::Path;
using ::lanesim::catalog::Step;

// The columns of `source` that hold the value at `rest`, or a part of it.
std::vector<int> ColumnsUnder(const Source& source, const Path& rest) {
  std::vector<int> found;
  const std::vector<Column>& columns = source.grid->table().columns;
  for (int i = 0; i < std::ssize(columns); ++i) {
    const Fields& fields = columns[i].fields;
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

// The first of `columns` in which `source` has something, or kAll.
int FirstFilled(const Source& source, const std::vector<int>& columns) {
  const auto filled = std::ranges::find_if(columns, [&](int column) {
    return !source.grid->At(source.row, column).text.empty();
  });
  return filled == columns.end() ? Spot::kAll : *filled;
}

bool Follows(const Path& fault, const Path& spoiled) {
  const auto [left, right] = std::ranges::mismatch(fault, spoiled);
  if (left == fault.end() || right == spoiled.end()) return true;
  // What is counted decides which of the fields beside it are allowed.
  if (right + 1 == spoiled.end() &&
      right->field->full_name() == "lanesim.v1.Scaling.count")
    return true;
  // Shares are summed over a list, and the fault is put on any one of them.
  return left->field == right->field && fault.end() - left == 2 &&
         fault.back() == spoiled.back() &&
         fault.back().field->name() == "share_pct";
}

}  // namespace

Sources::Key Sources::KeyOf(const Path& path) {
  Key key;
  key.reserve(path.size());
  for (const Step& step : path)
    key.emplace_back(step.field->number(), step.index);
  return key;
}

void Sources::Add(const Path& path, const Source& source) {
  Key key = KeyOf(path);
  sources_.try_emplace(key, source);
  const Source holder = {source.grid, source.row, std::max(source.column, 0)};
  key.back().second = Step::kWhole;
  for (; !key.empty(); key.pop_back()) {
    if (!sources_.try_emplace(key, holder).second && key.size() < path.size()) {
      return;
    }
  }
  sources_.try_emplace(key, holder);
}

void Sources::SpoilEvery(const google::protobuf::FieldDescriptor* list) {
  if (!absl::c_linear_search(spoiled_lists_, list)) {
    spoiled_lists_.push_back(list);
  }
}

Sources::Found Sources::Find(const Path& path) const {
  for (Key key = KeyOf(path);; key.pop_back()) {
    if (const auto found = sources_.find(key); found != sources_.end()) {
      return {&found->second, Path(path.begin() + std::ssize(key), path.end())};
    }
    if (key.empty()) return {};
  }
}

std::string Sources::PlaceOf(const Path& path) const {
  const auto [source, rest] = Find(path);
  if (source == nullptr) return "tables";
  int column = source->column;
  if (column == Spot::kAll && !rest.empty()) {
    const std::vector<int> columns = ColumnsUnder(*source, rest);
    column = FirstFilled(*source, columns);
    if (column == Spot::kAll && !columns.empty()) column = columns.front();
  }
  return source->grid->Locate(source->row, column).ToString();
}

bool Sources::Gives(const Path& path) const {
  const auto [source, rest] = Find(path);
  if (source == nullptr) return false;
  if (rest.empty() || (rest.size() == 1 && rest[0].field->name() == "id")) {
    return true;
  }
  return source->column == Spot::kAll &&
         FirstFilled(*source, ColumnsUnder(*source, rest)) != Spot::kAll;
}

bool Sources::Explains(const Path& path) const {
  if (path.empty()) return false;
  const bool of_shares =
      path.size() > 1 && path.back().field->name() == "share_pct";
  const Step& list = path[path.size() - (of_shares ? 2 : 1)];
  return ((of_shares || list.index == Step::kWhole) &&
          absl::c_linear_search(spoiled_lists_, list.field)) ||
         std::ranges::any_of(spoiled_, [&](const Path& spoiled) {
           return Follows(path, spoiled);
         });
}

}  // namespace lanesim::tables
