// Produces the files of a report's folder.

#ifndef LANESIM_SERVICE_CLI_FILES_META_FILES_H_
#define LANESIM_SERVICE_CLI_FILES_META_FILES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lanesim/v1/meta.pb.h"
#include "service/cli/io/output_folder.h"
#include "service/pages/page.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/replay_recorder.h"

namespace lanesim::cli {

inline constexpr char kIndexName[] = "index.html";
inline constexpr char kMetaJsonName[] = "report.json";
inline constexpr char kSummaryName[] = "summary.md";
// These pages take the place of a finding's replay that is too long to record.
// report_folder.cc recognizes them in earlier folders by their exact text.
inline constexpr char kUnrecordedPage[] =
    "<!DOCTYPE html><p>This battle is too long to record.\n";
inline constexpr char kKoreanUnrecordedPage[] =
    "<!DOCTYPE html><html lang=\"ko\"><meta charset=\"utf-8\">"
    "<p>이 전투는 너무 길어서 기록할 수 없습니다.\n";

// The inputs of a battle that a report links to.
struct LinkedBattle {
  const v1::Deck& deck_a;
  const v1::Deck& deck_b;
  const v1::Rules& rules;
  uint64_t seed = 0;
};

// Returns the battle's page, which is recorded only when it is written. What
// `battle` refers to must outlive the file.
FolderFile BattleFile(const std::string& name, const LinkedBattle& battle,
                      std::shared_ptr<const replay::ReplayRecorder> recorder,
                      pages::ReplayPageOptions options);

// Returns the two files that every report has: its page and its JSON. `report`
// must outlive them.
std::vector<FolderFile> ReportFiles(const google::protobuf::Message& report,
                                    const std::string& json_name, bool korean);

// Returns all the files of a meta report: its page and its JSON, the findings'
// replays, the tables and the summary. Each replay is recorded only when its
// file is written.
std::vector<FolderFile> MetaFiles(
    const v1::MetaReport& report,
    const std::shared_ptr<const catalog::Catalog>& catalog, bool korean);

// Returns the report's findings in Markdown.
std::string MetaSummary(const v1::MetaReport& report, bool korean);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FILES_META_FILES_H_
