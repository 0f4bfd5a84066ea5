// Takes what looks best now, by an Appraiser's rules of thumb.

#ifndef LANESIM_SIM_RUN_GREEDY_BOT_H_
#define LANESIM_SIM_RUN_GREEDY_BOT_H_

#include <array>
#include <cstddef>
#include <optional>

#include "sim/run/appraiser.h"
#include "sim/run/bot.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

class GreedyBot : public Bot {
 public:
  // `rules` must outlive it.
  GreedyBot(const Rulebook& rules, Taste taste)
      : rules_(rules), taste_(taste), appraiser_(rules, taste) {}

  Decision Choose(const v1::RunView& view, Scratch& scratch) const final;

 protected:
  virtual Decision ChoosePerk(const v1::RunView& view, Scratch& scratch) const;
  virtual Decision ChooseArrangement(const v1::RunView& view,
                                     Scratch& scratch) const;
  virtual Decision ChooseMonster(const v1::RunView& view,
                                 Scratch& scratch) const;

  const Rulebook& rules() const { return rules_; }

 private:
  // Where a purchase can go: the three slots of equipment, and these two.
  static constexpr size_t kArtifactPlace = 3;
  static constexpr size_t kUnitPlace = 4;
  using Weaknesses = std::array<std::optional<double>, kUnitPlace + 1>;

  std::optional<Decision> Prepare(const v1::RunView& view,
                                  Scratch& scratch) const;
  Decision Shop(const v1::RunView& view) const;
  // The worth of what a purchase would push out of that place.
  double Weakest(const v1::RunView& view, size_t place) const;
  // How much the offer would add to the deck.
  double Need(const v1::RunView& view, const v1::Offer& offer,
              Weaknesses& known) const;
  Decision UpgradeOrRest(const v1::RunView& view) const;

  const Rulebook& rules_;
  const Taste taste_;
  const Appraiser appraiser_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_GREEDY_BOT_H_
