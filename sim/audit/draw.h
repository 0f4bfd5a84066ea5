// The choices of a search: the same ones in every run, on every platform.

#ifndef LANESIM_SIM_AUDIT_DRAW_H_
#define LANESIM_SIM_AUDIT_DRAW_H_

#include <cstdint>
#include <random>

namespace lanesim::audit {

// Not thread-safe. Draw at most once in a call's arguments, since compilers
// differ in their order.
class Draw {
 public:
  // Both ends are included.
  int32_t Between(int32_t least, int32_t most) {
    return least + static_cast<int32_t>(
                       bits_() % static_cast<uint64_t>(most - least + 1));
  }

  bool OneIn(int32_t n) { return Between(1, n) == 1; }

  // `choices` must not be empty.
  const auto& From(const auto& choices) {
    return choices[Between(0, static_cast<int32_t>(choices.size()) - 1)];
  }

 private:
  // The standard fixes this engine's numbers, but not those of a distribution.
  std::mt19937_64 bits_;
};

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_DRAW_H_
