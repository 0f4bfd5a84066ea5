// Holds a ghost that is read in place against the same ghost, parsed.

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/random/random.h"
#include "sim/catalog/deck_faults.h"
#include "sim/catalog/deck_view.h"
#include "tests/sim/run/test_run.h"
#include "tests/support/random_inputs.h"

namespace lanesim::run {
namespace {

std::string Verdict(const auto& deck) {
  const text::FieldFault fault =
      catalog::FirstDeckFault(BuiltInRules().catalog(), deck)
          .value_or(text::FieldFault());
  return absl::StrCat(deck.day(), " ", deck.wins(), " ", fault.reason, " ",
                      fault.ToString(), " ", fault.value);
}

TEST(GhostView, AgreesWithTheParserOnDamagedBytes) {
  const compat::LogSilencer silencer;
  random::Random random(1);
  catalog::DeckView view;
  int legal = 0;
  int illegal = 0;
  for (int round = 0; round < 200; ++round) {
    v1::Deck deck = support::PlausibleDeck(random, BuiltInRules().content());
    support::AddPerks(random, BuiltInRules().content(), deck);
    deck.clear_without_synergies();
    deck.clear_orders();
    deck.set_name("유령");
    deck.set_player("someone");
    deck.set_day(random.Between(-1, 30));
    deck.set_wins(random.Between(0, 30));
    deck.set_weight(0.5);
    deck.add_front()->set_unit("one_sin");
    deck.mutable_front(0)->set_bonus_hp(random.Between(0, 300));
    deck.mutable_front(0)->set_bonus_attack(random.Between(0, 300));
    const std::string whole = deck.SerializeAsString();
    ASSERT_TRUE(view.Read(whole));
    ASSERT_EQ(Verdict(view), Verdict(deck));
    for (int damage = 0; damage < 100; ++damage) {
      std::string bytes = whole;
      bytes[random.Below(bytes.size())] = static_cast<char>(random.Next());
      if (random.OneIn(4)) bytes.resize(random.Below(bytes.size()));
      if (random.OneIn(4)) bytes += whole;
      if (!view.Read(bytes)) continue;
      ASSERT_TRUE(deck.ParseFromString(bytes));
      v1::Deck known = deck;
      known.DiscardUnknownFields();
      ASSERT_EQ(known.ByteSizeLong(), deck.ByteSizeLong());
      ASSERT_EQ(Verdict(view), Verdict(deck));
      ++(catalog::FirstDeckFault(BuiltInRules().catalog(), view) ? illegal
                                                                 : legal);
    }
  }
  EXPECT_GT(legal, 500);
  EXPECT_GT(illegal, 500);
}

TEST(GhostView, LeavesWhatARunCannotHaveToTheParser) {
  catalog::DeckView view;
  EXPECT_FALSE(view.Read(DeckOf(kMouse).SerializeAsString()));
  v1::Deck deck = DeckOf("one_sin");
  deck.add_orders();
  EXPECT_FALSE(view.Read(deck.SerializeAsString()));
  deck.clear_orders();
  deck.add_without_synergies("x");
  EXPECT_FALSE(view.Read(deck.SerializeAsString()));
}

}  // namespace
}  // namespace lanesim::run
