// Reading, playing back and verifying: the fixtures, as they are and edited.

#include "sim/replay/verify.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/message.h"
#include "google/protobuf/unknown_field_set.h"
#include "gtest/gtest.h"
#include "sim/base/file/file.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/format.h"
#include "sim/replay/read.h"
#include "sim/replay/rounded_seed.h"
#include "tests/sim/replay/fixtures.h"

namespace lanesim::replay {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// A battle of the game's own content, and one made up to hold the rest.
constexpr char kJsonFixture[] = "tests/data/replays/format_1.json";
constexpr char kBinaryFixture[] = "tests/data/replays/format_1.binpb";

v1::Replay Fixture(const char* path = kBinaryFixture) {
  return ReadReplayFile(path).value();
}

std::string BytesOf(const char* path) {
  return file::ReadFileBytes(path, 1 << 20).value();
}

v1::VerifyReplayResponse VerdictOn(const v1::Replay& replay) {
  return Verify(replay, *catalog::BuiltIn()).value();
}

void ExpectRefused(const absl::Status& error, absl::StatusCode code,
                   const std::string& words) {
  EXPECT_EQ(error.code(), code) << error;
  EXPECT_THAT(std::string(error.message()), HasSubstr(words));
}

// Adds `step`, wrapping round. False for a field that is no number.
bool AddToField(Message& message, const FieldDescriptor* field, uint64_t step) {
  const auto& r = *message.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      r.SetInt32(&message, field, r.GetInt32(message, field) + step);
      return true;
    case FieldDescriptor::CPPTYPE_INT64:
      r.SetInt64(&message, field, r.GetInt64(message, field) + step);
      return true;
    case FieldDescriptor::CPPTYPE_ENUM:
      r.SetEnumValue(&message, field, r.GetEnumValue(message, field) + step);
      return true;
    case FieldDescriptor::CPPTYPE_BOOL:
      r.SetBool(&message, field, !r.GetBool(message, field));
      return true;
    default:
      return false;
  }
}

// Changes each number, enum and flag under `message` in turn, zeros too, and
// calls `check` with its path while it is changed.
void ForEachEdit(Message& message, const std::string& path, uint64_t step,
                 const std::function<void(const std::string&)>& check) {
  const auto& r = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const std::string here = absl::StrCat(path, ".", field->name());
    if (field->is_repeated()) {
      if (field->message_type() == nullptr) continue;
      for (int j = 0; j < r.FieldSize(message, field); ++j) {
        ForEachEdit(*r.MutableRepeatedMessage(&message, field, j),
                    absl::StrCat(here, "[", j, "]"), step, check);
      }
    } else if (field->has_presence() && !r.HasField(message, field)) {
      continue;
    } else if (field->message_type() != nullptr) {
      ForEachEdit(*r.MutableMessage(&message, field), here, step, check);
    } else if (AddToField(message, field, step)) {
      check(here);
      AddToField(message, field, -step);
    }
  }
}

TEST(Format1, FixturesAreValidAndHoldEveryKindOfEvent) {
  UnseenKinds unseen;
  for (const char* path :
       {kJsonFixture, kBinaryFixture, kMechanicsFixture, kTacticsFixture}) {
    const v1::Replay replay = Fixture(path);
    EXPECT_EQ(replay.format_version(), 1);
    EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_VALID) << path;
    unseen.See(replay);
  }
  EXPECT_THAT(unseen.names(), IsEmpty());
}

// These tests run on each of the made-up fixtures.
class EditsOfAFixture : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(MadeUp, EditsOfAFixture,
                         testing::Values(kBinaryFixture, kMechanicsFixture,
                                         kTacticsFixture));

TEST_P(EditsOfAFixture, InAnyNumberOfAnEventOrAStateAreNamed) {
  v1::Replay replay = Fixture(GetParam());
  int event = -1;
  int edits = 0;
  const auto check = [&](const std::string& path) {
    // The fixture's thirty summons are alike, so a few stand for the rest.
    if (absl::StrContains(path, ".summon.") && event % 8 != 0) return;
    const v1::VerifyReplayResponse found = VerdictOn(replay);
    EXPECT_EQ(found.verdict(), v1::VERDICT_FALSE) << path;
    const v1::Mismatch& mismatch = found.mismatch();
    EXPECT_EQ(mismatch.field(), path);
    EXPECT_EQ(mismatch.has_event() ? mismatch.event() : -1, event);
    EXPECT_NE(mismatch.recorded(), mismatch.simulated());
    ++edits;
  };
  ForEachEdit(*replay.mutable_initial_state(), "initial_state", 1, check);
  ForEachEdit(*replay.mutable_final_state(), "final_state", 1, check);
  for (v1::Event& each : *replay.mutable_events())
    ForEachEdit(each, absl::StrCat("events[", ++event, "]"), 1, check);
  EXPECT_GT(edits, 8 * replay.events_size());
}

TEST(Edits, GiveBothValues) {
  v1::Replay replay = Fixture();
  replay.mutable_initial_state()->mutable_units(0)->set_name("K\n\x1b[0m");
  EXPECT_EQ(VerdictOn(replay).message(),
            R"(the replay is false: initial_state.units[0].name is )"
            R"("K\n\033[0m", but its inputs give "Knight")");
}

TEST_P(EditsOfAFixture, ThatDropOrRepeatAnEventAreCaught) {
  const v1::Replay whole = Fixture(GetParam());
  for (int i = 0; i < whole.events_size(); ++i) {
    v1::Replay replay = whole;
    replay.mutable_events()->DeleteSubrange(i, 1);
    EXPECT_GE(VerdictOn(replay).mismatch().event(), i);
    EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_FALSE);
  }
  v1::Replay replay = whole;
  *replay.add_events() = *whole.events().rbegin();
  EXPECT_EQ(VerdictOn(replay).mismatch().event(), whole.events_size());
  EXPECT_THAT(VerdictOn(replay).playback_fault(), HasSubstr("follow the end"));
}

TEST(Edits, OfTheInputsAreCaught) {
  const std::vector<void (*)(v1::ReplayInputs&)> edits = {
      [](v1::ReplayInputs& in) { in.set_seed(2); },
      [](v1::ReplayInputs& in) { in.mutable_rules()->set_time_limit_ms(99); },
      [](v1::ReplayInputs& in) { in.mutable_rules()->add_terrain("moon"); },
      [](v1::ReplayInputs& in) { in.clear_deck_a(); },
      [](v1::ReplayInputs& in) { in.clear_catalog(); },
  };
  for (const auto edit : edits) {
    v1::Replay replay = Fixture();
    edit(*replay.mutable_inputs());
    EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_FALSE);
  }
  v1::Replay replay = Fixture();
  ForEachEdit(*replay.mutable_inputs()->mutable_deck_b()->mutable_front(0),
              "placement", 2, [&](const std::string& path) {
                EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_FALSE)
                    << path;
              });
}

// Even one that this battle never reads.
TEST_P(EditsOfAFixture, InAnyEntryAreCaughtByTheCatalogThatIsNamed) {
  v1::Replay replay = Fixture(GetParam());
  const auto held = catalog::Catalog::Create(replay.inputs().catalog()).value();
  ASSERT_EQ(replay.catalog_version(), held->version());
  ForEachEdit(*replay.mutable_inputs()->mutable_catalog(), "catalog", 1,
              [&](const std::string& path) {
                // For the two counts, 1 says the same as 0.
                const auto says_the_same = [&](const char* field) {
                  const auto edited =
                      catalog::Catalog::Create(replay.inputs().catalog());
                  return path.ends_with(field) && edited.ok() &&
                         (*edited)->version() == held->version();
                };
                const bool for_display =
                    path.ends_with(".origin") || path.ends_with(".playable") ||
                    says_the_same(".times") || says_the_same(".every_nth");
                EXPECT_EQ(Verify(replay, *held).value().verdict(),
                          for_display ? v1::VERDICT_VALID : v1::VERDICT_FALSE)
                    << path;
              });
}

TEST_P(EditsOfAFixture, AreCaughtByPlaybackAloneWhereItCanWorkThemOut) {
  v1::Replay replay = Fixture(GetParam());
  for (v1::Event& event : *replay.mutable_events()) {
    const FieldDescriptor* kind =
        v1::Event::descriptor()->FindFieldByNumber(event.kind_case());
    if (!event.has_damage() && !event.has_heal() && !event.has_shield() &&
        !event.has_shield_ended() && !event.has_status_ticked() &&
        !event.has_stat_change() && !event.has_shields_stripped() &&
        !event.has_ward() && !event.has_energy() && !event.has_end()) {
      continue;
    }
    ForEachEdit(
        *v1::Event::GetReflection()->MutableMessage(&event, kind),
        std::string(kind->name()), 1'000, [&](const std::string& path) {
          // Only the rules can tell these.
          if (path == "heal.amount" || absl::StrContains(path, ".after.")) {
            return;
          }
          EXPECT_NE(PlaybackFault(replay), "") << path;
        });
  }
}

TEST(PlaybackAlone, RefusesWhatCannotHappen) {
  // Unit 3, of side A, has just put down unit 5, of side B.
  const v1::Replay start =
      RecordInputs(InputsOf(R"pb(
        deck_a {
          front { custom { hp: 9 attack: 5 interval_ms: 500 } }
          front { custom { hp: 9 interval_ms: 9000 } }
        }
        deck_b {
          front { custom { hp: 5 interval_ms: 9000 } }
          front { custom { hp: 9 interval_ms: 9000 } }
        })pb"))
          .value();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"source: 3 target: 5 death {}", ""},
      {"source: 4 target: 5 death {}", "source must be 3, not 4"},
      {"source: 3 target: 6 death {}", "the target is not down"},
      {"source: 6 target: 6 revive { hp: 1 }", "the target is not down"},
      {"source: 5 target: 5 revive { hp: 6 }", "hp is out of range"},
      {"source: 6 target: 5 heal {}", "the target does not stand"},
      {"source: 5 target: 3 attack {}",
       "the attacker is not a unit that stands"},
      {"source: 4 target: 3 attack {}", "the target is an ally"},
      {"source: 5 skill { on: TRIGGER_HIT }", "the owner does not stand"},
      {"source: 5 skill { on: TRIGGER_DEATH }", "the owner has not died"},
      {"source: 7 target: 3 heal {}", "the source is no unit or banner"},
      {"source: 3 target: 2 heal {}", "the target is no unit"},
      {"source: 3 target: 3", "the event is of no known kind"},
      {"source: 3 target: 3 heal {} cause { via: VIA_ABILITY }",
       "the cause is incomplete"},
      {"source: 3 summon_refused { lane: LANE_MID }", "the side is not full"},
      {"source: 3 target: 3 status_ticked {}", "the target lacks the status"},
      {"source: 3 target: 4 reposition { lane: LANE_MID }",
       "the place is not in the lane"},
      {"time_ms: 499", "time goes back"},
      {"time_ms: 501", "a unit that is down must first revive or die"},
      {"end {}", "a unit that is down must first revive or die"},
  };
  for (const auto& [text, fault] : cases) {
    v1::Replay replay = start;
    replay.mutable_events()->DeleteSubrange(2, replay.events_size() - 2);
    v1::Event& event = *replay.add_events();
    event.set_time_ms(500);
    event.mutable_cause()->set_via(v1::VIA_ATTACK);
    ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(text, &event));
    EXPECT_EQ(PlaybackFault(replay), fault) << text;
  }
}

// The sanitizers look for overflows and wild indexes here.
TEST_P(EditsOfAFixture, ToTheEndsOfARangeAreRefusedForIdsAndSurvived) {
  v1::Replay replay = Fixture(GetParam());
  for (const uint64_t step :
       {uint64_t{0x7FFF'FFFF'7FFF'FF00}, uint64_t{0x8000'0000'8000'0000}}) {
    ForEachEdit(replay, "", step, [&](const std::string& path) {
      const std::string fault = PlaybackFault(replay);
      if (path.ends_with(".source") || path.ends_with(".target")) {
        EXPECT_NE(fault, "") << path;
      }
    });
  }
}

std::vector<std::string> Differences(const v1::Replay& replay,
                                     const v1::Catalog& held) {
  const v1::VerifyReplayResponse found =
      Verify(replay, *catalog::Catalog::Create(held).value()).value();
  EXPECT_EQ(found.verdict(), v1::VERDICT_VALID) << found.message();
  EXPECT_FALSE(found.catalog().same_version());
  std::vector<std::string> lines;
  for (const v1::EntryDifference& entry : found.catalog().differences())
    lines.push_back(entry.id() + " " + v1::EntryChange_Name(entry.change()));
  EXPECT_EQ(found.catalog().entries_match(), lines.empty());
  return lines;
}

TEST(BalancePatches, LeaveAReplayValidAndAreListed) {
  v1::ReplayInputs inputs = Fixture().inputs();
  inputs.mutable_catalog()->add_synergies()->set_id("first");
  inputs.mutable_catalog()->add_synergies()->set_id("second");
  const v1::Replay replay = RecordInputs(inputs).value();

  v1::Catalog held = inputs.catalog();
  held.add_artifacts()->set_id("unused");
  held.mutable_units(0)->set_name("Renamed");
  EXPECT_THAT(Differences(replay, held), IsEmpty());
  held.mutable_synergies()->SwapElements(0, 1);
  EXPECT_THAT(
      Differences(replay, held),
      ElementsAre("first ENTRY_CHANGE_MOVED", "second ENTRY_CHANGE_MOVED"));
  held.mutable_synergies(0)->set_id("third");
  held.mutable_units(0)->set_hp(6);
  EXPECT_THAT(Differences(replay, held),
              ElementsAre("egg ENTRY_CHANGE_DIFFERENT",
                          "second ENTRY_CHANGE_ONLY_IN_REPLAY",
                          "third ENTRY_CHANGE_MISSING_FROM_REPLAY"));
}

TEST(Forgeries, CannotClaimTheHeldCatalog) {
  v1::ReplayInputs inputs = InputsOf(R"pb(
    deck_a { front { unit: "scarecrow" } }
    deck_b { front { unit: "one_sin" } })pb");
  *inputs.mutable_catalog() = catalog::BuiltIn()->proto();
  inputs.mutable_catalog()->mutable_synergies()->RemoveLast();
  v1::Replay replay = RecordInputs(inputs).value();
  EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_VALID);
  replay.set_catalog_version(catalog::BuiltIn()->version());
  const v1::VerifyReplayResponse found = VerdictOn(replay);
  EXPECT_EQ(found.verdict(), v1::VERDICT_FALSE);
  EXPECT_THAT(found.message(), HasSubstr("claims catalog"));
  EXPECT_EQ(found.catalog().differences_size(), 1);
}

TEST(RoundedSeeds, AreThoseThatADoubleGives) {
  for (const uint64_t seed : {
           9007199254740992U,      // 2^53, to which the next seed rounds.
           12345678901234567168U,  // A double's exact value.
           12345678901234567000U,  // That double, as JavaScript prints it.
           18000000000000002048U,  // Another exact value.
           10000000000000002000U,  // 10^19 + 2048, printed.
           9500000000000010000U,   // The shortest digits of one double...
           9500000000000010200U,   // ...and its first seventeen.
           9223372036854775807U,
       }) {
    EXPECT_TRUE(LooksRounded(seed)) << seed;
  }
  for (const uint64_t seed : std::initializer_list<uint64_t>{
           0, 1000, 9007199254740991U, 9007199254740993U, 12345678901234567890U,
           12345678901234568000U, 18446744073709551615U}) {
    EXPECT_FALSE(LooksRounded(seed)) << seed;
  }
}

TEST(Versions, NewerIsNotFalseWhateverItHolds) {
  v1::Replay replay = Fixture();
  v1::Event::GetReflection()
      ->MutableUnknownFields(replay.mutable_events(3))
      ->AddVarint(99, 1);
  ExpectRefused(Verify(replay, *catalog::BuiltIn()).status(),
                absl::StatusCode::kInvalidArgument,
                "replay.events[3]: unknown field number 99");
  replay.set_rules_version(1'000);
  EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_NEWER_RULES);
  replay.set_format_version(kFormatVersion + 1);
  EXPECT_EQ(VerdictOn(replay).verdict(), v1::VERDICT_NEWER_FORMAT);

  for (const std::string& bytes :
       {replay.SerializeAsString(), replay.SerializeAsString() + "\x22\x01\xff",
        std::string(R"({"format_version": 99})"),
        std::string(R"({"new": [{"format_version": 1}], "replay": 0,
                        "formatVersion": "99"})")}) {
    ExpectRefused(ParseReplay(bytes, "f").status(),
                  absl::StatusCode::kUnimplemented, "needs a newer lanesim");
  }
}

TEST(Limits, AreCheckedBeforeAnyWork) {
  const auto refused = [](const v1::Replay& replay, const char* words) {
    ExpectRefused(Verify(replay, *catalog::BuiltIn()).status(),
                  absl::StatusCode::kOutOfRange, words);
  };
  v1::Replay replay = Fixture();
  v1::Unit& unit =
      *replay.mutable_inputs()->mutable_catalog()->mutable_units(0);
  for (int i = 0; i < 65; ++i) unit.add_tags("tag");
  refused(replay, "64 tags");
  unit.clear_tags();
  unit.set_name(std::string(256 << 10, 'x'));
  refused(replay, "too large to verify");
  while (replay.events_size() <= kMaxEvents) replay.add_events();
  refused(replay, "100000 events");

  std::string bytes = "\x08\x01";
  for (int i = 0; i < 2'000'000; ++i) bytes.append("\x32\x00", 2);
  ExpectRefused(ParseReplay(bytes, "f").status(), absl::StatusCode::kOutOfRange,
                "f: holds far more");
}

TEST(DamagedFiles, CutShortAreErrors) {
  for (const auto& [path, step] :
       {std::pair(kBinaryFixture, 3), std::pair(kJsonFixture, 211)}) {
    const std::string bytes = BytesOf(path);
    for (size_t size = 0; size + 1 < bytes.size(); size += step) {
      const absl::Status error =
          ParseReplay(bytes.substr(0, size), "f").status();
      ASSERT_TRUE(absl::IsInvalidArgument(error)) << size << ": " << error;
    }
  }
}

TEST(DamagedFiles, NeverPassWithOtherEvents) {
  const v1::Replay whole = Fixture();
  const std::string sound = BytesOf(kBinaryFixture);
  random::Random random(1);
  for (int i = 0; i < 500; ++i) {
    std::string bytes = sound;
    const int at = random.Between(0, static_cast<int>(bytes.size()) - 1);
    bytes[at] = static_cast<char>(bytes[at] ^ random.Between(1, 255));
    const absl::StatusOr<v1::Replay> replay = ParseReplay(bytes, "f");
    if (!replay.ok() || VerdictOn(*replay).verdict() != v1::VERDICT_VALID)
      continue;
    v1::Replay rest = *replay;
    *rest.mutable_inputs() = whole.inputs();
    rest.set_catalog_version(whole.catalog_version());
    EXPECT_TRUE(rest.SerializeAsString() == sound) << "byte " << at;
  }
}

}  // namespace
}  // namespace lanesim::replay
