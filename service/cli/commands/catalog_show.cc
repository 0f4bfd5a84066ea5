// `lanesim catalog show` describes entries in plain words.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lanesim/v1/cli_output.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/description_text.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/text_table.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/terms.h"
#include "sim/describe/changes.h"
#include "sim/describe/entry_description.h"

namespace lanesim::cli {
namespace {

struct ShowOptions {
  std::vector<std::string> names;
  CatalogOptions catalog;
  LanguageOptions language;
  bool json = false;
};

void AddEntries(const std::vector<catalog::CatalogEntry>& entries,
                const describe::Describer& describer,
                v1::CatalogShowOutput& output) {
  for (const catalog::CatalogEntry& entry : entries) {
    v1::CatalogShowOutput::Entry& out = *output.add_entries();
    out.set_key(entry.Key());
    out.set_kind(catalog::ValueName(entry.kind));
    out.set_id(entry.id);
    out.set_name(entry.name);
    out.set_name_ko(entry.name_ko);
    FillDescription(describer.Describe(entry), out);
  }
}

// The catalog's fields that hold numbers outside any entry.
constexpr std::string_view kRuleGroups[] = {"economy", "account", "order_rules",
                                            "lane_rules"};

// Describes a group of rules. `key` must be one of kRuleGroups.
void FillRuleGroup(const v1::Catalog& catalog, const std::string& key,
                   bool korean, v1::CatalogShowOutput::Entry& out) {
  const auto& rules = v1::Catalog::GetReflection()->GetMessage(
      catalog, v1::Catalog::descriptor()->FindFieldByName(key));
  out.set_key(key);
  out.set_kind("rules");
  out.set_id(key);
  FillDescription({.facts = describe::FieldValues(rules, key, korean)}, out);
}

// Describes what `names` select, or all entries if there are no names. An error
// has a line for each unknown name.
absl::StatusOr<v1::CatalogShowOutput> DescribeNamed(
    const v1::Catalog& catalog, const std::vector<std::string>& names,
    bool korean) {
  const describe::Describer describer(catalog, korean);
  const catalog::NameIndex index(catalog);
  v1::CatalogShowOutput chosen;
  if (names.empty()) AddEntries(index.entries(), describer, chosen);
  std::vector<std::string> errors;
  for (const std::string& name : names) {
    const std::string key = absl::AsciiStrToLower(name);
    if (const auto found = index.Select(name); found.ok()) {
      AddEntries(*found, describer, chosen);
    } else if (absl::c_linear_search(kRuleGroups, key)) {
      FillRuleGroup(catalog, key, korean, *chosen.add_entries());
    } else if (const std::string hint = text::DidYouMean(key, kRuleGroups);
               !hint.empty()) {
      errors.push_back("unknown entry " + text::Quote(name) + hint);
    } else {
      errors.emplace_back(found.status().message());
    }
  }
  if (errors.empty()) return chosen;
  return absl::InvalidArgumentError(absl::StrJoin(errors, "\n"));
}

TextTable::Row NamesOf(const v1::CatalogShowOutput::Entry& entry) {
  return {entry.key(), text::Escape(entry.name()),
          text::Escape(entry.name_ko())};
}

std::string EntryList(const v1::CatalogShowOutput& output, bool korean) {
  std::vector<TextTable::Row> rows;
  for (const auto& entry : output.entries()) rows.push_back(NamesOf(entry));
  return TextTable({{korean ? "항목" : "Entry", TextTable::kLeft},
                    {korean ? "이름" : "Name", TextTable::kLeft},
                    {korean ? "한국어 이름" : "Korean name", TextTable::kLeft}})
      .Format(rows);
}

std::string EntryDescriptions(const v1::CatalogShowOutput& output,
                              bool korean) {
  std::string text;
  for (const auto& entry : output.entries()) {
    std::vector<std::string> heading = NamesOf(entry);
    std::erase(heading, "");
    absl::StrAppend(&text, text.empty() ? "" : "\n",
                    absl::StrJoin(heading, "  "), "\n");
    for (const std::string& line : DescriptionLines(entry, korean))
      absl::StrAppend(&text, "  ", line, "\n");
  }
  return text;
}

absl::Status RunCatalogShow(const ShowOptions& options) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  const bool korean = options.language.korean();
  ASSIGN_OR_RETURN(v1::CatalogShowOutput output,
                   DescribeNamed(catalog->proto(), options.names, korean));
  output.set_catalog_version(catalog->version());
  if (options.json) return PrintJson(output);
  return Print(options.names.empty() ? EntryList(output, korean)
                                     : EntryDescriptions(output, korean));
}

}  // namespace

Command CatalogShowCommand() {
  const auto options = std::make_shared<ShowOptions>();
  return {
      .name = "show",
      .summary = "Describe entries in plain words",
      .details =
          "The words are generated from the entries' data. Without ENTRY, it "
          "lists the entries.",
      .examples = {"lanesim catalog show scarecrow statuses.poison",
                   "lanesim catalog show orders --catalog "
                   "examples/overlays/lane_orders.txtpb"},
      .flags = {ListFlag(
                    "ENTRY", "",
                    "An id, KIND.ID, a name in English or Korean, a whole kind "
                    "such as units, or economy, account, order_rules or "
                    "lane_rules",
                    options->names),
                LanguageFlag(options->language, "the descriptions"),
                JsonFlag(options->json), CatalogFlags(options->catalog)},
      .run = [options] { return RunCatalogShow(*options); },
  };
}

}  // namespace lanesim::cli
