// `lanesim replay verify` checks a recorded battle, and `lanesim replay html`
// writes a page that plays it.

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/study_flags.h"
#include "service/cli/io/outputs.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/message_json.h"
#include "service/pages/page.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/terms.h"
#include "sim/replay/playback.h"
#include "sim/replay/read.h"
#include "sim/replay/verify.h"

namespace lanesim::cli {
namespace {

struct VerifyOptions {
  std::string path;
  CatalogOptions catalog;
  bool json = false;
};

const char* EntryChangeWords(v1::EntryChange change) {
  switch (change) {
    case v1::ENTRY_CHANGE_ONLY_IN_REPLAY:
      return "is only in the replay";
    case v1::ENTRY_CHANGE_MISSING_FROM_REPLAY:
      return "is missing from the replay";
    case v1::ENTRY_CHANGE_MOVED:
      return "has another place in the order";
    default:
      return "differs";
  }
}

std::string VerdictText(const v1::VerifyReplayResponse& response) {
  std::string lines = response.message() + "\n";
  lines.front() = absl::ascii_toupper(lines.front());
  if (!response.playback_fault().empty()) {
    absl::StrAppend(&lines,
                    "It does not play back: ", response.playback_fault(), "\n");
  }
  if (!response.has_catalog()) return lines;
  const v1::CatalogComparison& catalog = response.catalog();
  absl::StrAppend(&lines, "Its entries ",
                  catalog.entries_match() ? "match" : "differ from",
                  " catalog ", catalog.held_version(),
                  catalog.same_version() ? ", the version that it names\n"
                                         : "; it names another version\n");
  for (const v1::EntryDifference& entry : catalog.differences()) {
    const std::string kind = entry.kind() == v1::ENTRY_KIND_UNSPECIFIED
                                 ? "setting"
                                 : catalog::ValueName(entry.kind());
    absl::StrAppend(&lines, "  ", kind, " ", text::Quote(entry.id()), " ",
                    EntryChangeWords(entry.change()), "\n");
  }
  return lines;
}

absl::StatusOr<v1::VerifyReplayResponse> VerifyFile(
    const VerifyOptions& options) {
  ASSIGN_OR_RETURN(const auto catalog, options.catalog.Load());
  const absl::StatusOr<v1::Replay> file = replay::ReadReplayFile(options.path);
  if (file.ok()) return replay::Verify(*file, *catalog);
  if (!absl::IsUnimplemented(file.status())) return file.status();
  v1::VerifyReplayResponse newer;
  newer.set_verdict(v1::VERDICT_NEWER_FORMAT);
  newer.set_message(std::string(file.status().message()));
  return newer;
}

absl::Status RunReplayVerify(const VerifyOptions& options) {
  ASSIGN_OR_RETURN(const v1::VerifyReplayResponse response,
                   VerifyFile(options));
  const bool valid = response.verdict() == v1::VERDICT_VALID;
  const bool judged = valid || response.verdict() == v1::VERDICT_FALSE;
  absl::Status status;
  if (options.json) {
    status = PrintJson(response);
  } else if (judged) {
    status = Print(VerdictText(response));
  }
  if (!judged) status.Update(absl::InvalidArgumentError(response.message()));
  if (!valid) status.Update(NegativeVerdict());
  return status;
}

Command ReplayVerifyCommand() {
  const auto options = std::make_shared<VerifyOptions>();
  return {
      .name = "verify",
      .summary = "Check that a replay is the battle that its inputs give",
      .details =
          "The battle is played again from the replay's own catalog entries, "
          "which are then compared with the built-in catalog or --catalog. The "
          "exit status is 0 for a valid replay, 3 for a false one, and 2 for a "
          "file that cannot be read or needs a newer lanesim.",
      .examples = {"lanesim replay verify replay.json",
                   "lanesim replay verify replay.binpb --catalog patch.json "
                   "--json"},
      .flags = {Argument("FILE",
                         "One replay, in JSON or binary; - is standard input",
                         options->path),
                CatalogFlags(options->catalog), JsonFlag(options->json)},
      .run = [options] { return RunReplayVerify(*options); },
  };
}

struct ReplayHtmlOptions {
  std::string path;
  std::string out;
  LanguageOptions language;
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
  return outputs.WriteFile(
      options.out,
      pages::ReplayPage(recorded, {.korean = options.language.korean()}));
}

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
                LanguageFlag(options->language), ForceFlag(options->force)},
      .run = [options] { return RunReplayHtml(*options); },
  };
}

}  // namespace

Command ReplayCommand() {
  return {
      .name = "replay",
      .summary = "Work on a recorded battle",
      .examples = {"lanesim replay verify replay.json"},
      .subcommands = {ReplayVerifyCommand(), ReplayHtmlCommand()},
  };
}

}  // namespace lanesim::cli
