#include "service/pages/page.h"

#include <openssl/sha.h>

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/descriptor.h"
#include "service/pages/replay_markup.h"
#include "service/pages/replay_script.h"
#include "service/pages/replay_style.h"
#include "service/pages/report_markup.h"
#include "service/pages/report_script.h"
#include "service/pages/report_style.h"
#include "sim/base/json/json_writer.h"
#include "sim/describe/event_sentences.h"

namespace lanesim::pages {
namespace {

// Returns the Content-Security-Policy source that allows an inline element
// whose content is exactly `text`.
std::string HashSource(const std::string& text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::StrCat("'sha256-", absl::Base64Escape(digest), "'");
}

// Returns a writer for `markup` with its placeholders replaced. `data` is
// embedded as proto3 JSON.
PageWriter AssemblePage(const std::string& markup, const std::string& style,
                        const std::string& script,
                        const google::protobuf::Message& data) {
  std::pair<std::string, std::string> around =
      absl::StrSplit(markup, "{{data}}");
  for (std::string* half : {&around.first, &around.second}) {
    *half = absl::StrReplaceAll(*half, {{"{{style_hash}}", HashSource(style)},
                                        {"{{script_hash}}", HashSource(script)},
                                        {"{{style}}", style},
                                        {"{{script}}", script}});
  }
  return [around = std::move(around), &data](const auto& write) {
    write(around.first);
    // Every "<" is escaped, so no text in the JSON can end the script element.
    json::WriteJson(data, [&write](std::string_view json) {
      write(absl::StrReplaceAll(std::string(json), {{"<", "\\u003c"}}));
    });
    write(around.second);
  };
}

// Replaces each "[[English|Korean]]" in `markup` with one of its two texts.
std::string InLanguage(const std::string& markup, bool korean) {
  const std::vector<std::string> pieces = absl::StrSplit(markup, "[[");
  std::string chosen = pieces.front();
  for (size_t index = 1; index < pieces.size(); ++index) {
    const std::pair<std::string, std::string> choice_and_rest =
        absl::StrSplit(pieces[index], absl::MaxSplits("]]", 1));
    const std::pair<std::string, std::string> texts =
        absl::StrSplit(choice_and_rest.first, '|');
    absl::StrAppend(&chosen, korean ? texts.second : texts.first,
                    choice_and_rest.second);
  }
  return chosen;
}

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
std::string StoredSentences(const v1::Replay& replay, bool korean) {
  describe::EventSentences sentences(
      replay.initial_state(), korean ? describe::SentenceStyle::kKorean
                                     : describe::SentenceStyle::kStandalone);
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

PageWriter ReplayPage(const v1::Replay& replay,
                      const ReplayPageOptions& options) {
  const bool korean = options.korean;
  const std::string markup = absl::StrReplaceAll(
      InLanguage(std::string(ReplayMarkup()), korean),
      {{"{{caption}}",
        options.caption ? CaptionMarkup(*options.caption, korean) : ""},
       {"{{sentences}}", StoredSentences(replay, korean)}});
  return AssemblePage(markup, std::string(ReplayStyle()),
                      std::string(ReplayScript()), replay);
}

PageWriter ReportPage(const google::protobuf::Message& report, bool korean) {
  const std::string markup =
      absl::StrReplaceAll(std::string(ReportMarkup()),
                          {{"{{lang}}", korean ? "ko" : "en"},
                           {"{{type}}", report.GetDescriptor()->name()}});
  return AssemblePage(markup, std::string(ReportStyle()),
                      std::string(ReportScript()), report);
}

// This must also accept the pages that earlier releases wrote, so every
// page.html keeps the markup that it looks for.
std::optional<std::string_view> ExtractPageData(std::string_view page) {
  const size_t start = page.find('>', page.find(R"( type="application/json")"));
  const size_t end = page.find("</script>\n<script type=\"module\">", start);
  if (end == std::string_view::npos || !page.starts_with("<!DOCTYPE html>\n") ||
      !page.ends_with("</script>\n</body>\n</html>\n")) {
    return std::nullopt;
  }
  return page.substr(start + 1, end - start - 1);
}

}  // namespace lanesim::pages
