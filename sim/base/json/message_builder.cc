#include "sim/base/json/message_builder.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/json/scalar.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"

namespace lanesim::json {
namespace {

// Only a recursive schema can nest this deep. Protobuf has the same bound.
constexpr size_t kMaxObjectDepth = 100;

constexpr char kAList[] = "a list in [ ]";

absl::Status Expected(const std::string& wanted, const std::string& found) {
  return absl::InvalidArgumentError(
      absl::StrCat("expected ", wanted, ", not ", found));
}

const google::protobuf::FieldDescriptor* FieldOfKey(
    const google::protobuf::Descriptor& type, std::string_view key) {
  // For messages as small as ours, a scan beats two hashed look-ups.
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = type.field(i);
    if (field->name() == key || field->json_name() == key) return field;
  }
  return nullptr;
}

}  // namespace

absl::Status MessageBuilder::StartObject() {
  if (frames_.empty()) {
    frames_.push_back({.message = &root_});
    return absl::OkStatus();
  }
  if (AwaitsList()) return Expected(kAList, "an object");
  RETURN_IF_ERROR(Admit());
  google::protobuf::Message* parent = frames_.back().message;
  const Field* field = frames_.back().field;
  if (field->message_type() == nullptr) {
    return Expected(DescribeType(*field), "an object");
  }
  if (frames_.size() == kMaxObjectDepth) {
    return absl::InvalidArgumentError(absl::StrCat(
        "objects are nested more than ", kMaxObjectDepth, " deep"));
  }
  const google::protobuf::Reflection& reflection = *parent->GetReflection();
  frames_.push_back({.message = field->is_repeated()
                                    ? reflection.AddMessage(parent, field)
                                    : reflection.MutableMessage(parent, field),
                     .first_key = static_cast<int>(keys_.size())});
  return absl::OkStatus();
}

absl::Status MessageBuilder::Key(std::string_view key) {
  Frame& frame = frames_.back();
  frame.field = FieldOfKey(*frame.message->GetDescriptor(), key);
  if (frames_.size() == 1 && only_ != nullptr && frame.field != only_) {
    frame.field = nullptr;
    return absl::InvalidArgumentError(
        absl::StrCat("expected only ", text::Quote(only_->name()),
                     " here, not ", text::Quote(key)));
  }
  if (frame.field == nullptr) return UnknownField(key);
  if (frame.field->is_map()) {
    return absl::InvalidArgumentError("a map cannot be read from JSON");
  }
  if (std::count(keys_.begin() + frame.first_key, keys_.end(), frame.field) >
      0) {
    return absl::InvalidArgumentError("appears twice in one object");
  }
  keys_.push_back(frame.field);
  return absl::OkStatus();
}

void MessageBuilder::EndObject() {
  keys_.resize(frames_.back().first_key);
  frames_.pop_back();
}

absl::Status MessageBuilder::StartArray() {
  if (frames_.empty()) return Expected("an object", "a list");
  Frame& frame = frames_.back();
  if (!AwaitsList()) {
    ++frame.size;
    return Expected(DescribeType(*frame.field), "a list");
  }
  frame.in_list = true;
  frame.size = 0;
  return absl::OkStatus();
}

absl::Status MessageBuilder::Value(const JsonScalar& value) {
  if (frames_.empty()) return Expected("an object", DescribeScalar(value));
  const Frame& frame = frames_.back();
  if (value.kind == JsonScalar::Kind::kNull && !frame.in_list) {
    return absl::OkStatus();
  }
  if (AwaitsList()) return Expected(kAList, DescribeScalar(value));
  RETURN_IF_ERROR(Admit());
  return StoreScalar(value, *frame.field, *frame.message);
}

std::string MessageBuilder::Path() const {
  std::string path;
  for (const Frame& frame : frames_) {
    if (frame.field == nullptr) break;
    absl::StrAppend(&path, path.empty() ? "" : ".", frame.field->name());
    if (frame.in_list && frame.size > 0) {
      absl::StrAppend(&path, "[", frame.size - 1, "]");
    }
  }
  return path;
}

absl::Status MessageBuilder::Admit() {
  Frame& frame = frames_.back();
  if (frame.in_list) {
    ++frame.size;
    return guard_ ? guard_(*frame.field, frame.size) : absl::OkStatus();
  }
  if (const auto* oneof = frame.field->real_containing_oneof()) {
    const Field* rival =
        frame.message->GetReflection()->GetOneofFieldDescriptor(*frame.message,
                                                                oneof);
    if (rival != nullptr) {
      return absl::InvalidArgumentError("cannot be set together with " +
                                        text::Quote(rival->name()));
    }
  }
  return absl::OkStatus();
}

bool MessageBuilder::AwaitsList() const {
  return frames_.back().field->is_repeated() && !frames_.back().in_list;
}

absl::Status MessageBuilder::UnknownField(std::string_view key) const {
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown field ", text::Quote(key),
      text::DidYouMean(key,
                       FieldNames(*frames_.back().message->GetDescriptor()))));
}

std::vector<std::string_view> FieldNames(
    const google::protobuf::Descriptor& type) {
  std::vector<std::string_view> names;
  names.reserve(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) {
    names.push_back(type.field(i)->name());
  }
  return names;
}

}  // namespace lanesim::json
