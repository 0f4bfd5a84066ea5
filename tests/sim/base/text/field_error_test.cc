#include "sim/base/text/field_error.h"

#include <optional>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/text/position.h"

namespace lanesim::text {
namespace {

TEST(FieldError, KeepsItsPathAndCauseWhenPlacedWithinAField) {
  const absl::Status error =
      WithinField("decks[7]", FieldError(".day", "must be: 0\nor more"));
  EXPECT_TRUE(absl::IsInvalidArgument(error));
  EXPECT_EQ(error.message(), "decks[7].day: must be: 0\nor more");
  const FieldFault fault = FaultOf(error).value_or(FieldFault());
  EXPECT_EQ(fault.path, "decks[7].day");
  EXPECT_EQ(fault.cause, "must be: 0\nor more");
  EXPECT_EQ(fault.position, std::nullopt);
  EXPECT_EQ(FaultyElement(error, "decks"), 7);
  EXPECT_EQ(FaultyElement(error, "deck"), std::nullopt);
  EXPECT_EQ(WithinField("rules", FieldError("", "bad")).message(),
            "rules: bad");
  EXPECT_EQ(WithinField("rules", absl::OkStatus()), absl::OkStatus());
}

TEST(FieldError, CarriesAPositionWithoutChangingTheMessage) {
  const absl::Status error =
      WithFault(absl::OutOfRangeError("any"), {"", "cut", Position{3, 14}});
  EXPECT_EQ(error.message(), "any");
  EXPECT_EQ(FaultOf(error).value_or(FieldFault()).position, (Position{3, 14}));
  EXPECT_FALSE(FaultOf(absl::OutOfRangeError("day: cut")).has_value());
}

TEST(FieldError, RenamesOnlyWholeFields) {
  const absl::Status error = FieldError("decks[1].day", "bad");
  EXPECT_EQ(RenameField(error, "decks[1]", "deck_b"),
            FieldError("deck_b.day", "bad"));
  EXPECT_EQ(RenameField(error, "deck", "x"), error);
  EXPECT_EQ(RenameField(error, "decks[1].day", "").message(), "bad");
}

TEST(FieldError, ASentFaultIsRebuiltFromItsFieldsAlone) {
  constexpr auto kCode = absl::StatusCode::kOutOfRange;
  constexpr auto kReason = v1::REASON_REPLAY_TOO_LARGE;
  const absl::Status bare(kCode, "matchups[2]: at seed 1: long");
  EXPECT_EQ(ReadFault(bare, kReason, "matchups[2]", "1"),
            FieldError(kReason, "matchups[2]", 1, "at seed 1: long", kCode));
  EXPECT_EQ(ReadFault(bare, kReason, "", ""), WithReason(kReason, bare));
  EXPECT_EQ(ReadFault(bare, v1::REASON_UNSPECIFIED, "", ""), bare);
}

}  // namespace
}  // namespace lanesim::text
