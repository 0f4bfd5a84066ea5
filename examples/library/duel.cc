// Plays one battle with lanesim's engine, from a Bazel workspace of its own.

#include <iostream>

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"
#include "sim/engine/setting.h"

namespace {

lanesim::v1::Deck DeckOf(const char* front, const char* mid, const char* back) {
  lanesim::v1::Deck deck;
  deck.add_front()->set_unit(front);
  deck.add_mid()->set_unit(mid);
  deck.add_back()->set_unit(back);
  return deck;
}

}  // namespace

int main() {
  namespace engine = lanesim::engine;
  const auto catalog = lanesim::catalog::BuiltIn();
  const auto a = lanesim::catalog::ResolveDeck(
      *catalog, DeckOf("one_sin", "scarecrow", "der_freischutz"));
  const auto b = lanesim::catalog::ResolveDeck(
      *catalog, DeckOf("soldier", "soldier", "boss"));
  if (!a.ok() || !b.ok()) {
    std::cerr << (a.ok() ? b : a).status() << "\n";
    return 1;
  }

  // Set each deck up once, and reuse one Battle for any number of seeds.
  const engine::Setting setting(catalog->content(), engine::Rules());
  const engine::Lineup lineup_a = engine::SetUp(setting, *a);
  const engine::Lineup lineup_b = engine::SetUp(setting, *b);
  engine::Battle battle;
  battle.Start(setting, lineup_a, lineup_b, /*seed=*/0);
  battle.Finish();

  const engine::BattleResult result = battle.result();
  std::cout << (result.outcome == engine::Outcome::kAWins ? "A wins"
                                                          : "A does not win")
            << " after " << result.duration_ms << " ms, with "
            << result.hp[engine::kSideA] << " HP left\n";
}
