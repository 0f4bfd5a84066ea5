// Writes a replay or a report as one HTML file that loads nothing else. The
// sources are in replay/ and report/. All functions are thread-safe.

#ifndef LANESIM_SERVICE_PAGES_PAGE_H_
#define LANESIM_SERVICE_PAGES_PAGE_H_

#include <functional>
#include <optional>
#include <string_view>

#include "google/protobuf/message.h"
#include "lanesim/v1/replay.pb.h"
#include "service/pages/caption.h"

namespace lanesim::pages {

// A PageWriter passes a page's text to `write` in pieces, so a large page is
// never held in memory whole.
using PageWriter =
    std::function<void(const std::function<void(std::string_view)>& write)>;

struct ReplayPageOptions {
  bool korean = false;
  std::optional<Caption> caption{};
};

// Returns a writer for the page that plays `replay`. The replay may hold any
// text, but its events must apply (see sim/replay/playback.h), and it must
// outlive the writer.
PageWriter ReplayPage(const v1::Replay& replay,
                      const ReplayPageOptions& options = {});

// Returns a writer for the page that shows `report`, which must be of a type
// that report/main.js lists, and must outlive the writer.
PageWriter ReportPage(const google::protobuf::Message& report, bool korean);

// Returns the JSON that is embedded in `page`, or nothing unless `page` is a
// complete page from this release or an earlier one.
std::optional<std::string_view> ExtractPageData(std::string_view page);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_PAGE_H_
