#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/stubs/logging.h"
#include "grpc/support/log.h"
#include "service/server/log.h"
#include "service/server/log_throttle.h"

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
void Forward(LogLevel level, std::string_view library, const char* file,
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

// gRPC passes on only errors, unless GRPC_VERBOSITY asks for more.
void ForwardGrpc(gpr_log_func_args* entry) {
  const std::string_view message = entry->message;
  LogLevel level = entry->severity == GPR_LOG_SEVERITY_ERROR ? LogLevel::kWarn
                                                             : LogLevel::kInfo;
  if (message.starts_with("assertion failed")) level = LogLevel::kError;
  Forward(level, "grpc", entry->file, entry->line, message);
}

void ForwardProtobuf(google::protobuf::LogLevel severity, const char* file,
                     int line, const std::string& message) {
  Forward(severity == google::protobuf::LOGLEVEL_FATAL ? LogLevel::kError
                                                       : LogLevel::kWarn,
          "protobuf", file, line, message);
}

}  // namespace

void CaptureLibraryLogs(std::shared_ptr<Log> log) {
  TheCapture().log = std::move(log);
  gpr_set_log_function(ForwardGrpc);
  google::protobuf::SetLogHandler(ForwardProtobuf);
}

}  // namespace lanesim::server
