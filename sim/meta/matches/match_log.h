// Holds the real matches that a backend has logged (docs/matches.md).
//
//   MatchLog log(catalog, rules);
//   absl::Status status = log.Read(bytes, "matches.jsonl");
//   status.Update(AddRealMatches(log, runner, report));

#ifndef LANESIM_SIM_META_MATCHES_MATCH_LOG_H_
#define LANESIM_SIM_META_MATCHES_MATCH_LOG_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/match_log.pb.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/match_file.h"
#include "sim/meta/matches/distinct_messages.h"

namespace lanesim::meta {

struct MatchLogLimits {
  // The limit on matches also holds for all the files together.
  decks::MatchFileLimits file{};
  // The most distinct decks that name no player. Finding their players takes a
  // few kilobytes for each.
  int max_anonymous_decks = 200'000;
};

struct RealMatch {
  uint64_t seed = 0;
  // These are numbers of the log's decks, side A's first, and of its rules.
  std::array<int, 2> decks = {};
  int rules = 0;
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  // Whether the match was played with another catalog than the log's.
  bool other_catalog = false;
  int file = 0;
  int line = 0;
};

// The const methods are thread-safe.
class MatchLog {
 public:
  // A match without rules gets `rules`, which must be legal. `catalog` must
  // outlive the log.
  MatchLog(const catalog::Catalog& catalog, const v1::Rules& rules,
           const MatchLogLimits& limits = {})
      : catalog_(catalog), limits_(limits), usual_rules_(rules_.Add(rules)) {}

  // Adds the good matches of the file `name`, and counts the faulty ones as
  // skipped. Returns the errors of decks::ReadMatches, or ResourceExhausted if
  // the log grows past a limit.
  absl::Status Read(std::string_view bytes, const std::string& name);

  const catalog::Catalog& catalog() const { return catalog_; }
  // The matches are in the order in which they were read.
  const std::vector<RealMatch>& matches() const { return matches_; }
  // Of the fields that affect no battle, a deck keeps its player and its day.
  const DistinctMessages<v1::Deck>& decks() const { return decks_; }
  const DistinctMessages<v1::Rules>& rules() const { return rules_; }
  // Returns the summary without its mismatches.
  const v1::MatchLogSummary& summary() const { return summary_; }

  // Returns "FILE:LINE".
  std::string PlaceOf(const RealMatch& match) const;

 private:
  absl::Status Add(v1::LoggedMatch& logged, int line);
  int AddDeck(v1::Deck& deck);

  const catalog::Catalog& catalog_;
  const MatchLogLimits limits_;
  DistinctMessages<v1::Deck> decks_;
  DistinctMessages<v1::Rules> rules_;
  const int usual_rules_;
  int anonymous_decks_ = 0;
  std::vector<std::string> file_names_;
  std::vector<RealMatch> matches_;
  v1::MatchLogSummary summary_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHES_MATCH_LOG_H_
