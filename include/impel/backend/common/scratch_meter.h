// Counts the bytes that calls have taken from a scratch pool, against the pool's limit.
#pragma once

#include "../../core/error.h"
#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Any thread may use it. It uses the compilers' builtins, since <atomic> is slow to compile.
class scratch_meter {
 public:
  static constexpr std::size_t no_limit = ~std::size_t{0};

  /// False, with nothing counted, if that would pass the limit.
  bool try_take(std::size_t bytes) {
    if (!try_reserve(bytes)) return false;
    note_peak();
    return true;
  }

  /// The same for memory that may yet be refused, and so is no part of the peak.
  bool try_reserve(std::size_t bytes) {
    std::size_t before = in_use();
    do {
      if (bytes > limit() - lesser(limit(), before)) return false;
    } while (!replace(in_use_, before, before + bytes));
    return true;
  }

  void note_peak() {
    const std::size_t now = in_use();
    for (std::size_t most = peak(); most < now;) {
      if (replace(peak_, most, now)) break;
    }
  }

  /// The error for a refused `try_take`.
  IMPEL_COLD bad_alloc over_limit(std::size_t bytes) const {
    return bad_alloc("impel: cannot take " + std::to_string(bytes) + " bytes of scratch with " +
                     std::to_string(in_use()) + " in use, since the pool's limit is " +
                     std::to_string(limit()) + "; raise it with scratch_pool::set_limit");
  }

  void give_back(std::size_t bytes) { __atomic_fetch_sub(&in_use_, bytes, __ATOMIC_RELAXED); }

  std::size_t in_use() const { return __atomic_load_n(&in_use_, __ATOMIC_RELAXED); }
  std::size_t peak() const { return __atomic_load_n(&peak_, __ATOMIC_RELAXED); }
  std::size_t limit() const { return __atomic_load_n(&limit_, __ATOMIC_RELAXED); }

  void reset_peak() { __atomic_store_n(&peak_, in_use(), __ATOMIC_RELAXED); }
  void set_limit(std::size_t bytes) { __atomic_store_n(&limit_, bytes, __ATOMIC_RELAXED); }

 private:
  static bool replace(std::size_t& word, std::size_t& expected, std::size_t value) {
    return __atomic_compare_exchange_n(&word, &expected, value, true, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
  }

  std::size_t in_use_ = 0;
  std::size_t peak_ = 0;
  std::size_t limit_ = no_limit;
};

}  // namespace detail
IMPEL_NAMESPACE_END
