#include "sim/meta/what_if/variant_player.h"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"
#include "sim/odds/seed_range.h"

namespace lanesim::meta {
namespace {

// Counts the work of a set-up, since an entry may have any number of
// conditions. A condition or a passive visits each placement.
struct SetUpMeter final : engine::SetUpObserver {
  void OnCondition(size_t /*owner*/, const engine::Condition& /*condition*/,
                   int64_t /*found*/, bool /*holds*/) override {
    work += engine::kMaxPlacements;
  }
  void OnPassive(size_t /*owner*/, const engine::Passive& /*passive*/,
                 uint32_t /*targets*/) override {
    work += engine::kMaxPlacements;
  }

  int64_t work = 0;
};

}  // namespace

VariantPlayer::VariantPlayer(const catalog::Catalog& catalog,
                             const engine::Setting& setting, int side,
                             const v1::Deck& opponent)
    : catalog_(catalog),
      setting_(setting),
      side_(side),
      opponent_(engine::SetUp(
          setting, catalog::ResolveDeck(catalog, opponent).value())) {}

std::optional<engine::Lineup> VariantPlayer::SetUp(const v1::Deck& deck,
                                                   int64_t& work) const {
  const absl::StatusOr<engine::Deck> resolved =
      catalog::ResolveDeck(catalog_, deck);
  if (!resolved.ok()) return std::nullopt;
  SetUpMeter meter;
  engine::Lineup lineup = engine::SetUp(setting_, *resolved, &meter);
  work -= meter.work;
  return lineup;
}

std::optional<engine::BattleResult> VariantPlayer::Play(
    const engine::Lineup& variant, uint64_t seed, int64_t& work) {
  // Deploying the decks is work that the engine does not count.
  constexpr int64_t kWorkToDeploy = 20;
  work -= kWorkToDeploy;
  if (work <= 0) return std::nullopt;
  const bool is_a = side_ == engine::kSideA;
  battle_.Start(setting_, is_a ? variant : opponent_,
                is_a ? opponent_ : variant, seed);
  if (!battle_.Run(work)) return std::nullopt;
  return battle_.result();
}

WinRate VariantPlayer::Sample(const v1::Deck& deck, uint64_t first_seed,
                              int seeds, int64_t work) {
  const std::optional<engine::Lineup> variant = SetUp(deck, work);
  WinRate rate;
  bool chance_mattered = false;
  while (variant.has_value() && rate.battles < seeds && !rate.exact) {
    const uint64_t seed = first_seed + rate.battles;
    const std::optional<engine::BattleResult> result =
        Play(*variant, seed, work);
    if (!result.has_value()) break;
    if (result->outcome == win()) {
      ++rate.wins;
      rate.leader_of_win = static_cast<int>(seed % 2);
    }
    chance_mattered |= battle_.ChanceMattered(seed);
    rate.exact = ++rate.battles == 2 && !chance_mattered;
  }
  if (rate.battles > 0)
    rate.estimate = odds::ShareOfRange(rate.wins, rate.battles, first_seed);
  if (rate.exact) rate.estimate.low = rate.estimate.high = rate.estimate.share;
  return rate;
}

}  // namespace lanesim::meta
