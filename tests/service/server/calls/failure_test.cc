// Tests what the client of a failed call receives, for errors and headers that
// a gRPC client cannot provoke.

#include "service/server/calls/failure.h"

#include <string>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "service/server/calls/call_headers.h"
#include "service/server/calls/status_details.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/utf8.h"

namespace lanesim::server {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TEST(FailureTest, AMessageIsCutBetweenCharacters) {
  std::string message(kMaxStatusMessageBytes, 'x');
  EXPECT_EQ(FailureOf(absl::InternalError(message)).message, message);
  for (int room = 0; room < 3; ++room) {
    message.assign(kMaxStatusMessageBytes - 3 - room, 'x');
    EXPECT_EQ(FailureOf(absl::InternalError(message + "한국어")).message,
              message + "...");
  }
}

TEST(FailureTest, AnErrorWithoutAReasonClaimsNone) {
  EXPECT_THAT(FailureOf(absl::InternalError("a: b")).details, IsEmpty());
  const Failure failure = FailureOf(text::FieldError("decks", "is wrong"));
  EXPECT_THAT(failure.trailers, IsEmpty());
  EXPECT_THAT(failure.details, HasSubstr("BadRequest"));
  EXPECT_THAT(failure.details, Not(HasSubstr("ErrorInfo")));
}

TEST(FailureTest, AnyErrorFitsIntoAProxysBuffer) {
  for (const std::string piece : {"x", "%", "달", "\xFF"}) {
    std::string huge;
    for (int i = 0; i < 10'000; ++i) huge += piece;
    absl::Status error = text::FieldError(v1::REASON_CATALOG_CHANGES_FORBIDDEN,
                                          huge, huge, huge);
    SetTrailer(error, net::kRetryTrailer, 123'456);
    const Failure failure = FailureOf(error);
    EXPECT_LE(
        PercentEncode(failure.message).size() + failure.details.size() * 4 / 3,
        kMaxFailureBytes);
    EXPECT_TRUE(text::IsUtf8(failure.message));
    EXPECT_THAT(failure.details, HasSubstr(failure.message));
    if (text::IsUtf8(piece)) {
      EXPECT_GE(failure.message.size(), 250);
    }
  }
}

TEST(RequestIdTest, IsLegalAsAHeader) {
  EXPECT_EQ(RequestIdFor(" a\r\nb: \x7F\xFF "), "a??b: ??");
  EXPECT_EQ(RequestIdFor(" ").size(), 32);
}

}  // namespace
}  // namespace lanesim::server
