#include "service/pages/replay_page.h"

#include <string>

#include "lanesim/v1/replay.pb.h"
#include "service/pages/page.h"
#include "service/pages/replay_markup.h"
#include "service/pages/replay_script.h"
#include "service/pages/replay_style.h"

namespace lanesim::pages {

PageWriter ReplayPage(const v1::Replay& replay) {
  return AssemblePage(
      {std::string(ReplayMarkup()), ReplayStyle(), ReplayScript()}, replay);
}

}  // namespace lanesim::pages
