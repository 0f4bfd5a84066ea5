#include "sim/catalog/changes.h"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/load.h"

namespace lanesim::catalog {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

absl::StatusOr<std::shared_ptr<const Catalog>> Changed(
    const std::vector<std::string>& changes) {
  return ApplyChanges(*BuiltIn(), {changes.begin(), changes.end()});
}

text::FieldFault FaultOfChanges(const std::vector<std::string>& changes) {
  return text::FaultOf(Changed(changes).status()).value_or(text::FieldFault());
}

TEST(ChangesTest, GiveWhatSetGives) {
  const std::vector<std::string> changes = {
      "units.boss.hp=0",     "units.Der Freischutz.attack=140",
      "units.boss.hp=9",     "economy.event.purse_lows.1=301",
      "units.*.attack+=10%", "all.hp*=2"};
  EXPECT_TRUE(Changed(changes).value()->proto().SerializeAsString() ==
              Load("", changes).value()->proto().SerializeAsString());
}

TEST(ChangesTest, AnErrorNamesTheChangeAtFault) {
  const std::string good = "units.boss.attack=7";
  for (const char* bad : {"units.boss.hp=0", "units.bos.hp=1", "units.boss.hp",
                          "units.boss.hp=x", "units.boss.hp=+10",
                          "units.*.hp*=0", "economy.event.purse_lows.1=501"}) {
    const text::FieldFault fault = FaultOfChanges({good, bad, good});
    EXPECT_EQ(fault.path, "catalog_changes[1]") << bad;
    EXPECT_EQ(fault.reason, v1::REASON_BAD_CATALOG_CHANGE);
    EXPECT_EQ(fault.value, bad);
  }
  EXPECT_EQ(Changed({"units.boss.hp=5", "units.boss.hp=0"}).status().message(),
            "catalog_changes[1]: units.boss.hp: must be 1 to 10000000, not 0");
}

TEST(ChangesTest, EachLimitAllowsExactlyItsNumber) {
  std::vector<std::string> changes(kMaxChanges, "units.boss.hp=7");
  changes[3].resize(kMaxChangeBytes, ' ');
  EXPECT_TRUE(Changed(changes).ok());
  changes[3] += ' ';
  EXPECT_EQ(FaultOfChanges(changes).path, "catalog_changes[3]");
  changes.emplace_back("units.boss.hp=7");
  EXPECT_EQ(FaultOfChanges(changes).path, "catalog_changes");
  EXPECT_TRUE(absl::IsResourceExhausted(Changed(changes).status()));
}

TEST(ChangesTest, PatternsMayReachExactlyTheLimitOfNumbers) {
  // The group holds 36 numbers.
  std::vector<std::string> changes(kMaxChangedNumbers / 36, "all.hp*=1");
  changes.insert(changes.end(), kMaxChangedNumbers % 36, "units.boss.hp+=1");
  EXPECT_TRUE(Changed(changes).ok());
  changes.emplace_back("units.boss.hp+=1");
  const absl::Status refused = Changed(changes).status();
  EXPECT_TRUE(absl::IsResourceExhausted(refused));
  EXPECT_EQ(refused.message(),
            "catalog_changes[575]: takes the changes past their limit of 20000 "
            "numbers");
}

TEST(ChangesBetweenTest, FindsTheNumbersWhateverTheEntriesOrder) {
  v1::Catalog proto = Changed({"units.boss.attack=0", "economy.lives=9",
                               "economy.event.purse_lows.1=301"})
                          .value()
                          ->proto();
  std::reverse(proto.mutable_units()->begin(), proto.mutable_units()->end());
  proto.mutable_units(0)->set_name("Renamed");
  const auto to = Catalog::Create(proto).value();
  EXPECT_THAT(ChangesBetween(*BuiltIn(), *to, Scope::kBattles),
              Optional(ElementsAre("units.boss.attack=0")));
  EXPECT_THAT(ChangesBetween(*BuiltIn(), *to, Scope::kRuns),
              Optional(testing::UnorderedElementsAre(
                  "units.boss.attack=0", "economy.lives=9",
                  "economy.event.purse_lows.1=301")));
  EXPECT_THAT(ChangesBetween(*to, *BuiltIn(), Scope::kRuns),
              Optional(testing::SizeIs(3)));
}

TEST(ChangesBetweenTest, FindsNothingIfMoreThanNumbersDiffer) {
  v1::Catalog proto = BuiltIn()->proto();
  (*proto.add_units() = proto.units(0)).set_id("twin");
  const auto more = Catalog::Create(proto).value();
  EXPECT_FALSE(ChangesBetween(*BuiltIn(), *more, Scope::kBattles));
  EXPECT_FALSE(ChangesBetween(*more, *BuiltIn(), Scope::kBattles));
}

}  // namespace
}  // namespace lanesim::catalog
