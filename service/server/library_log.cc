#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "grpc/support/log.h"
#include "service/server/log.h"
#include "service/server/log_throttle.h"
#include "sim/base/compat/protobuf.h"

#ifdef LANESIM_PROTOBUF_USES_ABSEIL
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_entry.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#endif
#if __has_include("grpcpp/version_info.h")
#include "grpcpp/version_info.h"
#endif

namespace lanesim::server {
namespace {

struct Capture {
  std::shared_ptr<Log> log;
  // Warnings are rate-limited, since any peer can cause them with bad input.
  LogThrottle warnings;
};

// The state is never destroyed, since gRPC's threads outlive main().
Capture& TheCapture() {
  static auto* const kCapture = new Capture;
  return *kCapture;
}

// LogLevel::kError means that the library is about to abort.
void Forward(LogLevel level, std::string_view library, absl::string_view file,
             int line, std::string_view message) {
  Capture& capture = TheCapture();
  const std::string source = absl::StrCat(file, ":", line);
  std::vector<LogField> fields = {
      {"library", library}, {"source", source}, {"message", message}};
  if (level == LogLevel::kWarn) {
    capture.warnings.Write(*capture.log, level, "library", std::move(fields));
    return;
  }
  capture.log->Write(level, "library", fields);
  if (level == LogLevel::kError) capture.log->Flush();
}

// From 1.65, gRPC writes to Abseil's log, which CaptureProtobufAndAbseil takes
// over.
#if GRPC_CPP_VERSION_MINOR >= 65
void CaptureGrpc() {}
#else
// gRPC passes on only errors, unless GRPC_VERBOSITY asks for more.
void ForwardGrpc(gpr_log_func_args* entry) {
  const std::string_view message = entry->message;
  LogLevel level = entry->severity == GPR_LOG_SEVERITY_ERROR ? LogLevel::kWarn
                                                             : LogLevel::kInfo;
  if (message.starts_with("assertion failed")) level = LogLevel::kError;
  Forward(level, "grpc", entry->file, entry->line, message);
}

void CaptureGrpc() { gpr_set_log_function(ForwardGrpc); }
#endif

#ifdef LANESIM_PROTOBUF_USES_ABSEIL
class AbseilForwarder final : public absl::LogSink {
  void Send(const absl::LogEntry& entry) override {
    LogLevel level = LogLevel::kInfo;
    if (entry.log_severity() >= absl::LogSeverity::kWarning)
      level = LogLevel::kWarn;
    if (entry.log_severity() == absl::LogSeverity::kFatal)
      level = LogLevel::kError;
    const absl::string_view file = entry.source_filename();
    Forward(level,
            absl::StrContains(file, "google/protobuf/") ? "protobuf" : "grpc",
            file, entry.source_line(), entry.text_message());
  }
};

void CaptureProtobufAndAbseil() {
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(new AbseilForwarder);
}
#else
void ForwardProtobuf(google::protobuf::LogLevel severity, const char* file,
                     int line, const std::string& message) {
  Forward(severity == google::protobuf::LOGLEVEL_FATAL ? LogLevel::kError
                                                       : LogLevel::kWarn,
          "protobuf", file, line, message);
}

void CaptureProtobufAndAbseil() {
  google::protobuf::SetLogHandler(ForwardProtobuf);
}
#endif

}  // namespace

void CaptureLibraryLogs(std::shared_ptr<Log> log) {
  TheCapture().log = std::move(log);
  CaptureGrpc();
  CaptureProtobufAndAbseil();
}

}  // namespace lanesim::server
