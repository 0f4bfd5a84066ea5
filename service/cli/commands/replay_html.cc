// `lanesim replay html` writes a page that plays a replay.

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/replay.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/io/outputs.h"
#include "service/pages/replay_page.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/replay/playback.h"
#include "sim/replay/read.h"

namespace lanesim::cli {
namespace {

struct ReplayHtmlOptions {
  std::string path;
  std::string out;
  bool force = false;
};

absl::Status CheckPlaysBack(const v1::Replay& recorded) {
  replay::Playback playback(recorded.initial_state());
  RETURN_IF_ERROR(AsBadInput("initial_state: ", playback.status()));
  for (int index = 0; index < recorded.events_size(); ++index) {
    const absl::Status status = playback.Apply(recorded.events(index));
    if (!status.ok())
      return AsBadInput(absl::StrCat("events[", index, "] does not apply: "),
                        status);
  }
  if (!playback.ended())
    return absl::InvalidArgumentError("the events stop before the end");
  return absl::OkStatus();
}

absl::Status RunReplayHtml(const ReplayHtmlOptions& options) {
  Outputs outputs(options.force);
  ASSIGN_OR_RETURN(const auto recorded, replay::ReadReplayFile(options.path));
  RETURN_IF_ERROR(outputs.Plan({.files = {{options.out}}}));
  RETURN_IF_ERROR(
      AsBadInput(text::Escape(options.path) + ": ", CheckPlaysBack(recorded)));
  return outputs.WriteFile(options.out, pages::ReplayPage(recorded));
}

}  // namespace

Command ReplayHtmlCommand() {
  const auto options = std::make_shared<ReplayHtmlOptions>();
  return {
      .name = "html",
      .summary = "Write a page that plays a replay in a browser",
      .details = "The page is one file, and loads nothing from the network.",
      .examples = {"lanesim replay html battle.json --out battle.html"},
      .flags = {Argument("FILE",
                         "A replay in JSON or binary; - is standard input",
                         options->path),
                Required(TextFlag("--out", "PAGE",
                                  "The page to write; - is standard output",
                                  options->out)),
                ForceFlag(options->force)},
      .run = [options] { return RunReplayHtml(*options); },
  };
}

}  // namespace lanesim::cli
