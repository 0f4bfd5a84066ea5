#include "sim/meta/balance/monster_trials.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// A ghost fights this many of the bosses, or of the other monsters, in turn.
constexpr int kMonstersForAGhost = 3;

}  // namespace

bool MeetsMonstersOf(const FigureQuery& query, const v1::Deck& ghost,
                     const v1::Catalog& catalog) {
  const int every = catalog.economy().monster().boss_every_days();
  return query.days.Has(ghost.day()) &&
         (query.metric != "boss_win_rate" ||
          (every > 0 && ghost.day() % every == 0));
}

MonsterTrials::MonsterTrials(const run::Rulebook& rules,
                             const v1::Ladder& ghosts,
                             std::span<const FigureQuery> queries) {
  const v1::Catalog& catalog = rules.content();
  std::array<std::vector<const v1::Monster*>, 2> by_being_boss;
  for (const v1::Monster& monster : catalog.monsters())
    by_being_boss[monster.boss() ? 1 : 0].push_back(&monster);
  std::map<std::pair<const v1::Monster*, int>, int> decks;
  const auto add_trials = [&](const v1::Deck& ghost, const auto& monsters) {
    for (int i = 0; i < kMonstersForAGhost && !monsters.empty(); ++i) {
      const v1::Monster& monster = *monsters[trials_.size() % monsters.size()];
      const auto [deck, is_new] = decks.try_emplace({&monster, ghost.day()});
      if (is_new)
        deck->second = list_.AddDeck(rules.MonsterDeck(monster, ghost.day()));
      list_.AddBattles(list_.AddSharedDeck(ghost), deck->second,
                       trials_.size());
      trials_.push_back({ghost.day(), monster.tier(), monster.boss()});
    }
  };
  for (const v1::Deck& ghost : ghosts.decks()) {
    for (const bool boss : {false, true}) {
      if (std::ranges::any_of(queries, [&](const FigureQuery& query) {
            return IsMonsterMetric(query.metric) &&
                   boss == (query.metric == "boss_win_rate") &&
                   MeetsMonstersOf(query, ghost, catalog);
          }))
        add_trials(ghost, by_being_boss[boss ? 1 : 0]);
    }
  }
}

Figures MonsterTrials::FiguresOf(const FigureQuery& query,
                                 std::span<const BattleSummary> results) const {
  v1::RunsReport report;
  std::map<std::tuple<int, v1::MonsterTier, bool>, v1::PveStats*> cells;
  for (size_t i = 0; i < trials_.size(); ++i) {
    const auto [day, tier, boss] = trials_[i];
    v1::PveStats*& stats = cells[{day, tier, boss}];
    if (stats == nullptr) stats = report.add_pve();
    stats->set_day(day);
    stats->set_tier(tier);
    stats->set_boss(boss);
    const double won = results[i].outcome == engine::Outcome::kAWins ? 1 : 0;
    stats->set_tried(stats->tried() + 1);
    stats->set_tried_win_rate(stats->tried_win_rate() +
                              (won - stats->tried_win_rate()) / stats->tried());
    stats->set_fought(stats->tried());
    stats->set_win_rate(stats->tried_win_rate());
  }
  return MonsterFigures(report, query);
}

}  // namespace lanesim::meta
