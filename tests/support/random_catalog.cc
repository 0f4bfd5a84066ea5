#include "tests/support/random_catalog.h"

#include <algorithm>
#include <string>

#include "tests/support/catalog_style.h"
#include "tests/support/random_abilities.h"

namespace lanesim::support {
namespace {

class CatalogMaker {
 public:
  explicit CatalogMaker(random::Random& random) : random_(random) {}

  v1::Catalog Make() {
    v1::Catalog catalog;
    for (int i = 0; i < style_.status_count; ++i)
      Fill(i, *catalog.add_statuses());
    for (int i = 0; i < style_.unit_count; ++i) Fill(i, *catalog.add_units());
    for (int i = 0; i < 6; ++i) {
      v1::Equipment& item = *catalog.add_equipment();
      FillEntry(ScatteredId('e', i), Holder::kUnit, item);
      item.set_slot(static_cast<v1::Slot>(1 + i % 3));
    }
    for (int i = random_.Between(0, 5); i > 0; --i) {
      v1::Artifact& artifact = *catalog.add_artifacts();
      FillEntry(ScatteredId('a', i), Holder::kBanner, artifact);
      artifact.set_max_copies(style_.Copies());
    }
    for (int i = random_.Between(0, 4); i > 0; --i) {
      v1::Perk& perk = *catalog.add_perks();
      FillEntry(ScatteredId('p', i), Holder::kBanner, perk);
      perk.set_tier(1);
      perk.add_tags("red");
      // An extreme number has no room to grow.
      if (style_.extreme_percent == 0)
        perk.set_growth_pct(random_.Between(0, 100));
    }
    for (int i = style_.crowded ? 64 : random_.Between(0, 2); i > 0; --i) {
      FillEntry(ScatteredId('y', i), Holder::kBanner, *catalog.add_synergies());
    }
    for (int i = random_.Between(0, 3); i > 0; --i) {
      v1::Terrain& terrain = *catalog.add_terrain();
      FillEntry(ScatteredId('t', i), Holder::kBanner, terrain);
      terrain.set_extra_time_ms(random_.OneOf({0, 1, 1'000}));
    }
    if (!style_.plain && random_.Percent(90)) AddOrders(catalog);
    return catalog;
  }

 private:
  void Fill(int index, v1::Status& status) {
    status.set_id(ScatteredId('s', index));
    if (random_.Percent(70)) status.set_duration_ms(style_.Time(1));
    status.set_max_stacks(random_.OneOf({1, 1, 2, 5, 99}));
    if (random_.Percent(70))
      *status.mutable_modifiers() = RandomModifiers(style_);
    if (random_.Percent(50)) return;
    v1::Tick& tick = *status.mutable_tick();
    tick.set_every_ms(style_.Time(100));
    if (random_.Percent(35)) {
      tick.set_heal(style_.Amount(40));
    } else {
      tick.set_damage(style_.Amount(40));
      if (random_.Percent(40))
        tick.set_damage_max_hp_pct(style_.Amount(5, 10'000));
    }
  }

  void Fill(int index, v1::Unit& unit) {
    FillEntry(ScatteredId('u', index), Holder::kUnit, unit);
    unit.set_grade(static_cast<v1::Grade>(random_.Between(0, 5)));
    if (random_.Percent(40)) unit.add_tags("red");
    if (random_.Percent(40)) unit.add_tags("blue");
    unit.set_hp(style_.Number(random_.Between(50, 2'000), 1, 10'000'000));
    unit.set_attack(style_.Amount(150, 1'000'000));
    unit.set_interval_ms(style_.Time(1));
    if (random_.Percent(style_.pool_percent)) Fill(*unit.mutable_energy());
  }

  void Fill(v1::EnergyPool& pool) {
    // A pool whose cap is 0 waits for an item to raise it.
    if (random_.Percent(90)) pool.set_max(style_.Energy(150));
    if (random_.Percent(60))
      pool.set_start(std::min(style_.Energy(100), pool.max()));
    if (random_.Percent(60)) pool.set_per_second(style_.Energy(40));
    if (random_.Percent(60)) pool.set_per_attack(style_.Energy(40));
    if (random_.Percent(50)) pool.set_per_hit(style_.Energy(30));
  }

  void AddOrders(v1::Catalog& catalog) {
    constexpr int kMostSupply = 1'000'000;
    v1::OrderRules& rules = *catalog.mutable_order_rules();
    rules.set_supply(style_.Amount(60, kMostSupply));
    if (random_.Percent(50)) rules.set_opens_at_ms(style_.Time(0));
    if (random_.Percent(70)) rules.set_repeat_after_ms(style_.Time(0));
    for (int i = random_.Between(1, 3); i > 0; --i) {
      v1::Order& order = *catalog.add_orders();
      FillEntry(ScatteredId('o', i), Holder::kOrder, order);
      order.set_cost(style_.Amount(20, kMostSupply));
      if (random_.Percent(80)) *order.mutable_needs() = RandomNeeds(style_);
      if (random_.Percent(15)) continue;
      order.set_steps(style_.Number(random_.Between(1, 4), 1, 1'000));
      order.set_every_ms(random_.Percent(30) ? 100 : style_.Time(100));
      order.set_upkeep(style_.Amount(10, kMostSupply));
    }
  }

  template <typename Entry>
  void FillEntry(const std::string& id, Holder holder, Entry& entry) {
    entry.set_id(id);
    *entry.mutable_abilities() = RandomAbilities(style_, holder);
  }

  random::Random& random_;
  CatalogStyle style_ = {random_};
};

}  // namespace

v1::Catalog RandomCatalog(random::Random& random) {
  return CatalogMaker(random).Make();
}

}  // namespace lanesim::support
