#include "service/cli/print/load_summary.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "service/cli/print/text_table.h"
#include "service/load/generator.h"
#include "service/load/histogram.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {
namespace {

using ::lanesim::load::LoadReport;

struct ShownPercentile {
  const char* name;
  int per_mille;
  // With fewer samples than this, fewer than ten lie beyond it.
  int64_t samples_needed;
};

constexpr std::array<ShownPercentile, 4> kShownPercentiles = {{
    {"p50", 500, 20},
    {"p99", 990, 1000},
    {"p99.9", 999, 10'000},
    {"max", 1000, 0},
}};

// One row of percentiles. Failed calls rank as slower than any other.
struct LatencyRow {
  int64_t samples() const { return histogram.count() + failed; }

  std::optional<double> Milliseconds(const ShownPercentile& shown) const {
    const auto time = histogram.Percentile(shown.per_mille, failed);
    if (!time.has_value()) return std::nullopt;
    return std::chrono::duration<double, std::milli>(*time).count();
  }

  TextTable::Row Row(const std::string& label) const {
    TextTable::Row row = {label, FormatInteger(samples())};
    if (samples() == 0) return row;
    for (const ShownPercentile& shown : kShownPercentiles) {
      const std::optional<double> ms = Milliseconds(shown);
      row.push_back((samples() < shown.samples_needed ? "~" : "") +
                    (ms.has_value() ? absl::StrFormat("%.3f", *ms) : "failed"));
    }
    return row;
  }

  std::string Json() const {
    std::string json = absl::StrCat(R"({"samples":)", samples());
    std::vector<std::string> unsure;
    for (const ShownPercentile& shown : kShownPercentiles) {
      const std::string name = text::Quote(shown.name);
      const std::optional<double> ms = Milliseconds(shown);
      absl::StrAppend(&json, ",", name, ":",
                      ms.has_value() ? absl::StrFormat("%.6f", *ms) : "null");
      if (samples() < shown.samples_needed) unsure.push_back(name);
    }
    return absl::StrCat(json, R"(,"too_few_samples":[)",
                        absl::StrJoin(unsure, ","), "]}");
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
  // One thread sends every call, and this is close to all that it can have.
  constexpr double kBusyCores = 0.9;
  // Of a closed loop's calls, the share that may be with the generator.
  constexpr double kMaxIdleShare = 0.1;
  const auto& [schedule, report, generator_cores] = summary;
  if (generator_cores > kBusyCores) return true;
  if (schedule.closed_loop()) {
    return report.total_delay / schedule.max_outstanding >
           kMaxIdleShare * report.measured;
  }
  // Enough to have moved the p99.
  return report.late * 100 > report.generator_delay.count();
}

std::string ThroughputLines(const LoadSummary& summary) {
  const auto& [schedule, report, generator_cores] = summary;
  const std::string outstanding = FormatInteger(schedule.max_outstanding);
  std::string lines =
      schedule.closed_loop()
          ? absl::StrCat("Closed loop, ", outstanding, " outstanding")
          : absl::StrCat("Fixed rate, ", FormatCount(schedule.rate, "call"),
                         " a second, at most ", outstanding, " outstanding");
  absl::StrAppend(&lines, report.interrupted ? "; interrupted.\n" : ".\n");
  if (report.measured.count() == 0) return lines;
  return absl::StrFormat(
      "%s%s, in %.1f calls a second.\n", lines,
      ThroughputText(report.throughput.battles, MeasuredSeconds(report)),
      PerSecond(report.throughput.calls, report));
}

std::string LatencyTable(const LoadReport& report) {
  std::vector<TextTable::Column> columns = {
      {"Milliseconds", TextTable::Align::kLeft}, {"Calls"}};
  for (const ShownPercentile& shown : kShownPercentiles) {
    columns.push_back({shown.name});
  }
  std::vector<TextTable::Row> rows = {
      LatencyRow{report.latency, report.failed()}.Row("Latency")};
  if (report.failed() > 0) {
    rows.push_back(LatencyRow{report.latency}.Row("Successes alone"));
  }
  rows.push_back(LatencyRow{report.generator_delay}.Row("Generator's delay"));
  return TextTable(columns).Format(rows);
}

std::string FailureTable(const LoadReport& report) {
  if (report.failed() == 0) return "No call failed.\n";
  std::vector<TextTable::Row> rows;
  rows.reserve(report.errors.size() + 1);
  for (const auto& [code, failures] : report.errors) {
    rows.push_back({absl::StatusCodeToString(code),
                    FormatInteger(failures.calls),
                    text::Escape(failures.first_message)});
  }
  if (report.unsent > 0) {
    rows.push_back({"Never sent", FormatInteger(report.unsent)});
  }
  return TextTable({{"Failure", TextTable::Align::kLeft},
                    {"Calls"},
                    {"First message", TextTable::Align::kLeft}})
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
  if (report.held_back > 0) {
    absl::StrAppend(&lines, "It also includes the wait of ",
                    FormatCount(report.held_back, "call"),
                    " that --max-outstanding held back.\n");
  }
  absl::StrAppendFormat(
      &lines, "The generator used %.2f cores, and sent %s over %d ms late.\n",
      generator_cores, FormatCount(report.late, "call"),
      load::kLateAfter.count());
  if (GeneratorFellBehind(summary)) {
    lines +=
        "Warning: the generator could not keep up, so the server may be faster "
        "than this.\n";
  }
  return lines;
}

}  // namespace

std::string LoadSummary::Text() const {
  if (report.calls() == 0) {
    return ThroughputLines(*this) + "No call was due in the measured time.\n";
  }
  std::string table = LatencyTable(report);
  if (table.find('~') != std::string::npos) {
    table += "~ Too few samples: fewer than ten calls lie beyond it.\n";
  }
  return absl::StrCat(ThroughputLines(*this), "\n", table, "\n",
                      FailureTable(report), Caveats(*this));
}

std::string LoadSummary::Json() const {
  const auto truth = [](bool value) { return value ? "true" : "false"; };
  std::vector<std::string> errors;
  errors.reserve(report.errors.size());
  for (const auto& [code, failures] : report.errors) {
    errors.push_back(absl::StrCat(text::Quote(absl::StatusCodeToString(code)),
                                  ":", failures.calls));
  }
  std::string json = absl::StrFormat(
      R"({"mode":"%s","rate":%d,"max_outstanding":%d,"interrupted":%s,)",
      schedule.closed_loop() ? "closed_loop" : "fixed_rate", schedule.rate,
      schedule.max_outstanding, truth(report.interrupted));
  absl::StrAppendFormat(
      &json,
      R"("seconds":%.9f,"calls_per_second":%.3f,"battles_per_second":%.3f,)",
      MeasuredSeconds(report), PerSecond(report.throughput.calls, report),
      PerSecond(report.throughput.battles, report));
  absl::StrAppendFormat(
      &json, R"("calls":%d,"succeeded":%d,"failed":%d,"refused":%d,)",
      report.calls(), report.latency.count(), report.failed(),
      report.refused());
  absl::StrAppendFormat(&json, R"("errors":{%s},"unsent":%d,"held_back":%d,)",
                        absl::StrJoin(errors, ","), report.unsent,
                        report.held_back);
  absl::StrAppendFormat(
      &json, R"("latency_from":"%s","latency_ms":%s,"success_latency_ms":%s,)",
      schedule.closed_loop() ? "sent" : "due",
      LatencyRow{report.latency, report.failed()}.Json(),
      LatencyRow{report.latency}.Json());
  absl::StrAppendFormat(
      &json,
      R"("generator":{"kept_up":%s,"cores":%.3f,"late":%d,"delay_ms":%s},)",
      truth(!GeneratorFellBehind(*this)), generator_cores, report.late,
      LatencyRow{report.generator_delay}.Json());
  absl::StrAppendFormat(&json, R"("whole_run":{"calls":%d,"battles":%d}})",
                        report.whole_run.calls, report.whole_run.battles);
  return json + "\n";
}

}  // namespace lanesim::cli
