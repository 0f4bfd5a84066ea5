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
#include "sim/base/text/field_error.h"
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
  if (objects_.empty()) {
    objects_.push_back({.message = &root_});
    return absl::OkStatus();
  }
  if (AwaitsList()) return Expected(kAList, "an object");
  RETURN_IF_ERROR(CheckNextValue());
  google::protobuf::Message* parent = objects_.back().message;
  const Field* field = objects_.back().field;
  if (field->message_type() == nullptr)
    return Expected(DescribeType(*field), "an object");
  if (objects_.size() == kMaxObjectDepth) {
    return absl::InvalidArgumentError(absl::StrCat(
        "objects are nested more than ", kMaxObjectDepth, " deep"));
  }
  const google::protobuf::Reflection& reflection = *parent->GetReflection();
  objects_.push_back({.message = field->is_repeated()
                                     ? reflection.AddMessage(parent, field)
                                     : reflection.MutableMessage(parent, field),
                      .first_key = static_cast<int>(keys_.size())});
  return absl::OkStatus();
}

absl::Status MessageBuilder::Key(std::string_view key) {
  OpenObject& object = objects_.back();
  object.field = FieldOfKey(*object.message->GetDescriptor(), key);
  if (object.field == nullptr) return absl::OkStatus();
  if (object.field->is_map())
    return absl::InvalidArgumentError("a map cannot be read from JSON");
  if (std::count(keys_.begin() + object.first_key, keys_.end(), object.field) >
      0) {
    return absl::InvalidArgumentError("appears twice in one object");
  }
  keys_.push_back(object.field);
  return absl::OkStatus();
}

void MessageBuilder::EndObject() {
  keys_.resize(objects_.back().first_key);
  objects_.pop_back();
}

absl::Status MessageBuilder::StartArray() {
  if (objects_.empty()) return Expected("an object", "a list");
  OpenObject& object = objects_.back();
  if (!AwaitsList()) {
    ++object.size;
    return Expected(DescribeType(*object.field), "a list");
  }
  object.in_list = true;
  object.size = 0;
  return absl::OkStatus();
}

absl::Status MessageBuilder::Value(const JsonScalar& value) {
  if (objects_.empty()) return Expected("an object", DescribeScalar(value));
  const OpenObject& object = objects_.back();
  if (value.kind == JsonScalar::Kind::kNull && !object.in_list)
    return absl::OkStatus();
  if (AwaitsList()) return Expected(kAList, DescribeScalar(value));
  RETURN_IF_ERROR(CheckNextValue());
  return StoreScalar(value, *object.field, *object.message);
}

std::string MessageBuilder::Path() const {
  std::string path;
  for (const OpenObject& object : objects_) {
    if (object.field == nullptr) break;
    absl::StrAppend(&path, path.empty() ? "" : ".", object.field->name());
    if (object.in_list && object.size > 0)
      absl::StrAppend(&path, "[", object.size - 1, "]");
  }
  return path;
}

absl::Status MessageBuilder::CheckNextValue() {
  OpenObject& object = objects_.back();
  if (object.in_list) {
    ++object.size;
    return size_check_ ? size_check_(*object.field, object.size)
                       : absl::OkStatus();
  }
  if (const auto* oneof = object.field->real_containing_oneof()) {
    const Field* rival =
        object.message->GetReflection()->GetOneofFieldDescriptor(
            *object.message, oneof);
    if (rival != nullptr) {
      return absl::InvalidArgumentError("cannot be set together with " +
                                        text::Quote(rival->name()));
    }
  }
  return absl::OkStatus();
}

bool MessageBuilder::AwaitsList() const {
  return objects_.back().field->is_repeated() && !objects_.back().in_list;
}

std::vector<std::string_view> FieldNames(
    const google::protobuf::Descriptor& type) {
  std::vector<std::string_view> names;
  names.reserve(type.field_count());
  for (int i = 0; i < type.field_count(); ++i)
    names.push_back(type.field(i)->name());
  return names;
}

absl::Status UnknownField(const google::protobuf::Descriptor& type,
                          std::string_view key) {
  return text::WithReason(v1::REASON_UNKNOWN_FIELD,
                          absl::InvalidArgumentError(absl::StrCat(
                              "unknown field ", text::Quote(key),
                              text::DidYouMean(key, FieldNames(type)))));
}

}  // namespace lanesim::json
