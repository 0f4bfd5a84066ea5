// Provides the helpers that the catalog's tests share.

#ifndef LANESIM_TESTS_SIM_CATALOG_HELPERS_H_
#define LANESIM_TESTS_SIM_CATALOG_HELPERS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace lanesim::catalog {

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message))
      << text;
  return message;
}

// Returns the message of an InvalidArgument, or "" for a value.
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  EXPECT_TRUE(result.ok() || absl::IsInvalidArgument(result.status()))
      << result.status();
  return std::string(result.status().message());
}

}  // namespace lanesim::catalog

#endif  // LANESIM_TESTS_SIM_CATALOG_HELPERS_H_
