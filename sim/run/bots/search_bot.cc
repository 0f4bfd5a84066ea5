// Implements the search bot, which decides by trial battles.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "sim/run/battle_runner.h"
#include "sim/run/battles.h"
#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/greedy_bot.h"
#include "sim/run/bots/yardsticks.h"
#include "sim/run/choices.h"
#include "sim/run/growth.h"

namespace lanesim::run {
namespace {

constexpr int kStandIns = 3;
constexpr int kMonsterTries = 2;
// A lead is large if it is the HP of this many typical units.
constexpr double kLargeLeadInUnits = 4.5;

// Scores a battle for side A, mostly by who has more HP left. The size of the
// lead tells two wins apart.
double Margin(const engine::BattleResult& result, const Yardsticks& typical) {
  const auto lead = static_cast<double>(result.hp[0] - result.hp[1]);
  const double large_lead = kLargeLeadInUnits * typical.hp;
  return lead == 0
             ? 0
             : lead / std::abs(lead) + lead / (std::abs(lead) + large_lead);
}

// Moves every unit into the front lane.
v1::Deck InOneLane(v1::Deck deck) {
  deck.mutable_front()->MergeFrom(deck.mid());
  deck.mutable_front()->MergeFrom(deck.back());
  deck.clear_mid();
  deck.clear_back();
  return deck;
}

// Moves units from the back lane to the middle, so that an area attack hits
// fewer of them.
v1::Deck SpreadOut(v1::Deck deck) {
  while (deck.back_size() > deck.mid_size() + 1) {
    *deck.add_mid() = deck.back(0);
    deck.mutable_back()->DeleteSubrange(0, 1);
  }
  return deck;
}

class SearchBot final : public GreedyBot {
 public:
  SearchBot(const Rulebook& rules, std::span<const BotWeights> weight_sets)
      : GreedyBot(rules, {}) {
    for (const BotWeights& weights : weight_sets)
      appraisers_.push_back(std::make_unique<Appraiser>(rules, weights));
  }

 private:
  // Returns the index of the deck that does best against the other decks and
  // against stand-ins.
  size_t BestInTrials(const v1::RunView& view,
                      const std::vector<v1::Deck>& decks,
                      BotContext& context) const {
    const BattleRunner runner(rules(), view.terrain(), context.battles);
    std::vector<engine::Lineup> lineups;
    lineups.reserve(decks.size() + kStandIns);
    for (const v1::Deck& deck : decks) lineups.push_back(runner.SetUp(deck));
    for (int i = 0; i < kStandIns; ++i)
      lineups.push_back(
          runner.SetUp(StandIn(rules(), view.day() + 1, context.random)));
    const uint64_t seed = context.random.Next();
    std::vector<double> margins(decks.size());
    for (size_t i = 0; i < decks.size(); ++i) {
      for (size_t other = 0; other < lineups.size(); ++other)
        margins[i] += Margin(
            runner.Fight(lineups[i], lineups[other], seed + other).battle,
            typical());
    }
    return std::ranges::max_element(margins) - margins.begin();
  }

  Decision ChoosePerk(const v1::RunView& view,
                      BotContext& context) const override {
    std::vector<v1::Deck> decks(view.draft_size(), view.deck());
    for (int i = 0; i < view.draft_size(); ++i)
      TakePerk(decks[i], view.draft(i));
    return {Choice(v1::MOVE_PICK_PERK, 0,
                   view.draft(
                       static_cast<int>(BestInTrials(view, decks, context)))),
            "it did best in trial battles"};
  }

  Decision ChooseArrangement(const v1::RunView& view,
                             BotContext& context) const override {
    std::vector<v1::Deck> decks;
    for (const auto& appraiser : appraisers_)
      *decks.emplace_back(appraiser->Arrangement(view)).mutable_perks() =
          view.deck().perks();
    decks.push_back(InOneLane(decks.front()));
    decks.push_back(SpreadOut(decks.front()));
    Decision decision = {Choice(v1::MOVE_ARRANGE),
                         "it did best in trial battles"};
    *decision.choice.mutable_deck() =
        std::move(decks[BestInTrials(view, decks, context)]);
    return decision;
  }

  Decision ChooseMonster(const v1::RunView& view,
                         BotContext& context) const override {
    const BattleRunner runner(rules(), view.terrain(), context.battles);
    const engine::Lineup own = runner.SetUp(FieldedDeck(rules(), view));
    const uint64_t seed = context.random.Next();
    for (int index = view.monsters_size() - 1; index > 0; --index) {
      const engine::Lineup monster = runner.SetUp(view.monsters(index).deck());
      int wins = 0;
      while (wins < kMonsterTries &&
             runner.Fight(own, monster, seed + wins).won())
        ++wins;
      if (wins == kMonsterTries)
        return {Choice(v1::MOVE_FIGHT_MONSTER, index),
                "the richest that it beat in trial battles"};
    }
    return {Choice(v1::MOVE_FIGHT_MONSTER),
            "it lost trial battles to the others"};
  }

  std::vector<std::unique_ptr<Appraiser>> appraisers_;
};

}  // namespace

std::unique_ptr<const Bot> MakeSearchBot(
    const Rulebook& rules, std::span<const BotWeights> weight_sets) {
  return std::make_unique<const SearchBot>(rules, weight_sets);
}

}  // namespace lanesim::run
