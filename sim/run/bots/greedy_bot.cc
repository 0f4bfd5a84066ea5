#include "sim/run/bots/greedy_bot.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "sim/catalog/placements.h"
#include "sim/run/bots/formation.h"
#include "sim/run/choices.h"
#include "sim/run/holdings.h"
#include "sim/run/shop.h"

namespace lanesim::run {
namespace {

// The bot fights a monster that has at most this share of its deck's strength.
constexpr double kSafeStrengthShare = 0.75;
// An offer of the typical price must add at least this much worth, and a dearer
// one more in proportion.
constexpr double kMinImprovement = 0.11;
// With this share of the typical price in hand and nothing worth buying, the
// bot refreshes the shop.
constexpr double kPriceShareToRefresh = 0.7;
// If a stat point adds this many times as much to one stat as to the other,
// relative to a typical unit's, every bot raises that stat.
constexpr double kLopsidedPoints = 4;
// Free HP below this share of a typical unit's is not worth passing up
// experience for.
constexpr double kMinFreeHpShare = 0.02;

}  // namespace

Decision GreedyBot::Choose(const v1::RunView& view, BotContext& context) const {
  if (!view.draft().empty()) return ChoosePerk(view, context);
  if (view.phase() == v1::PHASE_SHOP) return Shop(view);
  if (view.phase() == v1::PHASE_OTHER) return UpgradeOrRest(view);
  if (view.phase() == v1::PHASE_FREE_OPTION) return ChooseFreeOption(view);
  if (std::optional<Decision> preparation = Prepare(view, context))
    return *std::move(preparation);
  if (view.phase() == v1::PHASE_PVE) return ChooseMonster(view, context);
  return {Choice(v1::MOVE_FIGHT_GHOST), "the deck is ready"};
}

std::optional<Decision> GreedyBot::Prepare(const v1::RunView& view,
                                           BotContext& context) const {
  // Losing to an ordinary monster costs no life, so skip preparing for one.
  if (view.phase() == v1::PHASE_PVE && view.day() > 1 &&
      !view.monsters().rbegin()->boss())
    return std::nullopt;
  if (view.unarranged()) {
    if (CanFuse(rules_, view))
      return Decision{Choice(v1::MOVE_FUSE), "one unit outdoes its parts"};
    return ChooseArrangement(view, context);
  }
  if (view.stat_points() == 0) return std::nullopt;
  Decision decision =
      RaisesHp(view) ? Decision{Choice(v1::MOVE_RAISE_HP),
                                "the head of the line takes the blows"}
                     : Decision{Choice(v1::MOVE_RAISE_ATTACK,
                                       appraiser_.MainAttacker(view.deck())),
                                "the hardest hitter makes most of it"};
  decision.choice.set_points(view.stat_points());
  return decision;
}

bool GreedyBot::RaisesHp(const v1::RunView& view) const {
  const v1::GrowthRules& growth = rules_.economy().growth();
  const double hp = growth.point_hp() / typical().hp;
  const double attack = growth.point_attack() / typical().attack;
  if (std::max(hp, attack) > kLopsidedPoints * std::min(hp, attack))
    return hp > attack;
  return weights_.toughness > 1 ||
         (weights_.attack == weights_.speed && view.level() % 3 == 0);
}

Decision GreedyBot::ChooseFreeOption(const v1::RunView& view) const {
  if (rules_.economy().event().free_hp() >= kMinFreeHpShare * typical().hp) {
    if (weights_.toughness > 1 && view.level() > 1)
      return {Choice(v1::MOVE_TAKE_HP), "it builds on HP"};
    if (view.level() >= rules_.economy().growth().board_places_size())
      return {Choice(v1::MOVE_TAKE_HP), "a level opens no more places"};
  }
  return {Choice(v1::MOVE_TAKE_EXPERIENCE), "a level opens a place and a perk"};
}

Decision GreedyBot::ChoosePerk(const v1::RunView& view,
                               BotContext& /*context*/) const {
  const std::string& best =
      *std::ranges::max_element(view.draft(), {}, [&](const std::string& id) {
        return appraiser_.WorthOfPerk(*rules_.perk(id), view.deck());
      });
  return {Choice(v1::MOVE_PICK_PERK, 0, best),
          "it is worth most to this build"};
}

Decision GreedyBot::ChooseArrangement(const v1::RunView& view,
                                      BotContext& context) const {
  Decision decision = {Choice(v1::MOVE_ARRANGE),
                       "the best of each kind, in the lanes of their roles"};
  decision.choice.mutable_deck()->Swap(&context.spare);
  WriteFormation(rules_, appraiser_.Arrangement(Belongings(rules_, view)),
                 *decision.choice.mutable_deck());
  return decision;
}

Decision GreedyBot::ChooseMonster(const v1::RunView& view,
                                  BotContext& /*context*/) const {
  if (view.monsters().rbegin()->boss())
    return {
        Choice(v1::MOVE_FIGHT_MONSTER, view.monsters_size() - 1),
        "a boss is worth a try, for its legendary and the last tier of perks"};
  const double safe = kSafeStrengthShare * appraiser_.Strength(view.deck());
  for (int index = view.monsters_size() - 1; index > 0; --index) {
    if (appraiser_.Strength(view.monsters(index).deck()) <= safe)
      return {Choice(v1::MOVE_FIGHT_MONSTER, index),
              "the richest that looks clearly weaker"};
  }
  return {Choice(v1::MOVE_FIGHT_MONSTER), "the others look too strong"};
}

double GreedyBot::Weakest(const v1::RunView& view, size_t place) const {
  const v1::Deck& deck = view.deck();
  double least = std::numeric_limits<double>::max();
  if (place == kArtifactPlace) {
    if (deck.artifacts_size() < ArtifactSlots(rules_, view)) return 0;
    for (const std::string& id : deck.artifacts())
      least = std::min(
          least, appraiser_.Worth(v1::WARE_ARTIFACT, id, deck, /*held=*/true));
    return least;
  }
  for (int number = 0; number < catalog::PlacementCount(deck); ++number) {
    const v1::Placement& unit = catalog::PlacementAt(deck, number);
    if (place == kUnitPlace) {
      least = std::min(least, appraiser_.Worth(unit));
      continue;
    }
    const std::string& worn = *catalog::SlotsOf(unit)[place];
    if (worn.empty()) return 0;
    least = std::min(
        least, appraiser_.Worth(v1::WARE_EQUIPMENT, worn, deck, /*held=*/true));
  }
  return least;
}

double GreedyBot::Improvement(const v1::RunView& view, const v1::Offer& offer,
                              WeakestByPlace& known) const {
  const double worth = appraiser_.Worth(offer.ware(), offer.id(), view.deck());
  const auto gain = [&](size_t place) {
    std::optional<double>& least = known[place];
    if (!least) least = Weakest(view, place);
    return worth - *least;
  };
  if (offer.ware() == v1::WARE_ARTIFACT)
    return view.spare_artifacts_size() > 2 && view.unarranged()
               ? 0
               : gain(kArtifactPlace);
  if (offer.ware() == v1::WARE_EQUIPMENT)
    return gain(catalog::SlotIndexOf(*rules_.equipment(offer.id())));
  const v1::GrowthRules& growth = rules_.economy().growth();
  const v1::Deck& deck = view.deck();
  if (catalog::PlacementCount(deck) < BoardPlaces(rules_, view))
    return 2 * worth;
  bool is_copy = false;
  for (int number = 0; number < catalog::PlacementCount(deck); ++number)
    is_copy |= catalog::PlacementAt(deck, number).unit() == offer.id();
  return std::max(gain(kUnitPlace),
                  is_copy ? worth / growth.merge_copies() : 0);
}

Decision GreedyBot::Shop(const v1::RunView& view) const {
  // If nothing has changed since the deck was arranged, the spare items are
  // those that it did not want.
  if (!view.unarranged() && !view.spare_equipment().empty())
    return {Choice(v1::MOVE_SELL_EQUIPMENT, 0, view.spare_equipment(0)),
            "nobody wears it"};
  if (!view.unarranged() && !view.spare_artifacts().empty())
    return {Choice(v1::MOVE_SELL_ARTIFACT, 0, view.spare_artifacts(0)),
            "it has no slot"};
  WeakestByPlace known;
  int best = -1;
  double most = 0;
  for (int index = 0; index < view.offers_size(); ++index) {
    const v1::Offer& offer = view.offers(index);
    if (offer.price() > view.gold()) continue;
    const double improvement = Improvement(view, offer, known);
    if (improvement <= most ||
        improvement < kMinImprovement * offer.price() / typical().price)
      continue;
    best = index;
    most = improvement;
  }
  if (best >= 0)
    return {Choice(v1::MOVE_BUY, best), "it adds most of what is affordable"};
  if (view.gold() >= kPriceShareToRefresh * typical().price &&
      RefreshCost(rules_, view) <= view.terms().gems())
    return {Choice(v1::MOVE_REFRESH), "there is gold, and nothing worth it"};
  return {Choice(v1::MOVE_LEAVE), "nothing affordable is worth its price"};
}

Decision GreedyBot::UpgradeOrRest(const v1::RunView& view) const {
  if (view.lives() < rules_.economy().lives())
    return {Choice(v1::MOVE_REST_FOR_LIFE), "a life is missing"};
  for (int number = 0; number < catalog::PlacementCount(view.deck());
       ++number) {
    for (const std::string* item :
         catalog::SlotsOf(catalog::PlacementAt(view.deck(), number))) {
      if (!item->empty() && !rules_.Upgrades(*rules_.equipment(*item)).empty())
        return {Choice(v1::MOVE_UPGRADE, 0, *item), "an upgrade lasts"};
    }
  }
  return {Choice(v1::MOVE_REST_FOR_BATTLE),
          "there is nothing to heal or to upgrade"};
}

}  // namespace lanesim::run
