#include "sim/base/file/file.h"

#include <unistd.h>

#include <array>
#include <fstream>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace lanesim::file {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string TextOrError(const absl::StatusOr<std::string>& text) {
  return text.ok() ? *text : std::string(text.status().message());
}

TEST(ReadTextFile, HoldsItsLimit) {
  const std::string path = testing::TempDir() + "five.txt";
  std::ofstream(path) << "12345";
  EXPECT_EQ(TextOrError(ReadTextFile(path, 5)), "12345");
  EXPECT_EQ(TextOrError(ReadTextFile(path, 4)),
            path + ": is longer than the limit of 4 bytes");
  EXPECT_THAT(TextOrError(ReadTextFile("/dev/zero", 1 << 20)),
              HasSubstr("is longer than the limit"));
}

TEST(ReadTextFile, NamesWhatItCannotRead) {
  EXPECT_EQ(ReadTextFile("no\nfile", 9).status(),
            absl::NotFoundError(
                "no\\nfile: cannot be read: No such file or directory"));
  EXPECT_THAT(TextOrError(ReadTextFile(testing::TempDir(), 9)),
              EndsWith("Is a directory"));
}

TEST(ReadTextFile, ReadsAPipe) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(write(ends[1], "piped", 5), 5);
  close(ends[1]);
  EXPECT_EQ(TextOrError(ReadText(ends[0], "pipe", 5)), "piped");
  close(ends[0]);
}

TEST(InputRecorder, AStoppedOneLeavesItsSuccessorRecording) {
  const std::string path = testing::TempDir() + "input.txt";
  std::ofstream(path) << "text";
  auto first = std::make_unique<InputRecorder>();
  first->Stop();
  InputRecorder second;
  first.reset();
  ASSERT_TRUE(ReadTextFile(path, 9).ok());
  EXPECT_EQ(second.Stop().size(), 1U);
}

}  // namespace
}  // namespace lanesim::file
