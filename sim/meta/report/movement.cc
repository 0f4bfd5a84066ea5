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

// A change of less than this is not a move.
constexpr double kMinMove = 0.01;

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
    if (now.has_value_over_replacement() && then.has_value_over_replacement()) {
      // A report of lanesim 0.1, which counts no players, took every deck for
      // an independent sample. So its errors may be far too small.
      v1::Estimate before = then.value_over_replacement();
      if (then.players() == 0) {
        before.set_std_error(std::max(
            before.std_error(), now.value_over_replacement().std_error()));
      }
      *move.mutable_change() = Difference(now.value_over_replacement(), before);
    }
    if (now.has_value_over_par() && then.has_value_over_par())
      *move.mutable_par_change() =
          Difference(now.value_over_par(), then.value_over_par());
  }
  return moves;
}

// Returns the moves that are significant, by the figure that `change_of` picks,
// with the greatest first.
std::vector<v1::EntryMove> SignificantMoves(std::vector<v1::EntryMove> moves,
                                            auto change_of) {
  std::erase_if(moves, [&](const v1::EntryMove& move) {
    return !change_of(move).has_low() || change_of(move).thin();
  });
  std::vector<double> p_values;
  p_values.reserve(moves.size());
  for (const v1::EntryMove& move : moves)
    p_values.push_back(PValue(change_of(move), 0, kMinMove));
  for (size_t i = 0; const double q_value : QValues(p_values))
    moves[i++].set_moved(q_value <= kFalseDiscoveryRate);
  std::erase_if(moves, [](const v1::EntryMove& move) { return !move.moved(); });
  std::ranges::stable_sort(moves, std::greater(),
                           [&](const v1::EntryMove& move) {
                             return std::abs(change_of(move).value());
                           });
  return moves;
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

  // A report of lanesim 0.1 has no par.
  const bool has_par = std::ranges::any_of(previous.entries(),
                                           &v1::EntryStats::has_value_over_par);
  for (v1::EntryMove& move :
       SignificantMoves(EntryMoves(previous, report),
                        std::mem_fn(has_par ? &v1::EntryMove::par_change
                                            : &v1::EntryMove::change))) {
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
