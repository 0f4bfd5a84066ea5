// Checks and plays back what an owner does: attacks, skills, summons and
// orders.

#include <algorithm>
#include <cstdint>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/replay/format.h"
#include "sim/replay/playback_rules.h"

namespace lanesim::replay {
namespace {

bool ReasonSuitsVerdict(const v1::OrderNews& news) {
  const v1::OrderVerdict verdict = news.verdict();
  switch (news.reason()) {
    case v1::ORDER_REASON_TIME_CAME:
      return verdict == v1::ORDER_VERDICT_GIVEN ||
             verdict == v1::ORDER_VERDICT_KEPT_UP ||
             verdict == v1::ORDER_VERDICT_DONE;
    case v1::ORDER_REASON_CONDITION_MET:
      return verdict == v1::ORDER_VERDICT_GIVEN;
    case v1::ORDER_REASON_TOO_EARLY:
    case v1::ORDER_REASON_REPEATED:
      return verdict == v1::ORDER_VERDICT_REFUSED;
    case v1::ORDER_REASON_NOBODY:
    case v1::ORDER_REASON_NO_SUPPLY:
      return verdict == v1::ORDER_VERDICT_REFUSED ||
             verdict == v1::ORDER_VERDICT_CANCELLED;
    default:
      return false;
  }
}

}  // namespace

void PlaybackRules::Attack(const v1::Event& event,
                           const v1::UnitState& target) {
  const v1::UnitState* attacker = Find(event.source());
  if (attacker == nullptr || attacker->hp() == 0) {
    Require(false, "the attacker is not a unit that stands");
    return;
  }
  const v1::Attack& attack = event.attack();
  Require(attacker->side() != target.side(), "the target is an ally");
  Require(
      attack.extra() || attacker->attacks_held_until_ms() <= state_.time_ms(),
      "the attacker is frozen");
  RequireEqual("power", attack.power(),
               int64_t{attacker->stats().attack()} * (attack.crit() ? 2 : 1));
  const auto stands_with_target = [&](const v1::UnitState& unit) {
    return unit.side() == target.side() && unit.hp() > 0 && &unit != &target;
  };
  Require(!attack.taunted() ||
              std::ranges::any_of(state_.units(), stands_with_target),
          "there is no other enemy to draw the swing from");
}

void PlaybackRules::Dodge(const v1::Event& event, const v1::UnitState& target) {
  Require(event.source() == swinger_ && SideOf(swinger_) != target.side(),
          "the source is not swinging at the target's side");
  Require(event.dodge().raw() > 0, "there is no damage to dodge");
}

void PlaybackRules::Skill(const v1::Event& event) {
  const v1::Trigger on = event.skill().on();
  Require(on != v1::TRIGGER_UNSPECIFIED && v1::Trigger_IsValid(on),
          "there is no such trigger");
  Require(event.target() == 0 || Find(event.target()) != nullptr,
          "the target is no unit");
  const v1::UnitState* owner = Find(event.source());
  if (on == v1::TRIGGER_DEATH) {
    Require(owner != nullptr && owner->dead(), "the owner has not died");
  } else {
    Require(owner == nullptr || owner->hp() > 0, "the owner does not stand");
  }
}

void PlaybackRules::Summon(const v1::Event& event) {
  const v1::UnitState& unit = event.summon();
  RequireEqual("target", event.target(), unit.id());
  RequireEqual("summoner", unit.summoner(), event.source());
  Require(unit.side() == SideOf(event.source()),
          "a summon must join its summoner's side");
  AddUnit(unit);
}

void PlaybackRules::Order(const v1::Event& event) {
  const v1::OrderNews& news = event.order();
  Require(Find(event.source()) == nullptr, "only a banner has orders");
  RequireEqual("target", event.target(), 0);
  Require(IsLane(news.lane()), "there is no such lane");
  Require(ReasonSuitsVerdict(news), "the reason does not suit the verdict");
  if (!Require(news.index() >= 0 && news.index() < kMaxOrdersOfSide,
               "there is no such order")) {
    return;
  }
  OrderHistory& history = orders_[event.source() - kBannerA];
  Require(news.supply() >= 0 && news.supply() <= history.supply,
          "the supply grows or is negative");
  history.supply = news.supply();

  v1::OrderNews& last = history.news[news.index()];
  if (news.verdict() == v1::ORDER_VERDICT_GIVEN ||
      news.verdict() == v1::ORDER_VERDICT_REFUSED) {
    Require(last.verdict() == v1::ORDER_VERDICT_UNSPECIFIED,
            "the order has been attempted before");
  } else {
    Require(last.verdict() == v1::ORDER_VERDICT_GIVEN ||
                last.verdict() == v1::ORDER_VERDICT_KEPT_UP,
            "the order is not under way");
    Require(news.lane() == last.lane(), "the order changes its lane");
  }
  last = news;
}

}  // namespace lanesim::replay
