// Defines the bot that chooses perks, arrangements and monsters by trial
// battles, on seeds of its own. It shops as the greedy bot does.

#ifndef LANESIM_SIM_RUN_BOTS_SEARCH_BOT_H_
#define LANESIM_SIM_RUN_BOTS_SEARCH_BOT_H_

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/greedy_bot.h"

namespace lanesim::run {

class SearchBot final : public GreedyBot {
 public:
  // The bot tries one arrangement for each of `weight_sets`.
  SearchBot(const Rulebook& rules, std::span<const BotWeights> weight_sets);

 private:
  Decision ChoosePerk(const v1::RunView& view,
                      BotContext& context) const override;
  Decision ChooseArrangement(const v1::RunView& view,
                             BotContext& context) const override;
  Decision ChooseMonster(const v1::RunView& view,
                         BotContext& context) const override;

  // Returns the index of the deck that does best against the other decks and
  // against stand-ins.
  size_t BestInTrials(const v1::RunView& view,
                      const std::vector<v1::Deck>& decks,
                      BotContext& context) const;

  std::vector<std::unique_ptr<Appraiser>> appraisers_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SEARCH_BOT_H_
