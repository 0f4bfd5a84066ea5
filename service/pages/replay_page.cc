#include "service/pages/replay_page.h"

#include <cstddef>
#include <map>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lanesim/v1/replay.pb.h"
#include "service/pages/page.h"
#include "service/pages/replay_markup.h"
#include "service/pages/replay_script.h"
#include "service/pages/replay_style.h"
#include "sim/describe/event_sentences.h"

namespace lanesim::pages {
namespace {

// Returns the events' sentences in the form that replay/sentences.js reads.
//
// A long replay repeats a few sentences with different numbers, so each is
// stored once as a pattern, with "#" in place of every number. The patterns
// come first, one to a line. After an empty line, each event has a line with
// the index of its pattern and its numbers:
//
//   {source} attacks {target}
//   {target} takes # damage, HP #/#
//
//   0
//   1 30 970 1,000
//
// Sentences hold no text from users, so they need no escaping.
std::string StoredSentences(const v1::Replay& replay) {
  describe::EventSentences sentences(replay.initial_state(),
                                     describe::SentenceStyle::kStandalone);
  std::map<std::string, size_t> pattern_indexes;
  std::string patterns;
  std::string lines;
  for (const v1::Event& event : replay.events()) {
    std::string pattern;
    std::string numbers;
    for (const char c : sentences.Next(event)) {
      const bool in_number = pattern.ends_with('#');
      if (absl::ascii_isdigit(c) || (in_number && (c == ',' || c == '.'))) {
        if (!in_number) {
          pattern += '#';
          numbers += ' ';
        }
        numbers += c;
      } else {
        pattern += c;
      }
    }
    const auto [entry, is_new] =
        pattern_indexes.try_emplace(pattern, pattern_indexes.size());
    if (is_new) absl::StrAppend(&patterns, pattern, "\n");
    absl::StrAppend(&lines, "\n", entry->second, numbers);
  }
  return patterns + lines;
}

}  // namespace

PageWriter ReplayPage(const v1::Replay& replay) {
  const std::string markup =
      absl::StrReplaceAll(std::string(ReplayMarkup()),
                          {{"{{sentences}}", StoredSentences(replay)}});
  return AssemblePage({markup, ReplayStyle(), ReplayScript()}, replay);
}

}  // namespace lanesim::pages
