// Holds a value that is built from files, and replaces it when they change.
// While the files are bad, or are still being written, the last good value
// stays in use.
//
//   ASSIGN_OR_RETURN(auto store, ReloadingStore<Keys>::Open(
//                                    {.read = ReadPem, .make = ParseKeys}));
//   store->Get();   // Any thread may get the current value.
//   store->Poll();  // Call this periodically, to pick up changes.

#ifndef LANESIM_SERVICE_SERVER_RELOAD_RELOADING_STORE_H_
#define LANESIM_SERVICE_SERVER_RELOAD_RELOADING_STORE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/reload/file_snapshot.h"
#include "service/server/reload/writer_watch.h"

namespace lanesim::server {

struct ReloadCounts {
  int64_t ok = 0;
  int64_t failed = 0;
  // This is false if the latest load failed, so that an older value is in use.
  bool up_to_date = true;
};

// Thread-safe. Readers never wait for a file.
template <typename Value>
class ReloadingStore {
 public:
  // `read` takes a snapshot of the files, and `make` builds the value from it.
  // Either returns Unavailable for a failure that may go away with time.
  struct Loader {
    std::function<absl::StatusOr<FileSnapshot>()> read;
    std::function<absl::StatusOr<Value>(const FileSnapshot&)> make;
  };

  // Loads the files, and fails if they are bad. It retries an Unavailable for
  // ten seconds, so that a writer can finish.
  static absl::StatusOr<std::shared_ptr<ReloadingStore>> Open(Loader loader) {
    std::shared_ptr<ReloadingStore> store(
        new ReloadingStore(std::move(loader)));
    absl::Status status = store->Reload();
    for (int waits = 0; absl::IsUnavailable(status) && waits < 40; ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
      status = store->Reload();
    }
    if (!status.ok()) return status;
    store->counts_ = {};
    return store;
  }

  // Returns a store that has no files, and whose value never changes.
  static std::shared_ptr<ReloadingStore> Of(Value value) {
    return *Open({.read = [] { return FileSnapshot(); },
                  .make = [value = std::move(value)](
                              const FileSnapshot& /*none*/) { return value; }});
  }

  // Returns the current value, which is never null. Later reloads do not change
  // the returned object.
  std::shared_ptr<const Value> Get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  ReloadCounts counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

  // Loads the files if they have changed, and have then stayed the same since
  // the previous poll. Returns the outcome, or nothing if no load was
  // attempted. The same bad files are reported only once.
  std::optional<absl::Status> Poll() {
    const std::scoped_lock lock(reload_mutex_);
    if (!RereadIsUnchanged()) return std::nullopt;
    // Unchanged files may have become good, as a certificate does when its
    // validity begins.
    if (seen_ == tried_ && !(absl::IsUnavailable(outcome_) && MakeSeen().ok()))
      return std::nullopt;
    return LoadSeen();
  }

  // Loads the files now, changed or not.
  absl::Status Reload() {
    constexpr int kMaxReads = 10;
    const std::scoped_lock lock(reload_mutex_);
    // Two reads must agree, since one alone might span a swap of the files and
    // mix old and new ones.
    for (int reads = 1; !RereadIsUnchanged(); ++reads) {
      if (reads == kMaxReads) {
        seen_ = absl::UnavailableError("the files keep changing");
        break;
      }
    }
    return LoadSeen();
  }

 private:
  explicit ReloadingStore(Loader loader) : loader_(std::move(loader)) {}

  // Reads the files into `seen_`, and returns whether they are unchanged.
  bool RereadIsUnchanged() {
    const absl::StatusOr<FileSnapshot> before =
        std::exchange(seen_, ReadFinished());
    return seen_ == before;
  }

  absl::StatusOr<FileSnapshot> ReadFinished() {
    absl::StatusOr<FileSnapshot> files = loader_.read();
    if (!files.ok()) return files;
    absl::Status status;
    for (const FileContents& file : *files)
      status.Update(writers_.CheckFinished(file.path));
    if (!status.ok()) return status;
    return files;
  }

  absl::StatusOr<Value> MakeSeen() const {
    return seen_.ok() ? loader_.make(*seen_) : seen_.status();
  }

  absl::Status LoadSeen() {
    tried_ = seen_;
    absl::StatusOr<Value> made = MakeSeen();
    const absl::Status status = outcome_ = made.status();
    // After the swap this holds the old value, which is freed outside the lock.
    std::shared_ptr<const Value> other;
    if (status.ok()) other = std::make_shared<const Value>(*std::move(made));
    const std::scoped_lock lock(mutex_);
    if (status.ok()) value_.swap(other);
    ++(status.ok() ? counts_.ok : counts_.failed);
    counts_.up_to_date = status.ok();
    return status;
  }

  const Loader loader_;

  std::mutex reload_mutex_;
  // The latest read, the read that was last loaded, and that load's outcome.
  absl::StatusOr<FileSnapshot> seen_;
  absl::StatusOr<FileSnapshot> tried_;
  absl::Status outcome_;
  WriterWatch writers_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Value> value_;
  ReloadCounts counts_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_RELOAD_RELOADING_STORE_H_
