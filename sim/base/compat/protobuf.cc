#include "sim/base/compat/protobuf.h"

#ifdef LANESIM_PROTOBUF_USES_ABSEIL
#include <mutex>

#include "absl/base/log_severity.h"
#include "absl/log/globals.h"
#endif

namespace lanesim::compat {

google::protobuf::util::JsonPrintOptions SnakeCaseJson(bool defaults) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = defaults;
#else
  options.always_print_primitive_fields = defaults;
#endif
  return options;
}

#ifdef LANESIM_PROTOBUF_USES_ABSEIL
namespace {

// Abseil has one level for the process, which the last silencer restores.
std::mutex silence_mutex;
int silencers = 0;
absl::LogSeverityAtLeast level_before_silence;

}  // namespace

LogSilencer::LogSilencer() {
  const std::scoped_lock lock(silence_mutex);
  if (silencers++ > 0) return;
  level_before_silence = absl::MinLogLevel();
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
}

LogSilencer::~LogSilencer() {
  const std::scoped_lock lock(silence_mutex);
  if (--silencers == 0) absl::SetMinLogLevel(level_before_silence);
}
#endif

}  // namespace lanesim::compat
