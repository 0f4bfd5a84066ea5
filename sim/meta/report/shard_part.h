// Reads and writes part files, each of which holds the counts of one shard. A
// file is a magic line, a digest, and a serialized v1::MetaPart. All functions
// are thread-safe.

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

// Returns a file name such as "part-2-of-8.bin".
std::string PartName(Shard shard);
// Returns the shard whose PartName is `name`, or nothing if there is none.
std::optional<Shard> ParsePartName(const std::string& name);

// Returns the file's bytes, with the format version filled in.
std::string EncodePart(v1::MetaPart part);
// Returns InvalidArgument unless the part is intact and belongs to `shard`. The
// message gives only the cause, so the caller should add the file's name.
absl::StatusOr<v1::MetaPart> DecodePart(std::string_view bytes, Shard shard);

// Returns whether `bytes` begin as a part file does, even a damaged or
// truncated one.
bool HasPartHeader(std::string_view bytes);

// Names what differs between two jobs, such as "seed". Returns "" if their
// parts can be merged.
std::string JobDifference(const v1::MetaJob& a, const v1::MetaJob& b);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_SHARD_PART_H_
