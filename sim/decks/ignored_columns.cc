#include "sim/decks/ignored_columns.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"

namespace lanesim::decks {
namespace {

void InsertColumn(std::string name, ColumnList& list) {
  if (list.size() == kMaxListedColumns || absl::c_binary_search(list, name)) {
    return;
  }
  list.Add(std::move(name));
  absl::c_sort(list);
}

}  // namespace

void AddColumn(std::string_view name, ColumnList& list) {
  constexpr int kMaxCharacters = 64;
  InsertColumn(name.empty() ? R"("")" : text::Escape(name, kMaxCharacters),
               list);
}

void MergeColumns(const ColumnList& from, ColumnList& list) {
  for (const std::string& name : from) InsertColumn(name, list);
}

std::string ColumnsNote(const ColumnList& list) {
  return absl::StrCat("passed over ",
                      list.size() == kMaxListedColumns ? "at least " : "",
                      text::FormatCount(list.size(), "unknown column"), ": ",
                      absl::StrJoin(list, ", "));
}

}  // namespace lanesim::decks
