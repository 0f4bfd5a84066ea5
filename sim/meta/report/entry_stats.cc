#include "sim/meta/report/entry_stats.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "sim/meta/jackknife.h"
#include "sim/meta/report/decisive_share.h"
#include "sim/meta/report/scale_rating.h"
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
    if (removal && !removal->thin()) others.push_back(*removal);
  }
  if (!value || others.empty()) return std::nullopt;
  const int holders = value->holders;
  for (const Replicates& other : others)
    value = value->Combine(1, other, -1.0 / others.size());
  value->holders = holders;
  return value;
}

std::optional<v1::Estimate> ValueOverPar(
    const std::map<int, EntryRating>& ratings, int entry_index, int band) {
  const auto rating = ratings.find(entry_index);
  if (rating == ratings.end() || !rating->second.values.contains(band))
    return std::nullopt;
  return rating->second.values.at(band).ToEstimate(kDifference);
}

// Returns the statistics of every measured entry, by its index.
std::vector<v1::EntryStats> StatsInBand(
    const BattleCounts& counts, const std::map<int, EntryRating>& ratings,
    int band) {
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
    if (entry.holders() == 0) continue;
    entry.set_usage(Rounded(entry.usage() / weight));
    if (const auto rate =
            EstimateMeasure(counts, Measure::kWinRate, entry_index, band))
      *entry.mutable_win_rate() = *rate;
    if (const auto value =
            EstimateMeasure(counts, Measure::kReplacement, entry_index, band))
      *entry.mutable_value_over_replacement() = *value;
    if (const auto value = ValueOverPar(ratings, entry_index, band))
      *entry.mutable_value_over_par() = *value;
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

// Returns the number of players who hold each entry.
std::vector<int> CountHoldingPlayers(const Population& population) {
  std::vector<int> members = population.active_members();
  std::ranges::sort(members, {},
                    [&](int member) { return population[member].player; });
  std::vector<int> players(population.entries().size());
  std::vector<int> last_player(players.size(), -1);
  for (const int member : members) {
    const int player = population[member].player;
    for (const Holding& holding : population[member].holdings) {
      if (std::exchange(last_player[holding.entry_index], player) != player)
        ++players[holding.entry_index];
    }
  }
  return players;
}

// Adds the figures that only the whole ladder has, and the verdict if it needs
// no test.
void AddWholeLadderFigures(const BattleCounts& counts, int entry_index,
                           v1::EntryStats& entry) {
  const MeasuredEntries& entries = counts.population().entries();
  if (const auto duration = counts.Resample(Measure::kDuration, entry_index))
    entry.set_mean_duration_ms(std::round(duration->value * kLongestBattleMs));
  if (const auto removal =
          EstimateMeasure(counts, Measure::kRemoval, entry_index))
    *entry.mutable_removal_value() = *removal;
  ListPeers(entries, entries.PeersOf(entry_index), entry);
  entry.set_scale(entries.ScaleOf(entry_index).name);
  entry.set_rank(RankNameOf(entries[entry_index]).id);

  if (const auto share = DecisiveShare(counts, entry_index))
    entry.set_decisive_share(Rounded(*share));
  if (entry.holders() == 0) {
    entry.set_verdict("unused");
  } else if (!entry.has_value_over_par()) {
    const Scale& scale = entries.ScaleOf(entry_index);
    const bool alone =
        scale.by_removal ? scale.entries.size() < 2 : entry.peers().empty();
    entry.set_verdict(alone && entry.has_removal_value() ? "no_peers" : "thin");
  } else if (entry.value_over_par().thin()) {
    entry.set_verdict("thin");
  }
}

// Gives a verdict to each entry that has none yet.
void TestAgainstPar(v1::MetaReport& report) {
  std::vector<v1::EntryStats*> tested;
  std::vector<double> p_values;
  for (v1::EntryStats& entry : *report.mutable_entries()) {
    if (!entry.verdict().empty()) continue;
    tested.push_back(&entry);
    p_values.push_back(
        PValue(entry.value_over_par(), 0, kMinEffect + entry.par_sway()));
  }
  for (size_t i = 0; const double q_value : QValues(p_values)) {
    v1::EntryStats& entry = *tested[i++];
    const v1::Estimate& value = entry.value_over_par();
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
  if (measure == Measure::kOverPar) {
    const Scale& scale = counts.population().entries().ScaleOf(entry_index);
    return ValueOverPar(RateScale(counts, scale, UselessEntries(counts, scale)),
                        entry_index, band);
  }
  const std::optional<Replicates> replicates =
      measure == Measure::kReplacement &&
              counts.population().entries()[entry_index].kind ==
                  v1::ENTRY_KIND_SYNERGY
          ? SynergyOverOthers(counts, entry_index, band)
          : counts.Resample(measure, entry_index, band);
  if (!replicates) return std::nullopt;
  if (measure == Measure::kRemoval) return replicates->ToSkewedDifference();
  return measure == Measure::kWinRate ? replicates->ToShare()
                                      : replicates->ToEstimate(kDifference);
}

void AddEntryStats(const BattleCounts& counts, v1::MetaReport& report) {
  const MeasuredEntries& entries = counts.population().entries();
  std::map<int, EntryRating> ratings;
  std::set<int> all_useless;
  for (const Scale& scale : entries.scales()) {
    std::set<int> useless = UselessEntries(counts, scale);
    ratings.merge(RateScale(counts, scale, useless));
    all_useless.merge(useless);
  }
  const std::vector<int> players = CountHoldingPlayers(counts.population());
  for (v1::EntryStats& entry :
       StatsInBand(counts, ratings, BattleCounts::kAllBands)) {
    entry.set_players(players[report.entries_size()]);
    AddWholeLadderFigures(counts, report.entries_size(), entry);
    *report.add_entries() = std::move(entry);
  }
  for (const auto& [entry_index, rating] : ratings) {
    v1::EntryStats& entry = *report.mutable_entries(entry_index);
    entry.set_par(Rounded(rating.par));
    entry.set_strength(Rounded(entry.par() + entry.value_over_par().value()));
    entry.set_par_sway(Rounded(entry.value_over_par().value() > 0
                                   ? rating.sway.up
                                   : rating.sway.down));
    for (const int other : rating.near_par)
      entry.add_near_par(entries[other].id);
  }
  for (const int entry_index : all_useless)
    report.mutable_entries(entry_index)->set_verdict("useless");
  TestAgainstPar(report);
  for (int band = 0; band < report.bands_size(); ++band) {
    for (v1::EntryStats& entry : StatsInBand(counts, ratings, band)) {
      if (entry.holders() == 0) continue;
      entry.mutable_entry()->clear_name();
      entry.mutable_entry()->clear_name_ko();
      *report.mutable_bands(band)->add_entries() = std::move(entry);
    }
  }
}

}  // namespace lanesim::meta
