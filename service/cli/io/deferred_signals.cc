#include "service/cli/io/deferred_signals.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>

namespace lanesim::cli {
namespace {

constexpr std::array kHeldSignals = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

int hold_count = 0;
std::atomic<int> held_signal = 0;
std::array<struct sigaction, kHeldSignals.size()> actions_before_hold;

}  // namespace

// A signal mask would not do, since any other thread could take the signal.
DeferredSignals::DeferredSignals() {
  if (hold_count++ > 0) return;
  struct sigaction note = {};
  note.sa_handler = [](int number) { held_signal = number; };
  for (size_t i = 0; i < kHeldSignals.size(); ++i) {
    sigaction(kHeldSignals[i], nullptr, &actions_before_hold[i]);
    if (actions_before_hold[i].sa_handler != SIG_IGN)
      sigaction(kHeldSignals[i], &note, nullptr);
  }
}

DeferredSignals::~DeferredSignals() {
  if (--hold_count > 0) return;
  for (size_t i = 0; i < kHeldSignals.size(); ++i)
    sigaction(kHeldSignals[i], &actions_before_hold[i], nullptr);
  if (const int number = held_signal.exchange(0)) std::raise(number);
}

}  // namespace lanesim::cli
