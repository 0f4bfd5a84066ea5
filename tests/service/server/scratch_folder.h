// An empty folder for one test, and the files that the test puts there.

#ifndef LANESIM_TESTS_SERVICE_SERVER_SCRATCH_FOLDER_H_
#define LANESIM_TESTS_SERVICE_SERVER_SCRATCH_FOLDER_H_

#include <filesystem>
#include <fstream>
#include <string>

#include "gtest/gtest.h"

namespace lanesim::server {

class ScratchFolder {
 public:
  ScratchFolder()
      : path_(testing::TempDir() + "/" +
              testing::UnitTest::GetInstance()->current_test_info()->name()) {
    std::filesystem::remove_all(path_);
    std::filesystem::create_directories(path_);
  }

  const std::filesystem::path& path() const { return path_; }

  // Writes a file in place, and creates any folders that `name` needs.
  void Put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name) << text;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace lanesim::server

#endif  // LANESIM_TESTS_SERVICE_SERVER_SCRATCH_FOLDER_H_
