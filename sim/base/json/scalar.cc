#include "sim/base/json/scalar.h"

#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/charconv.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/utf8.h"
#include "sim/base/text/whole_number.h"

namespace lanesim::json {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::google::protobuf::Reflection;

constexpr int kMaxShownDigits = 32;

// Converts one value to the type of one field, and stores it there.
class ScalarSetter {
 public:
  ScalarSetter(const JsonScalar& value, const FieldDescriptor& field,
               Message& message)
      : value_(value), field_(field), message_(message) {}

  absl::Status Run() const {
    using R = Reflection;
    switch (field_.cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return Integer(&R::SetInt32, &R::AddInt32);
      case FieldDescriptor::CPPTYPE_INT64:
        return Integer(&R::SetInt64, &R::AddInt64);
      case FieldDescriptor::CPPTYPE_UINT32:
        return Integer(&R::SetUInt32, &R::AddUInt32);
      case FieldDescriptor::CPPTYPE_UINT64:
        return Integer(&R::SetUInt64, &R::AddUInt64);
      case FieldDescriptor::CPPTYPE_FLOAT:
        return Real(&R::SetFloat, &R::AddFloat);
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return Real(&R::SetDouble, &R::AddDouble);
      case FieldDescriptor::CPPTYPE_BOOL:
        if (value_.kind != JsonScalar::Kind::kBool) break;
        return Put(&R::SetBool, &R::AddBool, value_.text == "true");
      case FieldDescriptor::CPPTYPE_ENUM:
        return Enum();
      case FieldDescriptor::CPPTYPE_STRING:
        if (value_.kind != JsonScalar::Kind::kString) break;
        return field_.type() == FieldDescriptor::TYPE_BYTES ? Bytes() : Text();
      case FieldDescriptor::CPPTYPE_MESSAGE:
        break;
    }
    return WrongType();
  }

 private:
  template <typename T>
  using Setter = void (Reflection::*)(Message*, const FieldDescriptor*,
                                      T) const;

  template <typename T>
  absl::Status Put(Setter<T> set, Setter<T> add, T value) const {
    const Setter<T> put = field_.is_repeated() ? add : set;
    (message_.GetReflection()->*put)(&message_, &field_, std::move(value));
    return absl::OkStatus();
  }

  template <typename T>
  absl::Status Integer(Setter<T> set, Setter<T> add) const {
    using Range = std::numeric_limits<T>;
    const std::optional<absl::int128> number =
        text::ParseWholeNumber(value_.text);
    if (!number.has_value()) return WrongType();
    if (*number < Range::min() || *number > Range::max()) {
      return text::WithReason(
          v1::REASON_NUMBER_OUT_OF_RANGE,
          absl::InvalidArgumentError(absl::StrCat(
              text::Escape(value_.text, kMaxShownDigits), " is outside ",
              Range::min(), " to ", Range::max())));
    }
    return Put(set, add, static_cast<T>(*number));
  }

  template <typename T>
  absl::Status Real(Setter<T> set, Setter<T> add) const {
    const std::string_view text = value_.text;
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    T number = 0;
    const absl::from_chars_result read = absl::from_chars(begin, end, number);
    if (text.empty() || read.ptr != end) return WrongType();
    // A number that is too close to 0 is not an error, and becomes 0.
    if (read.ec == std::errc::result_out_of_range && std::abs(number) > 1) {
      return absl::InvalidArgumentError(text::Escape(text, kMaxShownDigits) +
                                        " is too large");
    }
    if (!std::isfinite(number) && text != "NaN" && text != "Infinity" &&
        text != "-Infinity") {
      return WrongType();
    }
    return Put(set, add, number);
  }

  absl::Status Enum() const {
    if (value_.kind == JsonScalar::Kind::kNull) return WrongType();
    const google::protobuf::EnumDescriptor& type = *field_.enum_type();
    const std::optional<absl::int128> number =
        text::ParseWholeNumber(value_.text);
    std::vector<std::string_view> names;
    for (int i = 0; i < type.value_count(); ++i) {
      const google::protobuf::EnumValueDescriptor& known = *type.value(i);
      if (known.name() == value_.text || number == known.number()) {
        return Put(&Reflection::SetEnumValue, &Reflection::AddEnumValue,
                   known.number());
      }
      if (!known.name().ends_with("_UNSPECIFIED"))
        names.push_back(known.name());
    }
    std::string advice = value_.kind == JsonScalar::Kind::kString
                             ? text::DidYouMean(value_.text, names)
                             : "";
    if (advice.empty()) {
      advice = names.empty()
                   ? "; use a name"
                   : "; use a name such as " + text::Quote(names.front());
    }
    return text::WithReason(
        v1::REASON_UNKNOWN_ENUM_VALUE,
        absl::InvalidArgumentError(absl::StrCat(
            "unknown ", type.name(), " ",
            value_.kind == JsonScalar::Kind::kString ? text::Quote(value_.text)
                                                     : DescribeScalar(value_),
            advice)));
  }

  absl::Status Text() const {
    // An escape can spell half of a surrogate pair.
    if (!text::IsUtf8(value_.text)) {
      return absl::InvalidArgumentError(DescribeScalar(value_) +
                                        " is not valid Unicode");
    }
    return Put(&Reflection::SetString, &Reflection::AddString,
               std::string(value_.text));
  }

  absl::Status Bytes() const {
    const std::string encoded(value_.text);
    std::string bytes;
    if (!absl::Base64Unescape(encoded, &bytes) &&
        !absl::WebSafeBase64Unescape(encoded, &bytes)) {
      return WrongType();
    }
    return Put(&Reflection::SetString, &Reflection::AddString,
               std::move(bytes));
  }

  absl::Status WrongType() const {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected ", DescribeType(field_), ", not ", DescribeScalar(value_)));
  }

  const JsonScalar& value_;
  const FieldDescriptor& field_;
  Message& message_;
};

}  // namespace

absl::Status StoreScalar(const JsonScalar& value, const FieldDescriptor& field,
                         Message& message) {
  return ScalarSetter(value, field, message).Run();
}

std::string DescribeScalar(const JsonScalar& value) {
  return value.kind == JsonScalar::Kind::kString
             ? "the text " + text::Quote(value.text)
             : text::Escape(value.text, kMaxShownDigits);
}

std::string DescribeType(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return "a number";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true or false";
    case FieldDescriptor::CPPTYPE_ENUM:
      return absl::StrCat("the name of a ", field.enum_type()->name());
    case FieldDescriptor::CPPTYPE_STRING:
      return field.type() == FieldDescriptor::TYPE_BYTES
                 ? "base64 text"
                 : "text in double quotes";
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return "an object";
    default:
      return "a whole number";
  }
}

}  // namespace lanesim::json
