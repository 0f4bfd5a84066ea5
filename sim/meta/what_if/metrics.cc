#include "sim/meta/what_if/metrics.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/terms.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {
namespace {

// Returns "KIND.ID" if `of` is one of the ids, with or without that kind.
absl::StatusOr<std::string> SubjectAmong(const std::string& of,
                                         const std::string& kind,
                                         const std::vector<std::string>& ids) {
  const std::string id(
      absl::StripPrefix(absl::AsciiStrToLower(of), kind + "."));
  if (std::ranges::count(ids, id) > 0) return absl::StrCat(kind, ".", id);
  const std::vector<std::string_view> choices(ids.begin(), ids.end());
  return absl::InvalidArgumentError(
      absl::StrCat("there is no ", kind, " ", text::Quote(of),
                   text::DidYouMeanOrChoices(id, choices)));
}

absl::StatusOr<std::string> TierSubject(const std::string& of) {
  std::vector<std::string> ids;
  for (int tier = v1::MONSTER_TIER_BRONZE; tier <= v1::MonsterTier_MAX; ++tier)
    ids.push_back(catalog::ValueName(static_cast<v1::MonsterTier>(tier)));
  return SubjectAmong(of, "tier", ids);
}

absl::StatusOr<std::string> ArchetypeSubject(const std::string& of) {
  std::vector<std::string> ids(kArchetypeCount);
  std::ranges::transform(kArchetypes, ids.begin(), &ArchetypeName::id);
  return SubjectAmong(of, "archetype", ids);
}

// `of` is an entry, or an entry and one of its abilities with a dot between.
absl::StatusOr<std::string> AbilitySubject(const MeasuredEntries& entries,
                                           const std::string& of) {
  absl::StatusOr<int> index = entries.Find(of);
  const size_t dot = index.ok() ? std::string::npos : of.rfind('.');
  if (dot != std::string::npos) {
    const absl::StatusOr<int> owner = entries.Find(
        std::string(absl::StripSuffix(of.substr(0, dot), ".abilities")));
    if (owner.ok()) index = owner;
  }
  RETURN_IF_ERROR(index.status());
  std::vector<std::string> ids;
  for (const v1::Ability* ability : entries[*index].abilities) {
    if (!ability->has_passive()) ids.push_back(ability->id());
  }
  if (ids.empty()) {
    return absl::InvalidArgumentError(entries[*index].Key() +
                                      " has no ability that fires");
  }
  std::string entry = SubjectOf(entries.NameOf(*index));
  if (dot == std::string::npos) return entry;
  ASSIGN_OR_RETURN(const std::string ability,
                   SubjectAmong(of.substr(dot + 1), "ability", ids));
  return entry + ability.substr(ability.find('.'));
}

absl::StatusOr<std::string> SubjectOfCriterion(const MeasuredEntries& entries,
                                               const Criterion& criterion) {
  const std::string& metric = criterion.metric;
  if (metric == "tier_win_rate") return TierSubject(criterion.of);
  if (metric == "firing_rate") return AbilitySubject(entries, criterion.of);
  absl::StatusOr<std::string> archetype = ArchetypeSubject(criterion.of);
  if (metric == "archetype_score" || (metric == "score" && archetype.ok()))
    return archetype;
  ASSIGN_OR_RETURN(const int index, entries.Find(criterion.of));
  return SubjectOf(entries.NameOf(index));
}

// Returns why an experiment cannot judge the criterion, or "" if it can.
std::string FaultInExperiment(const Criterion& criterion, bool on_runs) {
  const std::string& name = criterion.metric;
  const bool of_runs = IsMonsterMetric(name) ||
                       std::ranges::count(kRunMetrics, name, &Metric::name) > 0;
  if (of_runs && !on_runs)
    return name + " is measured on whole runs, so it needs --runs";
  if (!of_runs && on_runs && name != "score" && !IsLaneMetric(name))
    return name + " is measured on a ladder, so it cannot go with --runs";
  const Metric& metric = MetricNamed(name);
  if (!criterion.within || !criterion.of.empty() || !metric.of_entries ||
      metric.worst_of != nullptr)
    return "";
  return "without `of`, one entry would be enough to meet `within`; to bound "
         "them all, write a `stop if` line for each side";
}

}  // namespace

const std::vector<Metric>& AllMetrics() {
  static const auto* const kAll = [] {
    auto* all =
        new std::vector<Metric>(kLadderMetrics.begin(), kLadderMetrics.end());
    all->push_back(kTrialScore);
    all->insert(all->end(), kMonsterMetrics.begin(), kMonsterMetrics.end());
    all->insert(all->end(), kRunMetrics.begin(), kRunMetrics.end());
    all->insert(all->end(), kLaneMetrics.begin(), kLaneMetrics.end());
    return all;
  }();
  return *kAll;
}

const Metric& MetricNamed(const std::string& name) {
  return *std::ranges::find(AllMetrics(), name, &Metric::name);
}

bool IsMonsterMetric(const std::string& name) {
  return std::ranges::count(kMonsterMetrics, name, &Metric::name) > 0;
}

bool IsLaneMetric(const std::string& name) {
  return std::ranges::count(kLaneMetrics, name, &Metric::name) > 0;
}

absl::StatusOr<std::vector<Criterion>> ReadExperimentCriteria(
    const std::string& contents, const std::string& name, bool on_runs) {
  ASSIGN_OR_RETURN(auto criteria, ReadCriteria(contents, name, AllMetrics()));
  std::vector<std::string> faults;
  for (const Criterion& criterion : criteria) {
    const std::string fault = FaultInExperiment(criterion, on_runs);
    if (!fault.empty())
      faults.push_back(absl::StrCat(criterion.place, ": ", fault));
  }
  if (faults.empty()) return criteria;
  // The two sides of a line with `within` have the same fault.
  faults.erase(std::ranges::unique(faults).begin(), faults.end());
  return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
}

absl::Status ResolveSubject(const MeasuredEntries& entries,
                            Criterion& criterion) {
  if (criterion.of.empty()) return absl::OkStatus();
  const absl::StatusOr<std::string> subject =
      SubjectOfCriterion(entries, criterion);
  if (!subject.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(criterion.place, ": ", subject.status().message()));
  }
  criterion.of = *subject;
  return absl::OkStatus();
}

}  // namespace lanesim::meta
