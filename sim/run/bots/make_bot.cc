#include "sim/run/bots/make_bot.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/placements.h"
#include "sim/run/bots/catalog_ratings.h"
#include "sim/run/bots/greedy_bot.h"
#include "sim/run/choices.h"

namespace lanesim::run {
namespace {

// The weights of "greedy", "tank", "dealer" and "speed", in kBotNames' order.
constexpr auto kBotWeights = std::to_array<BotWeights>({
    {},
    {.toughness = 2, .tag = "defense"},
    {.attack = 2, .tag = "offense"},
    {.speed = 2.5, .tag = "speed"},
});

class RandomBot final : public Bot {
 public:
  explicit RandomBot(const Rulebook& rules) : rules_(rules) {}

  Decision Choose(const v1::RunView& view, BotContext& context) const override {
    Decision decision = {DrawChoice(rules_, view, context.random), "by chance"};
    if (decision.choice.move() == v1::MOVE_ARRANGE)
      Rearrange(view, context.random, *decision.choice.mutable_deck());
    return decision;
  }

 private:
  // Hands out the spare equipment, and swaps one unit with the bench.
  void Rearrange(const v1::RunView& view, random::Random& random,
                 v1::Deck& deck) const {
    const auto any_unit = [&]() -> v1::Placement& {
      return catalog::PlacementAt(deck,
                                  random.Below(catalog::PlacementCount(deck)));
    };
    if (!view.bench().empty()) {
      v1::Placement& leaving = any_unit();
      leaving = random.Pick(view.bench());
    }
    for (const std::string& id : view.spare_equipment())
      catalog::SlotFor(*rules_.equipment(id), any_unit()) = id;
  }

  const Rulebook& rules_;
};

}  // namespace

absl::Status CheckBotNames(absl::Span<const std::string> names) {
  const std::vector<std::string_view> known(kBotNames.begin(), kBotNames.end());
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string& name = names[i];
    const auto refuse = [&](v1::Reason reason, const std::string& cause) {
      return text::WithFault(absl::InvalidArgumentError(cause),
                             {.path = absl::StrCat("[", i, "]"),
                              .cause = cause,
                              .reason = reason,
                              .value = text::Escape(name)});
    };
    if (std::ranges::find(known, name) == known.end())
      return refuse(v1::REASON_UNKNOWN_ID,
                    "unknown bot " + text::Quote(name) +
                        text::DidYouMeanOrChoices(name, known));
    if (std::ranges::count(names.first(i), name) > 0)
      return refuse(v1::REASON_DUPLICATE, name + " is listed twice");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::unique_ptr<const Bot>>> MakeBots(
    absl::Span<const std::string> names, const Rulebook& rules) {
  RETURN_IF_ERROR(CheckBotNames(names));
  std::shared_ptr<const CatalogRatings> ratings;
  const auto make = [&](const std::string& name) -> std::unique_ptr<const Bot> {
    if (name == "random") return std::make_unique<const RandomBot>(rules);
    if (ratings == nullptr) ratings = RateCatalog(rules);
    if (name == "search") return MakeSearchBot(ratings, kBotWeights);
    const auto* const found = std::ranges::find(kBotNames, name);
    return std::make_unique<const GreedyBot>(
        ratings, kBotWeights[found - kBotNames.begin() - 1]);
  };
  std::vector<std::unique_ptr<const Bot>> bots(names.size());
  std::ranges::transform(names, bots.begin(), make);
  return bots;
}

absl::StatusOr<std::unique_ptr<const Bot>> MakeBot(const std::string& name,
                                                   const Rulebook& rules) {
  ASSIGN_OR_RETURN(auto bots, MakeBots({name}, rules));
  return std::move(bots.front());
}

}  // namespace lanesim::run
