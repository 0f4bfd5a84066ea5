// `lanesim catalog audit` shows that each entry changes a battle.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lanesim/v1/audit.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/text_table.h"
#include "sim/audit/audit.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"

namespace lanesim::cli {
namespace {

struct AuditOptions {
  std::vector<std::string> entries;
  bool json = false;
  bool strict = false;
  bool mechanics = false;
  CatalogOptions catalog;
};

// Returns the command that plays this battle, without the flags that choose the
// catalog.
std::string AuditBattleLine(const v1::AuditBattle& battle) {
  std::string line = absl::StrCat(
      "lanesim battle '", decks::DeckLine(battle.deck()), "' '",
      decks::DeckLine(battle.opponent()), "' --seed ", battle.seed());
  for (const std::string& terrain : battle.rules().terrain())
    absl::StrAppend(&line, " --terrain ", terrain);
  if (battle.rules().chance() == v1::CHANCE_COUNTER)
    line += " --chance counter";
  if (battle.rules().disable_synergies()) line += " --disable-synergies";
  return line;
}

std::string EntryAuditText(const v1::EntryAudit& entry) {
  std::string text =
      absl::StrCat(entry.kind(), " ", entry.id(), ": ", entry.status(), "\n");
  if (entry.abilities().empty())
    absl::StrAppend(&text, "  ", entry.reason(), entry.battle().change(), "\n");
  for (const v1::AbilityAudit& ability : entry.abilities()) {
    absl::StrAppend(&text, "  ", ability.id(), " ", ability.status(), ": ",
                    ability.reason(), ability.battle().change(), "\n");
    absl::StrAppend(&text, "    ", AuditBattleLine(ability.battle()), "\n");
  }
  return text + "\n";
}

std::string MechanicUsesText(const v1::AuditReport& report) {
  std::vector<TextTable::Row> rows;
  for (const v1::MechanicUse& use : report.mechanics()) {
    rows.push_back({use.name(), use.entries().empty()
                                    ? "-"
                                    : absl::StrJoin(use.entries(), " ")});
  }
  TextTable table(
      {{"Mechanic", TextTable::kLeft}, {"Used by", TextTable::kLeft}});
  return table.Format(rows) + "\n";
}

int64_t CountWithStatus(const v1::AuditReport& report, const char* status) {
  return std::ranges::count(report.entries(), status, &v1::EntryAudit::status);
}

std::string AuditText(const v1::AuditReport& report,
                      const AuditOptions& options) {
  std::string text = options.mechanics ? MechanicUsesText(report) : "";
  for (const v1::EntryAudit& entry : report.entries()) {
    if (!options.entries.empty() || entry.status() != audit::kWorks)
      text += EntryAuditText(entry);
  }
  std::vector<std::string> counts;
  for (const char* status :
       {audit::kWorks, audit::kPartial, audit::kNeverFires})
    counts.push_back(absl::StrCat(
        text::FormatInteger(CountWithStatus(report, status)), " ", status));
  return absl::StrCat(text, "Catalog ", report.catalog_version(), ": ",
                      absl::StrJoin(counts, ", "), "\n");
}

absl::Status RunCatalogAudit(const AuditOptions& options) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  ASSIGN_OR_RETURN(const auto report, audit::Audit(*catalog, options.entries));
  RETURN_IF_ERROR(options.json ? PrintJson(report)
                               : Print(AuditText(report, options)));
  const bool all_work =
      CountWithStatus(report, audit::kWorks) == report.entries_size();
  return options.strict && !all_work ? NegativeVerdict() : absl::OkStatus();
}

}  // namespace

Command CatalogAuditCommand() {
  const auto options = std::make_shared<AuditOptions>();
  return {
      .name = "audit",
      .summary = "Show that each entry changes a battle, or say why not",
      .details =
          "Each ability is played with and without its effects, on the same "
          "decks and seed. Entries that work are only counted, unless they are "
          "named.",
      .examples = {"lanesim catalog audit --catalog patch.txtpb --strict",
                   "lanesim catalog audit scarecrow statuses.poison"},
      .flags = {ListFlag("ENTRY", "",
                         "An entry to audit, named as for `catalog show` "
                         "(default: every entry)",
                         options->entries),
                SwitchFlag("--strict",
                           "Exit with status 3 unless every entry works",
                           options->strict),
                SwitchFlag("--mechanics",
                           "List the entries that use each mechanic",
                           options->mechanics),
                JsonFlag(options->json), CatalogFlags(options->catalog)},
      .run = [options] { return RunCatalogAudit(*options); },
  };
}

}  // namespace lanesim::cli
