#include "sim/decks/lane_limit.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/catalog/placements.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/notation_writer.h"

namespace lanesim::decks {
namespace {

std::shared_ptr<const catalog::Catalog> LimitedTo(int units) {
  return catalog::Load("", {absl::StrCat("lane_rules.max_units=", units)})
      .value();
}

std::string FittedLine(int units, const std::string& line) {
  v1::Deck deck = ParseDeckLine(line, *catalog::BuiltIn()).value();
  LaneLimit(LimitedTo(units)->proto()).Fit(deck);
  return DeckLine(deck);
}

// Returns a deck for every way to fill the lanes. Each unit's `bonus_hp` is its
// number.
std::vector<v1::Deck> DecksOfEveryShape() {
  constexpr int kSizes = engine::kMaxPlacements + 1;
  std::vector<v1::Deck> decks;
  for (int shape = 1; shape < kSizes * kSizes * kSizes; ++shape) {
    v1::Deck deck;
    for (int rest = shape, number = 0; auto* lane : catalog::LanesOf(deck)) {
      for (int i = 0; i < rest % kSizes; ++i) {
        lane->Add()->set_unit("soldier");
        lane->rbegin()->set_bonus_hp(number++);
      }
      rest /= kSizes;
    }
    if (catalog::PlacementCount(deck) < kSizes) decks.push_back(deck);
  }
  return decks;
}

TEST(LaneLimit, OverflowGoesBackAndThenForward) {
  EXPECT_EQ(FittedLine(2, "one_sin, soldier, boss / scarecrow"),
            "one_sin, soldier / boss, scarecrow / -");
  EXPECT_EQ(FittedLine(2, "- / - / one_sin, soldier, boss"),
            "- / one_sin / soldier, boss");
  EXPECT_EQ(FittedLine(1, "- / one_sin, soldier, boss, scarecrow @trinity"),
            "one_sin / soldier / boss @trinity");
  EXPECT_EQ(FittedLine(4, "one_sin, soldier / - / boss"),
            "one_sin, soldier / - / boss");
}

TEST(LaneLimit, EveryDeckBecomesLegalAndKeepsItsOrder) {
  const std::vector<v1::Deck> decks = DecksOfEveryShape();
  for (int units = 1; units <= engine::kMaxPlacements; ++units) {
    const auto catalog = LimitedTo(units);
    const LaneLimit limit(catalog->proto());
    for (v1::Deck deck : decks) {
      const int count = catalog::PlacementCount(deck);
      engine::Deck data =
          catalog::ResolveDeck(*catalog::BuiltIn(), deck).value();
      limit.Fit(data);
      const std::vector<v1::Placement> left_out = limit.Fit(deck);
      const auto fitted = catalog::ResolveDeck(*catalog, deck);
      ASSERT_TRUE(fitted.ok()) << DeckLine(deck);
      ASSERT_EQ(fitted->placement_count, std::min(count, 3 * units));
      ASSERT_EQ(data.placement_count, fitted->placement_count);
      int number = 0;
      for (; number < data.placement_count; ++number) {
        ASSERT_EQ(fitted->placements[number].bonus_hp, number);
        ASSERT_TRUE(fitted->placements[number] == data.placements[number]);
      }
      for (const v1::Placement& unit : left_out)
        ASSERT_EQ(unit.bonus_hp(), number++);
      ASSERT_EQ(number, count);
    }
  }
}

TEST(LaneLimit, ANewUnitTakesTheNearestLaneWithRoom) {
  const auto catalog = LimitedTo(1);
  const auto lane = [&](const std::string& line, int wanted) {
    return LaneLimit(catalog->proto())
        .LaneWithRoom(ParseDeckLine(line, *catalog).value(), wanted);
  };
  EXPECT_EQ(lane("boss", 2), 2);
  EXPECT_EQ(lane("boss", 0), 1);
  EXPECT_EQ(lane("- / boss", 1), 2);
  EXPECT_EQ(lane("- / boss / boss", 2), 0);
}

TEST(LaneLimit, TheNotationSaysHowToNameLanes) {
  const auto catalog = LimitedTo(2);
  size_t at = 0;
  EXPECT_EQ(
      ParseDeckLine("boss, boss, one_sin", *catalog, &at).status().message(),
      R"(the catalog lets a lane hold at most 2 units; start the next lane )"
      R"(with "/", as in "front units / mid units / back units")");
  EXPECT_EQ(at, 12);
  EXPECT_THAT(
      std::string(ParseDeckLine("boss / boss / boss, boss", *LimitedTo(1))
                      .status()
                      .message()),
      testing::HasSubstr("at most 3 units in all"));
  EXPECT_TRUE(ParseDeckLine("boss, boss, / one_sin", *catalog).ok());
}

}  // namespace
}  // namespace lanesim::decks
