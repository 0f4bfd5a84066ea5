// Defines the bot that takes whatever an Appraiser rates highest, and the
// search bot that builds on it.

#ifndef LANESIM_SIM_RUN_BOTS_GREEDY_BOT_H_
#define LANESIM_SIM_RUN_BOTS_GREEDY_BOT_H_

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "sim/run/bots/appraiser.h"
#include "sim/run/bots/bot.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

class GreedyBot : public Bot {
 public:
  GreedyBot(const std::shared_ptr<const CatalogRatings>& ratings,
            BotWeights weights)
      : rules_(ratings->listings.rules),
        weights_(weights),
        appraiser_(ratings, weights) {}

  Decision Choose(const v1::RunView& view, BotContext& context) const final;

 protected:
  virtual Decision ChoosePerk(const v1::RunView& view,
                              BotContext& context) const;
  virtual Decision ChooseArrangement(const v1::RunView& view,
                                     BotContext& context) const;
  virtual Decision ChooseMonster(const v1::RunView& view,
                                 BotContext& context) const;

  const Rulebook& rules() const { return rules_; }
  const Yardsticks& typical() const { return appraiser_.typical(); }

 private:
  // A "place" is where a purchase goes. Places 0 to 2 are the equipment slots.
  static constexpr size_t kArtifactPlace = 3;
  static constexpr size_t kUnitPlace = 4;
  using WeakestByPlace = std::array<std::optional<double>, kUnitPlace + 1>;

  // Returns the next fusion, arrangement or stat raise before a battle, if any.
  std::optional<Decision> Prepare(const v1::RunView& view,
                                  BotContext& context) const;
  // Returns whether stat points should go to HP, and not to attack.
  bool RaisesHp(const v1::RunView& view) const;
  Decision ChooseFreeOption(const v1::RunView& view) const;
  Decision Shop(const v1::RunView& view) const;
  // Returns the lowest worth in that place, which a purchase would replace.
  double Weakest(const v1::RunView& view, size_t place) const;
  // Returns how much worth the offer would add to the deck. `known` caches the
  // results of Weakest.
  double Improvement(const v1::RunView& view, const v1::Offer& offer,
                     WeakestByPlace& known) const;
  Decision UpgradeOrRest(const v1::RunView& view) const;

  const Rulebook& rules_;
  const BotWeights weights_;
  const Appraiser appraiser_;
};

// Returns a bot that shops as the greedy bot does, but chooses perks,
// arrangements and monsters by trial battles, on seeds of its own. It tries one
// arrangement for each of `weight_sets`.
std::unique_ptr<const Bot> MakeSearchBot(
    const std::shared_ptr<const CatalogRatings>& ratings,
    std::span<const BotWeights> weight_sets);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_GREEDY_BOT_H_
