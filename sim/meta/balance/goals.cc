#include "sim/meta/balance/goals.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/pattern.h"
#include "sim/meta/balance/entry_parts.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

using GoalWords = std::span<const std::string>;

constexpr int kHighestMostEdits = 200;

// Reads the lines of a goals file that are not criteria.
class RestrictionReader {
 public:
  RestrictionReader(const v1::Catalog& catalog, Goals& goals)
      : catalog_(catalog),
        names_(catalog),
        parts_(PartsOfEntries(catalog)),
        goals_(goals) {}

  std::optional<absl::Status> Read(const std::string& line) {
    const std::vector<std::string> all =
        absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (Starts(all, {"pass"}) || Starts(all, {"stop"})) return std::nullopt;
    goals_.restrictions.push_back(line);
    const GoalWords words = all;
    if (Starts(words, {"lock"})) return Lock(words.subspan(1));
    if (Starts(words, {"change", "only"})) return Allow(words.subspan(2));
    if (Starts(words, {"keep"})) return Keep(words.subspan(1));
    if (Starts(words, {"at", "most"})) return LimitEdits(words.subspan(2));
    return absl::InvalidArgumentError(
        "a line starts with `pass if`, `stop if`, `lock`, `change only`, "
        "`keep` or `at most`, not " +
        text::Quote(words[0]));
  }

 private:
  static bool Starts(GoalWords words, std::initializer_list<const char*> with) {
    return words.size() >= with.size() &&
           std::ranges::equal(words.first(with.size()), with,
                              [](const std::string& word, const char* wanted) {
                                return absl::EqualsIgnoreCase(word, wanted);
                              });
  }

  // Returns what a key, a pattern or an entry's name stands for.
  absl::StatusOr<std::vector<catalog::Path>> Find(GoalWords words) const {
    const std::string key = absl::StrJoin(words, " ");
    if (key.empty())
      return absl::InvalidArgumentError("name an entry, a key or a pattern");
    auto paths =
        catalog::ExpandKey(catalog_, key, catalog::KeyTarget::kAnything);
    if (paths.ok() || catalog::IsPattern(key)) return paths;
    const auto entries = names_.Select(key);
    if (!entries.ok())
      return absl::StrContains(key, '.') ? paths.status() : entries.status();
    std::vector<catalog::Path> found(entries->size());
    std::ranges::transform(*entries, found.begin(), PathOfEntry);
    return found;
  }

  // Adds to each whole entry the statuses and the summons that it brings.
  std::vector<catalog::Path> WithParts(std::vector<catalog::Path> paths) const {
    absl::flat_hash_set<catalog::Path, PathHash> named(paths.begin(),
                                                       paths.end());
    // A summon may bring parts of its own.
    for (size_t known = 0; std::exchange(known, paths.size()) < paths.size();) {
      for (const auto& [owner, part] : parts_) {
        if ((named.contains(owner) ||
             named.contains(catalog::Path{{owner.front().field}})) &&
            named.insert(part).second)
          paths.push_back(part);
      }
    }
    return paths;
  }

  absl::Status Lock(GoalWords words) {
    ASSIGN_OR_RETURN(auto paths, Find(words));
    for (const catalog::Path& path : WithParts(std::move(paths)))
      goals_.bounds.Keep(path, {.low = 1, .high = 1, .relative = true});
    return absl::OkStatus();
  }

  absl::Status Allow(GoalWords words) {
    ASSIGN_OR_RETURN(auto paths, Find(words));
    for (const catalog::Path& path : WithParts(std::move(paths)))
      goals_.bounds.ChangeOnly(path);
    return absl::OkStatus();
  }

  // Reads "KEY between LOW and HIGH".
  absl::Status Keep(GoalWords words) {
    if (words.size() < 5 || !Starts(words.last(4), {"between"}) ||
        !Starts(words.last(2), {"and"})) {
      return absl::InvalidArgumentError(
          "a bound reads `keep KEY between 100 and 200`, or `keep KEY between "
          "50% and 150%` for shares of today's value");
    }
    ASSIGN_OR_RETURN(const NumberBounds::Bound bound,
                     ReadBound(words[words.size() - 3], words.back()));
    ASSIGN_OR_RETURN(auto paths, Find(words.first(words.size() - 4)));
    for (const catalog::Path& path : WithParts(std::move(paths))) {
      RETURN_IF_ERROR(CheckFits(path, bound));
      goals_.bounds.Keep(path, bound);
    }
    return absl::OkStatus();
  }

  // Reads "500", "500ms" or "0.5s".
  static bool ReadEnd(absl::string_view word, double& end) {
    const bool in_seconds =
        !absl::ConsumeSuffix(&word, "ms") && absl::ConsumeSuffix(&word, "s");
    const bool read = absl::SimpleAtod(word, &end);
    if (in_seconds) end *= 1000;
    return read;
  }

  static absl::StatusOr<NumberBounds::Bound> ReadBound(absl::string_view low,
                                                       absl::string_view high) {
    NumberBounds::Bound bound = {.relative = absl::ConsumeSuffix(&low, "%")};
    if (absl::ConsumeSuffix(&high, "%") != bound.relative ||
        !ReadEnd(low, bound.low) || !ReadEnd(high, bound.high) ||
        !(bound.low <= bound.high) || !std::isfinite(bound.high - bound.low)) {
      return absl::InvalidArgumentError(
          "a bound needs two numbers or two percentages, the lower first");
    }
    if (!bound.relative) return bound;
    bound.low /= 100;
    bound.high /= 100;
    if (bound.low <= 1 && bound.high >= 1) return bound;
    return absl::InvalidArgumentError(
        "percentages are shares of today's value, so they must include 100%; "
        "to bound a percentage itself, leave out the %");
  }

  absl::Status CheckFits(const catalog::Path& path,
                         const NumberBounds::Bound& bound) const {
    if (bound.relative) return absl::OkStatus();
    const auto& [field, index] = path.back();
    if (field->cpp_type() != google::protobuf::FieldDescriptor::CPPTYPE_INT32 ||
        (field->is_repeated() && index == catalog::Step::kWhole)) {
      return absl::InvalidArgumentError(
          catalog::FormatKey(catalog_, path) +
          " is not one number, so bound it with percentages");
    }
    const int32_t today = catalog::NumberAt(catalog_, path);
    if (today >= bound.low && today <= bound.high) return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat(
        catalog::FormatKey(catalog_, path), " is ", today,
        " today, which is out of those bounds; change it first with --set"));
  }

  absl::Status LimitEdits(GoalWords words) {
    if (words.size() != 2 || !absl::StartsWithIgnoreCase(words[1], "edit") ||
        !absl::SimpleAtoi(words[0], &goals_.most_edits) ||
        goals_.most_edits < 1 || goals_.most_edits > kHighestMostEdits) {
      return absl::InvalidArgumentError(
          absl::StrCat("the limit reads `at most N edits`, with N from 1 to ",
                       kHighestMostEdits));
    }
    if (!std::exchange(edits_limited_, true)) return absl::OkStatus();
    return absl::InvalidArgumentError("the edits have a limit already");
  }

  const v1::Catalog& catalog_;
  const catalog::NameIndex names_;
  const std::vector<EntryPart> parts_;
  Goals& goals_;
  bool edits_limited_ = false;
};

}  // namespace

absl::StatusOr<Goals> ReadGoals(const std::string& contents,
                                const std::string& name,
                                const v1::Catalog& catalog) {
  std::vector<Metric> metrics(kLadderMetrics.begin(), kLadderMetrics.end());
  metrics.insert(metrics.end(), kMonsterMetrics.begin(), kMonsterMetrics.end());
  Goals goals;
  RestrictionReader reader(catalog, goals);
  ASSIGN_OR_RETURN(
      goals.criteria,
      ReadCriteria(contents, name, metrics, [&reader](const std::string& line) {
        return reader.Read(line);
      }));
  const MeasuredEntries entries(catalog);
  std::vector<std::string> faults;
  for (Criterion& criterion : goals.criteria) {
    const absl::Status resolved = ResolveSubject(entries, criterion);
    if (!resolved.ok()) faults.emplace_back(resolved.message());
  }
  if (faults.empty()) return goals;
  return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
}

}  // namespace lanesim::meta
