// The notation, the accounts, the odds and the summaries.
// tests/service/cli/battle_test.py has what the commands make of them.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/odds.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/names.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/orders.h"
#include "sim/describe/stat_breakdown.h"
#include "sim/describe/summary.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"
#include "sim/replay/replay_recorder.h"
#include "tests/support/random_catalog.h"
#include "tests/support/random_inputs.h"

namespace lanesim::describe {
namespace {

using engine::Outcome;
using ::testing::HasSubstr;
using SharedCatalog = std::shared_ptr<const catalog::Catalog>;

v1::Deck Parsed(const std::string& line) {
  return decks::ParseDeckLine(line, *catalog::BuiltIn()).value();
}

// Two decks, set up.
struct Pairing {
  Pairing(const catalog::Catalog& catalog, const v1::Deck& deck_a,
          const v1::Deck& deck_b, const v1::Rules& rules)
      : setting(catalog.content(),
                catalog::ResolveRules(catalog, rules).value()),
        a(engine::SetUp(setting,
                        catalog::ResolveDeck(catalog, deck_a).value())),
        b(engine::SetUp(setting,
                        catalog::ResolveDeck(catalog, deck_b).value())) {}

  batch::BothLeaders Play(uint64_t seed) const {
    return batch::PlayBothLeaders(setting, a, b, seed);
  }

  engine::Setting setting;
  engine::Lineup a;
  engine::Lineup b;
};

// Calls `check` with two decks and some rules, under the built-in catalog and
// random ones.
void ForRandomInputs(int per_catalog, auto check) {
  random::Random random(/*seed=*/4);
  for (int round = 0; round < 40; ++round) {
    const SharedCatalog catalog =
        round % 2 == 0
            ? catalog::BuiltIn()
            : catalog::Catalog::Create(support::RandomCatalog(random)).value();
    for (int i = 0; i < per_catalog; ++i) {
      const v1::Deck a = support::WildDeck(random, catalog->proto());
      const v1::Deck b = support::PlausibleDeck(random, catalog->proto());
      SCOPED_TRACE(decks::DeckLine(a) + " against " + decks::DeckLine(b));
      check(catalog, a, b, support::RandomRules(random, catalog->proto()));
    }
  }
}

// Without stars, a unit has one.
std::string Normalized(v1::Deck deck) {
  for (auto* lane :
       {deck.mutable_front(), deck.mutable_mid(), deck.mutable_back()}) {
    for (v1::Placement& each : *lane) each.set_stars(std::max(each.stars(), 1));
  }
  return deck.ShortDebugString();
}

TEST(Notation, EveryLegalDeckReadsBack) {
  ForRandomInputs(50, [](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& /*rules*/) {
    for (const v1::Deck& deck : {a, b}) {
      const absl::StatusOr<v1::Deck> read =
          decks::ParseDeckLine(decks::DeckLine(deck), *catalog);
      ASSERT_TRUE(read.ok()) << read.status();
      EXPECT_EQ(Normalized(*read), Normalized(deck));
    }
  });
}

TEST(Notation, KeepsOnlyPlainCustomNames) {
  v1::Deck deck = Parsed("(hp=1 attack=2 interval=3)");
  for (const auto& [name, kept] :
       std::vector<std::pair<std::string, bool>>{{"허수아비 2.0", true},
                                                 {"boss", true},
                                                 {"a/b", false},
                                                 {"-", false},
                                                 {"a\x1b", false},
                                                 {"\"", false},
                                                 {" a", false},
                                                 {"\xff", false}}) {
    deck.mutable_front(0)->mutable_custom()->set_name(name);
    EXPECT_EQ(Parsed(decks::DeckLine(deck)).front(0).custom().name(),
              kept ? name : "");
  }
}

TEST(Notation, IsForgiving) {
  for (const auto& [typed, line] :
       std::vector<std::pair<const char*, const char*>>{
           {"boss", "boss / - / -"},
           {"//BOSS", "- / - / boss"},
           {"\u2013 / \u2014 / boss @\u2212choir", "- / - / boss @-choir"},
           {" One  Sin ,soldier,/-/ DER FREISCHÜTZ + Magic Bullet * 2\t",
            "one_sin, soldier / - / der_freischutz*2+magic_bullet"},
           {"Der Freischu\u0308tz+Judgement Bird’s Scales",
            "der_freischutz+judgement_scales / - / -"},
           {"마탄의사수+마탄의\u3000사수/\u00a01.76 mhz+e.g.o weapon",
            "der_freischutz+magic_bullet / mhz_1_76+ego_weapon / -"},
           {"\u1107\u1169\u1109\u1173 @Mid 레인 공격력 +30%, "
            "\"trinity\"@trinity",
            "boss / - / - @mid_lane_focus @trinity @trinity"},
           {"Dummy (interval = 9, HP=1e3, attack=0) +attack=5 + hp = 7",
            "Dummy(hp=1000 attack=0 interval=9)+hp=7+attack=5 / - / -"}}) {
    EXPECT_EQ(decks::DeckLine(Parsed(typed)), line);
  }
}

TEST(Notation, ErrorsPointAtTheFault) {
  // The fault is where the first two parts meet.
  for (const auto& [before, after, cause] :
       std::vector<std::tuple<std::string, const char*, const char*>>{
           {"", " / ", "at least one unit"},
           {"boss / ", "scarcrow", R"(did you mean "scarecrow"?)"},
           {"", "허수아비", "지혜를 갈망하는 허수아비"},
           {"boss+", "단검", "ids: dagger_common, dagger_rare"},
           {"boss+", "trinity", "the name of the artifact trinity"},
           {"boss+dagger_rare+", "magic_bullet", "already has the weapon"},
           {"boss*", "4", "stars must be 1 to 3"},
           {"boss*2*", "2", "stars is given twice"},
           {"boss*2 ", "soldier", "expected"},
           {"boss+hp=", "99999999999999999999999", "hp must be 0 to"},
           {"boss+", "atack=1", R"(did you mean "attack"?)"},
           {"boss,", ",boss", "the unit's name is missing"},
           {"boss//", "/boss", "three lanes"},
           {"boss @trinity ", "/ boss", "after the last lane"},
           {"boss @", "", "the artifact's name is missing"},
           {"boss; ", "hold(mid at=500)", "the catalog has no orders"},
           {"", "\"boss", "not closed"},
           {"x(hp=1 attack=1", ")", "interval is missing"},
           {"x(hp=1 ", "", "a custom unit reads"},
           {"boss,boss,boss,boss/boss,boss,boss,boss/boss,boss,boss,boss,",
            "boss", "at most 12 units"},
           {"boss@흡혈@흡혈@흡혈@흡혈@흡혈@흡혈@흡혈@", "흡혈",
            "at most 7 artifacts"}}) {
    size_t at = 99;
    const absl::StatusOr<v1::Deck> deck =
        decks::ParseDeckLine(before + after, *catalog::BuiltIn(), &at);
    EXPECT_THAT(std::string(deck.status().message()), HasSubstr(cause));
    EXPECT_EQ(at, before.size()) << before << after;
  }
}

// A hold costs 30, and 5 for each of its steps but the last.
SharedCatalog WithOrders() {
  v1::Catalog proto = catalog::BuiltIn()->proto();
  EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
      R"pb(
        order_rules { supply: 45 opens_at_ms: 500 }
        orders {
          id: "hold"
          name: "Hold Fast"
          name_ko: "사수"
          origin: ORIGIN_ADDED
          cost: 30
          steps: 3
          every_ms: 200
          upkeep: 5
          abilities {
            id: "delay"
            on: TRIGGER_ORDER_DONE
            effects {
              action: ACTION_DELAY_SKILLS
              duration_ms: 900
              to { who: WHO_ENEMIES }
            }
          }
        }
      )pb",
      &proto));
  return catalog::Catalog::Create(proto).value();
}

TEST(Notation, OrdersReadBack) {
  const SharedCatalog catalog = WithOrders();
  for (const auto& [typed, line] :
       std::vector<std::pair<const char*, const char*>>{
           {"boss;", "boss / - / -"},
           {"boss,;hold(mid at=100)", "boss / - / -; hold(mid at=100)"},
           {"boss/-; Hold Fast ( HP <= 5 , Back ); 사수(front,allies<=0),",
            "boss / - / -; hold(back hp<=5%), hold(front allies<=0)"},
           {"boss @trinity, ; hold(enemies>=32 at=6e5 mid)",
            "boss / - / - @trinity; hold(mid at=600000 enemies>=32)"}}) {
    const v1::Deck deck = decks::ParseDeckLine(typed, *catalog).value();
    EXPECT_EQ(decks::DeckLine(deck), line);
    EXPECT_TRUE(catalog::ResolveDeck(*catalog, deck).ok()) << line;
    EXPECT_EQ(Normalized(decks::ParseDeckLine(line, *catalog).value()),
              Normalized(deck));
  }
  EXPECT_EQ(decks::ParseDeckLine("boss; hold(mid at=700 hp<=40%)", *catalog)
                ->orders(0)
                .ShortDebugString(),
            R"(order: "hold" lane: LANE_MID at_ms: 700 when: WHEN_ALLY_HURT )"
            "threshold: 40");
}

TEST(Notation, ErrorsPointAtTheFaultOfAnOrder) {
  const SharedCatalog catalog = WithOrders();
  for (const auto& [before, after, cause] :
       std::vector<std::tuple<std::string, const char*, const char*>>{
           {"", "hodl(mid at=500)", R"(did you mean "hold"?)"},
           {"", "hold mid at 500", "an order reads"},
           {"", "(mid at=500)", "the order's name is missing"},
           {"hold(mid at=500", "", "an order reads"},
           {"hold(at=500", ")", "needs a lane"},
           {"hold(mid", ")", "needs a time"},
           {"hold(", "frnot at=500)", R"(did you mean "front"?)"},
           {"hold(mid ", "back at=500)", "for one lane"},
           {"hold(mid at=", "0.5s)", "at must be 100 to 600000"},
           {"hold(mid at=500 at=", "600)", "at is given twice"},
           {"hold(mid hp<", "50)", R"(expected "<=", as in hp<=50%)"},
           {"hold(mid enemies", "<=1)", R"(expected ">=")"},
           {"hold(mid hp<=", "0)", "hp must be 1 to 100"},
           {"hold(mid allies<=", "33)", "allies must be 0 to 32"},
           {"hold(mid hp<=5 ", "allies<=1)", "at most one condition"},
           {"hold(mid at=500) ", "@trinity", "orders come last"},
           {"hold(mid at=500),hold(mid at=500),hold(mid at=500),",
            "hold(mid at=500)", "at most 3 orders"}}) {
    const std::string start = "boss; " + before;
    size_t at = 0;
    EXPECT_THAT(std::string(decks::ParseDeckLine(start + after, *catalog, &at)
                                .status()
                                .message()),
                HasSubstr(cause));
    EXPECT_EQ(at, start.size()) << before << after;
  }
}

TEST(Orders, AnAccountForetellsTheFate) {
  const SharedCatalog catalog = WithOrders();
  const auto deck = [&](const std::string& orders) {
    return decks::ParseDeckLine("(hp=9 attack=1 interval=1000);" + orders,
                                *catalog)
        .value();
  };
  const v1::Deck a =
      deck("hold(mid at=400), hold(front allies<=1), hold(back at=2000)");
  EXPECT_EQ(ForecastOrder(catalog->proto(), a.orders(0)).certain_refusal,
            v1::ORDER_REASON_TOO_EARLY);
  const OrderForecast forecast = ForecastOrder(catalog->proto(), a.orders(1));
  EXPECT_THAT(forecast, ::testing::FieldsAre(500, 30, 10, 600,
                                             v1::ORDER_REASON_UNSPECIFIED));

  const v1::Replay replay =
      replay::ReplayRecorder(catalog)
          .Record(a, deck("hold(mid enemies>=1)"), {}, /*seed=*/0)
          .value();
  const std::vector<OrderOutcome> outcomes = OrderOutcomes(replay);
  ASSERT_EQ(outcomes.size(), 4U);
  EXPECT_EQ(VerdictText(outcomes[0].last.order()),
            "refused, as orders are not open yet");
  EXPECT_EQ(outcomes[1].given_ms, forecast.from_ms);
  EXPECT_EQ(outcomes[1].spent, forecast.cost + forecast.upkeep);
  EXPECT_EQ(outcomes[1].last.time_ms(), forecast.from_ms + forecast.lasts_ms);
  EXPECT_EQ(VerdictText(outcomes[2].last.order()),
            "refused, as the supply is short");
  EXPECT_FALSE(outcomes[3].last.has_order());
  EXPECT_EQ(Summarize(replay)[1].counters, Counters{.skills_delayed = 1});
}

TEST(Notation, AnEditedLineIsRefusedOrLegal) {
  random::Random random(/*seed=*/1);
  const SharedCatalog catalog = catalog::BuiltIn();
  const std::string signs = "/,@;*+()=-\" 09\xff";
  for (int i = 0; i < 2000; ++i) {
    std::string line =
        decks::DeckLine(support::WildDeck(random, catalog->proto()));
    const char sign = random.Pick(signs);
    line[random.Next() % line.size()] = sign;
    if (random.Percent(50)) line.resize(random.Next() % line.size());
    size_t at = 0;
    const absl::StatusOr<v1::Deck> deck =
        decks::ParseDeckLine(line, *catalog, &at);
    EXPECT_LE(at, line.size());
    EXPECT_TRUE(!deck.ok() || catalog::ResolveDeck(*catalog, *deck).ok())
        << line;
  }
}

TEST(NameIndex, AnIdWinsOverAName) {
  v1::Catalog catalog = catalog::BuiltIn()->proto();
  catalog.mutable_units(0)->set_name("Boss");
  catalog.mutable_units(1)->set_name("Царь");
  const decks::NameIndex names(catalog);
  EXPECT_EQ(names.Find(v1::ENTRY_KIND_UNIT, "Boss").value(), "boss");
  EXPECT_EQ(names.Find(v1::ENTRY_KIND_UNIT, "цАРЬ").value(),
            catalog.units(1).id());
}

// What the terms come to, by docs/rules.md, where nothing is clamped.
int64_t SumOf(const StatBreakdown& stat) {
  int64_t flat = 0;
  int64_t pct = 100;
  for (const StatTerm& term : stat.terms)
    (term.scales ? pct : flat) += term.amount;
  return flat * pct / 100;
}

TEST(Account, TheTermsGiveTheEnginesNumbers) {
  int clamped = 0;
  ForRandomInputs(10, [&](const SharedCatalog& catalog, const v1::Deck& deck,
                          const v1::Deck& /*other*/, const v1::Rules& rules) {
    const DeckBreakdown breakdown =
        BreakDownDeck(*catalog, catalog::ResolveDeck(*catalog, deck).value(),
                      catalog::ResolveRules(*catalog, rules).value());
    for (const UnitBreakdown& unit : breakdown.units) {
      for (const StatBreakdown& stat : unit.stats) {
        if (stat.clamps.empty()) {
          EXPECT_EQ(SumOf(stat), stat.value) << stat.name;
        } else if (catalog == catalog::BuiltIn()) {
          // A missing term must not pass for a clamp.
          EXPECT_TRUE(stat.clamps[0].find("counts as") != std::string::npos ||
                      stat.value == rules.min_attack_interval_ms() ||
                      testing::Value(stat.value, testing::AnyOf(1, 90, 100, -90,
                                                                200, 600'000)))
              << stat.name << ": " << stat.clamps[0];
          ++clamped;
        }
      }
    }
    for (const FailedCondition& each : breakdown.failed) {
      EXPECT_LT(each.found, each.needed);
    }
  });
  EXPECT_GT(clamped, 0);
}

TEST(BothLeaders, WhatIsCertainHoldsForEverySeed) {
  std::array<int, 2> seen = {};
  ForRandomInputs(5, [&](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& rules) {
    const Pairing pairing(*catalog, a, b, rules);
    const batch::BothLeaders first = pairing.Play(0);
    ++seen[first.certain ? 1 : 0];
    EXPECT_TRUE(first.certain || rules.chance() != v1::CHANCE_COUNTER);
    for (const uint64_t seed : {uint64_t{7}, uint64_t{1000}, UINT64_MAX}) {
      const batch::BothLeaders other = pairing.Play(seed);
      EXPECT_EQ(other.certain, first.certain);
      EXPECT_TRUE(!first.certain || other.results == first.results);
    }
  });
  EXPECT_THAT(seen, testing::Each(testing::Gt(10)));
}

TEST(BothLeaders, APickAmongOneIsNoChance) {
  // It never attacks, so only the item's heal of a random ally draws.
  const std::string healer = "(hp=900 attack=0 interval=600000)+butterfly_hour";
  const auto certain = [](const std::string& line) {
    return Pairing(*catalog::BuiltIn(), Parsed("boss"), Parsed(line), {})
        .Play(0)
        .certain;
  };
  EXPECT_TRUE(certain(healer));
  EXPECT_FALSE(certain(healer + "/(hp=900 attack=0 interval=600000)"));
}

batch::Odds OddsOf(uint64_t first_seed, int wins, int losses) {
  batch::Odds odds(first_seed);
  for (int i = 0; i < wins + losses; ++i) {
    odds.OnBattle({.outcome = i < wins ? Outcome::kAWins : Outcome::kBWins,
                   .duration_ms = 1000 - i},
                  {});
  }
  return odds;
}

TEST(Odds, CountsAPairOfSeedsAsOneSample) {
  // Wilson's intervals for 50 in 100, 100 in 100, 1 in 1 and 2 in 2.
  EXPECT_NEAR(OddsOf(0, 100, 100).Share(Outcome::kAWins).low, 0.4038, 1e-4);
  EXPECT_NEAR(OddsOf(0, 200, 0).Share(Outcome::kAWins).low, 0.9630, 1e-4);
  EXPECT_NEAR(OddsOf(0, 200, 0).Share(Outcome::kDraw).high, 0.0370, 1e-4);
  EXPECT_NEAR(OddsOf(0, 2, 0).Share(Outcome::kAWins).low, 0.2065, 1e-4);
  EXPECT_NEAR(OddsOf(1, 2, 0).Share(Outcome::kAWins).low, 0.3424, 1e-4);
}

TEST(Odds, ATypicalBattleHasTheMedianDuration) {
  const batch::Odds odds = OddsOf(UINT64_MAX, 5, 3);
  EXPECT_EQ(odds.Typical(Outcome::kAWins).value_or(batch::TypicalBattle()).seed,
            1);
  EXPECT_EQ(odds.Typical(Outcome::kBWins).value_or(batch::TypicalBattle()).seed,
            5);
  EXPECT_FALSE(odds.Typical(Outcome::kDraw).has_value());
}

// A placement's damage as the engine counts it, with that of its summons.
std::vector<int64_t> DamageByPatron(const v1::Replay& replay,
                                    const std::vector<OwnerSummary>& owners) {
  std::vector<int64_t> damage(owners.size());
  for (const v1::UnitState& unit :
       std::views::reverse(replay.final_state().units())) {
    damage[unit.id()] += owners[unit.id()].damage_dealt;
    damage[unit.summoner()] += damage[unit.id()];
  }
  return damage;
}

TEST(Summary, AgreesWithTheEngine) {
  int compared = 0;
  ForRandomInputs(3, [&](const SharedCatalog& catalog, const v1::Deck& a,
                         const v1::Deck& b, const v1::Rules& rules) {
    const absl::StatusOr<v1::Replay> replay =
        replay::ReplayRecorder(catalog).Record(a, b, rules, /*seed=*/1);
    if (!replay.ok()) return;
    const Pairing pairing(*catalog, a, b, rules);
    engine::Battle battle;
    battle.Start(pairing.setting, pairing.a, pairing.b, /*seed=*/1);
    battle.Finish();
    const std::vector<OwnerSummary> owners = Summarize(*replay);
    const std::vector<int64_t> damage = DamageByPatron(*replay, owners);
    for (const v1::UnitState& unit : replay->initial_state().units()) {
      const OwnerSummary& owner = owners[unit.id()];
      const engine::UnitResult result =
          battle.unit_result(unit.side() - v1::SIDE_A, unit.number());
      EXPECT_EQ(
          std::tuple(owner.hp, owner.attacks, damage[unit.id()]),
          std::tuple(result.hp, int64_t{result.attacks}, result.damage_dealt));
      EXPECT_TRUE(owner.hp == 0 || owner.alive_ms == battle.duration_ms());
      ++compared;
    }
  });
  EXPECT_GT(compared, 500);
}

}  // namespace
}  // namespace lanesim::describe
