// Writes a replay as one self-contained HTML page, with the viewer in replay/.

#ifndef LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_
#define LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_

#include "lanesim/v1/replay.pb.h"
#include "service/pages/page.h"

namespace lanesim::pages {

// Returns a writer for the page that plays `replay`, which must outlive the
// writer. The replay may hold any text, but sim/replay/playback.h must accept
// its events. The function is thread-safe.
PageWriter ReplayPage(const v1::Replay& replay);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_
