#include "service/server/calls/step_reader.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/server/calls/method.h"
#include "sim/base/fiber/containers.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/wire/wire_format.h"
#include "sim/catalog/deck_view.h"

namespace lanesim::server {
namespace {

constexpr int kMaxCandidates = 1000;
// A client's library writes each of the other fields at most once.
constexpr size_t kMaxOtherStepFields = 16;

}  // namespace

absl::StatusOr<const v1::ApplyChoiceRequest*> StepReader::Read() {
  std::vector<std::string_view> other_fields;
  if (!Split(other_fields) || ghosts_.empty()) {
    RETURN_IF_ERROR(ParseWhole());
    return whole_;
  }
  std::string rest;
  for (const std::string_view field : other_fields) fiber::Append(rest, field);
  auto& request = reader_.New<v1::ApplyChoiceRequest>();
  RETURN_IF_ERROR(reader_.Read(Method::kApplyChoice, rest, request));
  return &request;
}

absl::Status StepReader::ReadGhosts(run::GhostChooser* chooser) {
  catalog::DeckView view;
  const int count = whole_ != nullptr ? whole_->ghosts_size()
                                      : static_cast<int>(ghosts_.size());
  for (int i = 0; i < count; ++i) {
    fiber::MayPause();
    if (fiber::StopRequested()) return absl::CancelledError("stopped");
    if (whole_ == nullptr && view.Read(ghosts_[i])) {
      if (chooser != nullptr) chooser->Add(view);
      continue;
    }
    RETURN_IF_ERROR(ParseWhole());
    if (chooser != nullptr) chooser->Add(whole_->ghosts(i));
  }
  return absl::OkStatus();
}

absl::StatusOr<const v1::Deck*> StepReader::GhostAt(int index) {
  if (whole_ == nullptr) {
    auto& deck = reader_.New<v1::Deck>();
    if (deck.ParseFromArray(ghosts_[index].data(),
                            static_cast<int>(ghosts_[index].size())))
      return &deck;
  }
  RETURN_IF_ERROR(ParseWhole());
  return &whole_->ghosts(index);
}

bool StepReader::Split(std::vector<std::string_view>& other_fields) {
  constexpr uint32_t kGhostTag =
      wire::DelimitedTag(v1::ApplyChoiceRequest::kGhostsFieldNumber);
  for (std::string_view rest = bytes_; !rest.empty();) {
    const std::string_view from = rest;
    uint64_t tag = 0;
    uint64_t number = 0;
    std::string_view payload;
    if (!wire::TakeVarint(rest, tag) ||
        !wire::TakeValue(tag, rest, number, payload))
      return false;
    if (tag == kGhostTag) {
      ghosts_.push_back(payload);
    } else {
      other_fields.push_back(from.substr(0, from.size() - rest.size()));
    }
    if (std::ssize(ghosts_) > kMaxCandidates ||
        other_fields.size() > kMaxOtherStepFields)
      return false;
  }
  return true;
}

absl::Status StepReader::ParseWhole() {
  if (whole_ != nullptr) return absl::OkStatus();
  whole_ = &reader_.New<v1::ApplyChoiceRequest>();
  RETURN_IF_ERROR(reader_.Read(Method::kApplyChoice, bytes_, *whole_));
  if (whole_->ghosts_size() <= kMaxCandidates) return absl::OkStatus();
  return text::FieldError(v1::REASON_REQUEST_TOO_LARGE, "ghosts",
                          whole_->ghosts_size(),
                          absl::StrCat("may hold at most ", kMaxCandidates),
                          absl::StatusCode::kResourceExhausted);
}

}  // namespace lanesim::server
