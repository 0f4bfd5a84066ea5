// Bots rate energy, position, auras and limits on copies by the deck at hand.

#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "sim/base/fiber/pause.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"
#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/bots/deck_rating.h"
#include "sim/run/bots/formation.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::run {
namespace {

constexpr char kItems[] = R"pb(
  equipment {
    id: "prism"
    slot: SLOT_ACCESSORY
    abilities {
      id: "a"
      to { who: WHO_SELF }
      passive { energy_cost_pct: -50 }
    }
  }
  equipment {
    id: "flag"
    slot: SLOT_ACCESSORY
    abilities {
      id: "a"
      to { who: WHO_ALLIES }
      max_copies: 1
      passive { attack_pct: 10 }
    }
  }
  equipment {
    id: "relic"
    slot: SLOT_ACCESSORY
    abilities {
      id: "a"
      to { who: WHO_SELF }
      max_copies: 1
      passive { attack_pct: 10 }
    }
  }
  artifacts {
    id: "drum"
    max_copies: 2
    abilities {
      id: "a"
      to { who: WHO_ALLIES }
      passive { attack_pct: 10 }
    }
  }
  artifacts {
    id: "well"
    abilities {
      id: "a"
      on: TRIGGER_START
      effects {
        action: ACTION_FREE_CAST
        amount: 1
        to { who: WHO_ALLIES }
      }
    }
  }
)pb";

std::string UnitText(const std::string& id, const std::string& more) {
  return absl::StrCat("units { id: '", id,
                      "' playable: true hp: 300 attack: 80 interval_ms: 1000 ",
                      more, "}");
}

std::string Caster(int per_second, int cost = 50) {
  return absl::StrCat(
      "energy { max: 100 per_second: ", per_second,
      " } abilities { id: 'a' on: TRIGGER_ENERGY energy_cost: ", cost,
      " effects { action: ACTION_DAMAGE attack_pct: 200 to { who: "
      "WHO_FIRST_ENEMY } } }");
}

std::string Passive(const std::string& who, const std::string& modifiers,
                    bool aura = false) {
  return absl::StrCat("abilities { id: 'a' to { who: WHO_", who,
                      " } passive { ", modifiers, " }",
                      aura ? " aura: true }" : " }");
}

std::string Skill(const std::string& trigger, const std::string& effect) {
  return absl::StrCat("abilities { id: 'a' on: TRIGGER_", trigger,
                      " effects { ", effect, " } }");
}

// The built-in catalog with the units `plain`, `caster` and `x`, which differ
// only in their abilities, and with kItems.
class Game {
 public:
  explicit Game(const std::string& x = "")
      : rules_(RulesOf(x)), appraiser_(RateCatalog(*rules_), {}) {}

  v1::Deck Deck(const std::string& line) const {
    return decks::ParseDeckLine(line, rules_->catalog()).value();
  }
  double Worth(const std::string& unit) const {
    return appraiser_.Worth(Deck(unit).front(0));
  }
  double Worth(v1::Ware ware, const std::string& id,
               const std::string& line) const {
    return appraiser_.Worth(ware, id, Deck(line));
  }
  double Size(const std::string& line) const {
    return RateDeck(Listings(*rules_),
                    catalog::ResolveDeck(rules_->catalog(), Deck(line)).value())
        .size;
  }
  // Returns how a bot fields what the line holds.
  std::string Arranged(const std::string& line) const {
    v1::RunView view;
    view.set_level(9);
    *view.mutable_deck() = Deck(line);
    v1::Deck deck;
    WriteFormation(*rules_, appraiser_.Arrangement(Belongings(*rules_, view)),
                   deck);
    return decks::DeckLine(deck);
  }

  const std::shared_ptr<const Rulebook>& rules() const { return rules_; }

 private:
  static std::shared_ptr<const Rulebook> RulesOf(const std::string& x) {
    v1::Catalog content = catalog::BuiltIn()->proto();
    EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(
        absl::StrCat(kItems, UnitText("plain", ""),
                     UnitText("caster", Caster(20)), UnitText("x", x)),
        &content));
    return Rulebook::Create(catalog::Catalog::Create(content).value()).value();
  }

  const std::shared_ptr<const Rulebook> rules_;
  const Appraiser appraiser_;
};

// Stands for a call's fiber. Each rating of a deck may pause once, so the
// pauses measure the work.
class CountingFiber final : public fiber::PauseHandler {
 public:
  explicit CountingFiber(int stop_after = std::numeric_limits<int>::max())
      : stop_after_(stop_after) {}

  void MayPause() override { ++pauses_; }
  bool StopRequested() const override { return pauses_ >= stop_after_; }
  int TakePauses() { return std::exchange(pauses_, 0); }

 private:
  const int stop_after_;
  int pauses_ = 0;
  const fiber::ScopedPauseHandler on_fiber_{this};
};

// Returns the abilities of `x`, and then many more units that need rating.
std::string WithManyDodgers() {
  const std::string dodge = Passive("SELF", "dodge_pct: 10");
  std::string text = dodge;
  for (int number = 0; number < 100; ++number) {
    absl::StrAppend(&text, "} units { id: 'dodger", number,
                    "' hp: 500 attack: 50 interval_ms: 1000 ", dodge);
  }
  return text;
}

TEST(Situational, BotsRateACatalogOnceAndACheckDoesNot) {
  const Game game(WithManyDodgers());
  v1::SimulateRunsRequest request;
  request.set_count(1);
  CountingFiber fiber;
  RateCatalog(*game.rules());
  const int once = fiber.TakePauses();
  ASSERT_TRUE(Simulation::Create(game.rules(), request, {}).ok());
  EXPECT_LT(fiber.TakePauses(), 1.1 * once);
  EXPECT_EQ(Simulation::Check(game.rules(), request), absl::OkStatus());
  EXPECT_LT(fiber.TakePauses(), 0.1 * once);
  request.add_bots("nobody");
  EXPECT_TRUE(
      absl::IsInvalidArgument(Simulation::Check(game.rules(), request)));
}

TEST(Situational, ACancelStopsTheRatingAndLeavesNoTrace) {
  const Game game(WithManyDodgers());
  const auto gains = RateCatalog(*game.rules())->unit_gains;
  v1::SimulateRunsRequest request;
  request.set_count(1);
  {
    CountingFiber fiber(/*stop_after=*/1000);
    EXPECT_TRUE(absl::IsCancelled(
        Simulation::Create(game.rules(), request, {}).status()));
    EXPECT_LT(fiber.TakePauses(), 1200);
  }
  EXPECT_EQ(RateCatalog(*game.rules())->unit_gains, gains);
}

TEST(Situational, ACancelledBotRatesNoDeckAndStillFieldsItsUnits) {
  const Game game(Passive("NEIGHBORS", "attack_pct: 20"));
  EXPECT_GT(game.Size("x, plain, boss"), 0);
  const CountingFiber fiber(/*stop_after=*/0);
  EXPECT_EQ(game.Size("x, plain, boss"), 0);
  EXPECT_THAT(
      game.Arranged("x, plain, boss"),
      testing::AllOf(testing::HasSubstr("x"), testing::HasSubstr("plain"),
                     testing::HasSubstr("boss")));
}

TEST(Situational, AnAbilityThatOnlySpendsAllEnergyIsACast) {
  const Threats plain = Listings(*Game().rules()).threats;
  const Game game(
      "energy { max: 50 per_second: 10 } abilities { id: 'a' on: "
      "TRIGGER_ATTACK "
      "spends_all_energy: true effects { action: ACTION_DAMAGE amount: 50 "
      "to { who: WHO_OTHER } } }");
  const Threats threats = Listings(*game.rules()).threats;
  EXPECT_DOUBLE_EQ(threats.casts, 2 * plain.casts);
  EXPECT_DOUBLE_EQ(threats.cost, plain.cost);
}

TEST(Situational, TheBuiltInCatalogHasNone) {
  EXPECT_FALSE(
      Listings(*Rulebook::Create(catalog::BuiltIn()).value()).any_situational);
}

TEST(Situational, EachMechanicAddsToAUnitsWorth) {
  for (const std::string& x :
       {Caster(20), Passive("SELF", "dodge_pct: 30"),
        Passive("SELF", "cleave_pct: 50"),
        Passive("NEIGHBORS", "attack_pct: 20"),
        Passive("ALLIES", "defense: 20", /*aura=*/true),
        Passive("ENEMIES", "attack_pct: -20", /*aura=*/true),
        Skill("ATTACK",
              "action: ACTION_EXECUTE hp_pct: 30 to { who: WHO_OTHER }"),
        Skill("HIT",
              "action: ACTION_HEAL missing_hp_pct: 20 to { who: WHO_SELF }"),
        Skill("START",
              "action: ACTION_SHIELD own_max_hp_pct: 20 to { who: WHO_ALLIES "
              "}")}) {
    const Game game(x);
    EXPECT_GT(game.Worth("x"), 1.03 * game.Worth("plain")) << x;
  }
}

TEST(Situational, ACastIsWorthWhatCanBePaid) {
  const Game quick(Caster(40));
  EXPECT_GT(quick.Worth("x"), quick.Worth("caster"));
  for (const std::string& x : {Caster(0), Caster(40, /*cost=*/101)}) {
    const Game game(x);
    EXPECT_DOUBLE_EQ(game.Worth("x"), game.Worth("plain")) << x;
  }
}

TEST(Situational, HelpWithEnergyIsOnlyForCasters) {
  const Game game(
      Skill("ATTACK",
            "action: ACTION_GIVE_ENERGY amount: 20 to { who: WHO_NEIGHBORS }"));
  EXPECT_EQ(game.Worth(v1::WARE_EQUIPMENT, "prism", "plain, boss"), 0);
  EXPECT_GT(game.Worth(v1::WARE_EQUIPMENT, "prism", "plain, caster"), 0);
  EXPECT_EQ(game.Worth(v1::WARE_ARTIFACT, "well", "plain, boss"), 0);
  EXPECT_GT(game.Worth(v1::WARE_ARTIFACT, "well", "plain, caster"), 0);
  EXPECT_EQ(game.Size("x, plain, caster"), game.Size("plain, plain, caster"));
  EXPECT_GT(game.Size("plain, x, caster"), game.Size("plain, plain, caster"));
  EXPECT_THAT(game.Arranged("der_freischutz+prism, caster, one_sin"),
              testing::HasSubstr("caster+prism"));
}

TEST(Situational, CopiesPastTheLimitAreWorthNothing) {
  const Game game;
  EXPECT_GT(game.Worth(v1::WARE_ARTIFACT, "drum", "plain @drum"), 0);
  EXPECT_EQ(game.Worth(v1::WARE_ARTIFACT, "drum", "plain @drum @drum"), 0);
  EXPECT_GT(game.Worth(v1::WARE_EQUIPMENT, "flag", "plain, plain"), 0);
  EXPECT_EQ(game.Worth(v1::WARE_EQUIPMENT, "flag", "plain+flag, plain"), 0);
  EXPECT_GT(game.Worth(v1::WARE_EQUIPMENT, "relic", "plain, plain"), 0);
  EXPECT_EQ(game.Worth(v1::WARE_EQUIPMENT, "relic", "plain+relic, plain"), 0);
}

TEST(Situational, TauntIsGoodOnATankAndBadOnADealer) {
  const Game game(Passive("SELF", "taunt: 1"));
  EXPECT_GT(game.Size("der_freischutz, x+hp=900"),
            game.Size("der_freischutz, plain+hp=900"));
  EXPECT_LT(game.Size("big_bird, x+attack=300"),
            game.Size("big_bird, plain+attack=300"));
}

TEST(Situational, InheritedStarsCountOnlyWithStars) {
  const std::string summon =
      "action: ACTION_SUMMON unit: 'plain' lane: LANE_FRONT inherits_stars: "
      "true";
  const Game game(Skill("START", summon));
  EXPECT_GT(game.Worth("x*3") - game.Worth("plain*3"),
            1.5 * (game.Worth("x") - game.Worth("plain")));
}

TEST(Situational, UnitsStandWhereTheirAbilitiesReach) {
  EXPECT_THAT(Game(Passive("LANE_AHEAD", "attack_pct: 50", /*aura=*/true))
                  .Arranged("x, big_bird, der_freischutz"),
              testing::ContainsRegex("der_freischutz / x"));
  EXPECT_THAT(Game(Passive("NEIGHBORS", "attack_pct: 50"))
                  .Arranged("x, big_bird, der_freischutz"),
              testing::ContainsRegex("x, der_freischutz|der_freischutz, x"));
}

TEST(Situational, UnitsSpreadOutAgainstCleave) {
  const std::string tanks = "big_bird, big_bird, big_bird";
  EXPECT_EQ(Game().Arranged(tanks), tanks + " / - / -");
  EXPECT_EQ(Game(Passive("SELF", "cleave_pct: 200")).Arranged(tanks),
            "big_bird / big_bird / big_bird");
}

}  // namespace
}  // namespace lanesim::run
