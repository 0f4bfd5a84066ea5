#include "service/server/calls/message_gzip.h"

#include <cstddef>
#include <random>
#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {
namespace {

// Stands in for a fiber, and asks to stop after `max_pauses`.
struct CountedPauses final : fiber::PauseHandler {
  void MayPause() override { ++pauses; }
  bool StopRequested() const override { return pauses >= max_pauses; }

  int pauses = 0;
  int max_pauses = 1 << 30;
};

std::string RandomBytes(size_t size, int alphabet) {
  std::minstd_rand random(size);
  std::string bytes(size, 0);
  for (char& byte : bytes) byte = static_cast<char>(random() % alphabet);
  return bytes;
}

std::string GzipOf(std::string message) {
  GzipIfWorthwhile(message);
  return message;
}

// Returns a gzip of nothing, with `count` empty blocks before its last.
std::string EmptyBlocks(int count) {
  std::string gzip = {'\x1F', '\x8B', 8, 0, 0, 0, 0, 0, 0, 0};
  for (int i = 0; i <= count; ++i)
    gzip += {static_cast<char>(i == count), 0, 0, '\xFF', '\xFF'};
  return gzip + std::string(8, 0);
}

class MessageGzipTest : public testing::Test {
 protected:
  CountedPauses fiber_;
  const fiber::ScopedPauseHandler on_fiber_{&fiber_};
};

TEST_F(MessageGzipTest, ZlibReadsWhatIsalWritesAtEverySize) {
  for (const size_t size : {2048, 65'535, 65'536, 65'537, 131'072, 700'001}) {
    for (const int alphabet : {1, 7, 128}) {
      const std::string message = RandomBytes(size, alphabet);
      const std::string gzip = GzipOf(message);
      EXPECT_LT(gzip.size(), size);
      EXPECT_TRUE(InflateRequest(gzip).value() == message) << size;
    }
  }
}

TEST_F(MessageGzipTest, ASmallOrIncompressibleMessageStaysAsItIs) {
  for (const std::string& message :
       {std::string(kMinGzipBytes - 1, 'x'), RandomBytes(200'000, 256)}) {
    EXPECT_TRUE(GzipOf(message) == message);
  }
}

TEST_F(MessageGzipTest, BothDirectionsPauseAndStop) {
  const std::string message(4 << 20, 'x');
  const std::string gzip = GzipOf(message);
  EXPECT_GE(fiber_.pauses, 64);
  EXPECT_TRUE(InflateRequest(gzip).ok());
  EXPECT_GE(fiber_.pauses, 128);
  fiber_.max_pauses = fiber_.pauses + 1;
  EXPECT_FALSE(InflateRequest(gzip).ok());
  EXPECT_TRUE(GzipOf(message) == message);
  EXPECT_EQ(fiber_.pauses, fiber_.max_pauses + 1);
}

TEST_F(MessageGzipTest, AFalseSizeEndsTheInflatingThere) {
  std::string gzip = GzipOf(std::string(4 << 20, 'x'));
  gzip.replace(gzip.size() - 4, 4, std::string{9, 0, 0, 0});
  fiber_.pauses = 0;
  EXPECT_THAT(InflateRequest(gzip).status().ToString(),
              testing::HasSubstr("holds more than"));
  EXPECT_LT(fiber_.pauses, 3);
}

TEST_F(MessageGzipTest, AnyCutOrAdditionIsMalformed) {
  const std::string gzip = GzipOf(RandomBytes(3000, 3));
  for (size_t size = 0; size <= 2 * gzip.size(); ++size) {
    if (size == gzip.size()) continue;
    EXPECT_EQ(
        text::ReasonOf(InflateRequest((gzip + gzip).substr(0, size)).status()),
        v1::REASON_MALFORMED_REQUEST)
        << size;
  }
}

TEST_F(MessageGzipTest, ManyBlocksOrBytesWaitForAFiber) {
  EXPECT_EQ(InflateRequest(EmptyBlocks(1000)).value(), "");
  const fiber::ScopedPauseHandler no_pauses(nullptr);
  EXPECT_EQ(InflateRequest(EmptyBlocks(10)).value(), "");
  EXPECT_TRUE(absl::IsUnavailable(InflateRequest(EmptyBlocks(1000)).status()));
  EXPECT_TRUE(absl::IsUnavailable(
      InflateRequest(GzipOf(std::string(300'000, 'x'))).status()));
}

}  // namespace
}  // namespace lanesim::server
