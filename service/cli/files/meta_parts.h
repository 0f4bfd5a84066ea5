// Finds and reads the parts that `lanesim meta --shard` writes into a folder.

#ifndef LANESIM_SERVICE_CLI_FILES_META_PARTS_H_
#define LANESIM_SERVICE_CLI_FILES_META_PARTS_H_

#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta_part.pb.h"
#include "service/cli/io/outputs.h"
#include "sim/meta/play_schedule.h"

namespace lanesim::cli {

std::string PartPath(const std::string& folder, meta::Shard shard);

// Plans the output of a shard's part, and creates the folder that the shards
// share. The part may replace an earlier one, even a damaged one.
absl::Status PlanPart(const std::string& folder, meta::Shard shard,
                      Outputs& outputs);

// Reads one shard's part. Errors open with the part's path.
absl::StatusOr<v1::MetaPart> ReadPart(const std::string& folder,
                                      meta::Shard shard);

// Returns the number of shards that the folder's parts belong to. The error, an
// InvalidArgument, names each part that is missing or that belongs to another
// number of shards.
absl::StatusOr<int> CountShards(const std::string& folder);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_META_PARTS_H_
