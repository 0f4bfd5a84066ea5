#include "sim/meta/what_if/criteria.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxCriteria = 100;
constexpr size_t kMaxOtherLines = 1000;

absl::Status ReadThreshold(absl::string_view number, bool is_share,
                           Criterion& criterion) {
  const bool percent = absl::ConsumeSuffix(&number, "%");
  const bool in_ms = !is_share && absl::ConsumeSuffix(&number, "ms");
  const bool in_seconds =
      !is_share && !in_ms && absl::ConsumeSuffix(&number, "s");
  double scale = percent ? 0.01 : 1;
  if (in_seconds) scale = 1000;
  if (!absl::SimpleAtod(number, &criterion.threshold) ||
      !std::isfinite(criterion.threshold))
    return absl::InvalidArgumentError(
        "expected a number after the sign, such as 12%");
  if (percent != is_share && criterion.threshold != 0) {
    return absl::InvalidArgumentError(
        is_share ? "write the number as a percentage, such as 12%"
                 : "this is not a percentage; for one, add _change");
  }
  // Only `win_time` takes a bare number, which is in milliseconds.
  if (criterion.metric == "median_time" && !is_share && !in_ms && !in_seconds &&
      criterion.threshold != 0)
    return absl::InvalidArgumentError(
        "give the time a unit, as in 8s or 8000ms");
  criterion.threshold *= scale;
  return absl::OkStatus();
}

// Reads "on day 10", "on days 16-20", "from day 16" or "until day 5".
absl::Status ReadDays(std::span<const std::string> words, DayRange& days) {
  const std::string kind = absl::AsciiStrToLower(words[0]);
  const std::vector<std::string> numbers = absl::StrSplit(
      absl::StrReplaceAll(
          absl::AsciiStrToLower(absl::StrJoin(words.subspan(2), "")),
          {{"to", "-"}, {"~", "-"}}),
      '-');
  if (numbers.size() > (kind == "until" ? 1 : 2) ||
      !absl::SimpleAtoi(numbers.front(), &days.first) ||
      !absl::SimpleAtoi(numbers.back(), &days.last) || days.first < 1 ||
      days.first > days.last) {
    return absl::InvalidArgumentError(
        "write days from 1 on, as in `on day 10`, `on days 16-20`, `from day "
        "16` or `until day 5`");
  }
  if (kind == "from" && numbers.size() == 1) days.last = DayRange::kNoLast;
  if (kind == "until") days.first = 1;
  return absl::OkStatus();
}

// Reads the words that name days, if there are any, and removes them.
absl::Status TakeDays(std::vector<std::string>& words, DayRange& days) {
  const auto first = std::ranges::adjacent_find(
      words, [](const std::string& word, const std::string& next) {
        const std::string kind = absl::AsciiStrToLower(word);
        return (kind == "on" || kind == "from" || kind == "until") &&
               absl::StripSuffix(absl::AsciiStrToLower(next), "s") == "day";
      });
  if (first == words.end()) return absl::OkStatus();
  const auto end = std::find_if(first, words.end(), [](const auto& word) {
    return absl::EqualsIgnoreCase(word, "of");
  });
  RETURN_IF_ERROR(ReadDays({first, end}, days));
  words.erase(first, end);
  return absl::OkStatus();
}

absl::Status ReadCriterion(std::span<const Metric> metrics,
                           Criterion& criterion) {
  const std::string& line = criterion.text;
  const size_t sign = line.find_first_of("<>");
  std::vector<std::string> words = absl::StrSplit(
      line.substr(0, sign), absl::ByAnyChar(" \t"), absl::SkipEmpty());
  RETURN_IF_ERROR(TakeDays(words, criterion.days));
  const auto word = [&](size_t i) {
    return i < words.size() ? absl::AsciiStrToLower(words[i]) : "";
  };
  if (sign == std::string::npos || (word(0) != "stop" && word(0) != "pass") ||
      word(1) != "if" ||
      (words.size() != 3 && (words.size() < 5 || word(3) != "of"))) {
    return absl::InvalidArgumentError(
        "a criterion reads `stop if METRIC > NUMBER` or `pass if METRIC of "
        "ENTRY < NUMBER`");
  }
  criterion.stops = word(0) == "stop";
  criterion.above = line[sign] == '>';
  criterion.metric = std::string(absl::StripSuffix(word(2), "_change"));
  criterion.of_change = criterion.metric != word(2);
  if (words.size() > 3)
    criterion.of = absl::StrJoin(words.begin() + 4, words.end(), " ");

  const auto metric =
      std::ranges::find(metrics, criterion.metric, &Metric::name);
  if (metric == metrics.end()) {
    std::vector<std::string_view> names;
    names.reserve(metrics.size());
    for (const Metric& known : metrics) names.emplace_back(known.name);
    return absl::InvalidArgumentError(
        "unknown metric " + text::Quote(words[2]) +
        text::DidYouMeanOrChoices(criterion.metric, names));
  }
  if (!metric->of_entries && !criterion.of.empty())
    return absl::InvalidArgumentError(
        criterion.metric + " is of the whole game, so it takes no `of`");
  const std::string number = line.substr(sign + 1);
  if (number.starts_with('='))
    return absl::InvalidArgumentError("use < or >, without =");
  return ReadThreshold(absl::StripAsciiWhitespace(number),
                       metric->is_share || criterion.of_change, criterion);
}

// Adds the criterion, or the two that a line with `within` stands for.
absl::Status AddCriteria(std::span<const Metric> metrics, Criterion criterion,
                         std::vector<Criterion>& criteria) {
  constexpr std::string_view kWithin = " within ";
  const std::string line = criterion.text;
  const size_t within = absl::AsciiStrToLower(line).rfind(kWithin);
  if (within == std::string::npos ||
      line.find_first_of("<>") != std::string::npos) {
    RETURN_IF_ERROR(ReadCriterion(metrics, criterion));
    criteria.push_back(std::move(criterion));
    return absl::OkStatus();
  }
  const std::string number = line.substr(within + kWithin.size());
  criterion.within = true;
  for (const char* side : {" > -", " < "}) {
    criterion.text = absl::StrCat(line.substr(0, within), side,
                                  absl::StripAsciiWhitespace(number));
    RETURN_IF_ERROR(ReadCriterion(metrics, criterion));
    if (criterion.stops ||
        (!criterion.of_change && criterion.metric != "value_over_par")) {
      return absl::InvalidArgumentError(
          "`within` is for a change, as in `pass if win_time_change within "
          "10%`");
    }
    criteria.push_back(criterion);
  }
  return absl::OkStatus();
}

}  // namespace

std::string DayRange::ToString() const {
  if (*this == DayRange()) return "";
  if (last == kNoLast) return absl::StrCat("from day ", first);
  return first == last ? absl::StrCat("on day ", first)
                       : absl::StrCat("on days ", first, "-", last);
}

absl::StatusOr<std::vector<Criterion>> ReadCriteria(
    const std::string& contents, const std::string& name,
    std::span<const Metric> metrics, const OtherLineReader& read_other) {
  std::vector<Criterion> criteria;
  size_t own_lines = 0;
  size_t other_lines = 0;
  std::vector<std::string> faults;
  int number = 0;
  for (const absl::string_view raw : absl::StrSplit(contents, '\n')) {
    ++number;
    // Word processors and Korean keyboards produce these in place of a space
    // and a minus.
    const std::string line = absl::StrReplaceAll(
        raw.substr(0, raw.find('#')),
        {{"\u00A0", " "}, {"\u3000", " "}, {"\u2212", "-"}, {"\u2013", "-"}});
    const Criterion criterion = {
        .text = std::string(absl::StripAsciiWhitespace(line)),
        .place = absl::StrCat(text::Escape(name), ":", number)};
    if (criterion.text.empty()) continue;
    const std::optional<absl::Status> other =
        read_other ? read_other(criterion.text) : std::nullopt;
    const size_t limit = other ? kMaxOtherLines : kMaxCriteria;
    if (++(other ? other_lines : own_lines) > limit) {
      faults.push_back(
          absl::StrCat(criterion.place, ": is past the limit of ", limit,
                       other ? " lines that are not criteria" : " criteria"));
      break;
    }
    const absl::Status read =
        other ? *other : AddCriteria(metrics, criterion, criteria);
    if (!read.ok())
      faults.push_back(absl::StrCat(criterion.place, ": ", read.message()));
  }
  if (criteria.empty() && faults.empty())
    faults.push_back(text::Escape(name) + ": holds no criterion");
  if (!faults.empty())
    return absl::InvalidArgumentError(absl::StrJoin(faults, "\n"));
  return criteria;
}

}  // namespace lanesim::meta
