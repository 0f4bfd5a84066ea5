// A shard's part as a file: a mark, a digest, and a serialized v1::MetaPart.
// All functions are thread-safe.

#ifndef LANESIM_SIM_META_REPORT_SHARD_PART_H_
#define LANESIM_SIM_META_REPORT_SHARD_PART_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/play_schedule.h"

namespace lanesim::meta {

inline constexpr int kMaxShards = 10'000;
inline constexpr int64_t kMaxPartBytes = int64_t{1} << 30;

// "part-2-of-8.bin".
std::string PartName(Shard shard);
// The reverse. Nothing for another name.
std::optional<Shard> ParsePartName(const std::string& name);

// Sets the format's version.
std::string EncodePart(v1::MetaPart part);
// InvalidArgument, with the cause alone, unless it is whole and of that shard.
absl::StatusOr<v1::MetaPart> DecodePart(std::string_view bytes, Shard shard);

// Whether `bytes` open as a part does, even a damaged one.
bool HasPartHeader(std::string_view bytes);

// What differs, such as "seed", or "" if their parts can be merged.
std::string JobDifference(const v1::MetaJob& a, const v1::MetaJob& b);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_SHARD_PART_H_
