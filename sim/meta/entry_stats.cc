#include "sim/meta/entry_stats.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sim/meta/estimate.h"
#include "sim/meta/tally.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxListedPeers = 64;

std::optional<Replicates> SynergyOverOthers(const Subjects& subjects,
                                            const Counts& counts, int subject,
                                            int band) {
  std::optional<Replicates> value =
      counts.Resample(Measure::kRemoval, subject, band);
  std::vector<Replicates> others;
  for (int other = 0; other < subjects.size(); ++other) {
    if (other == subject ||
        subjects[other].entry.kind != v1::ENTRY_KIND_SYNERGY)
      continue;
    const auto removal = counts.Resample(Measure::kRemoval, other, band);
    if (removal && !removal->ToEstimate(kDifference).thin())
      others.push_back(*removal);
  }
  if (!value || others.empty()) return std::nullopt;
  const int holders = value->holders;
  for (const Replicates& other : others)
    value = value->Combine(1, other, -1.0 / others.size());
  value->holders = holders;
  return value;
}

// One for each subject.
std::vector<v1::EntryStats> StatsAmong(const Population& population,
                                       const Counts& counts, int band) {
  const Subjects& subjects = population.subjects();
  std::vector<v1::EntryStats> entries(subjects.size());
  double weight = 0;
  for (const Member& member : population.members()) {
    if (band != Counts::kAllBands && member.band != band) continue;
    weight += member.weight;
    for (const Holding& holding : member.holdings) {
      v1::EntryStats& entry = entries[holding.subject];
      entry.set_holders(entry.holders() + 1);
      entry.set_usage(entry.usage() + member.weight);
    }
  }
  for (int subject = 0; subject < subjects.size(); ++subject) {
    v1::EntryStats& entry = entries[subject];
    *entry.mutable_entry() = subjects[subject].Name();
    entry.set_usage(Rounded(entry.usage() / weight));
    if (entry.holders() == 0) continue;
    if (const auto rate =
            Measured(subjects, counts, Measure::kWinRate, subject, band))
      *entry.mutable_win_rate() = *rate;
    if (const auto value =
            Measured(subjects, counts, Measure::kReplacement, subject, band))
      *entry.mutable_value_over_replacement() = *value;
  }
  return entries;
}

// Whole lists would make the report quadratic in the catalog.
void ListPeers(const Subjects& subjects, const Peers& peers,
               v1::EntryStats& entry) {
  if (peers.size() > kMaxListedPeers && entry.holders() == 0) return;
  for (size_t i = 0; i < std::min(peers.size(), kMaxListedPeers); ++i)
    entry.add_peers(subjects[peers[i]].entry.id);
}

const char* VerdictWithoutTest(const v1::EntryStats& entry) {
  if (entry.holders() == 0) return "unused";
  if (!entry.has_value_over_replacement())
    return entry.peers().empty() && entry.has_removal_value() ? "no_peers"
                                                              : "thin";
  return entry.value_over_replacement().thin() ? "thin" : "";
}

void Judge(v1::MetaReport& report) {
  std::vector<v1::EntryStats*> tested;
  std::vector<double> p_values;
  for (v1::EntryStats& entry : *report.mutable_entries()) {
    entry.set_verdict(VerdictWithoutTest(entry));
    if (!entry.verdict().empty()) continue;
    tested.push_back(&entry);
    p_values.push_back(PValue(entry.value_over_replacement(), 0, kLeastEffect));
  }
  for (size_t i = 0; const double q_value : QValues(p_values)) {
    v1::EntryStats& entry = *tested[i++];
    const v1::Estimate& value = entry.value_over_replacement();
    entry.set_q_value(Rounded(q_value));
    if (q_value <= kFalseDiscoveryRate) {
      entry.set_verdict(value.value() > 0 ? "too_strong" : "too_weak");
    } else {
      const bool within =
          value.low() >= -kLeastEffect && value.high() <= kLeastEffect;
      entry.set_verdict(within ? "in_line" : "unclear");
    }
  }
}

}  // namespace

std::optional<v1::Estimate> Measured(const Subjects& subjects,
                                     const Counts& counts, Measure measure,
                                     int subject, int band) {
  const std::optional<Replicates> replicates =
      measure == Measure::kReplacement &&
              subjects[subject].entry.kind == v1::ENTRY_KIND_SYNERGY
          ? SynergyOverOthers(subjects, counts, subject, band)
          : counts.Resample(measure, subject, band);
  if (!replicates) return std::nullopt;
  return replicates->ToEstimate(measure == Measure::kWinRate ? kShare
                                                             : kDifference);
}

void AddEntryStats(const Population& population, const Counts& counts,
                   v1::MetaReport& report) {
  const Subjects& subjects = population.subjects();
  for (int subject = 0; v1::EntryStats & entry :
                        StatsAmong(population, counts, Counts::kAllBands)) {
    if (const auto duration = counts.Resample(Measure::kDuration, subject))
      entry.set_mean_duration_ms(
          std::round(duration->value * kLongestBattleMs));
    if (const auto removal =
            Measured(subjects, counts, Measure::kRemoval, subject))
      *entry.mutable_removal_value() = *removal;
    ListPeers(subjects, subjects[subject].peers, entry);
    *report.add_entries() = std::move(entry);
    ++subject;
  }
  Judge(report);
  for (int band = 0; band < report.bands_size(); ++band) {
    for (v1::EntryStats& entry : StatsAmong(population, counts, band)) {
      if (entry.holders() == 0) continue;
      entry.mutable_entry()->clear_name();
      entry.mutable_entry()->clear_name_ko();
      *report.mutable_bands(band)->add_entries() = std::move(entry);
    }
  }
}

}  // namespace lanesim::meta
