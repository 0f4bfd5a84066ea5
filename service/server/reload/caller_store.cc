#include "service/server/reload/caller_store.h"

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/callers.pb.h"
#include "service/server/reload/file_snapshot.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

constexpr uint32_t kCallerFormat = 1;
constexpr int kMaxCallers = 1000;
constexpr int64_t kMaxCallerFileBytes = 1 << 20;
constexpr double kLeastWeight = 0.01;
constexpr double kGreatestWeight = 100;

// The paths in its errors are relative to `entry`.
absl::Status ReadSettings(const v1::CallerEntry& entry,
                          CallerSettings& settings) {
  if (entry.has_weight()) settings.weight = entry.weight();
  if (std::isnan(settings.weight) || settings.weight < kLeastWeight ||
      settings.weight > kGreatestWeight) {
    return text::FieldError(
        ".weight", absl::StrCat("must be ", kLeastWeight, " to ",
                                kGreatestWeight, ", not ", settings.weight));
  }
  for (const auto& [field, is_given, value, cap] :
       {std::tuple(".max_live_calls", entry.has_max_live_calls(),
                   entry.max_live_calls(), &settings.max_live_calls),
        std::tuple(".max_bulk_calls", entry.has_max_bulk_calls(),
                   entry.max_bulk_calls(), &settings.max_bulk_calls),
        std::tuple(".max_memory_bytes", entry.has_max_memory_bytes(),
                   entry.max_memory_bytes(), &settings.max_memory_bytes)}) {
    if (!is_given) continue;
    if (value < 1) {
      return text::FieldError(field,
                              absl::StrCat("must be 1 or more, not ", value,
                                           "; leave it out for no cap"));
    }
    *cap = value;
  }
  return absl::OkStatus();
}

absl::Status AddCaller(const v1::CallerEntry& entry, CallerTable& table) {
  const std::string& name = entry.name();
  if (name.empty()) return text::FieldError("", "a caller needs a name");
  if (absl::StripAsciiWhitespace(name) != name) {
    return text::FieldError(
        ".name", text::Quote(name) + " starts or ends with white space");
  }
  if (name == kOtherCallersLabel)
    return text::FieldError(".name", "is the metrics' name for `others`");
  const auto [added, is_new] = table.named.try_emplace(name);
  if (!is_new)
    return text::FieldError(".name", text::Quote(name) + " is listed twice");
  return ReadSettings(entry, added->second);
}

absl::Status FillTable(const v1::CallerFile& file, CallerTable& table) {
  if (file.format_version() > kCallerFormat) {
    return text::FieldError(
        "format_version",
        absl::StrCat("this release reads format ", kCallerFormat, ", not ",
                     file.format_version()));
  }
  if (file.callers_size() > kMaxCallers) {
    return text::FieldError(
        "callers", absl::StrCat("may hold at most ", kMaxCallers, ", not ",
                                file.callers_size()));
  }
  for (int i = 0; i < file.callers_size(); ++i) {
    RETURN_IF_ERROR(text::WithinField(absl::StrCat("callers[", i, "]"),
                                      AddCaller(file.callers(i), table)));
  }
  if (!file.others().name().empty())
    return text::FieldError("others.name", "only `callers` have names");
  return text::WithinField("others", ReadSettings(file.others(), table.others));
}

absl::StatusOr<CallerTable> ReadTable(const FileContents& contents) {
  v1::CallerFile file;
  text::PositionsByPath positions;
  RETURN_IF_ERROR(
      json::ReadJson(contents.text, contents.path, file, &positions));
  CallerTable table;
  const absl::Status filled = FillTable(file, table);
  if (filled.ok()) return table;
  const text::Position position = text::FindPosition(
      positions, text::FaultOf(filled).value_or(text::FieldFault()).path);
  return absl::InvalidArgumentError(absl::StrCat(
      text::FormatPlace(contents.path, position), ": ", filled.message()));
}

// Lets the callers that stay listed keep their counts.
void TakeOverCounts(const CallerTable& earlier, CallerTable& table) {
  table.others.counts = earlier.others.counts;
  for (auto& [name, settings] : table.named) {
    if (const auto found = earlier.named.find(name);
        found != earlier.named.end())
      settings.counts = found->second.counts;
  }
}

}  // namespace

absl::StatusOr<std::shared_ptr<CallerStore>> OpenCallerStore(
    const std::string& path) {
  if (path.empty()) return nullptr;
  const auto read = [path] { return ReadFiles({path}, kMaxCallerFileBytes); };
  const auto make =
      [latest = std::make_shared<CallerTable>()](const FileSnapshot& files) {
        absl::StatusOr<CallerTable> table = ReadTable(files.front());
        if (table.ok()) {
          TakeOverCounts(*latest, *table);
          *latest = *table;
        }
        return table;
      };
  return CallerStore::Open({read, make});
}

}  // namespace lanesim::server
