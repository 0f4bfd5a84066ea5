// Formats an entry's description for `catalog show` and `catalog diff`. All
// functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_
#define LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/cli_output.pb.h"
#include "sim/describe/entry_description.h"

namespace lanesim::cli {

// Copies a description into `out`, which is a message of cli_output.proto with
// the fields `facts`, `abilities` and `statuses`.
template <typename Message>
void FillDescription(const describe::EntryDescription& description,
                     Message& out) {
  const auto fill = [](const describe::EntryDescription::Part& part,
                       v1::DescribedPart& described) {
    described.set_id(part.id);
    described.set_text(part.text);
  };
  for (const std::string& fact : description.facts) out.add_facts(fact);
  for (const auto& part : description.abilities)
    fill(part, *out.add_abilities());
  for (const auto& part : description.statuses) fill(part, *out.add_statuses());
}

// Returns a line, without its newline, for each fact, ability and status of a
// message that FillDescription has filled.
template <typename Message>
std::vector<std::string> DescriptionLines(const Message& message, bool korean) {
  std::vector<std::string> lines(message.facts().begin(),
                                 message.facts().end());
  for (const v1::DescribedPart& part : message.abilities())
    lines.push_back(absl::StrCat(korean ? "능력 " : "Ability ", part.id(), ": ",
                                 part.text()));
  for (const v1::DescribedPart& part : message.statuses())
    lines.push_back(absl::StrCat(korean ? "상태 " : "Status ", part.id(), ": ",
                                 part.text()));
  return lines;
}

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_DESCRIPTION_TEXT_H_
