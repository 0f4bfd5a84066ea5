#include "service/cli/flags/remote_flags.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "service/cli/flags/command.h"
#include "service/cli/flags/tls_flags.h"
#include "service/client/fleet.h"
#include "service/client/target.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/catalog/changes.h"

namespace lanesim::cli {
namespace {

// A server refuses a longer name.
constexpr size_t kLongestCaller = 256;
constexpr int64_t kMaxGiveUpMs = 604'800'000;

// All the commands of one person on one machine share one part of a server.
std::string DefaultCaller() {
  std::array<char, HOST_NAME_MAX + 1> host = {};
  gethostname(host.data(), HOST_NAME_MAX);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing else reads the accounts.
  const passwd* const user = getpwuid(getuid());
  std::string name =
      absl::StrCat(user != nullptr ? user->pw_name : absl::StrCat(getuid()),
                   "@", host.data());
  std::ranges::replace_if(
      name, [](char byte) { return !absl::ascii_isgraph(byte); }, '_');
  return name.substr(0, kLongestCaller);
}

}  // namespace

Flag CallerFlag(std::string help, std::string& target) {
  return {.name = "--caller",
          .value_name = "NAME",
          .help = std::move(help),
          .store = [&target](const std::string& value) {
            if (value.empty() || value.size() > kLongestCaller ||
                absl::StripAsciiWhitespace(value) != value ||
                !std::ranges::all_of(value, absl::ascii_isprint)) {
              return BadFlagValue(
                  absl::StrCat("1 to ", kLongestCaller,
                               " printable ASCII characters, with no space at "
                               "either end"),
                  value);
            }
            target = value;
            return absl::OkStatus();
          }};
}

absl::StatusOr<std::shared_ptr<client::Fleet>> RemoteOptions::Open() const {
  if (server.empty()) {
    if (!tls.enabled()) return nullptr;
    return absl::InvalidArgumentError("the --tls flags need --server");
  }
  ASSIGN_OR_RETURN(const auto credentials, tls.Load());
  ASSIGN_OR_RETURN(auto target, client::ParseTarget(server, credentials));
  target.caller = caller.empty() ? DefaultCaller() : caller;
  return std::make_shared<client::Fleet>(std::move(target), give_up_after);
}

FlagList RemoteFlags(RemoteOptions& target) {
  return {TextFlag("--server", "TARGET",
                   "Play on every server that HOST:PORT resolves to, or on "
                   "those of ipv4:ADDRESS:PORT,ADDRESS:PORT,...",
                   target.server),
          CallerFlag("With --server, the name under which the calls share the "
                     "servers with other callers (default USER@HOST)",
                     target.caller),
          WideNumberFlag("--give-up-ms",
                         "With --server, how long to keep trying without a "
                         "result (default 120000, or an hour while servers "
                         "say that they are busy)",
                         1, kMaxGiveUpMs,
                         [&target](absl::int128 ms) {
                           target.give_up_after = std::chrono::milliseconds(
                               static_cast<int64_t>(ms));
                         }),
          ClientTlsFlags(target.tls)};
}

absl::Status WithCatalogAdvice(const absl::Status& status) {
  if (!absl::IsFailedPrecondition(status)) return status;
  return absl::InvalidArgumentError(absl::StrCat(
      status.message(),
      "\nthe server must hold the catalog that this command plays with, or "
      "accept changes to one that differs from it only in numbers, at most ",
      text::FormatInteger(catalog::kMaxChanges), " of them"));
}

}  // namespace lanesim::cli
