#include "sim/replay/read.h"

#include <unistd.h>

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_parser.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/base/wire/wire_format.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

// Returns null if no part is missing.
const char* FirstMissingPart(const v1::Replay& replay) {
  if (replay.format_version() == 0) return "format_version";
  if (replay.rules_version() == 0) return "rules_version";
  if (replay.catalog_version().empty()) return "catalog_version";
  if (!replay.has_inputs()) return "inputs";
  if (!replay.has_initial_state()) return "initial_state";
  if (replay.events().empty()) return "events";
  if (!replay.has_final_state()) return "final_state";
  return nullptr;
}

absl::Status CheckReplaySize(const v1::Replay& replay) {
  const bool too_many = replay.events_size() > kMaxEvents;
  if (!too_many && replay.ByteSizeLong() <= kMaxBytes) return absl::OkStatus();
  const std::string cause = absl::StrCat(
      "a replay may take ", kMaxEvents, " events and ", kMaxBytes,
      " bytes, not ", replay.events_size(), " and ", replay.ByteSizeLong());
  return text::WithFault(
      absl::OutOfRangeError(cause),
      {.path = too_many ? "replay.events" : "replay",
       .cause = cause,
       .reason = v1::REASON_REPLAY_TOO_LARGE,
       .value = too_many ? absl::StrCat(replay.events_size()) : ""});
}

absl::Status CheckComplete(const v1::Replay& replay) {
  const char* const part = FirstMissingPart(replay);
  if (part == nullptr) return absl::OkStatus();
  const std::string cause = absl::StrCat(
      "the replay has no ", part, "; it is cut short, or is not a replay");
  return text::WithFault(absl::InvalidArgumentError(cause),
                         {.path = absl::StrCat("replay.", part),
                          .cause = cause,
                          .reason = v1::REASON_INCOMPLETE_REPLAY});
}

using ::google::protobuf::io::CodedInputStream;

// This leaves room for the longest replay as indented JSON.
constexpr int64_t kMaxFileBytes = 128 << 20;

// Two encoded bytes can take a hundred in memory, so the number of parts
// (submessages and strings) is limited too. Every event has fewer than ten.
constexpr int64_t kMaxParts = int64_t{12} * kMaxEvents;

absl::Status TooManyParts() {
  return absl::OutOfRangeError("holds far more than any replay may");
}

absl::Status InFile(const std::string& name, const absl::Status& error) {
  if (error.ok()) return error;
  return {error.code(),
          absl::StrCat(text::Escape(name), ": ", error.message())};
}

// Finds an encoded replay's format version, and counts its parts, without
// parsing it. It stops quietly at bytes that make no sense.
struct WireScan {
  void Walk(CodedInputStream& in, const google::protobuf::Descriptor& type) {
    while (const uint32_t tag = in.ReadTag()) {
      const auto* field =
          type.FindFieldByNumber(static_cast<int>(wire::FieldNumberOf(tag)));
      const bool delimited =
          wire::WireTypeOf(tag) == wire::WireType::kDelimited;
      if ((delimited || field == nullptr) && ++parts > kMaxParts) return;
      if (&type == v1::Replay::descriptor() && tag == kVersionTag) {
        uint32_t version = 0;
        if (!in.ReadVarint32(&version)) return;
        format_version = version;
      } else if (delimited && field != nullptr &&
                 field->message_type() != nullptr) {
        const CodedInputStream::Limit outer = in.ReadLengthAndPushLimit();
        Walk(in, *field->message_type());
        in.PopLimit(outer);
      } else if (!wire::SkipField(in, tag)) {
        return;
      }
    }
  }

  static constexpr uint32_t kVersionTag =
      wire::VarintTag(v1::Replay::kFormatVersionFieldNumber);

  uint32_t format_version = 0;
  int64_t parts = 0;
};

absl::Status ParseBinary(const std::string& bytes, v1::Replay& replay) {
  CodedInputStream in(reinterpret_cast<const uint8_t*>(bytes.data()),
                      static_cast<int>(bytes.size()));
  WireScan scan;
  scan.Walk(in, *v1::Replay::descriptor());
  absl::Status status = CheckFormatVersion(scan.format_version);
  if (scan.parts > kMaxParts) status.Update(TooManyParts());
  // Protobuf would log a string that is not UTF-8.
  const compat::LogSilencer silencer;
  if (status.ok() && !replay.ParseFromString(bytes)) {
    return absl::InvalidArgumentError(
        "is a binary replay that is cut short or damaged");
  }
  return status;
}

// Looks at the outermost keys of JSON that does not fit the schema, and returns
// a more helpful error if they show a newer replay or a message that holds one.
// Returns OK otherwise.
absl::Status ExplainOtherJson(std::string_view json) {
  using Kind = json::JsonToken::Kind;
  absl::Status status;
  int64_t depth = 0;
  std::string key;
  json::ParseJson(json, [&](const auto& token) {
    if (token.kind == Kind::kStartObject || token.kind == Kind::kStartArray) {
      ++depth;
    } else if (token.kind == Kind::kEndObject ||
               token.kind == Kind::kEndArray) {
      --depth;
    } else if (depth == 1 && token.kind == Kind::kKey) {
      key = token.text;
    } else if (uint32_t version = 0;
               depth == 1 &&
               (key == "format_version" || key == "formatVersion") &&
               absl::SimpleAtoi(std::string(token.text), &version)) {
      status = CheckFormatVersion(version);
      return false;
    }
    if (key == "results") {
      status = absl::InvalidArgumentError(
          "is a whole batch response; take one battle's replay from it, as "
          "with `jq '.results[0].battles[0].replay'`");
    } else if (key == "replay") {
      status = absl::InvalidArgumentError(
          "holds a replay inside another message; take it out, as with "
          "`jq .replay`");
    }
    return depth < 100;
  });
  return status;
}

absl::Status ParseText(std::string bytes, const std::string& name,
                       v1::Replay& replay) {
  const absl::StatusOr<std::string> json =
      text::DecodeText(std::move(bytes), name);
  if (!json.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(json.status().message(), "; nor is it a binary replay"));
  }
  int64_t parts = 0;
  absl::Status status =
      json::ReadJson(*json, name, replay, nullptr, [&](const auto&, int) {
        return ++parts > kMaxParts ? TooManyParts() : absl::OkStatus();
      });
  if (status.ok()) return status;
  const absl::Status other = ExplainOtherJson(*json);
  return other.ok() ? status : InFile(name, other);
}

}  // namespace

absl::StatusOr<v1::Replay> ParseReplay(std::string bytes,
                                       const std::string& name) {
  v1::Replay replay;
  // A binary replay opens with the tag of its first field, since protobuf
  // writes fields in order. That byte is a backspace, with which no text opens.
  RETURN_IF_ERROR(bytes.starts_with(static_cast<char>(WireScan::kVersionTag))
                      ? InFile(name, ParseBinary(bytes, replay))
                      : ParseText(std::move(bytes), name, replay));
  RETURN_IF_ERROR(InFile(name, CheckWellFormed(replay)));
  return replay;
}

absl::StatusOr<v1::Replay> ReadReplayFile(const std::string& path) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : path;
  ASSIGN_OR_RETURN(std::string bytes,
                   piped ? file::ReadBytes(STDIN_FILENO, name, kMaxFileBytes)
                         : file::ReadFileBytes(path, kMaxFileBytes));
  return ParseReplay(std::move(bytes), name);
}

absl::Status CheckFormatVersion(uint32_t format_version) {
  if (format_version <= kFormatVersion) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(
      "replay format ", format_version,
      " needs a newer lanesim; this one reads up to format ", kFormatVersion));
}

absl::Status CheckWellFormed(const v1::Replay& replay,
                             const std::stop_token& stop) {
  RETURN_IF_ERROR(CheckFormatVersion(replay.format_version()));
  RETURN_IF_ERROR(CheckReplaySize(replay));
  RETURN_IF_ERROR(CheckComplete(replay));
  const std::optional<wire::UnknownField> unknown =
      wire::FindUnknownField(replay);
  // The search gives up at a stop, so it may have missed a field.
  if (stop.stop_requested()) return absl::CancelledError("stopped");
  if (!unknown.has_value()) return absl::OkStatus();
  return text::FieldError(
      v1::REASON_UNKNOWN_FIELD,
      absl::StrCat("replay", unknown->path.empty() ? "" : ".", unknown->path),
      "",
      absl::StrCat(unknown->description, ", which format ",
                   replay.format_version(), " lacks"));
}

}  // namespace lanesim::replay
