#include "service/cli/catalog_show_command.h"

#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/output.h"
#include "service/cli/print/card_text.h"
#include "service/cli/print/json_string.h"
#include "service/cli/print/table.h"
#include "sim/describe/card.h"
#include "sim/describe/entries.h"
#include "sim/explain/words.h"
#include "sim/text/quote.h"

namespace lanesim::cli {
namespace {

struct ShowOptions {
  std::vector<std::string> names;
  CatalogChoice catalog;
  bool json = false;
};

using ShownEntries = std::vector<describe::Entry>;

// An error has a line for each unknown name.
absl::StatusOr<ShownEntries> ChooseEntries(
    const ShownEntries& all, const std::vector<std::string>& names) {
  if (names.empty()) return all;
  ShownEntries chosen;
  std::vector<std::string> errors;
  for (const std::string& name : names) {
    const absl::StatusOr<ShownEntries> found = describe::Find(all, name);
    if (found.ok()) {
      chosen.insert(chosen.end(), found->begin(), found->end());
    } else {
      errors.emplace_back(found.status().message());
    }
  }
  if (errors.empty()) return chosen;
  return absl::InvalidArgumentError(absl::StrJoin(errors, "\n"));
}

std::string EntryList(const ShownEntries& entries) {
  std::vector<Table::Row> rows;
  for (const describe::Entry& entry : entries) {
    rows.push_back(
        {entry.Key(), text::Escape(entry.name), text::Escape(entry.name_ko)});
  }
  return Table({{"Entry", Table::Align::kLeft},
                {"Name", Table::Align::kLeft},
                {"Korean name", Table::Align::kLeft}})
      .Format(rows);
}

std::string EntryCards(const ShownEntries& entries,
                       const v1::Catalog& catalog) {
  return absl::StrJoin(
      entries, "\n", [&](std::string* out, const describe::Entry& entry) {
        std::vector<std::string> heading = {
            entry.Key(), text::Escape(entry.name), text::Escape(entry.name_ko)};
        std::erase(heading, "");
        absl::StrAppend(out, absl::StrJoin(heading, "  "), "\n",
                        CardText(describe::CardOf(entry, catalog), "  "));
      });
}

std::string EntriesJson(const ShownEntries& entries,
                        const catalog::Catalog& catalog) {
  const auto json_of = [&](const describe::Entry& entry) {
    return absl::StrCat(
        R"({"key":)", JsonString(entry.Key()), R"(,"kind":)",
        JsonString(explain::KindName(entry.kind)), R"(,"id":)",
        JsonString(entry.id), R"(,"name":)", JsonString(entry.name),
        R"(,"name_ko":)", JsonString(entry.name_ko), ",",
        CardJson(describe::CardOf(entry, catalog.proto())), "}");
  };
  return absl::StrCat(R"({"catalog_version":)", JsonString(catalog.version()),
                      R"(,"entries":)", JsonArrayOf(entries, json_of), "}\n");
}

absl::Status RunCatalogShow(const ShowOptions& options) {
  const auto catalog = options.catalog.Load();
  if (!catalog.ok()) return catalog.status();
  const v1::Catalog& proto = (*catalog)->proto();
  const absl::StatusOr<ShownEntries> entries =
      ChooseEntries(describe::Entries(proto), options.names);
  if (!entries.ok()) return entries.status();
  if (options.json) return Print(EntriesJson(*entries, **catalog));
  return Print(options.names.empty() ? EntryList(*entries)
                                     : EntryCards(*entries, proto));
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
      .flags = {ListFlag("ENTRY", "",
                         "An id, KIND.ID, a name in English or Korean, or a "
                         "whole kind such as units",
                         options->names),
                JsonFlag(options->json), CatalogFlag(options->catalog),
                SetFlag(options->catalog)},
      .run = [options] { return RunCatalogShow(*options); },
  };
}

}  // namespace lanesim::cli
