// Postpones Ctrl-C and the other signals that ask the program to end, so that
// it does not stop while a temporary file has a name.

#ifndef LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_
#define LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_

namespace lanesim::cli {

// Defers those signals for as long as it lives. A signal that arrives meanwhile
// interrupts any waiting system call, and is raised again when the last
// instance is destroyed. Only one thread may use this class.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_DEFERRED_SIGNALS_H_
