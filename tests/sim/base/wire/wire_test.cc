// These tests use protobuf's own descriptor messages, which nest and repeat.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/base/wire/wire_format.h"

namespace lanesim::wire {
namespace {

using ::google::protobuf::FieldDescriptorProto;
using ::google::protobuf::FileDescriptorProto;

void AddUnknownField(google::protobuf::Message& message, int number) {
  message.GetReflection()->MutableUnknownFields(&message)->AddVarint(number, 1);
}

std::string Describe(const std::optional<UnknownField>& found) {
  return found ? found->path + "|" + found->type_name + "|" + found->description
               : "none";
}

TEST(UnknownFields, TheOutermostOneIsFoundWithItsPath) {
  FileDescriptorProto file;
  file.add_message_type();
  auto& options = *file.add_message_type()->add_field()->mutable_options();
  EXPECT_EQ(Describe(FindUnknownField(file)), "none");

  AddUnknownField(options, 99);
  EXPECT_EQ(Describe(FindUnknownField(file)),
            "message_type[1].field[0].options|google.protobuf.FieldOptions|"
            "unknown field number 99");
  EXPECT_EQ(Describe(FindOwnUnknownField(file)), "none");

  AddUnknownField(file, 98);
  EXPECT_EQ(Describe(FindUnknownField(file)),
            "|google.protobuf.FileDescriptorProto|unknown field number 98");
}

TEST(WireFormat, TagsAgreeWithProtobuf) {
  const auto& type = *FieldDescriptorProto::descriptor();
  EXPECT_EQ(TagOf(*type.FindFieldByName("number")), VarintTag(3));
  EXPECT_EQ(TagOf(*type.FindFieldByName("options")), DelimitedTag(8));
  EXPECT_EQ(FieldNumberOf(DelimitedTag(300)), 300);
  EXPECT_EQ(WireTypeOf(DelimitedTag(300)), WireType::kDelimited);
}

TEST(WireFormat, WritesANegativeNumberAsProtobufDoes) {
  FieldDescriptorProto field;
  field.set_number(-2);
  std::array<uint8_t, 15> bytes = {};
  uint8_t* const end = WriteVarintField(3, field.number(), bytes.data());
  EXPECT_EQ(std::string(bytes.data(), end), field.SerializeAsString());
}

TEST(WireFormat, SkipsAFieldAndReadsAMessage) {
  FieldDescriptorProto field;
  field.set_name("skipped");
  field.mutable_options()->set_packed(true);
  const std::string bytes = field.SerializeAsString();
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(bytes.data()),
      static_cast<int>(bytes.size()));
  EXPECT_TRUE(SkipField(input, input.ReadTag()));
  EXPECT_EQ(input.ReadTag(), DelimitedTag(8));
  google::protobuf::FieldOptions options;
  EXPECT_TRUE(ReadMessage(input, options));
  EXPECT_TRUE(options.packed());
}

TEST(WireFormat, TakesValuesUntilOneIsCutShort) {
  std::string_view bytes = "\xAC\x02\x02hi\x05xy";
  uint64_t number = 0;
  std::string_view payload;
  EXPECT_TRUE(TakeValue(VarintTag(1), bytes, number, payload));
  EXPECT_EQ(number, 300);
  EXPECT_TRUE(TakeValue(DelimitedTag(1), bytes, number, payload));
  EXPECT_EQ(payload, "hi");
  EXPECT_FALSE(TakeValue(DelimitedTag(1), bytes, number, payload));
  bytes = "\x80";
  EXPECT_FALSE(TakeVarint(bytes, number));
}

}  // namespace
}  // namespace lanesim::wire
