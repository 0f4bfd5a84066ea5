// Reports how the archetypes score, and decides whether the best one dominates.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include "sim/meta/deck_profile.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

void ListArchetypes(
    const BattleCounts& counts, int band,
    google::protobuf::RepeatedPtrField<v1::ArchetypeStats>& list) {
  const auto in_band = [band](const PopulationMember& member) {
    return member.weight > 0 &&
           (band == BattleCounts::kAllBands || member.band == band);
  };
  std::array<int, kArchetypeCount> decks = {};
  std::array<double, kArchetypeCount> weights = {};
  for (const PopulationMember& member : counts.population().members()) {
    if (!in_band(member)) continue;
    ++decks[member.archetype];
    weights[member.archetype] += member.weight;
  }
  const double all_weight =
      std::accumulate(weights.begin(), weights.end(), 0.0);
  for (int archetype = 0; archetype < kArchetypeCount; ++archetype) {
    v1::ArchetypeStats& stats = *list.Add();
    stats.set_id(kArchetypes[archetype].id);
    stats.set_decks(decks[archetype]);
    if (decks[archetype] == 0) continue;
    stats.set_share(Rounded(weights[archetype] / all_weight));
    const auto score = counts.Resample(Measure::kArchetype, archetype, band);
    if (!score) continue;
    *stats.mutable_score() = score->ToShare();
    const int rivals =
        counts.population().CountPlayers([&](const PopulationMember& member) {
          return in_band(member) && member.archetype != archetype;
        });
    if (rivals < kMinPlayers) stats.mutable_score()->set_thin(true);
  }
}

// Returns the score of archetype `a` against `b`. It averages the battles with
// either as side A, so that the scores of the two add up to 1.
std::optional<Replicates> MatchupScore(const BattleCounts& counts, int a,
                                       int b) {
  const auto ours = counts.Resample(Measure::kMatchup, a * kArchetypeCount + b);
  const auto theirs =
      counts.Resample(Measure::kMatchup, b * kArchetypeCount + a);
  if (!ours || !theirs) return std::nullopt;
  Replicates score = ours->Combine(0.5, *theirs, -0.5);
  score.value += 0.5;
  return score;
}

void SetRuling(v1::MetaReport& report) {
  std::vector<const v1::ArchetypeStats*> tested;
  std::vector<double> p_values;
  for (const v1::ArchetypeStats& stats : report.archetypes()) {
    if (!stats.has_score() || stats.score().thin()) continue;
    tested.push_back(&stats);
    p_values.push_back(PValue(stats.score(), 0.5, kMinEffect));
  }
  v1::Ruling& ruling = *report.mutable_ruling();
  if (tested.empty()) return;
  const auto best = std::ranges::max_element(
      tested, {},
      [](const v1::ArchetypeStats* stats) { return stats->score().value(); });
  ruling.set_archetype((*best)->id());
  const bool beaten = std::ranges::any_of(
      report.archetype_matchups(), [&](const v1::ArchetypeMatchup& matchup) {
        return matchup.archetype() == ruling.archetype() &&
               !matchup.score().thin() && matchup.score().high() < 0.5;
      });
  ruling.set_rules(!beaten && (*best)->score().value() > 0.5 &&
                   QValues(p_values)[best - tested.begin()] <=
                       kFalseDiscoveryRate);
}

}  // namespace

const v1::Estimate& BestArchetypeScore(const v1::MetaReport& report) {
  return std::ranges::find(report.archetypes(), report.ruling().archetype(),
                           &v1::ArchetypeStats::id)
      ->score();
}

void AddArchetypeStats(const BattleCounts& counts, v1::MetaReport& report) {
  ListArchetypes(counts, BattleCounts::kAllBands, *report.mutable_archetypes());
  for (int band = 0; band < report.bands_size(); ++band)
    ListArchetypes(counts, band,
                   *report.mutable_bands(band)->mutable_archetypes());
  for (int a = 0; a < kArchetypeCount; ++a) {
    for (int b = 0; b < kArchetypeCount; ++b) {
      const std::optional<Replicates> score = MatchupScore(counts, a, b);
      if (!score) continue;
      v1::ArchetypeMatchup& matchup = *report.add_archetype_matchups();
      matchup.set_archetype(kArchetypes[a].id);
      matchup.set_opponent(kArchetypes[b].id);
      *matchup.mutable_score() = score->ToShare();
    }
  }
  SetRuling(report);
}

}  // namespace lanesim::meta
