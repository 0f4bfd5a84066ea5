#include "sim/base/spreadsheet/delimiter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <string_view>
#include <tuple>
#include <vector>

namespace lanesim::spreadsheet {
namespace {

// In a tie the first wins, being the least likely to be part of a cell.
constexpr std::string_view kDelimiters = "\t;,";
constexpr size_t kLinesJudged = 200;

// Counts each candidate delimiter in one line, outside quotes.
struct LineTally {
  std::array<int, kDelimiters.size()> counts = {};
  // This is true if some candidate has no space after it, unlike the
  // punctuation of a sentence.
  bool tight = false;

  bool CouldBeHeader(size_t candidate) const {
    return tight && counts[candidate] ==
                        std::accumulate(counts.begin(), counts.end(), 0);
  }
};

// Removes the rest of a quoted cell from `text`.
void SkipQuoted(std::string_view& text) {
  while (true) {
    const size_t quote = text.find('"');
    text.remove_prefix(quote == std::string_view::npos ? text.size()
                                                       : quote + 1);
    if (!text.starts_with('"')) return;
    text.remove_prefix(1);
  }
}

// Removes one line from `text`, and counts its candidates.
LineTally TallyLine(std::string_view& text) {
  LineTally line;
  for (bool cell_opens = true; !text.empty();) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c == '\n' || c == '\r') break;
    if (c == '"' && cell_opens) SkipQuoted(text);
    const size_t candidate = kDelimiters.find(c);
    if (candidate == std::string_view::npos) {
      cell_opens = cell_opens && c == ' ';
    } else {
      cell_opens = true;
      ++line.counts[candidate];
      line.tight = line.tight || !text.starts_with(' ');
    }
  }
  return line;
}

// Scores a candidate by three counts, in order of importance: the most
// consecutive rows under a header that hold it, all the lines that hold it, and
// its occurrences.
std::tuple<int, int, int> Score(const std::vector<LineTally>& lines,
                                size_t candidate) {
  constexpr int kNoHeader = -1;
  int run = kNoHeader;
  int longest_run = 0;
  int holders = 0;
  int total = 0;
  for (const LineTally& line : lines) {
    if (line.counts[candidate] == 0) {
      run = kNoHeader;
      continue;
    }
    if (run != kNoHeader || line.CouldBeHeader(candidate)) ++run;
    longest_run = std::max(longest_run, run);
    ++holders;
    total += line.counts[candidate];
  }
  return {longest_run, holders, total};
}

}  // namespace

char FindDelimiter(std::string_view text) {
  std::vector<LineTally> lines;
  while (!text.empty() && lines.size() < kLinesJudged) {
    const bool comment = text.starts_with('#') || text.starts_with("//");
    const LineTally line = TallyLine(text);
    if (!comment && line.counts != LineTally().counts) lines.push_back(line);
  }
  if (lines.empty()) return ',';
  size_t best = 0;
  for (size_t candidate = 1; candidate < kDelimiters.size(); ++candidate) {
    if (Score(lines, candidate) > Score(lines, best)) best = candidate;
  }
  return kDelimiters[best];
}

}  // namespace lanesim::spreadsheet
