#include "service/server/calls/request_scan.h"

#include <cstdint>
#include <random>
#include <stop_token>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/unknown_field_set.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/text/field_error.h"
#include "sim/replay/format.h"

namespace lanesim::server {
namespace {

using ::testing::HasSubstr;

constexpr batch::Limits kSmallLimits = {.max_decks = 3, .max_matchups = 5};

absl::Status ScanBatchRequest(const std::string& bytes,
                              const batch::Limits& limits) {
  return ScanRequest(Method::kBatchSimulate, bytes, limits).status();
}

// A length-delimited field, encoded.
std::string Field(int number, const std::string& payload = "") {
  google::protobuf::UnknownFieldSet fields;
  fields.AddLengthDelimited(number, payload);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

std::string Repeat(const std::string& bytes, int64_t times) {
  std::string all;
  for (int64_t i = 0; i < times; ++i) all += bytes;
  return all;
}

// Has a field of every wire type, and every message that a request can hold.
std::string FullRequest() {
  v1::BatchSimulateRequest request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"pb(decks {
             name: "a"
             front { unit: "u" stars: -1 }
             back { custom { hp: 300 } }
             artifacts: "x"
             weight: 0.5
           }
           matchups { deck_b: -1 seed: 18446744073709551615 count: 2 }
           rules { terrain: "t" disable_synergies: true }
           detail: DETAIL_UNITS
           max_response_bytes: 100000)pb",
      &request));
  return request.SerializeAsString();
}

void ExpectRefusal(const std::string& bytes, absl::StatusCode code,
                   const std::string& message) {
  const absl::Status status = ScanBatchRequest(bytes, kSmallLimits);
  EXPECT_EQ(status.code(), code);
  EXPECT_THAT(std::string(status.message()), HasSubstr(message));
}

TEST(RequestScanTest, EndsOnceAStopIsRequested) {
  const std::string request = FullRequest();
  std::stop_source source;
  const auto scanner = [&] {
    return ScanRequest(Method::kBatchSimulate, request, {}, source.get_token())
        .status()
        .code();
  };
  EXPECT_EQ(scanner(), absl::StatusCode::kOk);
  source.request_stop();
  EXPECT_EQ(scanner(), absl::StatusCode::kCancelled);
}

TEST(RequestScanTest, PassesWellFormedRequests) {
  EXPECT_EQ(ScanBatchRequest("", kSmallLimits), absl::OkStatus());
  EXPECT_EQ(ScanBatchRequest(FullRequest(), kSmallLimits), absl::OkStatus());
}

TEST(RequestScanTest, CountsDecksAndMatchups) {
  const std::string full = Repeat(Field(1), 3) + Repeat(Field(2), 5);
  EXPECT_EQ(ScanBatchRequest(full, kSmallLimits), absl::OkStatus());
  ExpectRefusal(full + Field(1), absl::StatusCode::kResourceExhausted,
                "more than 3 decks");
  ExpectRefusal(full + Field(2), absl::StatusCode::kResourceExhausted,
                "more than 5 matchups");
}

TEST(RequestScanTest, CountsPartsAtEveryDepth) {
  const int64_t most = MaxParts(kSmallLimits);
  const std::string placements = Field(1, Repeat(Field(2), most));
  EXPECT_EQ(ScanBatchRequest(placements, kSmallLimits), absl::OkStatus());

  for (const std::string& bytes : {
           placements + Field(1, Field(4)),             // Over two decks.
           Field(1, Repeat(Field(5), most + 1)),        // Artifacts.
           Field(1, Field(3, Repeat(Field(2), most))),  // Custom units.
           Field(3, Repeat(Field(6), most)),            // Terrain.
           Repeat(Field(3), most + 1),                  // Rules.
       }) {
    ExpectRefusal(bytes, absl::StatusCode::kResourceExhausted, "other parts");
  }
}

TEST(RequestScanTest, PassesTheMostDecksAllFull) {
  const std::string deck =
      Field(1, Repeat(Field(2, Field(2)), 12) + Repeat(Field(5), 7));
  const batch::Limits limits;
  EXPECT_EQ(ScanBatchRequest(Repeat(deck, limits.max_decks), limits),
            absl::OkStatus());
}

TEST(RequestScanTest, RefusesUnknownFieldsAtEveryDepth) {
  constexpr absl::StatusCode kCode = absl::StatusCode::kInvalidArgument;
  ExpectRefusal(Field(99), kCode, "99 in a lanesim.v1.BatchSimulateRequest");
  ExpectRefusal(Field(2, Field(99)), kCode, "99 in a lanesim.v1.Matchup");
  ExpectRefusal(Field(1, Field(2, Field(2, Field(99)))), kCode,
                "99 in a lanesim.v1.CustomUnit");
  // A known number, but `seed` is a varint.
  ExpectRefusal(Field(2, Field(3)), kCode, "3 in a lanesim.v1.Matchup");
}

// Returns the fault that the scan finds, as "REASON PATH=VALUE".
std::string FaultIn(const std::string& bytes,
                    Method method = Method::kBatchSimulate) {
  const text::FieldFault fault =
      text::FaultOf(ScanRequest(method, bytes, kSmallLimits).status())
          .value_or(text::FieldFault());
  return absl::StrCat(v1::Reason_Name(fault.reason), " ", fault.path, "=",
                      fault.value);
}

TEST(RequestScanTest, SaysWhereAFaultIs) {
  EXPECT_EQ(FaultIn(Field(99)), "REASON_UNKNOWN_FIELD =99");
  // Other fields stand between a list's entries, and more entries follow.
  const std::string deck =
      Field(2) + Field(3) + Field(2) + Field(2, Field(2, Field(99))) + Field(2);
  const std::string batch = Field(1) + Field(2) + Field(1, deck) + Field(1);
  EXPECT_EQ(FaultIn(batch), "REASON_UNKNOWN_FIELD decks[1].front[2].custom=99");
  EXPECT_EQ(FaultIn(Field(1, batch), Method::kStreamBatch), FaultIn(batch));
  ExpectRefusal(batch, absl::StatusCode::kInvalidArgument,
                "decks[1].front[2].custom: unknown field 99");
  EXPECT_EQ(FaultIn(Field(3, "\x80")), "REASON_MALFORMED_REQUEST rules=");
  EXPECT_EQ(FaultIn(Repeat(Field(2), 6)), "REASON_REQUEST_TOO_LARGE matchups=");
  EXPECT_EQ(FaultIn(Field(1, Repeat(Field(5), MaxParts(kSmallLimits) + 1))),
            "REASON_REQUEST_TOO_LARGE decks[0].artifacts=");
}

TEST(RequestScanTest, RefusesMalformedBytes) {
  for (const std::string& bytes : {
           std::string(1, '\0'),               // No field has number 0.
           std::string("\x80"),                // Half a tag.
           std::string("\x0a\x05"),            // A length past the end.
           '\x20' + Repeat("\xff", 10) + "1",  // A varint of 11 bytes.
           Field(1, "\x41\x01"),               // Part of a double.
       }) {
    ExpectRefusal(bytes, absl::StatusCode::kInvalidArgument, "malformed");
  }
}

TEST(RequestScanTest, AgreesWithProtobufOnDamagedRequests) {
  const compat::LogSilencer silencer;
  const std::string intact = FullRequest();
  std::mt19937 random(1);
  int passed = 0;
  int refused = 0;
  for (int i = 0; i < 20'000; ++i) {
    std::string bytes = intact;
    bytes[random() % bytes.size()] = static_cast<char>(random());
    if (i % 4 == 0) bytes.resize(random() % bytes.size());

    const bool screened = ScanBatchRequest(bytes, {}).ok();
    v1::BatchSimulateRequest request;
    if (!request.ParseFromString(bytes)) continue;
    const size_t size = request.ByteSizeLong();
    request.DiscardUnknownFields();
    ASSERT_EQ(screened, request.ByteSizeLong() == size)
        << testing::PrintToString(bytes);
    ++(screened ? passed : refused);
  }
  EXPECT_GT(passed, 1000);
  EXPECT_GT(refused, 100);
}

// A VerifyReplayRequest of format 1, whose replay has these further fields.
absl::StatusCode ScanReplay(const std::string& fields) {
  return ScanRequest(Method::kVerifyReplay, Field(1, "\x08\x01" + fields), {})
      .status()
      .code();
}

// A replay's inputs.catalog.units[0].abilities[0].to.filter.
std::string InFilter(const std::string& fields) {
  return Field(4, Field(5, Field(3, Field(12, Field(4, Field(2, fields))))));
}

TEST(RequestScanTest, PassesTheMostEventsWithTheMostParts) {
  // A cause, and a stat change with its two sets of stats.
  const std::string event = Field(6, Field(4) + Field(14, Field(1) + Field(2)));
  const std::string most = Repeat(event, replay::kMaxEvents);
  EXPECT_EQ(ScanReplay(most), absl::StatusCode::kOk);
  EXPECT_EQ(ScanReplay(most + Field(6)), absl::StatusCode::kResourceExhausted);
}

TEST(RequestScanTest, CountsTheEntriesOfAListOfNumbersPackedOrNot) {
  EXPECT_EQ(ScanReplay(InFilter(Field(1, "\x01\x02") + "\x08\x03")),
            absl::StatusCode::kOk);
  for (const std::string& lanes : {Field(1, Repeat("\x01", kMaxReplayParts)),
                                   Repeat("\x08\x01", kMaxReplayParts)}) {
    EXPECT_EQ(ScanReplay(InFilter(lanes)),
              absl::StatusCode::kResourceExhausted);
  }
}

}  // namespace
}  // namespace lanesim::server
