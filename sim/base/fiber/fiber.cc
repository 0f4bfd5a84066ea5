#include "sim/base/fiber/fiber.h"

#include <ucontext.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "absl/base/config.h"
#include "absl/functional/function_ref.h"
#include "sim/base/fiber/pause.h"

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/common_interface_defs.h>
#endif
#ifdef ABSL_HAVE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace lanesim::fiber {
namespace {

constexpr size_t kStackBytes = 512 << 10;

// Holds a stack, and the registers with which the code on it resumes.
struct ResumePoint {
  ucontext_t registers = {};
  // The sanitizers must be told of each change of stacks.
  const void* stack = nullptr;
  size_t stack_bytes = 0;
  void* asan_frames = nullptr;
  void* tsan_fiber = nullptr;
};

// Completes a switch from `from`. It must be the first call on the stack of
// `self`.
void FinishSwitch([[maybe_unused]] ResumePoint& self,
                  [[maybe_unused]] ResumePoint& from) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __sanitizer_finish_switch_fiber(self.asan_frames, &from.stack,
                                  &from.stack_bytes);
#endif
}

// Resumes `to`, and returns when it switches back, unless `for_good` is set.
void Switch(ResumePoint& self, ResumePoint& to,
            [[maybe_unused]] bool for_good = false) {
  // This does what swapcontext does, about which ASan would print a warning
  // into the server's log. getcontext returns again at the switch back.
  volatile bool back = false;
  getcontext(&self.registers);
  if (back) {
    FinishSwitch(self, to);
    return;
  }
  back = true;
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __sanitizer_start_switch_fiber(for_good ? nullptr : &self.asan_frames,
                                 to.stack, to.stack_bytes);
#endif
#ifdef ABSL_HAVE_THREAD_SANITIZER
  self.tsan_fiber = __tsan_get_current_fiber();
  __tsan_switch_to_fiber(to.tsan_fiber, 0);
#endif
  setcontext(&to.registers);
}

}  // namespace

class Fiber::Context final : private PauseHandler {
 public:
  Context() {
    getcontext(&inside_.registers);
    inside_.stack = inside_.registers.uc_stack.ss_sp = stack_.get();
    inside_.stack_bytes = inside_.registers.uc_stack.ss_size = kStackBytes;
    makecontext(&inside_.registers, &RunTasks, 0);
#ifdef ABSL_HAVE_THREAD_SANITIZER
    inside_.tsan_fiber = __tsan_create_fiber(0);
#endif
  }

  ~Context() {
    // Without a task, RunTasks leaves its stack for good.
    Enter();
#ifdef ABSL_HAVE_THREAD_SANITIZER
    __tsan_destroy_fiber(inside_.tsan_fiber);
#endif
  }

  void Assign(std::function<void()> task, std::stop_token stop) {
    task_ = std::move(task);
    stop_ = std::move(stop);
  }

  bool Run(absl::FunctionRef<bool()> should_pause) {
    should_pause_ = &should_pause;
    paused_ = false;
    Enter();
    should_pause_ = nullptr;
    return !paused_;
  }

 private:
  static void RunTasks() noexcept {
    // makecontext cannot pass a pointer.
    auto& self = static_cast<Context&>(*ScopedPauseHandler::Current());
    FinishSwitch(self.inside_, self.outside_);
    while (self.task_) {
      // The task is destroyed here too, so that its destructors may pause.
      std::exchange(self.task_, nullptr)();
      Switch(self.inside_, self.outside_);
    }
    Switch(self.inside_, self.outside_, /*for_good=*/true);
  }

  void Enter() {
    const ScopedPauseHandler handler(this);
    Switch(outside_, inside_);
  }

  void MayPause() override {
    if (!(*should_pause_)()) return;
    paused_ = true;
    Switch(inside_, outside_);
  }

  bool StopRequested() const override { return stop_.stop_requested(); }

  // Only the pages that are used take memory. A guard page would cost each
  // fiber two of the 65,530 mappings that Linux allows a process.
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch every page.
  const std::unique_ptr<char[]> stack_{new char[kStackBytes]};
  ResumePoint inside_;
  // This is where the caller of Run resumes.
  ResumePoint outside_;
  std::function<void()> task_;
  std::stop_token stop_;
  const absl::FunctionRef<bool()>* should_pause_ = nullptr;
  bool paused_ = false;
};

Fiber::Fiber() : context_(std::make_unique<Context>()) {}
Fiber::~Fiber() = default;

void Fiber::Assign(std::function<void()> task, std::stop_token stop) {
  context_->Assign(std::move(task), std::move(stop));
}

bool Fiber::Run(absl::FunctionRef<bool()> should_pause) {
  return context_->Run(should_pause);
}

}  // namespace lanesim::fiber
