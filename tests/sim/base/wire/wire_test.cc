// These tests use protobuf's own descriptor messages, which nest and repeat.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "sim/base/wire/unknown_fields.h"
#include "sim/base/wire/wire_format.h"
#include "sim/base/wire/writer.h"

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

// The sizes cross those at which a length takes two, three and four bytes.
TEST(Writer, WritesWhatProtobufWritesAtEveryLength) {
  for (const size_t around : {7, 128, 512, 1 << 14, 1 << 21}) {
    for (size_t size = around - 6; size <= around; ++size) {
      const std::string name(size, 'x');
      FileDescriptorProto file;
      FieldDescriptorProto& field = *file.add_extension();
      field.set_name(name);
      file.add_extension()->set_number(-1);
      file.mutable_extension(1)->set_proto3_optional(true);
      *file.add_extension() = field;

      constexpr int kExtension = FileDescriptorProto::kExtensionFieldNumber;
      Writer out;
      out.Message(kExtension, [&] {
        out.Text(FieldDescriptorProto::kNameFieldNumber, name);
      });
      out.Message(kExtension, [&] {
        out.Number(FieldDescriptorProto::kNumberFieldNumber, -1);
        out.Flag(FieldDescriptorProto::kProto3OptionalFieldNumber, true);
      });
      out.Encoded(kExtension, field.SerializeAsString());
      EXPECT_TRUE(std::move(out).Take() == file.SerializeAsString()) << size;
    }
  }
}

TEST(Writer, LeavesOutDefaultsButNotAnEmptyMessage) {
  Writer out;
  out.Number(1, 0);
  out.Flag(2, false);
  out.Text(3, "");
  out.Message(4, [] {});
  EXPECT_EQ(out.bytes(), std::string_view("\x22\0", 2));
}

TEST(Writer, WritesOverWhatWasTruncated) {
  Writer out;
  out.Number(1, 5);
  const size_t kept = out.size();
  out.Text(2, std::string(1000, 'x'));
  out.Truncate(kept);
  out.Text(2, "y");
  EXPECT_EQ(std::move(out).Take(), "\x08\x05\x12\x01y");
}

}  // namespace
}  // namespace lanesim::wire
