// Builds small ladders and catalogs with known effects planted in them.

#ifndef LANESIM_TESTS_SIM_META_TEST_LADDERS_H_
#define LANESIM_TESTS_SIM_META_TEST_LADDERS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lanesim/v1/meta.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

using SharedCatalog = std::shared_ptr<const catalog::Catalog>;

SharedCatalog CatalogFromText(const std::string& text);
// Returns the catalog with one `--set` change applied.
SharedCatalog CatalogWith(const SharedCatalog& catalog,
                          const std::string& setting);

// Returns a job with a deck for each line of notation.
v1::MetaJob JobOf(const SharedCatalog& catalog,
                  const std::vector<std::string>& lines,
                  int64_t budget = 400'000);
v1::MetaJob SampledJob(int decks, int64_t budget);

BatchRunner TestRunner(const SharedCatalog& catalog, int concurrency = 2);

v1::MetaReport ReportOn(const SharedCatalog& catalog, const v1::MetaJob& job,
                        const v1::MetaReport* previous = nullptr);
const v1::EntryStats& StatsOf(const v1::MetaReport& report,
                              const std::string& id);

// Returns the first finding of that kind, and fails the test if there is none.
const v1::Finding& FindingOf(const v1::MetaReport& report,
                             const std::string& kind);

// The catalog has three units that differ only in their ids, two charms that do
// nothing, and two identical swords.
SharedCatalog TwinCatalog();
// Returns decks of three of those units, of many strengths. The stronger half
// carry `charm` in the first slot.
std::vector<std::string> TwinLadder(int decks, uint64_t seed);

}  // namespace lanesim::meta

#endif  // LANESIM_TESTS_SIM_META_TEST_LADDERS_H_
