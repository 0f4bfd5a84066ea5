// Holds a value that is made from files, and replaces it when they change. Bad
// files leave the last good value in place.
//
//   auto store = Store<Words>::Open({.read = ReadWords, .make = MakeWords});
//   (*store)->Get();   // On any thread.
//   (*store)->Poll();  // Now and then.

#ifndef LANESIM_SERVICE_SERVER_STORE_H_
#define LANESIM_SERVICE_SERVER_STORE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/files.h"

namespace lanesim::server {

struct ReloadCounts {
  int64_t ok = 0;
  int64_t failed = 0;
  // Whether the value in use is that of the files as last loaded.
  bool up_to_date = true;
};

// Thread-safe. Readers never wait for a file.
template <typename Value>
class Store {
 public:
  struct Source {
    std::function<absl::StatusOr<Files>()> read;
    std::function<absl::StatusOr<Value>(const Files&)> make;
  };

  // Fails if the files are bad now.
  static absl::StatusOr<std::shared_ptr<Store>> Open(Source source) {
    std::shared_ptr<Store> store(new Store(std::move(source)));
    if (absl::Status status = store->Reload(); !status.ok()) return status;
    store->counts_ = {};
    return store;
  }

  // One without files, whose value never changes.
  static std::shared_ptr<Store> Of(Value value) {
    return *Open({.read = [] { return Files(); },
                  .make = [value = std::move(value)](
                              const Files& /*none*/) { return value; }});
  }

  // Never null, and unchanged by later reloads.
  std::shared_ptr<const Value> Get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  ReloadCounts counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
  }

  // Loads the files if they have changed and then stayed the same since the
  // last poll, so that a writer has that long to finish. Nothing if it did not
  // try; the same bad files are tried once.
  std::optional<absl::Status> Poll() {
    const std::scoped_lock lock(reload_mutex_);
    if (!ReadsTheSame() || seen_ == tried_) return std::nullopt;
    return LoadSeen();
  }

  // Loads the files now, changed or not.
  absl::Status Reload() {
    constexpr int kMaxReads = 10;
    const std::scoped_lock lock(reload_mutex_);
    // One read might fall across a swap, and hold files from both sides of it.
    for (int reads = 1; !ReadsTheSame(); ++reads) {
      if (reads == kMaxReads) {
        seen_ = absl::UnavailableError("the files keep changing");
        break;
      }
    }
    return LoadSeen();
  }

 private:
  explicit Store(Source source) : source_(std::move(source)) {}

  bool ReadsTheSame() {
    const absl::StatusOr<Files> before = std::exchange(seen_, source_.read());
    return seen_ == before;
  }

  absl::Status LoadSeen() {
    tried_ = seen_;
    absl::StatusOr<Value> made =
        seen_.ok() ? source_.make(*seen_) : seen_.status();
    const absl::Status status = made.status();
    // After the swap it holds the old value, which is freed outside the lock.
    std::shared_ptr<const Value> other;
    if (status.ok()) other = std::make_shared<const Value>(*std::move(made));
    const std::scoped_lock lock(mutex_);
    if (status.ok()) value_.swap(other);
    ++(status.ok() ? counts_.ok : counts_.failed);
    counts_.up_to_date = status.ok();
    return status;
  }

  const Source source_;

  std::mutex reload_mutex_;
  absl::StatusOr<Files> seen_;
  absl::StatusOr<Files> tried_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Value> value_;
  ReloadCounts counts_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_STORE_H_
