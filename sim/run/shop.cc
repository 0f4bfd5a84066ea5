#include "sim/run/shop.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "sim/run/holdings.h"

namespace lanesim::run {

void StockShop(Turn& turn, random::Random& random) {
  const v1::ShopRules& shop = turn.economy().shop();
  auto& offers = *turn.view.mutable_offers();
  offers.Clear();
  // Draws are capped, since a small catalog may lack enough distinct offers.
  constexpr int kDrawsPerOffer = 30;
  for (int draws = kDrawsPerOffer * shop.offers();
       draws > 0 && offers.size() < shop.offers(); --draws) {
    const auto ware = static_cast<v1::Ware>(
        v1::WARE_EQUIPMENT + DrawIndex(shop.kind_pcts(), random));
    const std::string& id = turn.rules.Draw(ware, random);
    if (std::ranges::any_of(offers, [&](const v1::Offer& other) {
          return other.ware() == ware && other.id() == id;
        }))
      continue;
    v1::Offer& offer = *offers.Add();
    offer.set_ware(ware);
    offer.set_id(id);
    // Keep the price at least the selling price, so reselling never pays.
    const int64_t pct = std::max(
        shop.price_multiple() * (100 - turn.view.terms().shop_discount_pct()),
        100);
    offer.set_price(turn.rules.SellingPrice(ware, id) * pct / 100);
  }
}

int32_t RefreshCost(const Rulebook& rules, const v1::RunView& view) {
  const v1::ShopRules& shop = rules.economy().shop();
  return view.refreshes_today() <
                 shop.free_refreshes() + view.terms().free_refreshes()
             ? 0
             : shop.refresh_gems();
}

void Refresh(Turn& turn) {
  v1::RunView& view = turn.view;
  view.mutable_terms()->set_gems(view.terms().gems() -
                                 RefreshCost(turn.rules, view));
  view.set_refreshes_today(view.refreshes_today() + 1);
  random::Random random = turn.NextRandom();
  StockShop(turn, random);
}

void Buy(Turn& turn, int offer) {
  const v1::Offer bought = turn.view.offers(offer);
  turn.view.mutable_offers()->DeleteSubrange(offer, 1);
  AddGold(turn, -bought.price(), v1::RUN_EVENT_SOURCE_SHOP);
  Gain(turn, bought.ware(), bought.id(), v1::RUN_EVENT_SOURCE_SHOP);
}

void Sell(Turn& turn, const v1::RunChoice& choice) {
  v1::RunView& view = turn.view;
  int64_t price = 0;
  if (choice.move() == v1::MOVE_SELL_UNIT) {
    const v1::Placement& unit = view.bench(choice.index());
    price = turn.rules.SellingPrice(v1::WARE_UNIT, unit.unit());
    for (int stars = 1; stars < StarsOf(unit); ++stars)
      price *= turn.economy().growth().merge_copies();
    turn.Notify({v1::RUN_EVENT_KIND_UNIT, v1::RUN_EVENT_SOURCE_SHOP,
                 -StarsOf(unit), unit.unit()});
    view.mutable_bench()->DeleteSubrange(choice.index(), 1);
  } else {
    const bool artifact = choice.move() == v1::MOVE_SELL_ARTIFACT;
    price = turn.rules.SellingPrice(
        artifact ? v1::WARE_ARTIFACT : v1::WARE_EQUIPMENT, choice.id());
    turn.Notify(
        {artifact ? v1::RUN_EVENT_KIND_ARTIFACT : v1::RUN_EVENT_KIND_EQUIPMENT,
         v1::RUN_EVENT_SOURCE_SHOP, -1, choice.id()});
    TakeOne(artifact ? *view.mutable_spare_artifacts()
                     : *view.mutable_spare_equipment(),
            choice.id());
  }
  AddGold(turn, price, v1::RUN_EVENT_SOURCE_SHOP);
}

}  // namespace lanesim::run
