#include "sim/audit/audit.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/audit/entries.h"
#include "sim/audit/mechanics.h"
#include "sim/audit/partners.h"
#include "sim/audit/reasons.h"
#include "sim/audit/run_content.h"
#include "sim/audit/search.h"
#include "sim/engine/inputs.h"
#include "sim/explain/words.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::audit {
namespace {

constexpr uint32_t kReportFormatVersion = 1;

bool GoesBy(const Entry& entry, const std::string& name) {
  return name == entry.id || name == entry.Label();
}

// An entry of runs, as far as naming it goes.
Entry Named(const describe::Entry& entry) { return {entry.kind, entry.id}; }

absl::Status CheckName(const std::vector<Entry>& entries,
                       const std::string& name) {
  std::vector<std::string> known;
  for (const Entry& entry : entries) {
    if (GoesBy(entry, name)) return absl::OkStatus();
    known.push_back(name.find(':') == std::string::npos ? entry.id
                                                        : entry.Label());
  }
  const std::vector<std::string_view> candidates(known.begin(), known.end());
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown entry ", text::Quote(name), text::DidYouMean(name, candidates)));
}

v1::EntryAudit AuditEntry(const v1::Catalog& catalog, const Partners& partners,
                          const Entry& entry, Search& search) {
  v1::EntryAudit verdict;
  verdict.set_kind(explain::KindName(entry.kind));
  verdict.set_id(entry.id);
  std::vector<std::string> reasons;
  const std::vector<Part> parts = PartsOf(entry);
  for (const Part& part : parts) {
    const Finding finding = search.Run(part);
    const std::string reason =
        finding.works() ? "" : ReasonFor(catalog, partners, part, finding);
    if (!verdict.has_battle() || (!finding.works() && reasons.empty()))
      *verdict.mutable_battle() = finding.battle;
    if (part.type == Part::Type::kNothing) {
      reasons.push_back(reason);
      continue;
    }
    if (!finding.works())
      reasons.push_back(absl::StrCat(part.Name(), ": ", reason));
    v1::AbilityAudit& ability = *verdict.add_abilities();
    ability.set_id(part.Name());
    ability.set_status(finding.works() ? kWorks : kNeverFires);
    ability.set_reason(reason);
    *ability.mutable_battle() = finding.battle;
    ability.set_battles_tried(finding.battles_tried);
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
  const std::vector<Entry> entries = EntriesOf(catalog);
  std::vector<describe::Entry> of_runs = RunEntriesOf(catalog.proto());
  std::vector<Entry> known = entries;
  std::ranges::transform(of_runs, std::back_inserter(known), Named);
  for (const std::string& name : names) {
    if (absl::Status status = CheckName(known, name); !status.ok())
      return status;
  }
  const auto is_wanted = [&](const Entry& entry) {
    return names.empty() ||
           std::ranges::any_of(names, std::bind_front(GoesBy, entry));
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

  const Partners partners(catalog.proto(), entries);
  Search search(catalog, partners);
  for (const Entry& entry : entries) {
    if (!is_wanted(entry)) continue;
    *report.add_entries() =
        AuditEntry(catalog.proto(), partners, entry, search);
    for (const std::string& mechanic : MechanicsOf(*entry.message))
      uses[mechanic]->add_entries(entry.Label());
  }
  std::erase_if(of_runs, [&](const describe::Entry& entry) {
    return !is_wanted(Named(entry));
  });
  for (v1::EntryAudit& verdict : AuditRunEntries(catalog, of_runs))
    *report.add_entries() = std::move(verdict);
  return report;
}

}  // namespace lanesim::audit
