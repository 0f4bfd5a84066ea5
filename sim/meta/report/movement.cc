// Finds what changed between two meta reports.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

std::vector<v1::EntryMove> EntryMoves(const v1::MetaReport& previous,
                                      const v1::MetaReport& report) {
  std::map<std::pair<std::string, std::string>, const v1::EntryStats*> earlier;
  for (const v1::EntryStats& entry : previous.entries())
    earlier[{entry.entry().kind(), entry.entry().id()}] = &entry;

  std::vector<v1::EntryMove> moves;
  for (const v1::EntryStats& now : report.entries()) {
    const v1::EntryStats* found =
        earlier[{now.entry().kind(), now.entry().id()}];
    const v1::EntryStats& then =
        found == nullptr ? v1::EntryStats::default_instance() : *found;
    v1::EntryMove& move = moves.emplace_back();
    *move.mutable_entry() = now.entry();
    move.set_usage_change(Rounded(now.usage() - then.usage()));
    move.set_previous_verdict(found == nullptr ? "unused" : then.verdict());
    move.set_verdict(now.verdict());
    if (now.has_value_over_replacement() && then.has_value_over_replacement())
      *move.mutable_change() = Difference(now.value_over_replacement(),
                                          then.value_over_replacement());
  }
  return moves;
}

void MarkMoved(std::vector<v1::EntryMove>& moves) {
  std::vector<v1::EntryMove*> tested;
  std::vector<double> p_values;
  for (v1::EntryMove& move : moves) {
    if (!move.has_change() || move.change().thin()) continue;
    tested.push_back(&move);
    p_values.push_back(PValue(move.change(), 0, 0));
  }
  for (size_t i = 0; const double q_value : QValues(p_values))
    tested[i++]->set_moved(q_value <= kFalseDiscoveryRate);
}

}  // namespace

v1::Movement MovementSince(const v1::MetaReport& previous,
                           const v1::MetaReport& report) {
  v1::Movement movement;
  *movement.mutable_previous() = previous.stamp();
  movement.set_previous_median_duration_ms(
      previous.health().median_duration_ms());
  if (previous.ruling().rules())
    movement.set_previous_ruler(previous.ruling().archetype());

  std::vector<v1::EntryMove> moves = EntryMoves(previous, report);
  MarkMoved(moves);
  std::ranges::stable_sort(
      moves, std::greater(), [](const v1::EntryMove& move) {
        return std::pair(move.moved(), std::abs(move.change().value()));
      });
  for (v1::EntryMove& move : moves) {
    const bool flagged = move.verdict().starts_with("too_") ||
                         move.previous_verdict().starts_with("too_");
    if (move.moved() || (flagged && move.verdict() != move.previous_verdict()))
      *movement.add_entries() = std::move(move);
  }

  for (const v1::ArchetypeStats& now : report.archetypes()) {
    const auto then = std::ranges::find(previous.archetypes(), now.id(),
                                        &v1::ArchetypeStats::id);
    if (then == previous.archetypes().end()) continue;
    v1::ArchetypeMove& move = *movement.add_archetypes();
    move.set_id(now.id());
    move.set_share_change(Rounded(now.share() - then->share()));
    if (now.has_score() && then->has_score())
      *move.mutable_score_change() = Difference(now.score(), then->score());
  }
  return movement;
}

}  // namespace lanesim::meta
