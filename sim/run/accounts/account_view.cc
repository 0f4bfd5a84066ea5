#include "sim/run/accounts/account_view.h"

#include <algorithm>
#include <cstdint>

#include "sim/base/fiber/pause.h"

namespace lanesim::run {
namespace {

v1::StaminaView StaminaViewOf(const Rulebook& rules, const Account& account,
                              Moment now) {
  const v1::AccountRules& numbers = rules.content().account();
  v1::StaminaView view;
  view.set_points(account.stamina);
  view.set_cap(StaminaCap(rules, account));
  view.set_period_seconds(StaminaPeriodSeconds(rules, account));
  if (const int64_t missing = view.cap() - view.points(); missing > 0) {
    // A clock that was set back must first catch up.
    view.set_seconds_to_next(account.latest_seconds - now.seconds +
                             view.period_seconds() - account.waited_seconds);
    view.set_seconds_to_full(view.seconds_to_next() +
                             (missing - 1) * view.period_seconds());
  }
  view.set_gem_stamina(numbers.gem_stamina());
  view.set_gem_price(numbers.gem_price());
  view.set_purchases_left(
      std::max(numbers.gem_purchases() - account.gem_purchases, 0));
  view.set_ad_stamina(numbers.ad_stamina());
  view.set_ads_left(std::max(numbers.ads() - account.ads, 0));
  view.set_seconds_to_new_day((account.local_day + 1) * kDaySeconds -
                              now.utc_offset_seconds - now.seconds);
  return view;
}

void AddStages(const Rulebook& rules, const Account& account,
               v1::AccountView& view) {
  for (int index = 0; const v1::Stage* stage : rules.stages()) {
    fiber::MayPause();
    v1::StageView& shown = *view.add_stages();
    shown.set_id(stage->id());
    shown.set_open(IsStageOpen(rules, account, index++));
    shown.set_stars(StarsAt(account, *stage));
    shown.set_sweepable(shown.stars() >=
                        rules.content().account().sweep_stars());
    shown.set_cost(StaminaCost(rules, account, ListedCost(rules, *stage)));
  }
}

void AddUpgrades(const Rulebook& rules, const Account& account,
                 v1::AccountView& view) {
  for (const v1::Upgrade& upgrade : rules.content().upgrades()) {
    fiber::MayPause();
    const auto held = account.upgrades.find(upgrade.id());
    v1::UpgradeView& shown = *view.add_upgrades();
    shown.set_id(upgrade.id());
    shown.set_level(held == account.upgrades.end() ? 0 : held->second);
    shown.set_max_level(upgrade.max_level());
    if (shown.level() < upgrade.max_level())
      shown.set_price(PriceOfLevel(upgrade, shown.level() + 1));
  }
}

}  // namespace

v1::AccountView ViewOf(const Rulebook& rules, const StoredAccount& stored,
                       Moment now) {
  const Account account = AccountAt(rules, now, stored.account);
  v1::AccountView view;
  view.set_gold(account.gold);
  view.set_gems(account.gems);
  view.set_experience(account.experience);
  view.set_chests(account.chests);
  *view.mutable_stamina() = StaminaViewOf(rules, account, now);
  view.set_run_cost(
      StaminaCost(rules, account, rules.content().account().run_cost()));
  AddStages(rules, account, view);
  AddUpgrades(rules, account, view);
  for (const auto& [id, copies] : stored.equipment) {
    fiber::MayPause();
    v1::AccountEntry& shown = rules.equipment(id) != nullptr
                                  ? *view.add_equipment()
                                  : *view.add_retired_equipment();
    shown.set_id(id);
    shown.set_amount(copies);
  }
  return view;
}

}  // namespace lanesim::run
