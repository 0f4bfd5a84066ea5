// Replaces a thread_local scratch object in code that may pause while it uses
// that object.
//
//   const ThreadCached<engine::Battle> battle;
//   battle->Start(setting, a, b, seed);
//
// A plain thread_local would be overwritten by the work that runs during the
// pause. So the constructor takes the object out of the thread's cache, or
// makes a new one, and the destructor puts it into the cache of the thread that
// it is then on. The object is in whatever state its last user left it.

#ifndef LANESIM_SIM_BASE_FIBER_THREAD_CACHED_H_
#define LANESIM_SIM_BASE_FIBER_THREAD_CACHED_H_

#include <memory>
#include <utility>

namespace lanesim::fiber {

template <typename T>
class ThreadCached {
 public:
  ThreadCached() {
    SwapWithThread(object_);
    if (object_ == nullptr) object_ = std::make_unique<T>();
  }
  // Uses `object` and not the cached one. The destructor caches it as usual.
  explicit ThreadCached(std::unique_ptr<T> object)
      : object_(std::move(object)) {}
  ThreadCached(const ThreadCached&) = delete;
  ThreadCached& operator=(const ThreadCached&) = delete;
  ~ThreadCached() {
    if (object_ != nullptr) SwapWithThread(object_);
  }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_.get(); }

  // Hands the object to the caller, so that it is not cached.
  std::unique_ptr<T> Release() { return std::move(object_); }

 private:
  // This is never inlined, because the compiler would keep the address of the
  // thread's variable across a pause.
  [[gnu::noinline]] static void SwapWithThread(std::unique_ptr<T>& object) {
    thread_local std::unique_ptr<T> spare;
    spare.swap(object);
  }

  std::unique_ptr<T> object_;
};

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_THREAD_CACHED_H_
