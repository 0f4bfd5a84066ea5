// The replay viewer: the files in replay/ and one replay, joined into one page.

#ifndef LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_
#define LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_

#include "lanesim/v1/replay.pb.h"
#include "service/pages/page.h"

namespace lanesim::pages {

// An HTML page that plays `replay` and loads nothing. The replay may hold any
// text, but its events must apply (sim/replay/playback.h), and it must outlive
// the page. Thread-safe.
PageWriter ReplayPage(const v1::Replay& replay);

}  // namespace lanesim::pages

#endif  // LANESIM_SERVICE_PAGES_REPLAY_PAGE_H_
