// Gives one form to the calls that differ between protobuf 3.21 and its later
// releases. Other code must also allow for a descriptor's names being either
// std::string or absl::string_view.

#ifndef LANESIM_SIM_BASE_COMPAT_PROTOBUF_H_
#define LANESIM_SIM_BASE_COMPAT_PROTOBUF_H_

#include <string>
#include <string_view>

#include "absl/strings/string_view.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/stubs/common.h"
#include "google/protobuf/util/json_util.h"

// From release 22, protobuf uses Abseil's strings and its log.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#define LANESIM_PROTOBUF_USES_ABSEIL
#else
#include "google/protobuf/stubs/logging.h"
#endif

namespace lanesim::compat {

// Receives the errors of protobuf's tokenizer, or of its parser of text.
class TextErrorReceiver : public google::protobuf::io::ErrorCollector {
 private:
  virtual void OnError(int line, int column, std::string_view message) = 0;

#ifdef LANESIM_PROTOBUF_USES_ABSEIL
  void RecordError(int line, int column, absl::string_view message) final {
    OnError(line, column, message);
  }
#else
  void AddError(int line, int column, const std::string& message) final {
    OnError(line, column, message);
  }
#endif
};

// Returns a new message whose parts are on `arena` too. With a null arena, the
// caller owns it.
template <typename Message>
Message* NewOnArena(google::protobuf::Arena* arena) {
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  return google::protobuf::Arena::Create<Message>(arena);
#else
  return google::protobuf::Arena::CreateMessage<Message>(arena);
#endif
}

// Returns the options for JSON with snake_case names. With `defaults`, it also
// has the fields that hold zero or nothing.
google::protobuf::util::JsonPrintOptions SnakeCaseJson(bool defaults);

// While any of these exists, protobuf logs only fatal errors, on any thread.
#ifdef LANESIM_PROTOBUF_USES_ABSEIL
// The same holds for the other users of Abseil's log, such as gRPC.
class LogSilencer {
 public:
  LogSilencer();
  LogSilencer(const LogSilencer&) = delete;
  LogSilencer& operator=(const LogSilencer&) = delete;
  ~LogSilencer();
};
#else
using LogSilencer = google::protobuf::LogSilencer;
#endif

}  // namespace lanesim::compat

#endif  // LANESIM_SIM_BASE_COMPAT_PROTOBUF_H_
