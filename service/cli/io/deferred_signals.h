// Postpones Ctrl-C and the other signals that ask the program to end, so that
// it does not stop while a temporary file has a name.

#ifndef LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_
#define LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_

namespace lanesim::cli {

// A signal that arrives meanwhile is raised again when the last hold ends. It
// interrupts a system call that is waiting. Only one thread may make holds.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_
