// Implements the search bot, which decides by trial battles.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/engine/inputs.h"
#include "sim/run/battle_runner.h"
#include "sim/run/battles.h"
#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/formation.h"
#include "sim/run/bots/greedy_bot.h"
#include "sim/run/bots/trials.h"
#include "sim/run/choices.h"

namespace lanesim::run {
namespace {

constexpr int kStandIns = 3;
constexpr int kMonsterTries = 2;
// A lead is large if it is the HP of this many typical units.
constexpr double kLargeLeadInUnits = 4.5;

// Moves every unit into the front lane.
Formation InOneLane(Formation formation) {
  for (engine::Placement& placement : formation.deck.placements)
    placement.lane = engine::Lane::kFront;
  return formation;
}

// Moves units from the back lane to the middle, so that an area attack hits
// fewer of them.
Formation SpreadOut(Formation formation) {
  engine::Deck& deck = formation.deck;
  const auto count = [&](engine::Lane lane) {
    return std::ranges::count(deck.placements, lane, &engine::Placement::lane);
  };
  auto in_mid = count(engine::Lane::kMid);
  for (auto in_back = count(engine::Lane::kBack); in_back > in_mid + 1;
       --in_back, ++in_mid)
    deck.placements[deck.placement_count - in_back].lane = engine::Lane::kMid;
  return formation;
}

// Returns the deck with the perk added, or with its level raised.
engine::Deck WithPerk(engine::Deck deck, int32_t perk) {
  const auto held = std::span(deck.perks).first(deck.perk_count);
  const auto found = std::ranges::find(held, perk, &engine::DeckPerk::perk);
  if (found == held.end()) {
    deck.perks[deck.perk_count++] = {.perk = perk};
  } else {
    ++found->level;
  }
  return deck;
}

class SearchBot final : public GreedyBot {
 public:
  SearchBot(const std::shared_ptr<const CatalogRatings>& ratings,
            std::span<const BotWeights> weight_sets)
      : GreedyBot(ratings, {}) {
    for (const BotWeights& weights : weight_sets)
      appraisers_.push_back(std::make_unique<Appraiser>(ratings, weights));
  }

 private:
  // Returns the index of the deck that does best against the other decks and
  // against stand-ins.
  size_t BestOf(std::vector<engine::Deck> decks, const v1::RunView& view,
                BotContext& context) const {
    const size_t candidates = decks.size();
    for (int i = 0; i < kStandIns; ++i)
      decks.push_back(StandIn(rules(), view.day() + 1, context.random));
    return BestInTrials(BattleRunner(rules(), view.terrain(), context.battles),
                        {.decks = decks,
                         .candidates = candidates,
                         .seed = context.random.Next(),
                         .large_lead = kLargeLeadInUnits * typical().hp},
                        context.battles);
  }

  Decision ChoosePerk(const v1::RunView& view,
                      BotContext& context) const override {
    const engine::Deck own = Resolved(rules(), view.deck());
    std::vector<engine::Deck> decks;
    decks.reserve(view.draft_size() + kStandIns);
    for (const std::string& id : view.draft())
      decks.push_back(WithPerk(own, rules().catalog().ids().perks.Find(id)));
    const size_t best = BestOf(std::move(decks), view, context);
    return {Choice(v1::MOVE_PICK_PERK, 0, view.draft(static_cast<int>(best))),
            "it did best in trial battles"};
  }

  std::vector<Formation> Formations(const v1::RunView& view) const {
    const Belongings belongings(rules(), view);
    std::vector<Formation> formations;
    formations.reserve(appraisers_.size() + 2);
    for (const auto& appraiser : appraisers_)
      formations.push_back(appraiser->Arrangement(belongings));
    formations.push_back(InOneLane(formations.front()));
    formations.push_back(SpreadOut(formations.front()));
    for (Formation& formation : formations)
      rules().lane_limit().Fit(formation.deck);
    return formations;
  }

  Decision ChooseArrangement(const v1::RunView& view,
                             BotContext& context) const override {
    const std::vector<Formation> formations = Formations(view);
    const engine::Deck own = Resolved(rules(), view.deck());
    std::vector<engine::Deck> decks;
    decks.reserve(formations.size() + kStandIns);
    for (const Formation& formation : formations) {
      engine::Deck& deck = decks.emplace_back(formation.deck);
      deck.perks = own.perks;
      deck.perk_count = own.perk_count;
    }
    Decision decision = {Choice(v1::MOVE_ARRANGE),
                         "it did best in trial battles"};
    v1::Deck& chosen = *decision.choice.mutable_deck();
    chosen.Swap(&context.spare);
    WriteFormation(rules(), formations[BestOf(std::move(decks), view, context)],
                   chosen);
    *chosen.mutable_perks() = view.deck().perks();
    return decision;
  }

  Decision ChooseMonster(const v1::RunView& view,
                         BotContext& context) const override {
    const BattleRunner runner(rules(), view.terrain(), context.battles);
    const FieldedLineup own(rules(), view);
    const uint64_t seed = context.random.Next();
    for (int index = view.monsters_size() - 1; index > 0; --index) {
      const engine::Lineup monster = runner.SetUp(view.monsters(index).deck());
      int wins = 0;
      while (wins < kMonsterTries &&
             runner.Fight(*own, monster, seed + wins).won())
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
    const std::shared_ptr<const CatalogRatings>& ratings,
    std::span<const BotWeights> weight_sets) {
  return std::make_unique<const SearchBot>(ratings, weight_sets);
}

}  // namespace lanesim::run
