#include "service/cli/print/load_summary.h"

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/struct.pb.h"
#include "lanesim/v1/cli_output.pb.h"
#include "lanesim/v1/error.pb.h"
#include "service/cli/print/message_json.h"
#include "service/cli/print/text_table.h"
#include "service/load/generator.h"
#include "service/load/histogram.h"
#include "service/load/traffic.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {
namespace {

using ::lanesim::load::LoadReport;

struct ShownPercentile {
  const char* name;
  int per_mille;
  // With fewer samples than this, fewer than ten lie beyond the percentile.
  int64_t samples_needed;
  google::protobuf::Value* (v1::LoadOutput::Percentiles::*field)();
};

constexpr std::array<ShownPercentile, 4> kShownPercentiles = {{
    {"p50", 500, 20, &v1::LoadOutput::Percentiles::mutable_p50},
    {"p99", 990, 1000, &v1::LoadOutput::Percentiles::mutable_p99},
    {"p99.9", 999, 10'000, &v1::LoadOutput::Percentiles::mutable_p99_9},
    {"max", 1000, 0, &v1::LoadOutput::Percentiles::mutable_max},
}};

struct ShownStep {
  load::CallKind kind;
  const char* key;
  const char* label;
};

constexpr std::array<ShownStep, 4> kShownSteps = {{
    {load::CallKind::kStartRun, "start", "  Starts of runs"},
    {load::CallKind::kPveStep, "pve", "  PvE steps"},
    {load::CallKind::kPvpStep, "pvp", "  PvP steps"},
    {load::CallKind::kOtherStep, "other", "  Other steps"},
}};

// Returns null if no measured call was of that kind.
const LoadReport::CallsOfKind* CallsOf(load::CallKind kind,
                                       const LoadReport& report) {
  const auto found = report.kinds.find(kind);
  return found == report.kinds.end() ? nullptr : &found->second;
}

// One row of percentiles. Failed calls rank as slower than any other.
struct LatencyRow {
  int64_t samples() const { return histogram.count() + failed; }

  std::optional<double> Milliseconds(const ShownPercentile& shown) const {
    const auto time = histogram.Percentile(shown.per_mille, failed);
    if (!time.has_value()) return std::nullopt;
    return std::chrono::duration<double, std::milli>(*time).count();
  }

  TextTable::Row Row(const std::string& label) const {
    TextTable::Row row = {label, text::FormatInteger(samples())};
    if (samples() == 0) return row;
    for (const ShownPercentile& shown : kShownPercentiles) {
      const std::optional<double> ms = Milliseconds(shown);
      row.push_back((samples() < shown.samples_needed ? "~" : "") +
                    (ms.has_value() ? absl::StrFormat("%.3f", *ms) : "failed"));
    }
    return row;
  }

  v1::LoadOutput::Percentiles ToProto() const {
    v1::LoadOutput::Percentiles out;
    out.set_samples(JsonCount(samples()));
    for (const ShownPercentile& shown : kShownPercentiles) {
      *(out.*shown.field)() = NumberOrNull(Milliseconds(shown));
      if (samples() < shown.samples_needed) out.add_too_few_samples(shown.name);
    }
    return out;
  }

  const load::Histogram& histogram;
  int64_t failed = 0;
};

double MeasuredSeconds(const LoadReport& report) {
  return std::chrono::duration<double>(report.measured).count();
}

double PerSecond(int64_t count, const LoadReport& report) {
  return count == 0 ? 0 : static_cast<double>(count) / MeasuredSeconds(report);
}

bool GeneratorFellBehind(const LoadSummary& summary) {
  // One thread sends every call, so near one core the generator is saturated.
  constexpr double kBusyCores = 0.9;
  // The largest share of a closed loop's time that its calls may spend waiting
  // for the generator.
  constexpr double kMaxIdleShare = 0.1;
  const auto& [schedule, report, generator_cores] = summary;
  if (generator_cores > kBusyCores) return true;
  if (schedule.closed_loop()) {
    return report.total_delay / schedule.max_outstanding >
           kMaxIdleShare * report.measured;
  }
  // If over 1% of the calls were late, they may have moved the p99.
  return report.late * 100 > report.generator_delay.count();
}

std::string ThroughputLines(const LoadSummary& summary) {
  const auto& [schedule, report, generator_cores] = summary;
  const std::string outstanding = text::FormatInteger(schedule.max_outstanding);
  std::string lines =
      schedule.closed_loop()
          ? absl::StrCat("Closed loop, ", outstanding, " outstanding")
          : absl::StrCat("Fixed rate, ",
                         text::FormatCount(schedule.rate, "call"),
                         " a second, at most ", outstanding, " outstanding");
  absl::StrAppend(&lines, report.interrupted ? "; interrupted.\n" : ".\n");
  if (report.measured.count() == 0) return lines;
  return absl::StrFormat(
      "%sAnswered %s, in %.1f calls a second.\n", lines,
      ThroughputText(report.throughput.battles, MeasuredSeconds(report)),
      PerSecond(report.throughput.calls, report));
}

std::string LatencyTable(const LoadReport& report) {
  std::vector<TextTable::Column> columns = {{"Milliseconds", TextTable::kLeft},
                                            {"Calls"}};
  for (const ShownPercentile& shown : kShownPercentiles)
    columns.push_back({shown.name});
  std::vector<TextTable::Row> rows = {
      LatencyRow{report.latency, report.failed()}.Row("Latency")};
  for (const ShownStep& shown : kShownSteps) {
    if (const auto* const steps = CallsOf(shown.kind, report))
      rows.push_back(
          LatencyRow{steps->latency, steps->failed}.Row(shown.label));
  }
  if (report.failed() > 0)
    rows.push_back(LatencyRow{report.latency}.Row("Successes alone"));
  rows.push_back(LatencyRow{report.generator_delay}.Row("Generator's delay"));
  return TextTable(columns).Format(rows);
}

std::string FailureTable(const LoadReport& report) {
  if (report.failed() == 0) return "No call failed.\n";
  std::vector<TextTable::Row> rows;
  rows.reserve(report.errors.size() + 1);
  for (const auto& [cause, failures] : report.errors) {
    const auto [code, reason] = cause;
    rows.push_back(
        {absl::StatusCodeToString(code),
         reason == v1::REASON_UNSPECIFIED ? "" : v1::Reason_Name(reason),
         text::FormatInteger(failures.calls),
         text::Escape(failures.first_message)});
  }
  if (report.unsent > 0)
    rows.push_back({"Never sent", "", text::FormatInteger(report.unsent)});
  return TextTable({{"Failure", TextTable::kLeft},
                    {"Reason", TextTable::kLeft},
                    {"Calls"},
                    {"First message", TextTable::kLeft}})
             .Format(rows) +
         "\nA failed call ranks as slower than any success.\n";
}

std::string Caveats(const LoadSummary& summary) {
  const auto& [schedule, report, generator_cores] = summary;
  std::string lines =
      schedule.closed_loop()
          ? "Latency runs from when a call was sent. A closed loop sends "
            "nothing while the\nserver stalls, so it understates what "
            "independent callers would see: use --rate.\n"
          : "Latency runs from when a call was due, and includes the "
            "generator's delay.\n";
  if (const auto* const pvp = CallsOf(load::CallKind::kPvpStep, report)) {
    lines = absl::StrCat(
        "A PvP step's request had ",
        text::FormatCount(pvp->request_bytes / pvp->calls(), "byte"),
        " on average.\n", lines);
  }
  if (report.held_back > 0) {
    absl::StrAppend(&lines, "It also includes the wait of ",
                    text::FormatCount(report.held_back, "call"),
                    " that --max-outstanding held back.\n");
  }
  absl::StrAppendFormat(
      &lines, "The generator used %.2f cores, and sent %s over %d ms late.\n",
      generator_cores, text::FormatCount(report.late, "call"),
      load::kLateAfter.count());
  if (GeneratorFellBehind(summary)) {
    lines +=
        "Warning: the generator could not keep up, so the server may be faster "
        "than this.\n";
  }
  return lines;
}

void AddErrors(const LoadReport& report, v1::LoadOutput& out) {
  for (const auto& [cause, failures] : report.errors) {
    const auto [code, reason] = cause;
    const double calls = JsonCount(failures.calls);
    (*out.mutable_errors())[absl::StatusCodeToString(code)] += calls;
    if (reason != v1::REASON_UNSPECIFIED)
      (*out.mutable_reasons())[v1::Reason_Name(reason)] += calls;
  }
}

void AddSteps(const LoadReport& report, v1::LoadOutput& out) {
  for (const ShownStep& shown : kShownSteps) {
    const auto* const steps = CallsOf(shown.kind, report);
    if (steps == nullptr) continue;
    v1::LoadOutput::Steps& row = (*out.mutable_steps())[shown.key];
    row.set_calls(JsonCount(steps->calls()));
    row.set_failed(JsonCount(steps->failed));
    *row.mutable_latency_ms() =
        LatencyRow{steps->latency, steps->failed}.ToProto();
    *row.mutable_success_latency_ms() = LatencyRow{steps->latency}.ToProto();
    row.set_mean_request_bytes(
        JsonCount(steps->request_bytes / steps->calls()));
  }
}

}  // namespace

std::string LoadSummary::Text() const {
  if (report.calls() == 0)
    return ThroughputLines(*this) + "No call was due in the measured time.\n";
  std::string table = LatencyTable(report);
  if (table.find('~') != std::string::npos)
    table += "~ Too few samples: fewer than ten calls lie beyond it.\n";
  return absl::StrCat(ThroughputLines(*this), "\n", table, "\n",
                      FailureTable(report), Caveats(*this));
}

std::string LoadSummary::Json() const {
  const auto rounded = [](double value) {
    return std::round(1000 * value) / 1000;
  };
  v1::LoadOutput out;
  out.set_mode(schedule.closed_loop() ? "closed_loop" : "fixed_rate");
  out.set_rate(static_cast<int32_t>(schedule.rate));
  out.set_max_outstanding(static_cast<int32_t>(schedule.max_outstanding));
  out.set_interrupted(report.interrupted);
  out.set_seconds(MeasuredSeconds(report));
  out.set_calls_per_second(rounded(PerSecond(report.throughput.calls, report)));
  out.set_battles_per_second(
      rounded(PerSecond(report.throughput.battles, report)));
  out.set_calls(JsonCount(report.calls()));
  out.set_succeeded(JsonCount(report.latency.count()));
  out.set_failed(JsonCount(report.failed()));
  out.set_refused(JsonCount(report.refused()));
  AddErrors(report, out);
  AddSteps(report, out);
  out.set_unsent(JsonCount(report.unsent));
  out.set_held_back(JsonCount(report.held_back));
  out.set_latency_from(schedule.closed_loop() ? "sent" : "due");
  *out.mutable_latency_ms() =
      LatencyRow{report.latency, report.failed()}.ToProto();
  *out.mutable_success_latency_ms() = LatencyRow{report.latency}.ToProto();

  v1::LoadOutput::Generator& generator = *out.mutable_generator();
  generator.set_kept_up(!GeneratorFellBehind(*this));
  generator.set_cores(rounded(generator_cores));
  generator.set_late(JsonCount(report.late));
  *generator.mutable_delay_ms() = LatencyRow{report.generator_delay}.ToProto();
  out.mutable_whole_run()->set_calls(JsonCount(report.whole_run.calls));
  out.mutable_whole_run()->set_battles(JsonCount(report.whole_run.battles));
  // MessageJson prints the names of fields, and those cannot hold a dot.
  return absl::StrReplaceAll(MessageJson(out), {{"p99_9", "p99.9"}}) + "\n";
}

}  // namespace lanesim::cli
