#include "service/cli/print/description_text.h"

#include "service/cli/print/json_string.h"

namespace lanesim::cli {
namespace {

std::string CardPartJson(const describe::EntryDescription::Part& part) {
  return absl::StrCat(R"({"id":)", JsonString(part.id), R"(,"text":)",
                      JsonString(part.text), "}");
}

}  // namespace

std::vector<std::string> DescriptionLines(
    const describe::EntryDescription& description) {
  std::vector<std::string> lines = description.facts;
  for (const auto& [id, text] : description.abilities)
    lines.push_back(absl::StrCat("Ability ", id, ": ", text));
  for (const auto& [id, text] : description.statuses)
    lines.push_back(absl::StrCat("Status ", id, ": ", text));
  return lines;
}

std::string CardJson(const describe::EntryDescription& description) {
  return absl::StrCat(
      R"("facts":)", JsonArrayOf(description.facts, JsonString),
      R"(,"abilities":)", JsonArrayOf(description.abilities, CardPartJson),
      R"(,"statuses":)", JsonArrayOf(description.statuses, CardPartJson));
}

}  // namespace lanesim::cli
