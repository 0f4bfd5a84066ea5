// Tests the frames that pass between a client and gRPC, without sockets or a
// clock.

#include "service/server/transport/request_filter.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "service/server/calls/relay_note.h"
#include "service/server/transport/http2.h"
#include "service/server/transport/receive_budget.h"

namespace lanesim::server {
namespace {

using http2::Frame;
using http2::FrameType;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr int64_t kMebibyte = 1 << 20;
constexpr auto kSettingsFrame = FrameType::kSettings;
constexpr char kBatchPath[] = "/lanesim.v1.BattleService/BatchSimulate";
constexpr char kStepPath[] = "/lanesim.v1.RunService/ApplyChoice";

std::string Encoded(const Frame& frame) {
  std::string bytes;
  frame.AppendTo(bytes);
  return bytes;
}

// A header block that gives `:path`, which is entry 4 of HPACK's static table.
std::string PathBlock(const std::string& path) {
  return std::string{4, static_cast<char>(path.size())} + path;
}

std::string OpenCall(uint32_t stream, const std::string& path = kBatchPath,
                     const http2::HeaderFields& fields = {}) {
  std::string block = PathBlock(path);
  for (const auto& [name, value] : fields)
    http2::AppendField(name, value, block);
  return Encoded({FrameType::kHeaders, http2::kEndHeaders, stream, block});
}

std::string DataFrame(uint32_t stream, std::string_view bytes,
                      uint8_t flags = 0) {
  return Encoded({FrameType::kData, flags, stream, bytes});
}

std::string MessagePrefix(uint32_t size) {
  return {0, static_cast<char>(size >> 24), static_cast<char>(size >> 16),
          static_cast<char>(size >> 8), static_cast<char>(size)};
}

std::string BeginRequest(uint32_t stream, uint32_t size,
                         const std::string& path = kBatchPath,
                         const http2::HeaderFields& fields = {}) {
  return OpenCall(stream, path, fields) +
         DataFrame(stream, MessagePrefix(size));
}

// Empties `bytes`, and lists their frames but DATA and SETTINGS.
std::vector<std::string> TakeFrames(std::string& bytes) {
  const std::string taken = std::exchange(bytes, {});
  std::string_view rest = taken;
  std::vector<std::string> frames;
  http2::FrameReader reader;
  while (const std::optional<Frame> frame = reader.Next(rest)) {
    const uint32_t number = http2::ReadNumber(frame->payload.substr(0, 4));
    if (frame->type == FrameType::kHeaders) {
      frames.push_back(absl::StrCat(frame->ends_stream() ? "answer " : "open ",
                                    frame->stream));
    } else if (frame->type == FrameType::kResetStream) {
      frames.push_back(absl::StrCat("reset ", frame->stream, " code ", number));
    } else if (frame->type == FrameType::kGoAway) {
      frames.push_back(absl::StrCat("go away after ", number));
    }
  }
  EXPECT_FALSE(reader.failed());
  return frames;
}

// A connection on which both sides have sent their prefaces.
struct FilteredClient {
  explicit FilteredClient(ReceiveBudget& budget)
      : address(absl::StrCat("client:", ++count)),
        filter(budget, address, [this](const Refusal& refusal) {
          refusals.emplace_back(refusal.error.message());
        }) {
    Send(std::string(http2::kPrefaceBytes, 'P'));
    filter.to_server().clear();
    EXPECT_TRUE(filter.FromServer(Encoded({kSettingsFrame})));
  }

  void Send(std::string_view bytes, int at_ms = 0) {
    EXPECT_TRUE(filter.FromClient(
        bytes,
        RequestFilter::Clock::time_point(std::chrono::milliseconds(at_ms))));
  }
  std::vector<std::string> Heard() { return TakeFrames(filter.to_client()); }

  // Returns the headers that gRPC gets for OpenCall(stream, path).
  std::string WithNote(uint32_t stream, const std::string& path) const {
    const RelayNote note = {.address = address};
    return OpenCall(stream, path,
                    {{kRelayNoteHeader, http2::BinaryValue(note.Encode())}});
  }

  static inline int count = 0;
  const std::string address;
  std::vector<std::string> refusals;
  RequestFilter filter;
};

class RequestFilterTest : public testing::Test {
 protected:
  ReceiveBudget budget_{{.message_bytes = kMebibyte,
                         .open_calls = 2000,
                         .bytes_for_small_requests = 10'000,
                         .bytes_for_steps = 2 * kMebibyte + 100,
                         .bytes_for_large_requests = 3 * kMebibyte + 100}};
  FilteredClient first_{budget_};
  FilteredClient second_{budget_};
};

TEST_F(RequestFilterTest, ALegalCallPassesUnchangedButForTheNote) {
  const std::string request =
      DataFrame(1, MessagePrefix(3) + "abc", http2::kEndStream);
  first_.Send(OpenCall(1) + request);
  EXPECT_EQ(first_.filter.to_server(),
            first_.WithNote(1, kBatchPath) + request);
  EXPECT_TRUE(first_.filter.has_open_calls());

  std::string answer = DataFrame(1, MessagePrefix(0));
  http2::AppendLastHeaders(1, {{"grpc-status", "0"}}, answer);
  first_.filter.to_client().clear();
  EXPECT_TRUE(first_.filter.FromServer(answer));
  EXPECT_EQ(first_.filter.to_client(), answer);
  EXPECT_FALSE(first_.filter.has_open_calls());
}

TEST_F(RequestFilterTest, PaddingCannotHideTheNoteFromGrpc) {
  first_.Send(
      Encoded({FrameType::kHeaders, 0x0C, 1, "\x02" + PathBlock("/a") + ".."}));
  EXPECT_EQ(first_.filter.to_server(), first_.WithNote(1, "/a"));
}

TEST_F(RequestFilterTest, OnlyTheOversizeCallEndsWhereverTheBytesAreCut) {
  const std::string bytes = BeginRequest(1, kMebibyte) +
                            BeginRequest(3, kMebibyte + 1) +
                            DataFrame(3, "more");
  for (size_t cut = 0; cut < bytes.size(); ++cut) {
    FilteredClient client(budget_);
    client.Send(bytes.substr(0, cut));
    client.Send(bytes.substr(cut));
    EXPECT_THAT(client.filter.to_client(), HasSubstr("pushback-ms\x02-1"));
    EXPECT_THAT(client.Heard(), ElementsAre("answer 3", "reset 3 code 0"));
    EXPECT_THAT(TakeFrames(client.filter.to_server()),
                ElementsAre("open 1", "open 3", "reset 3 code 8"));
    EXPECT_THAT(client.refusals,
                ElementsAre(HasSubstr("(1048577 vs. 1048576)")));
  }
}

TEST_F(RequestFilterTest, AFrameInPiecesEndsItsStreamOnlyWithTheLast) {
  const std::string frame = DataFrame(1, "abcd", http2::kEndStream);
  first_.Send(frame.substr(0, frame.size() - 1));
  first_.Send("d");
  EXPECT_EQ(first_.filter.to_server(),
            DataFrame(1, "abc") + DataFrame(1, "d", http2::kEndStream));
}

TEST_F(RequestFilterTest, ARefusalWaitsForTheServersSettings) {
  RequestFilter filter(budget_, "client:0", [](const Refusal&) {});
  EXPECT_TRUE(filter.FromClient(
      std::string(http2::kPrefaceBytes, 'P') + BeginRequest(1, 1 << 30), {}));
  EXPECT_THAT(filter.to_client(), IsEmpty());
  EXPECT_TRUE(filter.FromServer(Encoded({kSettingsFrame})));
  EXPECT_THAT(filter.to_client(),
              testing::StartsWith(Encoded({kSettingsFrame})));
  EXPECT_THAT(TakeFrames(filter.to_client()),
              ElementsAre("answer 1", "reset 1 code 0"));
}

TEST_F(RequestFilterTest,
       HealthTakesOnlySmallMessagesHoweverItsHeadersAreFramed) {
  const std::string block = PathBlock("/grpc.health.v1.Health/Watch");
  // It has two bytes of padding, and a priority.
  const std::string start = "\x02PRIOR" + block.substr(0, 4) + "..";
  first_.Send(Encoded({FrameType::kHeaders, 0x28, 1, start}) +
              Encoded({FrameType::kContinuation, http2::kEndHeaders, 1,
                       block.substr(4)}) +
              DataFrame(1, MessagePrefix(5000)));
  EXPECT_THAT(first_.refusals, ElementsAre(HasSubstr("(5000 vs. 4096)")));
}

TEST_F(RequestFilterTest, ARefusalConfirmsALoweredHeaderTableUntilGrpcHas) {
  const auto refusal_opens_with = [this](uint32_t stream) {
    first_.filter.to_client().clear();
    first_.Send(BeginRequest(stream, 1 << 30));
    return first_.filter.to_client().substr(http2::kFrameHeaderBytes, 3);
  };
  const std::string a_new_field = {0, 7, ':'};
  EXPECT_EQ(refusal_opens_with(1), a_new_field);
  const std::string table_of_1024 = {0, 1, 0, 0, 4, 0};
  first_.Send(Encoded({kSettingsFrame, 0, 0, table_of_1024}) + OpenCall(3));
  EXPECT_EQ(refusal_opens_with(5), "\x3F\xE1\x07");
  EXPECT_TRUE(first_.filter.FromServer(OpenCall(3)));
  EXPECT_EQ(refusal_opens_with(7), a_new_field);
}

TEST_F(RequestFilterTest, IdleReflectionCallsMakeWay) {
  const std::string path = "/grpc.reflection.v1alpha.ServerReflection/Info";
  for (uint32_t call = 0; call <= ReceiveBudget::kMaxReflectionCalls; ++call)
    first_.Send(OpenCall(2 * call + 1, path));
  EXPECT_THAT(first_.Heard(), ElementsAre("answer 65", "reset 65 code 0"));
  second_.Send(OpenCall(1, path), /*at_ms=*/2000);
  EXPECT_THAT(first_.Heard(), ElementsAre("answer 1", "reset 1 code 0"));
  EXPECT_THAT(second_.Heard(), IsEmpty());
}

TEST_F(RequestFilterTest, AConnectionOverItsShareLosesItsLatestRequest) {
  for (const uint32_t stream : {1, 3, 5, 7})
    first_.Send(BeginRequest(stream, kMebibyte));
  EXPECT_THAT(first_.Heard(), ElementsAre("answer 7", "reset 7 code 0"));
  second_.Send(BeginRequest(1, kMebibyte));
  EXPECT_THAT(first_.Heard(), ElementsAre("answer 5", "reset 5 code 0"));
  EXPECT_THAT(second_.Heard(), IsEmpty());
  // Two against one is as even as three can be shared.
  second_.Send(BeginRequest(3, kMebibyte));
  EXPECT_THAT(first_.Heard(), IsEmpty());
  EXPECT_THAT(second_.refusals, ElementsAre(HasSubstr("busy")));
  // Small requests have room of their own.
  second_.Send(BeginRequest(5, 9000));
  EXPECT_EQ(second_.refusals.size(), 1);
}

TEST_F(RequestFilterTest, ACallersConnectionsHaveOneShareBetweenThem) {
  const http2::HeaderFields analyst = {{"x-lanesim-caller", "analyst"}};
  FilteredClient third(budget_);
  for (FilteredClient* client : {&first_, &second_, &third})
    client->Send(BeginRequest(1, kMebibyte, kBatchPath, analyst));
  FilteredClient other(budget_);
  other.Send(BeginRequest(1, kMebibyte));
  EXPECT_THAT(other.refusals, IsEmpty());
  EXPECT_THAT(third.Heard(), ElementsAre("answer 1", "reset 1 code 0"));
}

TEST_F(RequestFilterTest, ACertificateHasOneShareWhateverItsHeadersSay) {
  first_.filter.set_certificate_name("analyst");
  for (const uint32_t stream : {1, 3, 5}) {
    first_.Send(BeginRequest(stream, kMebibyte, kBatchPath,
                             {{"x-lanesim-caller", absl::StrCat(stream)}}));
  }
  second_.Send(BeginRequest(1, kMebibyte));
  EXPECT_THAT(second_.refusals, IsEmpty());
  EXPECT_THAT(first_.Heard(), ElementsAre("answer 5", "reset 5 code 0"));
}

TEST_F(RequestFilterTest, BatchesAndBackgroundCallsLeaveAPlayerItsRoom) {
  const http2::HeaderFields background = {{"x-lanesim-priority", "background"}};
  first_.Send(BeginRequest(1, kMebibyte) + BeginRequest(3, kMebibyte) +
              BeginRequest(5, kMebibyte, kStepPath, background) +
              BeginRequest(7, 9990));
  first_.Send(BeginRequest(9, kMebibyte, kStepPath) +
              BeginRequest(11, kMebibyte, kStepPath) +
              BeginRequest(13, 9990, kStepPath));
  EXPECT_THAT(first_.Heard(), IsEmpty());
  first_.Send(BeginRequest(15, kMebibyte, kStepPath));
  EXPECT_THAT(first_.filter.to_client(), HasSubstr("REASON_SERVER_BUSY"));
}

TEST_F(RequestFilterTest, ACallersOpenBatchesMakeWayForItsOtherCalls) {
  const http2::HeaderFields backend = {{"x-lanesim-caller", "backend"}};
  for (uint32_t stream = 1; stream < 2000; stream += 2) {
    first_.Send(OpenCall(stream, kBatchPath, backend));
    second_.Send(OpenCall(stream, kBatchPath, backend));
  }
  first_.Send(OpenCall(2001, kStepPath, backend));
  EXPECT_THAT(first_.Heard(), IsEmpty());
  EXPECT_THAT(second_.Heard(), ElementsAre("answer 1999", "reset 1999 code 0"));
}

TEST_F(RequestFilterTest, OnlyAStalledRequestLosesItsRoomToAnEqual) {
  FilteredClient stalled(budget_);
  FilteredClient late(budget_);
  for (FilteredClient* client : {&first_, &stalled, &second_})
    client->Send(BeginRequest(1, kMebibyte));
  late.Send(BeginRequest(1, kMebibyte), 900);
  EXPECT_EQ(late.refusals.size(), 1);

  const std::string progress(ReceiveBudget::kProgressBytes, 'x');
  first_.Send(DataFrame(1, progress), 900);
  second_.Send(DataFrame(1, progress), 900);
  stalled.Send(DataFrame(1, "a trickle"), 900);
  late.Send(BeginRequest(3, kMebibyte), 1100);
  EXPECT_EQ(late.refusals.size(), 1);
  EXPECT_THAT(stalled.Heard(), ElementsAre("answer 1", "reset 1 code 0"));
  EXPECT_THAT(first_.Heard(), IsEmpty());
  EXPECT_THAT(second_.Heard(), IsEmpty());
}

TEST_F(RequestFilterTest, RoomComesBackWhenARequestIsWholeOrGivenUp) {
  first_.Send(BeginRequest(1, 9000) + DataFrame(1, std::string(9000, 'x')));
  std::string cancelled = BeginRequest(3, 9000);
  http2::AppendReset(3, http2::ErrorCode::kCancel, cancelled);
  first_.Send(cancelled);
  FilteredClient(budget_).Send(BeginRequest(1, 9000));
  second_.Send(BeginRequest(1, 9000));
  EXPECT_THAT(first_.refusals, IsEmpty());
  EXPECT_THAT(second_.refusals, IsEmpty());
  second_.Send(BeginRequest(3, 9000));
  EXPECT_EQ(second_.refusals.size(), 1);
}

TEST_F(RequestFilterTest, MessagesAfterTheFirstCountUntilTheCallEnds) {
  const std::string message = MessagePrefix(4000) + std::string(4000, 'x');
  first_.Send(OpenCall(1) + DataFrame(1, message + message + message));
  EXPECT_THAT(first_.refusals, IsEmpty());
  first_.Send(DataFrame(1, message));
  EXPECT_THAT(first_.refusals, ElementsAre(HasSubstr("busy")));
}

TEST_F(RequestFilterTest, OpenCallsAreBoundedForEachConnectionAndInAll) {
  for (uint32_t stream = 1; stream <= 2049; stream += 2)
    first_.Send(OpenCall(stream));
  EXPECT_THAT(first_.Heard(), ElementsAre("reset 2049 code 7"));
  for (uint32_t stream = 1; stream <= 2047; stream += 2)
    second_.Send(OpenCall(stream));
  // Each is left with half of the 2,000.
  EXPECT_EQ(first_.refusals.size(), 24);
  EXPECT_EQ(second_.refusals.size(), 24);
}

TEST_F(RequestFilterTest, ADrainKeepsOpenCallsAndTurnsLaterOnesAway) {
  first_.Send(BeginRequest(1, 10));
  first_.filter.Drain();
  first_.Send(BeginRequest(3, 10));
  std::string from_grpc;
  http2::AppendGoAway(0x7FFFFFFF, from_grpc);
  EXPECT_TRUE(first_.filter.FromServer(from_grpc));
  EXPECT_THAT(first_.Heard(), ElementsAre("go away after 1", "reset 3 code 7"));
  EXPECT_THAT(TakeFrames(first_.filter.to_server()),
              ElementsAre("open 1", "open 3", "reset 3 code 8"));
  EXPECT_TRUE(first_.filter.has_open_calls());
}

TEST_F(RequestFilterTest, BrokenFramingEndsTheConnection) {
  const std::string unfinished = Encoded({FrameType::kHeaders, 0, 1, ""});
  const std::string more =
      Encoded({FrameType::kContinuation, 0, 1, std::string(100'000, 'x')});
  const std::string two_paths = PathBlock("/a") + PathBlock("/b");
  for (const std::string& bytes :
       {unfinished + DataFrame(1, ""), more, OpenCall(2),
        absl::StrCat(unfinished, more, more),
        Encoded({FrameType::kHeaders, http2::kEndHeaders, 1, "\xFF"}),
        Encoded({FrameType::kHeaders, http2::kEndHeaders, 1, two_paths}),
        Encoded({FrameType::kHeaders, 0x0C, 1, "\x09"})}) {
    EXPECT_FALSE(FilteredClient(budget_).filter.FromClient(bytes, {}));
  }
}

TEST_F(RequestFilterTest, DamagedTrafficLeavesWholeFramesAndAllItsRoom) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes;
    for (uint32_t stream = 1; stream < 20; stream += 2) {
      bytes += BeginRequest(stream, random() >> (random() % 32));
      bytes += DataFrame(random() % 20, std::string(random() % 40, '\0'));
    }
    bytes[random() % bytes.size()] = static_cast<char>(random());
    FilteredClient client(budget_);
    client.filter.FromClient(bytes, {});
    TakeFrames(client.filter.to_server());
    client.Heard();
  }
  for (const uint32_t stream : {1, 3, 5})
    first_.Send(BeginRequest(stream, kMebibyte));
  first_.Send(BeginRequest(7, 9995));
  EXPECT_THAT(first_.refusals, IsEmpty());
}

}  // namespace
}  // namespace lanesim::server
