#include "service/cli/print/description_text.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/describe/entry_description.h"

namespace lanesim::cli {

std::vector<std::string> DescriptionLines(
    const describe::EntryDescription& description) {
  std::vector<std::string> lines = description.facts;
  for (const auto& [id, text] : description.abilities)
    lines.push_back(absl::StrCat("Ability ", id, ": ", text));
  for (const auto& [id, text] : description.statuses)
    lines.push_back(absl::StrCat("Status ", id, ": ", text));
  return lines;
}

}  // namespace lanesim::cli
