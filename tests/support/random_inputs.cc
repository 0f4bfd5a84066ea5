#include "tests/support/random_inputs.h"

#include <string>
#include <vector>

namespace lanesim::support {
namespace {

// `lane` is 0, 1 or 2, from the front.
v1::Placement& Place(v1::Deck& deck, int lane) {
  if (lane == 0) return *deck.add_front();
  return lane == 1 ? *deck.add_mid() : *deck.add_back();
}

// Fills each slot `percent` times in 100.
void Equip(random::Random& random, const v1::Catalog& catalog, int percent,
           v1::Placement& placement) {
  const auto item_for = [&](v1::Slot slot) {
    std::vector<const v1::Equipment*> items;
    for (const v1::Equipment& item : catalog.equipment()) {
      if (item.slot() == slot) items.push_back(&item);
    }
    if (items.empty() || !random.Percent(percent)) return std::string();
    return random.Pick(items)->id();
  };
  placement.set_weapon(item_for(v1::SLOT_WEAPON));
  placement.set_armor(item_for(v1::SLOT_ARMOR));
  placement.set_accessory(item_for(v1::SLOT_ACCESSORY));
}

void AddArtifacts(random::Random& random, const v1::Catalog& catalog, int count,
                  int repeat_percent, v1::Deck& deck) {
  if (catalog.artifacts().empty()) return;
  for (int i = 0; i < count; ++i) {
    const bool repeat = i > 0 && random.Percent(repeat_percent);
    deck.add_artifacts(repeat ? deck.artifacts(0)
                              : random.Pick(catalog.artifacts()).id());
  }
}

// Consumes no random numbers if the catalog has no orders.
void AddOrders(random::Random& random, const v1::Catalog& catalog,
               v1::Deck& deck) {
  if (catalog.orders().empty()) return;
  const auto any_lane = [&] {
    return static_cast<v1::Lane>(random.Between(1, 3));
  };
  const v1::Lane favourite_lane = any_lane();
  for (int left = random.Between(0, 3); left > 0; --left) {
    v1::DeckOrder& order = *deck.add_orders();
    order.set_order(random.Pick(catalog.orders()).id());
    order.set_lane(random.Percent(50) ? favourite_lane : any_lane());
    order.set_at_ms(random.OneOf(
        {100, 500 * random.Between(1, 6), random.Between(100, 3'000)}));
    if (random.Percent(50)) continue;
    order.set_when(static_cast<v1::When>(random.Between(1, v1::When_MAX)));
    order.set_threshold(order.when() == v1::WHEN_ALLY_HURT
                            ? random.Between(1, 100)
                            : random.Between(0, 3));
    if (random.Percent(50)) order.clear_at_ms();
  }
}

// Mostly returns a number up to `usual`, and now and then an end of the range
// or anything in it.
int UsuallyUpTo(random::Random& random, int low, int usual, int high) {
  if (random.Percent(90)) return random.Between(low, usual);
  return random.OneOf({low, high, random.Between(low, high)});
}

void MakeCustom(random::Random& random, v1::CustomUnit& unit) {
  unit.set_hp(UsuallyUpTo(random, 1, 5'000, 10'000'000));
  unit.set_attack(UsuallyUpTo(random, 0, 200, 1'000'000));
  // Round intervals bring timers due together.
  unit.set_interval_ms(random.Percent(60)
                           ? 250 * random.Between(1, 8)
                           : UsuallyUpTo(random, 1, 3'000, 600'000));
}

}  // namespace

v1::Deck PlausibleDeck(random::Random& random, const v1::Catalog& catalog) {
  v1::Deck deck;
  const int stage = random.Between(0, 6);
  for (int left = stage + random.Between(2, 3); left > 0; --left) {
    v1::Placement& placement = Place(deck, random.Between(0, 2));
    placement.set_unit(random.Pick(catalog.units()).id());
    placement.set_stars(random.Between(1, 1 + stage / 3));
    Equip(random, catalog, 12 * stage, placement);
  }
  AddArtifacts(random, catalog, random.Between(0, stage), 0, deck);
  AddOrders(random, catalog, deck);
  return deck;
}

v1::Deck WildDeck(random::Random& random, const v1::Catalog& catalog) {
  v1::Deck deck;
  const std::string& favourite_unit = random.Pick(catalog.units()).id();
  const int favourite_lane = random.Between(0, 2);
  const int repeat_percent = random.OneOf({0, 0, 50, 100});
  const int equipped_percent = random.OneOf({0, 30, 70, 100});
  const int bonus_percent = random.OneOf({0, 20, 100});
  for (int left =
           random.OneOf({1, 12, random.Between(1, 4), random.Between(1, 12)});
       left > 0; --left) {
    v1::Placement& placement =
        Place(deck, random.Percent(repeat_percent) ? favourite_lane
                                                   : random.Between(0, 2));
    if (random.Percent(15)) {
      MakeCustom(random, *placement.mutable_custom());
    } else if (random.Percent(repeat_percent)) {
      placement.set_unit(favourite_unit);
    } else {
      placement.set_unit(random.Pick(catalog.units()).id());
    }
    placement.set_stars(random.Between(0, 3));
    Equip(random, catalog, equipped_percent, placement);
    if (random.Percent(bonus_percent)) {
      placement.set_bonus_hp(UsuallyUpTo(random, 0, 10'000, 10'000'000));
      placement.set_bonus_attack(UsuallyUpTo(random, 0, 50, 1'000'000));
    }
  }
  AddArtifacts(random, catalog, random.Between(0, 7), repeat_percent, deck);
  AddOrders(random, catalog, deck);
  return deck;
}

void AddPerks(random::Random& random, const v1::Catalog& catalog,
              v1::Deck& deck) {
  for (const v1::Perk& perk : catalog.perks()) {
    if (deck.perks_size() == 6 || !random.Percent(12)) continue;
    v1::DeckPerk& held = *deck.add_perks();
    held.set_perk(perk.id());
    held.set_level(random.Between(0, 5));
  }
  for (const v1::Synergy& synergy : catalog.synergies()) {
    if (random.Percent(10)) deck.add_without_synergies(synergy.id());
  }
}

v1::Rules RandomRules(random::Random& random, const v1::Catalog& catalog) {
  v1::Rules rules;
  rules.set_time_limit_ms(
      random.Percent(10) ? random.OneOf({0, 0, 1, random.Between(1, 100'000)})
                         : random.OneOf({500 * random.Between(1, 40),
                                         random.Between(1, 20'000)}));
  rules.set_min_attack_interval_ms(
      random.OneOf({0, 0, 0, 0, 50, 500, 10'000, random.Between(50, 1'500)}));
  rules.set_tie_break(random.OneOf(
      {v1::TIE_BREAK_UNSPECIFIED, v1::TIE_BREAK_SPEED, v1::TIE_BREAK_FIFO}));
  rules.set_chance(random.OneOf(
      {v1::CHANCE_UNSPECIFIED, v1::CHANCE_SEEDED, v1::CHANCE_COUNTER}));
  rules.set_on_time_limit(
      random.OneOf({v1::ON_TIME_LIMIT_UNSPECIFIED, v1::ON_TIME_LIMIT_DRAW,
                    v1::ON_TIME_LIMIT_HP_TOTAL}));
  if (!catalog.terrain().empty()) {
    for (int left = random.OneOf({0, 0, 0, 1, 1, 2, 4}); left > 0; --left) {
      rules.add_terrain(random.Pick(catalog.terrain()).id());
    }
  }
  rules.set_disable_synergies(random.Percent(25));
  return rules;
}

}  // namespace lanesim::support
