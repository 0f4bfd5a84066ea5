#include "sim/run/news.h"

#include <array>
#include <cstddef>
#include <string>

#include "sim/replay/result_enums.h"

namespace lanesim::run {

void EventCollector::Hear(const v1::RunView& view, const News& news) {
  constexpr std::array kKinds = {"hour",   "gold",      "experience", "level",
                                 "unit",   "equipment", "artifact",   "merge",
                                 "perk",   "quest",     "quest_done", "life",
                                 "battle", "end"};
  static_assert(kKinds.size() == static_cast<size_t>(News::Kind::kEnd) + 1);
  v1::RunEvent& event = *events_.Add();
  event.set_day(view.day());
  event.set_hour(view.hour());
  event.set_kind(kKinds[static_cast<size_t>(news.kind)]);
  event.set_source(news.source);
  event.set_id(std::string(news.id));
  event.set_amount(news.amount);
  if (news.battle == nullptr) return;
  v1::RunBattle& battle = *event.mutable_battle();
  *battle.mutable_deck_a() = news.battle->deck;
  *battle.mutable_deck_b() = news.battle->opponent;
  if (news.battle->rules.ByteSizeLong() > 0)
    *battle.mutable_rules() = news.battle->rules;
  battle.set_seed(news.battle->seed);
  battle.set_outcome(replay::ToProto(news.battle->result.outcome));
  battle.set_duration_ms(news.battle->result.duration_ms);
  battle.set_stand_in(news.battle->stand_in);
}

}  // namespace lanesim::run
