// Reads an ApplyChoiceRequest without parsing its ghosts.
//
// A step may bring a megabyte of candidates, of which one fights. Parsing them
// would take most of the step's time, so they are looked at in place. If any is
// unusual or faulty, the whole request is read as other requests are, so the
// limits and the errors are the same.

#ifndef LANESIM_SERVICE_SERVER_CALLS_STEP_READER_H_
#define LANESIM_SERVICE_SERVER_CALLS_STEP_READER_H_

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/server/calls/prepared_call.h"
#include "service/server/calls/request_reader.h"
#include "sim/run/ghost_chooser.h"
#include "sim/run/steps.h"

namespace lanesim::server {

// `bytes` must outlive the reader. Not thread-safe.
class StepReader final : public run::GhostCandidates {
 public:
  StepReader(std::string_view bytes, const HandlerContext& context)
      : bytes_(bytes),
        reader_(context.options.limits, context.reserve, context.stop) {}

  // Call this first. It returns the request, which may lack its `ghosts`, and
  // which lives as long as the reader.
  absl::StatusOr<const v1::ApplyChoiceRequest*> Read();

  absl::Status ReadGhosts(run::GhostChooser* chooser) override;
  absl::StatusOr<const v1::Deck*> GhostAt(int index) override;

 private:
  // Fills `ghosts_`, and gives the other fields. Returns false if the request
  // is malformed or has too many fields.
  bool Split(std::vector<std::string_view>& other_fields);
  absl::Status ParseWhole();

  const std::string_view bytes_;
  RequestReader reader_;
  std::vector<std::string_view> ghosts_;
  // This is null until the whole request has been parsed.
  v1::ApplyChoiceRequest* whole_ = nullptr;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_STEP_READER_H_
