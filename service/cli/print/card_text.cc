#include "service/cli/print/card_text.h"

#include "service/cli/print/json_string.h"

namespace lanesim::cli {
namespace {

std::string CardPartJson(const describe::Card::Part& part) {
  return absl::StrCat(R"({"id":)", JsonString(part.id), R"(,"text":)",
                      JsonString(part.text), "}");
}

}  // namespace

std::string CardText(const describe::Card& card, const std::string& margin) {
  std::string lines;
  for (const std::string& fact : card.facts)
    absl::StrAppend(&lines, margin, fact, "\n");
  for (const auto& [id, text] : card.abilities)
    absl::StrAppend(&lines, margin, "Ability ", id, ": ", text, "\n");
  for (const auto& [id, text] : card.statuses)
    absl::StrAppend(&lines, margin, "Status ", id, ": ", text, "\n");
  return lines;
}

std::string CardJson(const describe::Card& card) {
  return absl::StrCat(
      R"("facts":)", JsonArrayOf(card.facts, JsonString), R"(,"abilities":)",
      JsonArrayOf(card.abilities, CardPartJson), R"(,"statuses":)",
      JsonArrayOf(card.statuses, CardPartJson));
}

}  // namespace lanesim::cli
