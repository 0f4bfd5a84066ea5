#include "sim/audit/audit.h"

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/audit/mechanics.h"
#include "sim/audit/partners.h"
#include "sim/audit/parts.h"
#include "sim/audit/reasons.h"
#include "sim/audit/run_content.h"
#include "sim/audit/search.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/terms.h"
#include "sim/engine/inputs.h"

namespace lanesim::audit {
namespace {

constexpr uint32_t kReportFormatVersion = 1;

absl::StatusOr<std::set<std::string>> KeysOfNamed(
    const v1::Catalog& catalog, absl::Span<const std::string> names) {
  const catalog::NameIndex index(catalog);
  std::set<std::string> keys;
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const auto found, index.Select(name));
    if (found.front().kind == v1::ENTRY_KIND_UPGRADE)
      return absl::InvalidArgumentError(
          text::Quote(name) + ": an account's upgrades are not audited");
    for (const catalog::CatalogEntry& entry : found) keys.insert(entry.Key());
  }
  return keys;
}

v1::EntryAudit AuditEntry(const v1::Catalog& catalog,
                          const PartnerIndex& partners,
                          const catalog::CatalogEntry& entry,
                          PartSearch& search) {
  v1::EntryAudit verdict;
  verdict.set_kind(catalog::ValueName(entry.kind));
  verdict.set_id(entry.id);
  std::vector<std::string> reasons;
  const std::vector<EntryPart> parts = PartsOf(entry);
  for (const EntryPart& part : parts) {
    const SearchResult result = search.Run(part);
    const std::string reason =
        result.works() ? "" : ReasonFor(catalog, partners, part, result);
    if (!verdict.has_battle() || (!result.works() && reasons.empty()))
      *verdict.mutable_battle() = result.battle;
    if (part.type == EntryPart::Type::kNothing) {
      reasons.push_back(reason);
      continue;
    }
    if (!result.works())
      reasons.push_back(absl::StrCat(part.Name(), ": ", reason));
    v1::AbilityAudit& ability = *verdict.add_abilities();
    ability.set_id(part.Name());
    ability.set_status(result.works() ? kWorks : kNeverFires);
    ability.set_reason(reason);
    *ability.mutable_battle() = result.battle;
    ability.set_battles_tried(result.battles_tried);
  }
  verdict.set_status(kWorks);
  if (!reasons.empty())
    verdict.set_status(reasons.size() < parts.size() ? kPartial : kNeverFires);
  verdict.set_reason(absl::StrJoin(reasons, "; "));
  return verdict;
}

}  // namespace

absl::StatusOr<v1::AuditReport> Audit(const catalog::Catalog& catalog,
                                      absl::Span<const std::string> names) {
  const std::vector<catalog::CatalogEntry> entries = BattleEntriesOf(catalog);
  ASSIGN_OR_RETURN(const auto named, KeysOfNamed(catalog.proto(), names));
  const auto is_wanted = [&](const catalog::CatalogEntry& entry) {
    return names.empty() || named.contains(entry.Key());
  };

  v1::AuditReport report;
  report.set_format_version(kReportFormatVersion);
  report.set_rules_version(engine::kRulesVersion);
  report.set_catalog_version(catalog.version());
  std::map<std::string, v1::MechanicUse*> uses;
  for (const std::string& mechanic : AllMechanics()) {
    uses[mechanic] = report.add_mechanics();
    uses[mechanic]->set_name(mechanic);
  }

  const PartnerIndex partners(catalog.proto(), entries);
  PartSearch search(catalog, partners);
  for (const catalog::CatalogEntry& entry : entries) {
    if (!is_wanted(entry)) continue;
    *report.add_entries() =
        AuditEntry(catalog.proto(), partners, entry, search);
    for (const std::string& mechanic : MechanicsOf(*entry.message))
      uses[mechanic]->add_entries(entry.Key());
  }
  std::vector<catalog::CatalogEntry> run_entries =
      catalog::Entries(catalog.proto());
  std::erase_if(run_entries, [&](const catalog::CatalogEntry& entry) {
    return catalog::ActsInBattles(entry.kind) ||
           entry.kind == v1::ENTRY_KIND_UPGRADE || !is_wanted(entry);
  });
  for (v1::EntryAudit& verdict : AuditRunEntries(catalog, run_entries))
    *report.add_entries() = std::move(verdict);
  return report;
}

}  // namespace lanesim::audit
