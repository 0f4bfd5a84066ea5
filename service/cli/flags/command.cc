#include "service/cli/flags/command.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/whole_number.h"

namespace lanesim::cli {

FlagList::FlagList(std::initializer_list<FlagList> lists) {
  for (const FlagList& list : lists)
    flags_.insert(flags_.end(), list.begin(), list.end());
}

Flag Argument(std::string name, std::string help, std::string& target) {
  return Required(TextFlag(std::move(name), "", std::move(help), target));
}

Flag SwitchFlag(std::string name, std::string help, bool& target) {
  return {.name = std::move(name),
          .help = std::move(help),
          .store = [&target](const std::string& /*value*/) {
            target = true;
            return absl::OkStatus();
          }};
}

Flag TextFlag(std::string name, std::string value_name, std::string help,
              std::string& target) {
  if (!target.empty()) absl::StrAppend(&help, " (default ", target, ")");
  return {.name = std::move(name),
          .value_name = std::move(value_name),
          .help = std::move(help),
          .store = [&target](const std::string& value) {
            // An empty value most likely comes from a shell variable that was
            // never set.
            if (value.empty()) return absl::InvalidArgumentError("is empty");
            target = value;
            return absl::OkStatus();
          }};
}

Flag ListFlag(std::string name, std::string value_name, std::string help,
              std::vector<std::string>& target) {
  return {.name = std::move(name),
          .value_name = std::move(value_name),
          .help = std::move(help) + "; may be repeated",
          .repeats = true,
          .store = [&target](const std::string& value) {
            target.push_back(value);
            return absl::OkStatus();
          }};
}

Flag NumberFlag(std::string name, std::string help, int64_t min, int64_t max,
                int64_t& target) {
  if (target != 0) absl::StrAppend(&help, " (default ", target, ")");
  return WideNumberFlag(std::move(name), std::move(help), min, max,
                        [&target](absl::int128 number) {
                          target = static_cast<int64_t>(number);
                        });
}

Flag MillisecondsFlag(std::string name, std::string help, int64_t min,
                      int64_t max, std::chrono::milliseconds& target) {
  absl::StrAppend(&help, " (default ", target.count(), ")");
  return WideNumberFlag(
      std::move(name), std::move(help), min, max,
      [&target](absl::int128 number) {
        target = std::chrono::milliseconds(static_cast<int64_t>(number));
      });
}

Flag WideNumberFlag(std::string name, std::string help, int64_t min,
                    uint64_t max, std::function<void(absl::int128)> store) {
  return {
      .name = std::move(name),
      .value_name = "N",
      .help = std::move(help),
      .store = [store = std::move(store), min, max](const std::string& value) {
        const std::optional<absl::int128> number =
            text::ParseWholeNumber(value);
        if (!number.has_value() || *number < min || *number > max) {
          return BadFlagValue(
              absl::StrCat("a whole number from ", min, " to ", max), value);
        }
        store(*number);
        return absl::OkStatus();
      }};
}

Flag Required(Flag flag) {
  flag.required = true;
  return flag;
}

absl::Status BadFlagValue(const std::string& expected,
                          const std::string& value) {
  return absl::InvalidArgumentError(
      absl::StrCat("needs ", expected, ", not ", text::Quote(value)));
}

absl::Status AsBadInput(const std::string& prefix, const absl::Status& status) {
  if (status.ok()) return status;
  return absl::InvalidArgumentError(absl::StrCat(prefix, status.message()));
}

absl::Status InconclusiveVerdict() {
  return absl::FailedPreconditionError("the verdict is inconclusive");
}

absl::Status NegativeVerdict() {
  return absl::FailedPreconditionError("the verdict is negative");
}

}  // namespace lanesim::cli
