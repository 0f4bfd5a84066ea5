// Collects the findings of a meta report. The functions that word them are
// declared here too, in the order in which their findings appear.

#ifndef LANESIM_SIM_META_REPORT_FINDING_LIST_H_
#define LANESIM_SIM_META_REPORT_FINDING_LIST_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/substitute.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/meta/report/example_finder.h"
#include "sim/meta/stats/format.h"

namespace lanesim::meta {

// Holds the same words in English and in Korean.
struct Words {
  // Fills "$0", "$1" and so on in each language from `parts`, which are Words.
  Words With(const auto&... parts) const {
    return {absl::Substitute(english, parts.english...),
            absl::Substitute(korean, parts.korean...)};
  }
  Words& operator+=(const Words& more) {
    english += more.english;
    korean += more.korean;
    return *this;
  }

  std::string english;
  std::string korean;
};

// These turn a text that needs no translation, a count, a name, and a figure
// with its interval into words.
Words Untranslated(const std::string& text);
Words CountWords(int64_t count);
Words NameWords(const v1::EntryName& name);
Words PointsWords(const v1::Estimate& difference);
Words PercentWords(const v1::Estimate& share);
// Joins the first few of `items` with commas, and counts the rest.
Words ListWords(const std::vector<Words>& items);

// After an error the list adds no more findings. Not thread-safe.
class FindingList {
 public:
  // The findings make at most this many searches for examples.
  static constexpr int kMaxSearches = 16;

  FindingList(const ExampleFinder& finder, v1::MetaReport& report)
      : finder_(finder), report_(report) {}

  const ExampleFinder& finder() const { return finder_; }
  const v1::MetaReport& report() const { return report_; }
  const absl::Status& status() const { return status_; }

  // Without `examples`, the finding gets some battle of the ladder.
  void Add(const char* kind, Words words, Examples examples,
           const std::vector<v1::EntryName>& entries = {});

 private:
  const ExampleFinder& finder_;
  v1::MetaReport& report_;
  absl::Status status_;
};

// The entries that are too strong, too weak or useless, and the pairs.
void AddEntryFindings(FindingList& list);
// The best archetype, and the decks that beat all others.
void AddDeckFindings(FindingList& list);
// The entries that moved since an earlier report.
void AddMovementFinding(FindingList& list);
// Time-outs, abilities that seldom fire, and the leader's advantage.
void AddHealthFindings(FindingList& list);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_FINDING_LIST_H_
