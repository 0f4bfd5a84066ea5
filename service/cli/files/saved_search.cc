#include "service/cli/files/saved_search.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "service/cli/files/export_digest.h"
#include "service/cli/io/file_system.h"
#include "service/cli/print/message_json.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {
namespace {

constexpr char kSavedSearchPrefix[] = "unfinished-search-";

// Reads the version alone, since a newer format may have changed all the rest.
uint32_t FormatOfSavedSearch(const std::string& bytes) {
  const json::ReadHooks only_version = {
      .on_unknown_key = [](const auto&...) { return absl::OkStatus(); },
      .skips =
          [](const google::protobuf::FieldDescriptor& field) {
            return field.name() != "format_version";
          }};
  v1::BalanceProgress progress;
  json::ReadJsonWith(only_version, bytes, "", progress).IgnoreError();
  return progress.format_version();
}

}  // namespace

std::string SavedSearchPath(const std::string& folder,
                            const v1::BalanceProgress& progress) {
  return std::filesystem::path(folder) /
         absl::StrCat(kSavedSearchPrefix, progress.inputs_digest(), ".json");
}

std::string SavedSearchBytes(const v1::BalanceProgress& progress) {
  return WithDigest(MessageJson(progress) + "\n", ExportFormat::kJson);
}

absl::StatusOr<v1::BalanceProgress> ReadSavedSearch(
    const std::string& path, const v1::BalanceProgress& start) {
  constexpr int64_t kMaxBytes = 64 << 20;
  ASSIGN_OR_RETURN(const std::string bytes,
                   file::ReadFileBytes(path, kMaxBytes));
  const std::string place = text::Escape(path) + ": ";
  if (const uint32_t format = FormatOfSavedSearch(bytes);
      format > start.format_version()) {
    return absl::InvalidArgumentError(absl::StrCat(
        place, "format ", format,
        " needs a newer lanesim; this one reads up to format ",
        start.format_version(), ". Move the file away to start afresh"));
  }
  v1::BalanceProgress progress;
  if (!MatchesItsDigest(bytes, ExportFormat::kJson) ||
      !json::ReadJson(bytes, path, progress).ok()) {
    return absl::DataLossError(place + "is damaged, or was edited");
  }
  if (progress.inputs_digest() != start.inputs_digest())
    return absl::DataLossError(place + "holds a search of other inputs");
  return progress;
}

std::vector<std::string> OtherSavedSearches(const std::string& path) {
  const std::filesystem::path own = path;
  std::vector<std::string> others;
  std::error_code then_none;
  for (const std::string& name : NamesIn(ParentOf(own), then_none)) {
    if (name.starts_with(kSavedSearchPrefix) && name != own.filename())
      others.push_back(own.parent_path() / name);
  }
  return others;
}

}  // namespace lanesim::cli
