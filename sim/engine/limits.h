// The bounds that the rules put on decks and catalogs. The engine's storage
// and its integer widths rest on them.

#ifndef LANESIM_SIM_ENGINE_LIMITS_H_
#define LANESIM_SIM_ENGINE_LIMITS_H_

namespace lanesim::engine {

inline constexpr int kMaxPlacements = 12;
inline constexpr int kMaxArtifacts = 7;
inline constexpr int kMaxOrders = 3;
// Of passive perks, and of those with a timer.
inline constexpr int kMaxPerksPerKind = 6;
inline constexpr int kMaxPerks = 2 * kMaxPerksPerKind;
inline constexpr int kMaxPerkLevel = 5;
inline constexpr int kMaxTerrains = 4;
inline constexpr int kMaxStars = 3;
inline constexpr int kSlotCount = 3;
// The units that a side fields in one battle, the dead included.
inline constexpr int kMaxFielded = 32;

inline constexpr int kMaxAbilitiesPerEntry = 8;
inline constexpr int kMaxEffectsPerAbility = 8;
inline constexpr int kMaxStatuses = 256;
inline constexpr int kMaxSynergies = 64;

inline constexpr int kMaxWards = 99;
inline constexpr int kMaxSkillRepeats = 3;
// The reactions that one event may offer.
inline constexpr int kMaxOffers = 32;
// The passes that one event may run of `tick` and `dispel`, and of other
// effects after their first.
inline constexpr int kMaxCountedPasses = 1024;
// The least time between two looks of an order at its condition.
inline constexpr int kOrderLookMs = 100;

// Listed stats, and the bonuses of a placement.
inline constexpr int kMaxListedHp = 10'000'000;
inline constexpr int kMaxListedAttack = 1'000'000;
// Every interval, period, duration and time limit.
inline constexpr int kMaxTimeMs = 600'000;

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_LIMITS_H_
