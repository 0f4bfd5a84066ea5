// Defines the replay format's version, its size limits and its owner ids.

#ifndef LANESIM_SIM_REPLAY_FORMAT_H_
#define LANESIM_SIM_REPLAY_FORMAT_H_

#include <cstdint>

namespace lanesim::replay {

inline constexpr uint32_t kFormatVersion = 1;

// A battle whose replay would pass either limit is not recorded. The limit on
// bytes leaves room for a replay inside a request of the default size.
inline constexpr int kMaxEvents = 100'000;
inline constexpr int64_t kMaxBytes = 15 << 20;

inline constexpr int32_t kBannerA = 1;
inline constexpr int32_t kBannerB = 2;
// BattleState::units[n] has the id kFirstUnit + n.
inline constexpr int32_t kFirstUnit = 3;

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_FORMAT_H_
