// The bounds that the rules put on decks and catalogs. The engine's storage
// and its integer widths rest on them.

#ifndef LANESIM_SIM_ENGINE_LIMITS_H_
#define LANESIM_SIM_ENGINE_LIMITS_H_

namespace lanesim::engine {

inline constexpr int kMaxPlacements = 12;
inline constexpr int kMaxArtifacts = 7;
inline constexpr int kMaxOrders = 3;
// A deck may hold this many passive perks, and as many with a timer.
inline constexpr int kMaxPerksPerKind = 6;
inline constexpr int kMaxPerks = 2 * kMaxPerksPerKind;
inline constexpr int kMaxPerkLevel = 5;
inline constexpr int kMaxTerrains = 4;
inline constexpr int kMaxStars = 3;
inline constexpr int kSlotCount = 3;
// A side may field this many units in one battle, the dead included.
inline constexpr int kMaxFielded = 32;

inline constexpr int kMaxAbilitiesPerEntry = 8;
inline constexpr int kMaxEffectsPerAbility = 8;
inline constexpr int kMaxStatuses = 256;
inline constexpr int kMaxSynergies = 64;

inline constexpr int kMaxWards = 99;
inline constexpr int kMaxSkillRepeats = 3;
inline constexpr int kMaxEnergy = 1000;
inline constexpr int kMaxFreeCasts = 99;
// A pool recharges at this interval.
inline constexpr int kRechargeMs = 1000;
// A unit rests this long after it has used an `energy` ability.
inline constexpr int kCastRestMs = 100;
// One event may make this many offers, which are attempts to fire a reaction.
inline constexpr int kMaxOffers = 32;
// One event may run this many counted passes. Every pass of `tick` and `dispel`
// counts, and each pass of another effect after its first.
inline constexpr int kMaxCountedPasses = 1024;
// A waiting order checks its condition at this interval.
inline constexpr int kOrderLookMs = 100;

// These two bound a unit's listed stats, and the bonuses of a placement.
inline constexpr int kMaxListedHp = 10'000'000;
inline constexpr int kMaxListedAttack = 1'000'000;
// This bounds every interval, period, duration and time limit.
inline constexpr int kMaxTimeMs = 600'000;

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_LIMITS_H_
