#include "sim/base/json/json_reader.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/dynamic_message.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "tests/support/proto_text.h"

namespace lanesim::json {
namespace {

namespace pb = ::google::protobuf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using namespace std::string_literals;

// The message "All" has every kind of field, and can also hold itself.
constexpr char kSchema[] = R"pb(
  name: "all.proto"
  syntax: "proto3"
  enum_type {
    name: "Color"
    value { name: "COLOR_UNSPECIFIED" number: 0 }
    value { name: "COLOR_RED" number: 1 }
    value { name: "COLOR_BLUE" number: 2 }
  }
  message_type {
    name: "All"
    field { name: "small_int" number: 1 type: TYPE_INT32 }
    field { name: "i64" number: 2 type: TYPE_SINT64 }
    field { name: "u32" number: 3 type: TYPE_UINT32 }
    field { name: "u64" number: 4 type: TYPE_UINT64 }
    field { name: "real" number: 5 type: TYPE_DOUBLE }
    field { name: "single" number: 6 type: TYPE_FLOAT }
    field { name: "flag" number: 7 type: TYPE_BOOL }
    field { name: "text" number: 8 type: TYPE_STRING }
    field { name: "blob" number: 9 type: TYPE_BYTES }
    field { name: "color" number: 10 type_name: "Color" }
    field { name: "child" number: 11 type_name: "All" }
    field { name: "items" number: 12 type_name: "All" label: LABEL_REPEATED }
    field { name: "ints" number: 13 type: TYPE_INT32 label: LABEL_REPEATED }
    field { name: "left" number: 14 type: TYPE_INT32 oneof_index: 0 }
    field { name: "right" number: 15 type_name: "All" oneof_index: 0 }
    field {
      name: "maybe"
      number: 16
      type: TYPE_INT32
      oneof_index: 1
      proto3_optional: true
    }
    oneof_decl { name: "hand" }
    oneof_decl { name: "_maybe" }
  }
)pb";

using Cases = std::vector<std::pair<std::string, std::string>>;

class JsonReaderTest : public testing::Test {
 protected:
  void SetUp() override {
    pb::FileDescriptorProto file;
    ASSERT_TRUE(pb::TextFormat::ParseFromString(kSchema, &file));
    ASSERT_NE(pool_.BuildFile(file), nullptr);
  }

  std::unique_ptr<pb::Message> New() {
    return std::unique_ptr<pb::Message>(
        factory_.GetPrototype(pool_.FindMessageTypeByName("All"))->New());
  }

  // Returns the message in text format, or the error.
  std::string Read(const std::string& json) {
    const auto message = New();
    return Shown(ReadJson(json, "f", *message), *message);
  }

  std::string ReadWith(const ReadHooks& hooks, const std::string& json) {
    const auto message = New();
    return Shown(ReadJsonWith(hooks, json, "f", *message), *message);
  }

  void ExpectEach(const Cases& cases) {
    for (const auto& [json, want] : cases) EXPECT_EQ(Read(json), want) << json;
  }

 private:
  static std::string Shown(const absl::Status& status,
                           const pb::Message& message) {
    return status.ok() ? ProtoText(message) : std::string(status.message());
  }

  pb::DescriptorPool pool_;
  pb::DynamicMessageFactory factory_;
};

TEST_F(JsonReaderTest, AgreesWithProtobufsReader) {
  for (const char* json : {
           R"({})",
           R"({"small_int": -2147483648, "u32": 4294967295})",
           R"({"smallInt": "12", "u32": 1e3, "i64": 2.0})",
           R"({"i64": "-9223372036854775808", "u64": "18446744073709551615"})",
           R"({"i64": 9007199254740993, "u64": 18446744073709551615})",
           R"({"real": 0.1, "single": "-1.5e3"})",
           R"({"real": "NaN", "single": "-Infinity"})",
           R"({"flag": true, "text": "\ud55c\ud83d\ude00\n\u0000\"글"})",
           R"({"blob": "+/8=", "child": {"blob": "-_8"}})",
           R"({"color": "COLOR_BLUE", "child": {"color": 1}})",
           R"({"child": null, "ints": null, "text": null, "maybe": null})",
           R"({"items": [{}, {"ints": [1, "2"], "items": []}], "ints": [3]})",
           R"({"left": 0, "maybe": 0, "child": {"right": {}}})",
           R"({"left": null, "right": {"left": 1}})",
       }) {
    const auto want = New();
    ASSERT_TRUE(pb::util::JsonStringToMessage(json, want.get()).ok()) << json;
    EXPECT_EQ(Read(json), ProtoText(*want));
  }
}

TEST_F(JsonReaderTest, TakesCommentsAndTrailingCommas) {
  EXPECT_EQ(Read("// a\n{/** b **/ \"ints\": [1, 2,], // c\n} // d"),
            "ints: 1 ints: 2");
}

TEST_F(JsonReaderTest, RefusesWrongFields) {
  ExpectEach({
      {"{\"items\": [{},\n  {\"txet\": 1}]}",
       R"(f:2:4: items[1]: unknown field "txet"; did you mean "text"?)"},
      {R"({"small_int": 0, "smallInt": 1})",
       "f:1:18: small_int: appears twice in one object"},
      {R"({"child": {"u32": 1}, "u32": 1, "child": {}})",
       "f:1:33: child: appears twice in one object"},
      {R"({"left": 0, "right": {}})",
       R"(f:1:22: right: cannot be set together with "left")"},
      {R"({"color": "blue"})",
       R"(f:1:11: color: unknown Color "blue"; did you mean "COLOR_BLUE"?)"},
      {R"({"color": 7})",
       R"(f:1:11: color: unknown Color 7; use a name such as "COLOR_RED")"},
  });
}

TEST_F(JsonReaderTest, RefusesWrongValues) {
  ExpectEach({
      {R"({"u32": 1.5})", "f:1:9: u32: expected a whole number, not 1.5"},
      {R"({"u32": "1,000"})",
       R"(f:1:9: u32: expected a whole number, not the text "1,000")"},
      {R"({"u32": -1})", "f:1:9: u32: -1 is outside 0 to 4294967295"},
      {R"({"u64": 18446744073709551616})",
       "f:1:9: u64: 18446744073709551616 is outside 0 to 18446744073709551615"},
      {R"({"single": 1e39})", "f:1:12: single: 1e39 is too large"},
      {R"({"real": "inf"})",
       R"(f:1:10: real: expected a number, not the text "inf")"},
      {R"({"flag": 1})", "f:1:10: flag: expected true or false, not 1"},
      {R"({"text": 1})", "f:1:10: text: expected text in double quotes, not 1"},
      {R"({"blob": "!"})",
       R"(f:1:10: blob: expected base64 text, not the text "!")"},
      {R"({"ints": 1})", "f:1:10: ints: expected a list in [ ], not 1"},
      {R"({"items": {}})",
       "f:1:11: items: expected a list in [ ], not an object"},
      {R"({"ints": [1, null]})",
       "f:1:14: ints[1]: expected a whole number, not null"},
      {R"({"ints": [[1]]})",
       "f:1:11: ints[0]: expected a whole number, not a list"},
      {R"({"u32": {}})", "f:1:9: u32: expected a whole number, not an object"},
      {R"({"child": true})", "f:1:11: child: expected an object, not true"},
      {"[]", "f:1:1: expected an object, not a list"},
      {"null", "f:1:1: expected an object, not null"},
  });
}

TEST_F(JsonReaderTest, ExplainsSyntax) {
  for (const auto& [json, want] : Cases{
           {" // nothing", "f:1:1: is empty"},
           {"{“u32”: 1}", "not curly ones"},
           // RapidJSON 1.1.0 leaves this fault for the reader to find.
           {R"({"text": "\udc00"})",
            "f:1:10: text: .* is not valid Unicode|f:1:11: .*surrogate pair"},
           {"{'u32': 1}", "not single ones"},
           {"{u32: 1}", "f:1:2: .*go in double quotes"},
           {R"({"text": fred})", "f:1:10: .*\"fred\".*go in double quotes"},
           {R"({"flag": True})", "true, false and null"},
           {R"({"real": NaN})", "must be finite"},
           {"```json\n{}\n```", "Markdown fence"},
           {"# note\n{}", "a comment starts with //"},
           {"{\u00a0}", "special space"},
           {"{\"u32\": 1\n \"u64\": 2}", "f:2:2: expected a comma or }"},
           {R"({"ints": [1,,2]})", "f:1:13: expected a value"},
           {R"({"ints": [1)", "f:1:12: the text ends too soon"},
           {"{\"text\": \"a\n}", "f:1:10: this text is not closed"},
           {"{\"text\": \"a\tb\"}", "f:1:12: inside text"},
           {R"({"text": "C:\x"})", "f:1:13: unknown escape"},
           {"{\"text\": \"\xED", "f:1:11: this is not valid UTF-8"},
           {"{ /* open", "f:1:3: this comment is never closed"},
           {"{} {}", "f:1:4: expected nothing more"},
           {"{}\0x"s, "f:1:3: expected nothing more"},
       }) {
    EXPECT_THAT(Read(json), testing::ContainsRegex(want)) << json;
  }
}

TEST_F(JsonReaderTest, GivesAPlaceForEveryTruncation) {
  const std::string json =
      R"({"items": [{"text": "한\u00e9\\", "real": -1.5e+3}], /* c */ "flag": false})";
  for (size_t size = 0; size < json.size(); ++size) {
    EXPECT_THAT(Read(json.substr(0, size)), MatchesRegex("f:1:[0-9]+: .+"));
  }
}

TEST_F(JsonReaderTest, BoundsNesting) {
  std::string json;
  for (int i = 0; i < 100'000; ++i) json += R"({"child":)";
  EXPECT_THAT(Read(json), HasSubstr("nested more than 100 deep"));
}

TEST_F(JsonReaderTest, RecordsPositions) {
  text::PositionsByPath positions;
  ASSERT_TRUE(ReadJson("{\"items\": [\n {},\n { \"smallInt\": 1}],\n"
                       "\"ints\": [4, 5]}",
                       "f", *New(), &positions)
                  .ok());
  EXPECT_EQ(positions, (text::PositionsByPath{{"", {1, 1}},
                                              {"items", {1, 2}},
                                              {"items[0]", {2, 2}},
                                              {"items[1]", {3, 2}},
                                              {"items[1].small_int", {3, 4}},
                                              {"ints", {4, 1}},
                                              {"ints[0]", {4, 10}},
                                              {"ints[1]", {4, 13}}}));
}

TEST_F(JsonReaderTest, ASizeCheckStopsALongList) {
  const auto size_check = [](const pb::FieldDescriptor& list, int size) {
    return size <= 2 ? absl::OkStatus()
                     : absl::ResourceExhaustedError("too many " +
                                                    std::string(list.name()));
  };
  EXPECT_EQ(
      ReadJson(R"({"ints": [1, 2, 3, oops)", "f", *New(), nullptr, size_check),
      text::WithFault(
          absl::ResourceExhaustedError("f:1:17: ints[2]: too many ints"),
          {"ints[2]", "too many ints", text::Position{1, 17}}));
}

TEST_F(JsonReaderTest, AnErrorCarriesItsPlaceAsData) {
  const text::FieldFault fault =
      text::FaultOf(ReadJson("{\n\"u32\": true}", "f", *New()))
          .value_or(text::FieldFault());
  EXPECT_EQ(fault.path, "u32");
  EXPECT_EQ(fault.cause, "expected a whole number, not true");
  EXPECT_EQ(fault.position, (text::Position{2, 8}));
}

TEST_F(JsonReaderTest, LocatesAFieldOrTheNearestThatEnclosesIt) {
  const char* const json = "{\"items\": [{\"u32\": 1},\n{}]}";
  EXPECT_EQ(LocateInJson(json, "items[0].u32", *New()),
            (text::Position{1, 13}));
  EXPECT_EQ(LocateInJson(json, "items[1].text", *New()),
            (text::Position{2, 1}));
  EXPECT_EQ(LocateInJson(json, "itemsy", *New()), std::nullopt);
}

TEST_F(JsonReaderTest, AHookPassesOverUnknownKeysOrRefusesThem) {
  std::string seen;
  const ReadHooks hooks = {.on_unknown_key = [&](const pb::Descriptor& /*type*/,
                                                 std::string_view key,
                                                 std::string_view value) {
    seen.append(key).push_back(value.front());
    return key == "bad" ? absl::InvalidArgumentError("no") : absl::OkStatus();
  }};
  const char* const json =
      R"({"a": {"u32": 2, "bad": [[], {}]}, "child": {"b": null, "u32": 1},)"
      "\n"
      R"("c": [{"d": 1}], "ints": [3], "e": "}"})";
  EXPECT_EQ(ReadWith(hooks, json),
            Read(R"({"child": {"u32": 1}, "ints": [3]})"));
  EXPECT_EQ(seen, "a{bnc[e\"");
  EXPECT_EQ(LocateInJson(json, "ints", *New(), hooks), (text::Position{2, 18}));
  EXPECT_EQ(ReadWith(hooks, R"({"child": {"u32": 1, "bad": [1]}})"),
            "f:1:22: child: no");
  EXPECT_THAT(ReadWith(hooks, R"({"a": [1 2]})"),
              HasSubstr("f:1:10: expected a comma"));
}

TEST_F(JsonReaderTest, HooksChangeValuesAndSkipFields) {
  const ReadHooks hooks = {
      .on_scalar =
          [](const pb::FieldDescriptor& field, JsonScalar& value) {
            if (field.name() == "text") value.kind = JsonScalar::Kind::kString;
            return absl::OkStatus();
          },
      .skips =
          [](const pb::FieldDescriptor& field) {
            return field.name() == "items";
          }};
  EXPECT_EQ(ReadWith(hooks, R"({"items": [{"x": 1}], "text": 12})"),
            R"(text: "12")");
}

}  // namespace
}  // namespace lanesim::json
