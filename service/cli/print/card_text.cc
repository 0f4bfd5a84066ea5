#include "service/cli/print/card_text.h"

#include "service/cli/print/json_string.h"

namespace lanesim::cli {
namespace {

std::string CardPartJson(const describe::Card::Part& part) {
  return absl::StrCat(R"({"id":)", JsonString(part.id), R"(,"text":)",
                      JsonString(part.text), "}");
}

}  // namespace

std::vector<std::string> CardLines(const describe::Card& card) {
  std::vector<std::string> lines = card.facts;
  for (const auto& [id, text] : card.abilities)
    lines.push_back(absl::StrCat("Ability ", id, ": ", text));
  for (const auto& [id, text] : card.statuses)
    lines.push_back(absl::StrCat("Status ", id, ": ", text));
  return lines;
}

std::string CardJson(const describe::Card& card) {
  return absl::StrCat(
      R"("facts":)", JsonArrayOf(card.facts, JsonString), R"(,"abilities":)",
      JsonArrayOf(card.abilities, CardPartJson), R"(,"statuses":)",
      JsonArrayOf(card.statuses, CardPartJson));
}

}  // namespace lanesim::cli
