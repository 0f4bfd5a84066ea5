// An entry's description as `catalog show` and `catalog diff` print it. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/describe/entry_description.h"

namespace lanesim::cli {

// A line for each fact, ability and status, without its newline.
std::vector<std::string> DescriptionLines(
    const describe::EntryDescription& description);

// The members `facts`, `abilities` and `statuses`, without braces around them.
std::string CardJson(const describe::EntryDescription& description);

// The JSON array of what `json_of` makes of each item.
template <typename Item, typename JsonOf>
std::string JsonArrayOf(const std::vector<Item>& items, JsonOf json_of) {
  const auto append = [&](std::string* out, const Item& item) {
    *out += json_of(item);
  };
  return absl::StrCat("[", absl::StrJoin(items, ",", append), "]");
}

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_
