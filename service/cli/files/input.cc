#include "service/cli/files/input.h"

#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "examples/mid_decks.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/io/streams.h"
#include "service/client/step_map.h"
#include "service/server/calls/request_scan.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/deck_file.h"
#include "sim/decks/ignored_columns.h"
#include "sim/decks/lane_limit.h"

namespace lanesim::cli {
namespace {

using ::google::protobuf::FieldDescriptor;
using Request = v1::BatchSimulateRequest;

const FieldDescriptor* RequestField(int number) {
  return Request::descriptor()->FindFieldByNumber(number);
}

absl::Status WithPlace(const std::string& place, const absl::Status& error) {
  return {error.code(), absl::StrCat(place, ": ", error.message())};
}

std::string InputName(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

absl::Status CheckLimit(int64_t count, int64_t limit, const char* noun,
                        const char* flag) {
  if (count <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("the request has more than ", text::FormatCount(limit, noun),
                   "; split it, or raise ", flag));
}

}  // namespace

std::string InputFile::NameInReports() const {
  return std::filesystem::path(name).filename();
}

absl::StatusOr<InputFile> ReadInput(const std::string& path,
                                    int64_t max_bytes) {
  const std::string name = InputName(path);
  ASSIGN_OR_RETURN(std::string contents,
                   path == "-" ? file::ReadText(STDIN_FILENO, name, max_bytes)
                               : file::ReadTextFile(path, max_bytes));
  return InputFile{.name = name, .text = std::move(contents)};
}

int64_t MaxRequestText(const batch::Limits& limits) {
  // Indented JSON takes about ten times the bytes of its encoding.
  return std::max<int64_t>(16 * limits.max_request_bytes, 1 << 20);
}

absl::StatusOr<Request> ParseRequest(const InputFile& input,
                                     const batch::Limits& limits) {
  const FieldDescriptor* const decks = RequestField(Request::kDecksFieldNumber);
  const FieldDescriptor* const matchups =
      RequestField(Request::kMatchupsFieldNumber);
  const int64_t max_parts = server::MaxParts(limits);
  int64_t parts = 0;
  const auto guard = [&](const FieldDescriptor& list, int size) {
    if (&list == decks)
      return CheckLimit(size, limits.max_decks, "deck", "--max-decks");
    if (&list == matchups)
      return CheckLimit(size, limits.max_matchups, "matchup", "--max-matchups");
    return CheckLimit(++parts, max_parts, "deck part", "--max-decks");
  };

  Request request;
  RETURN_IF_ERROR(
      json::ReadJson(input.text, input.name, request, nullptr, guard));
  const absl::StatusOr<int64_t> battles = client::CountSteps(request);
  if (!battles.ok()) return WithRequestPosition(input, battles.status());
  absl::Status status = CheckLimit(static_cast<int64_t>(request.ByteSizeLong()),
                                   limits.max_request_bytes, "encoded byte",
                                   "--max-request-bytes");
  status.Update(
      CheckLimit(*battles, limits.max_battles, "battle", "--max-battles"));
  if (!status.ok()) return WithPlace(text::Escape(input.name), status);
  return request;
}

absl::Status WithRequestPosition(const InputFile& input,
                                 const absl::Status& error) {
  const std::optional<text::FieldFault> fault = text::FaultOf(error);
  if (!fault.has_value()) return error;
  const std::optional<text::Position> position =
      json::LocateInJson(input.text, fault->path, Request::default_instance());
  if (!position.has_value()) return error;
  return WithPlace(text::FormatPlace(input.name, *position), error);
}

absl::StatusOr<InputFile> ReadDeckBytes(const std::string& path,
                                        int64_t max_bytes) {
  const std::string name = InputName(path);
  ASSIGN_OR_RETURN(std::string bytes,
                   path == "-" ? file::ReadBytes(STDIN_FILENO, name, max_bytes)
                               : file::ReadFileBytes(path, max_bytes));
  return InputFile{.name = name, .text = std::move(bytes)};
}

absl::StatusOr<decks::DeckFile> ReadValidDecks(
    const InputFile& input, const catalog::Catalog& catalog,
    const decks::DeckFileLimits& limits) {
  absl::StatusOr<decks::DeckFile> file = decks::ReadDecks(
      input.text, input.name, catalog, limits,
      [](const decks::DeckFault& fault) {
        if (fault.notation.empty())
          return absl::InvalidArgumentError(fault.message);
        return absl::InvalidArgumentError(absl::StrCat(
            fault.message, "\n", CaretUnder(fault.notation, fault.offset)));
      });
  if (!file.ok()) return file;
  std::ranges::for_each(file->warnings, Log);
  if (!file->ignored_columns.empty()) {
    Log(text::Escape(input.name) + ": " +
        decks::ColumnsNote(file->ignored_columns));
  }
  return file;
}

absl::StatusOr<Request> ParseDecks(const InputFile& input,
                                   const catalog::Catalog& catalog) {
  ASSIGN_OR_RETURN(decks::DeckFile file, ReadValidDecks(input, catalog, {}));
  Request request;
  request.mutable_decks()->Swap(&file.decks);
  return request;
}

absl::StatusOr<Request> BundledDecks(
    const std::shared_ptr<const catalog::Catalog>& catalog) {
  ASSIGN_OR_RETURN(const auto unlimited, decks::WithoutLaneLimit(catalog));
  ASSIGN_OR_RETURN(Request request,
                   ParseDecks({.name = "examples/decks/mid.json",
                               .text = std::string(examples::MidDecks())},
                              *unlimited));
  const decks::LaneLimit limit(catalog->proto());
  for (v1::Deck& deck : *request.mutable_decks()) limit.Fit(deck);
  return request;
}

void LogSkipped(const google::protobuf::RepeatedPtrField<std::string>& faults,
                int64_t count, const char* noun) {
  constexpr int kMostLogged = 10;
  for (int i = 0; i < std::min(faults.size(), kMostLogged); ++i) Log(faults[i]);
  if (count > 0) Log("skipped " + text::FormatCount(count, noun));
}

std::string CaretUnder(std::string_view line, size_t offset) {
  constexpr size_t kMostBefore = 70;
  constexpr int kMostAfter = 40;
  size_t start = offset - std::min(offset, kMostBefore);
  while (start > 0 && (line[start] & 0xC0) == 0x80) --start;
  const std::string before = (start > 0 ? "  ..." : "  ") +
                             text::Escape(line.substr(start, offset - start));
  return absl::StrCat(before, text::Escape(line.substr(offset), kMostAfter),
                      "\n", std::string(text::DisplayWidth(before), ' '), "^");
}

}  // namespace lanesim::cli
