#include "tests/sim/meta/test_ladders.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/set_number.h"
#include "sim/decks/notation_parser.h"
#include "sim/meta/ladder.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/report.h"

namespace lanesim::meta {

SharedCatalog CatalogFromText(const std::string& text) {
  v1::Catalog proto;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &proto));
  return catalog::Catalog::Create(proto).value();
}

SharedCatalog CatalogWith(const SharedCatalog& catalog,
                          const std::string& setting) {
  v1::Catalog proto = catalog->proto();
  EXPECT_TRUE(catalog::SetNumbers(setting, proto).ok());
  return catalog::Catalog::Create(proto).value();
}

v1::MetaJob JobOf(const SharedCatalog& catalog,
                  const std::vector<std::string>& lines, int64_t budget) {
  v1::MetaJob job;
  job.set_budget(budget);
  for (const std::string& line : lines)
    *job.mutable_ladder()->add_decks() =
        decks::ParseDeckLine(line, *catalog).value();
  return job;
}

v1::MetaJob SampledJob(int decks, int64_t budget) {
  v1::MetaJob job;
  job.set_budget(budget);
  *job.mutable_ladder() =
      SampleLadder(catalog::BuiltIn()->proto(), decks, 1).value();
  return job;
}

BatchRunner TestRunner(const SharedCatalog& catalog, int concurrency) {
  static const auto* const kExecutor =
      new std::shared_ptr<batch::Executor>(batch::MakeTbbExecutor(2));
  BatchRunner runner = BatchRunner::Local(catalog, {}, *kExecutor);
  runner.concurrency = concurrency;
  return runner;
}

v1::MetaReport ReportOn(const SharedCatalog& catalog, const v1::MetaJob& job,
                        const v1::MetaReport* previous) {
  const Population population = Population::Create(catalog, job).value();
  const Schedule schedule = ReportSchedule(population).value();
  const BatchRunner runner = TestRunner(catalog);
  return BuildReport(schedule, PlaySchedule(schedule, runner).value(), runner,
                     previous)
      .value();
}

const v1::EntryStats& StatsOf(const v1::MetaReport& report,
                              const std::string& id) {
  return *std::ranges::find(
      report.entries(), id,
      [](const v1::EntryStats& each) { return each.entry().id(); });
}

const v1::Finding& FindingOf(const v1::MetaReport& report,
                             const std::string& kind) {
  const auto found =
      std::ranges::find(report.findings(), kind, &v1::Finding::kind);
  if (found != report.findings().end()) return *found;
  ADD_FAILURE() << "there is no finding of the kind " << kind;
  return report.findings(0);
}

SharedCatalog TwinCatalog() {
  std::string text;
  for (const char* id : {"ash", "birch", "cedar"}) {
    absl::StrAppend(&text, "units { id: '", id,
                    "' grade: GRADE_HE tags: 'dealer' playable: true hp: 300 "
                    "attack: 60 interval_ms: 900 }");
  }
  for (const char* id : {"charm", "trinket"})
    absl::StrAppend(&text, "equipment { id: '", id, "' slot: SLOT_ACCESSORY }");
  for (const char* id : {"sword", "sabre"}) {
    absl::StrAppend(&text, "equipment { id: '", id,
                    "' slot: SLOT_WEAPON abilities { id: 'a' passive { attack: "
                    "30 } to { who: WHO_SELF } } }");
  }
  return CatalogFromText(text);
}

std::vector<std::string> TwinLadder(int decks, uint64_t seed) {
  random::Random random(seed);
  std::vector<std::string> lines;
  for (int i = 0; i < decks; ++i) {
    const int strength = random.Between(0, 400);
    std::vector<std::string> units;
    for (int unit = 0; unit < 3; ++unit) {
      std::string& text =
          units.emplace_back(random.OneOf({"ash", "birch", "cedar"}));
      absl::StrAppend(&text, "+hp=", strength + random.Between(0, 150));
      absl::StrAppend(&text, "+attack=", random.Between(0, 40));
      if (random.Percent(25)) text += "+sword";
    }
    if (strength > 200) units[0] += "+charm";
    lines.push_back(absl::StrJoin(units, " / "));
  }
  return lines;
}

}  // namespace lanesim::meta
