#include "sim/meta/report/shard_part.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sim/base/text/digest.h"

namespace lanesim::meta {
namespace {

constexpr std::string_view kPartMagic = "lanesim meta part\n";
// Raise this whenever the schedule or the meaning of the sums changes.
constexpr uint32_t kPartFormat = 3;

}  // namespace

std::string PartName(Shard shard) {
  return absl::StrCat("part-", shard.index, "-of-", shard.count, ".bin");
}

std::optional<Shard> ParsePartName(const std::string& name) {
  const std::vector<std::string> words =
      absl::StrSplit(name, absl::ByAnyChar("-."));
  Shard shard;
  if (words.size() != 5 || !absl::SimpleAtoi(words[1], &shard.index) ||
      !absl::SimpleAtoi(words[3], &shard.count) || PartName(shard) != name ||
      shard.index >= shard.count || shard.count > kMaxShards) {
    return std::nullopt;
  }
  return shard;
}

std::string EncodePart(v1::MetaPart part) {
  part.set_format_version(kPartFormat);
  const std::string body = part.SerializeAsString();
  return absl::StrCat(std::string(kPartMagic), text::Digest(body), body);
}

absl::StatusOr<v1::MetaPart> DecodePart(std::string_view bytes, Shard shard) {
  const size_t head = kPartMagic.size() + text::kDigestLength;
  v1::MetaPart part;
  if (bytes.size() < head || !bytes.starts_with(kPartMagic) ||
      bytes.substr(kPartMagic.size(), text::kDigestLength) !=
          text::Digest(bytes.substr(head)) ||
      !part.ParseFromArray(bytes.data() + head,
                           static_cast<int>(bytes.size() - head))) {
    return absl::InvalidArgumentError("is damaged or cut short");
  }
  if (part.format_version() != kPartFormat)
    return absl::InvalidArgumentError("was written by another release");
  if (part.shard() != shard.index || part.shards() != shard.count)
    return absl::InvalidArgumentError(
        absl::StrCat("holds shard ", part.shard(), "/", part.shards()));
  return part;
}

bool HasPartHeader(std::string_view bytes) {
  return kPartMagic.starts_with(bytes.substr(0, kPartMagic.size()));
}

std::string JobDifference(const v1::MetaJob& a, const v1::MetaJob& b) {
  std::vector<const char*> differences;
  const auto compare = [&](const char* name, const auto& first,
                           const auto& second) {
    if (first != second) differences.push_back(name);
  };
  compare("rules version", a.rules_version(), b.rules_version());
  compare("catalog", a.catalog().SerializeAsString(),
          b.catalog().SerializeAsString());
  compare("rules", a.rules().SerializeAsString(),
          b.rules().SerializeAsString());
  compare("decks", a.ladder().SerializeAsString(),
          b.ladder().SerializeAsString());
  compare("seed", a.seed(), b.seed());
  compare("budget", a.budget(), b.budget());
  compare("bands", a.band_days(), b.band_days());
  return absl::StrJoin(differences, ", ");
}

}  // namespace lanesim::meta
