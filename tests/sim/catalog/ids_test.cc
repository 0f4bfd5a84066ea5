#include "sim/catalog/ids.h"

#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "gtest/gtest.h"
#include "sim/base/random/random.h"

namespace lanesim::catalog {
namespace {

// Returns up to 40 bytes, of which few differ from those of other such ids.
std::string SimilarId(random::Random& random) {
  std::string id(random.Between(0, 40), 'a');
  for (int left = 2; left > 0 && !id.empty(); --left) {
    const int at = random.Below(id.size());
    id[at] = random.OneOf({'a', 'b', '\0', '\xff'});
  }
  return id;
}

TEST(IdTable, FindsWhatAMapFindsAsItGrows) {
  random::Random random(1);
  IdTable table("thing");
  std::deque<std::string> added;
  std::map<std::string, int32_t> plain;
  for (int32_t index = 0; index < 5000; ++index) {
    const std::string sought = SimilarId(random);
    ASSERT_EQ(table.Find(sought),
              plain.contains(sought) ? plain[sought] : engine::kNone);
    table.Add(added.emplace_back(SimilarId(random)), index);
    plain.try_emplace(added.back(), index);
  }
  EXPECT_EQ(table.ids().size(), plain.size());
  for (const auto& [id, index] : plain) ASSERT_EQ(table.Find(id), index);
}

}  // namespace
}  // namespace lanesim::catalog
