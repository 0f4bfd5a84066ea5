// `lanesim load` measures the throughput and latency of a running server.

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/cli/commands/commands.h"
#include "service/cli/files/input.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/common_flags.h"
#include "service/cli/flags/remote_flags.h"
#include "service/cli/flags/tls_flags.h"
#include "service/cli/io/stopwatch.h"
#include "service/cli/io/streams.h"
#include "service/cli/print/load_summary.h"
#include "service/client/target.h"
#include "service/load/generator.h"
#include "service/load/grpc_endpoint.h"
#include "service/load/messages.h"
#include "service/load/players.h"
#include "service/load/traffic.h"
#include "service/net/address.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/catalog/catalog.h"
#include "sim/run/rulebook.h"

namespace lanesim::cli {
namespace {

constexpr int64_t kDefaultConcurrency = 4;
constexpr int64_t kDefaultOutstanding = 256;
constexpr int64_t kMaxOutstanding = 10'000;
constexpr int64_t kMaxOutstandingBytes = int64_t{2} << 30;
constexpr int64_t kMaxRate = 1'000'000;
constexpr int64_t kMaxMatchupsPerCall = 1'000'000;
constexpr int64_t kMaxMatchupCount = 100'000'000;
constexpr int64_t kWeekMs = 604'800'000;
constexpr int64_t kDefaultPlayers = 1000;
constexpr int64_t kMaxPlayers = 10'000;
// This is the most that ApplyChoice takes, and also the default.
constexpr int64_t kMostGhostsInStep = 1000;

enum class LoadMethod : uint8_t { kBatchSimulate, kSimulate, kRuns, kPvp };
constexpr std::array kLoadMethodNames = {"BatchSimulate", "Simulate", "Runs",
                                         "PvP"};

struct LoadOptions {
  bool plays_runs() const {
    return method == LoadMethod::kRuns || method == LoadMethod::kPvp;
  }

  std::string server;
  ClientTlsOptions tls;
  load::CallerOptions caller;
  LoadMethod method = LoadMethod::kBatchSimulate;
  std::string decks;
  int64_t matchups = 1;
  int64_t count = 1;
  // DETAIL_UNSPECIFIED leaves the choice to the method.
  v1::Detail detail = v1::DETAIL_UNSPECIFIED;
  std::optional<int> players;
  std::optional<int> ghosts;
  // For the next three fields, 0 means that the flag was not given.
  int64_t concurrency = 0;
  int64_t rate = 0;
  int64_t max_outstanding = 0;
  std::chrono::milliseconds warm_up{1000};
  std::chrono::milliseconds duration{10'000};
  std::chrono::milliseconds deadline{5000};
  bool json = false;
};

Flag MethodFlag(LoadMethod& target) {
  return {.name = "--method",
          .value_name = "NAME",
          .help =
              "BatchSimulate, Simulate for one battle and its replay, Runs for "
              "players who step through runs, or PvP for their PvP steps alone "
              "(default BatchSimulate)",
          .store = [&target](const std::string& value) {
            const auto* const found =
                std::ranges::find_if(kLoadMethodNames, [&](const char* name) {
                  return absl::EqualsIgnoreCase(name, value);
                });
            if (found == kLoadMethodNames.end())
              return BadFlagValue("BatchSimulate, Simulate, Runs or PvP",
                                  value);
            target = static_cast<LoadMethod>(found - kLoadMethodNames.begin());
            return absl::OkStatus();
          }};
}

FlagList PlayerFlags(LoadOptions& target) {
  const auto into = [](std::optional<int>& number) {
    return [&number](absl::int128 value) { number = static_cast<int>(value); };
  };
  return {
      WideNumberFlag(
          "--players",
          absl::StrCat("For Runs and PvP, the number of players, up to ",
                       kMaxPlayers, " (default ", kDefaultPlayers, ")"),
          1, kMaxPlayers, into(target.players)),
      WideNumberFlag("--ghosts",
                     absl::StrCat("For Runs and PvP, the number of candidate "
                                  "ghosts in a PvP step (default ",
                                  kMostGhostsInStep, ", which is the most)"),
                     0, kMostGhostsInStep, into(target.ghosts))};
}

Flag BackgroundFlag(bool& target) {
  return {
      .name = "--priority",
      .value_name = "WORD",
      .help = "normal, or background for calls that can wait (default normal)",
      .store = [&target](const std::string& value) {
        target = absl::EqualsIgnoreCase(value, "background");
        return target || absl::EqualsIgnoreCase(value, "normal")
                   ? absl::OkStatus()
                   : BadFlagValue("normal or background", value);
      }};
}

Flag DetailFlag(v1::Detail& target) {
  return {.name = "--detail",
          .value_name = "LEVEL",
          .help =
              "The detail to ask for: totals, battles, units or replay "
              "(default battles, or replay for Simulate)",
          .store = [&target](const std::string& value) {
            const std::string name = absl::AsciiStrToUpper(value);
            if (v1::Detail_Parse(name, &target) ||
                v1::Detail_Parse("DETAIL_" + name, &target)) {
              return absl::OkStatus();
            }
            return BadFlagValue("totals, battles, units or replay", value);
          }};
}

absl::StatusOr<load::LoadSchedule> ScheduleOf(const LoadOptions& options) {
  const bool fixed_rate = options.rate != 0;
  if ((fixed_rate ? options.concurrency : options.max_outstanding) != 0) {
    return absl::InvalidArgumentError(
        "choose a closed loop, with --concurrency, or a fixed rate, with "
        "--rate and perhaps --max-outstanding");
  }
  const int64_t requested =
      fixed_rate ? options.max_outstanding : options.concurrency;
  const int64_t usual = fixed_rate ? kDefaultOutstanding : kDefaultConcurrency;
  return load::LoadSchedule{
      .rate = options.rate,
      .max_outstanding = requested != 0 ? requested : usual,
      .warm_up = options.warm_up,
      .duration = options.duration,
      .deadline = options.deadline};
}

absl::Status CheckFlagsOfMethod(const LoadOptions& options) {
  const bool sizes_batch = options.matchups * options.count > 1;
  if (options.method == LoadMethod::kSimulate && sizes_batch) {
    return absl::InvalidArgumentError(
        "--matchups and --count cannot go with Simulate, which plays one "
        "battle");
  }
  if (options.plays_runs() &&
      (sizes_batch || options.detail != v1::DETAIL_UNSPECIFIED)) {
    return absl::InvalidArgumentError(
        "--matchups, --count and --detail cannot go with Runs or PvP");
  }
  if (!options.plays_runs() && (options.players || options.ghosts)) {
    return absl::InvalidArgumentError(
        "--players and --ghosts need --method Runs or PvP");
  }
  return absl::OkStatus();
}

uint64_t FreshSeed() {
  std::random_device entropy;
  return std::uniform_int_distribution<uint64_t>()(entropy);
}

absl::StatusOr<std::unique_ptr<load::Traffic>> PrepareBattles(
    const LoadOptions& options, const load::LoadSchedule& schedule,
    const std::optional<InputFile>& input,
    const std::shared_ptr<const catalog::Catalog>& catalog) {
  ASSIGN_OR_RETURN(auto pattern, input.has_value()
                                     ? ParseDecks(*input, *catalog)
                                     : BundledDecks(catalog));
  for (int64_t i = 0; i < options.matchups; ++i)
    pattern.add_matchups()->set_count(options.count);
  pattern.set_detail(options.detail);
  pattern.set_max_response_bytes(kMaxMessageBytes);
  auto traffic = std::make_unique<load::BattleTraffic>(
      options.method == LoadMethod::kSimulate ? load::CallKind::kSimulate
                                              : load::CallKind::kBatchSimulate,
      std::move(pattern), FreshSeed());
  const int64_t bytes = std::ssize(traffic->Next().bytes);
  if (bytes * schedule.max_outstanding > kMaxOutstandingBytes) {
    return absl::ResourceExhaustedError(absl::StrCat(
        text::FormatCount(schedule.max_outstanding, "outstanding request"),
        " of ", text::FormatCount(bytes, "byte"),
        " would take over 2 GiB; lower --matchups or ",
        schedule.closed_loop() ? "--concurrency" : "--max-outstanding"));
  }
  return traffic;
}

absl::StatusOr<load::Decks> ReadGhostLadder(const InputFile& input,
                                            const run::Rulebook& rules,
                                            int64_t ghosts) {
  ASSIGN_OR_RETURN(auto ladder, ParseDecks(input, rules.catalog()));
  const int days = rules.economy().days();
  if (std::ranges::none_of(ladder.decks(), [days](const v1::Deck& deck) {
        return deck.day() >= 1 && deck.day() <= days;
      })) {
    return text::FileError(input.name,
                           absl::StrCat("no deck has a `day` from 1 to ", days,
                                        ", so none can be a ghost"));
  }
  // Any one deck may have to fill its day's list.
  for (const v1::Deck& deck : ladder.decks()) {
    const auto bytes = static_cast<int64_t>(deck.ByteSizeLong());
    if (bytes * ghosts * days <= kMaxOutstandingBytes) continue;
    return text::FileError(
        input.name,
        absl::StrCat("with a deck of ", text::FormatCount(bytes, "byte"),
                     ", the ghosts could take over 2 GiB; lower --ghosts"));
  }
  return std::move(*ladder.mutable_decks());
}

absl::StatusOr<std::unique_ptr<load::Traffic>> PreparePlayers(
    const LoadOptions& options, const std::optional<InputFile>& input,
    std::shared_ptr<const catalog::Catalog> catalog) {
  const auto rules = run::Rulebook::Create(std::move(catalog));
  if (!rules.ok()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the server cannot play runs: ", rules.status().message()));
  }
  const int ghosts = options.ghosts.value_or(kMostGhostsInStep);
  load::Decks ladder;
  if (input.has_value()) {
    ASSIGN_OR_RETURN(ladder, ReadGhostLadder(*input, **rules, ghosts));
  }
  return load::MakePlayers(
      *rules, ladder,
      {.mix = options.method == LoadMethod::kPvp ? load::StepMix::kOnlyPvp
                                                 : load::StepMix::kWholeRuns,
       .players = options.players.value_or(kDefaultPlayers),
       .ghosts = ghosts,
       .seed = FreshSeed()});
}

// Checks the decks against the server's catalog. An illegal deck would give
// quick calls that play nothing, and so spoil the figures.
absl::StatusOr<std::unique_ptr<load::Traffic>> PrepareTraffic(
    const LoadOptions& options, const load::LoadSchedule& schedule,
    load::GrpcEndpoint& connection) {
  std::optional<InputFile> input;
  if (!options.decks.empty()) {
    ASSIGN_OR_RETURN(input, ReadDeckBytes(options.decks));
  }
  ASSIGN_OR_RETURN(v1::Catalog content, connection.GetCatalog());
  const auto catalog = catalog::Catalog::Create(std::move(content));
  if (!catalog.ok()) {
    return absl::FailedPreconditionError(
        absl::StrCat("this release cannot read the server's catalog:\n",
                     catalog.status().message()));
  }
  if (options.plays_runs()) return PreparePlayers(options, input, *catalog);
  return PrepareBattles(options, schedule, input, *catalog);
}

// Returns a flag that turns true at SIGINT or SIGTERM.
const std::atomic<bool>& CatchStopSignals() {
  static std::atomic<bool> caught = false;
  for (const int number : {SIGINT, SIGTERM})
    std::signal(number, [](int /*number*/) { caught = true; });
  return caught;
}

LoadSummary MeasureLoad(const load::LoadSchedule& schedule,
                        load::Endpoint& target) {
  const std::atomic<bool>& stop = CatchStopSignals();
  const Stopwatch stopwatch;
  const std::clock_t cpu_before = std::clock();
  LoadSummary summary = {.schedule = schedule,
                         .report = load::RunLoad(schedule, target, [&stop] {
                           return stop.load();
                         })};
  summary.generator_cores = static_cast<double>(std::clock() - cpu_before) /
                            CLOCKS_PER_SEC / stopwatch.seconds();
  return summary;
}

absl::Status RunLoadCommand(const LoadOptions& options) {
  ASSIGN_OR_RETURN(const auto schedule, ScheduleOf(options));
  ASSIGN_OR_RETURN(const auto server, net::ParseAddress(options.server));
  RETURN_IF_ERROR(CheckFlagsOfMethod(options));
  ASSIGN_OR_RETURN(const auto tls, options.tls.Load());

  const auto connection =
      load::GrpcEndpoint::Open(client::Target::At(server, tls), options.caller);
  ASSIGN_OR_RETURN(auto traffic,
                   PrepareTraffic(options, schedule, *connection));
  connection->SetTraffic(std::move(traffic));

  const LoadSummary summary = MeasureLoad(schedule, *connection);
  RETURN_IF_ERROR(Print(options.json ? summary.Json() : summary.Text()));
  if (summary.report.failed() > 0 && summary.report.latency.count() == 0)
    return absl::UnavailableError("every measured call failed");
  return absl::OkStatus();
}

}  // namespace

Command LoadCommand() {
  const auto options = std::make_shared<LoadOptions>();
  return {
      .name = "load",
      .summary = "Measure a running server's throughput and latency",
      .details =
          "A closed loop finds the most that a server can play. For latency, "
          "use --rate: it times each call from when it was due, so a stall "
          "counts against every call that it holds up. Ctrl-C stops early and "
          "prints the results so far.",
      .examples = {"lanesim load --server 127.0.0.1:50051 --concurrency 8 "
                   "--matchups 1000",
                   "lanesim load --server 127.0.0.1:50051 --method Simulate "
                   "--rate 200 --json",
                   "lanesim load --server 127.0.0.1:50051 --method Runs "
                   "--rate 1000 --caller backend"},
      .flags =
          {Required(TextFlag("--server", "HOST:PORT",
                             "The server to call (required)", options->server)),
           MethodFlag(options->method),
           NumberFlag("--concurrency",
                      absl::StrCat("Keep this many calls outstanding, in a "
                                   "closed loop (default ",
                                   kDefaultConcurrency, ")"),
                      1, kMaxOutstanding, options->concurrency),
           NumberFlag(
               "--rate",
               "Send this many calls a second, in place of a closed loop", 1,
               kMaxRate, options->rate),
           NumberFlag("--max-outstanding",
                      absl::StrCat("With --rate, hold calls back while this "
                                   "many are outstanding (default ",
                                   kDefaultOutstanding, ")"),
                      1, kMaxOutstanding, options->max_outstanding),
           TextFlag("--decks", "FILE",
                    "The decks to draw from, in place of the built-in mid-game "
                    "ones, or for Runs and PvP a ladder of ghosts; - is "
                    "standard input",
                    options->decks),
           NumberFlag("--matchups", "The number of matchups in each call", 1,
                      kMaxMatchupsPerCall, options->matchups),
           NumberFlag("--count",
                      "The number of battles in each matchup. Above 2, the "
                      "rate of battles includes known results, and the "
                      "server's /metrics counts the played ones",
                      1, kMaxMatchupCount, options->count),
           DetailFlag(options->detail), PlayerFlags(*options),
           CallerFlag("The name by which the server knows this caller, unless "
                      "a client certificate gives one",
                      options->caller.name),
           BackgroundFlag(options->caller.background),
           SwitchFlag("--accept-gzip",
                      "Let the server compress its responses, which costs both "
                      "sides CPU time",
                      options->caller.accepts_gzip),
           MillisecondsFlag("--warm-up-ms", "How long to call before measuring",
                            0, kWeekMs, options->warm_up),
           MillisecondsFlag("--duration-ms",
                            "How long to measure, up to a week", 1, kWeekMs,
                            options->duration),
           MillisecondsFlag("--deadline-ms",
                            "How long a call may take once it is sent", 1,
                            kWeekMs, options->deadline),
           JsonFlag(options->json), ClientTlsFlags(options->tls)},
      .run = [options] { return RunLoadCommand(*options); },
  };
}

}  // namespace lanesim::cli
