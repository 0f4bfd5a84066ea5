#include "service/cli/files/meta_parts.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "service/cli/io/file_system.h"
#include "sim/base/file/file.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/meta/report/shard_part.h"

namespace lanesim::cli {

std::string PartPath(const std::string& folder, meta::Shard shard) {
  return std::filesystem::path(folder) / meta::PartName(shard);
}

absl::Status PlanPart(const std::string& folder, meta::Shard shard,
                      Outputs& outputs) {
  const auto is_part = [](const std::string& path) {
    const auto bytes = file::ReadFileBytes(path, meta::kMaxPartBytes);
    return bytes.ok() && meta::HasPartHeader(*bytes);
  };
  RETURN_IF_ERROR(outputs.Plan(
      {.files = {{PartPath(folder, shard),
                  {.makes_folders = true, .is_untouched = is_part}}}}));
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return WriteStatus(folder, error);
}

absl::StatusOr<v1::MetaPart> ReadPart(const std::string& folder,
                                      meta::Shard shard) {
  const std::string path = PartPath(folder, shard);
  ASSIGN_OR_RETURN(const std::string bytes,
                   file::ReadFileBytes(path, meta::kMaxPartBytes));
  absl::StatusOr<v1::MetaPart> part = meta::DecodePart(bytes, shard);
  if (part.ok()) return part;
  return absl::InvalidArgumentError(absl::StrCat(text::Escape(path), ": ",
                                                 part.status().message(),
                                                 "; run its shard again"));
}

absl::StatusOr<int> CountShards(const std::string& folder) {
  // The indexes of the parts that were found, by their number of shards.
  std::map<int, std::set<int>> found;
  std::error_code error;
  for (const std::string& name : NamesIn(folder, error)) {
    if (const auto shard = meta::ParsePartName(name))
      found[shard->count].insert(shard->index);
  }
  if (error || found.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Escape(folder), ": ",
        error ? "cannot be read: " + error.message()
              : "holds no part; `lanesim meta --shard` writes them"));
  }
  const auto& [shards, present] = *std::ranges::max_element(
      found, {}, [](const auto& each) { return each.second.size(); });
  std::vector<std::string> faults;
  for (int index = 0; index < shards; ++index) {
    if (!present.contains(index))
      faults.push_back(text::Escape(PartPath(folder, {index, shards})) +
                       ": is missing");
  }
  for (const auto& [count, indexes] : found) {
    for (const int index : count == shards ? std::set<int>() : indexes) {
      faults.push_back(
          absl::StrCat(text::Escape(PartPath(folder, {index, count})),
                       ": does not belong with parts of ", shards, " shards"));
    }
  }
  if (!faults.empty())
    return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
  return shards;
}

}  // namespace lanesim::cli
