#include "sim/meta/report/entry_stats.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sim/meta/jackknife.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxListedPeers = 64;

std::optional<Replicates> SynergyOverOthers(const BattleCounts& counts,
                                            int entry_index, int band) {
  const MeasuredEntries& entries = counts.population().entries();
  std::optional<Replicates> value =
      counts.Resample(Measure::kRemoval, entry_index, band);
  std::vector<Replicates> others;
  for (int other = 0; other < entries.size(); ++other) {
    if (other == entry_index || entries[other].kind != v1::ENTRY_KIND_SYNERGY)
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

// Returns the statistics of every measured entry, by its index.
std::vector<v1::EntryStats> StatsInBand(const BattleCounts& counts, int band) {
  const MeasuredEntries& entries = counts.population().entries();
  std::vector<v1::EntryStats> stats(entries.size());
  double weight = 0;
  for (const PopulationMember& member : counts.population().members()) {
    if (band != BattleCounts::kAllBands && member.band != band) continue;
    weight += member.weight;
    for (const Holding& holding : member.holdings) {
      v1::EntryStats& entry = stats[holding.entry_index];
      entry.set_holders(entry.holders() + 1);
      entry.set_usage(entry.usage() + member.weight);
    }
  }
  for (int entry_index = 0; entry_index < entries.size(); ++entry_index) {
    v1::EntryStats& entry = stats[entry_index];
    *entry.mutable_entry() = entries.NameOf(entry_index);
    entry.set_usage(Rounded(entry.usage() / weight));
    if (entry.holders() == 0) continue;
    if (const auto rate =
            EstimateMeasure(counts, Measure::kWinRate, entry_index, band))
      *entry.mutable_win_rate() = *rate;
    if (const auto value =
            EstimateMeasure(counts, Measure::kReplacement, entry_index, band))
      *entry.mutable_value_over_replacement() = *value;
  }
  return stats;
}

// Lists only the first peers, since whole lists would make the report's size
// quadratic in the catalog's.
void ListPeers(const MeasuredEntries& entries, const Peers& peers,
               v1::EntryStats& entry) {
  if (peers.size() > kMaxListedPeers && entry.holders() == 0) return;
  for (size_t i = 0; i < std::min(peers.size(), kMaxListedPeers); ++i)
    entry.add_peers(entries[peers[i]].id);
}

const char* VerdictWithoutTest(const v1::EntryStats& entry) {
  if (entry.holders() == 0) return "unused";
  if (!entry.has_value_over_replacement())
    return entry.peers().empty() && entry.has_removal_value() ? "no_peers"
                                                              : "thin";
  return entry.value_over_replacement().thin() ? "thin" : "";
}

void SetVerdicts(v1::MetaReport& report) {
  std::vector<v1::EntryStats*> tested;
  std::vector<double> p_values;
  for (v1::EntryStats& entry : *report.mutable_entries()) {
    entry.set_verdict(VerdictWithoutTest(entry));
    if (!entry.verdict().empty()) continue;
    tested.push_back(&entry);
    p_values.push_back(PValue(entry.value_over_replacement(), 0, kMinEffect));
  }
  for (size_t i = 0; const double q_value : QValues(p_values)) {
    v1::EntryStats& entry = *tested[i++];
    const v1::Estimate& value = entry.value_over_replacement();
    entry.set_q_value(Rounded(q_value));
    if (q_value <= kFalseDiscoveryRate) {
      entry.set_verdict(value.value() > 0 ? "too_strong" : "too_weak");
    } else {
      const bool within =
          value.low() >= -kMinEffect && value.high() <= kMinEffect;
      entry.set_verdict(within ? "in_line" : "unclear");
    }
  }
}

}  // namespace

std::optional<v1::Estimate> EstimateMeasure(const BattleCounts& counts,
                                            Measure measure, int entry_index,
                                            int band) {
  const std::optional<Replicates> replicates =
      measure == Measure::kReplacement &&
              counts.population().entries()[entry_index].kind ==
                  v1::ENTRY_KIND_SYNERGY
          ? SynergyOverOthers(counts, entry_index, band)
          : counts.Resample(measure, entry_index, band);
  if (!replicates) return std::nullopt;
  return replicates->ToEstimate(measure == Measure::kWinRate ? kShare
                                                             : kDifference);
}

void AddEntryStats(const BattleCounts& counts, v1::MetaReport& report) {
  const MeasuredEntries& entries = counts.population().entries();
  for (int entry_index = 0;
       v1::EntryStats & entry : StatsInBand(counts, BattleCounts::kAllBands)) {
    if (const auto duration = counts.Resample(Measure::kDuration, entry_index))
      entry.set_mean_duration_ms(
          std::round(duration->value * kLongestBattleMs));
    if (const auto removal =
            EstimateMeasure(counts, Measure::kRemoval, entry_index))
      *entry.mutable_removal_value() = *removal;
    ListPeers(entries, entries.PeersOf(entry_index), entry);
    *report.add_entries() = std::move(entry);
    ++entry_index;
  }
  SetVerdicts(report);
  for (int band = 0; band < report.bands_size(); ++band) {
    for (v1::EntryStats& entry : StatsInBand(counts, band)) {
      if (entry.holders() == 0) continue;
      entry.mutable_entry()->clear_name();
      entry.mutable_entry()->clear_name_ko();
      *report.mutable_bands(band)->add_entries() = std::move(entry);
    }
  }
}

}  // namespace lanesim::meta
