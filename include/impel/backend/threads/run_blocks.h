// Cuts a range of keys into the blocks of a keyed scan or reduction.
#pragma once

#include "block_heads.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

enum class sharing { none, whole_runs, any_items };

/// Whether folding `n` items by key is costly enough to share out. It times the first few.
template <class T, class Keys, class In, class Equal, class Operator>
bool folds_slowly([[maybe_unused]] const context& c, [[maybe_unused]] const Keys& keys,
                  [[maybe_unused]] const In& in, [[maybe_unused]] index_t n,
                  [[maybe_unused]] Equal& equal, [[maybe_unused]] Operator& op) {
  if constexpr (is_plain_work<Keys, Equal> && is_plain_work<In, Operator> &&
                std::is_arithmetic_v<T>) {
    return false;
  } else {
    return threads::runs_slowly(c, n - 1, n, [&](index_t tries) {
      T sum = static_cast<T>(in[0]);
      for (index_t k = 1; k <= tries; ++k) {
        sum = serial::holds(equal, keys[k - 1], keys[k]) ? serial::combine<T>(op, sum, in[k])
                                                         : static_cast<T>(in[k]);
        threads::keep_alive(sum);
      }
    });
  }
}

/// Where the clock decides, it must not change the rounding: threads then take whole runs, and fold
/// each from the left as one thread would.
template <class T, class Keys, class In, class Equal, class Operator>
sharing how_to_share(const context& c, const Keys& keys, const In& in, index_t n, Equal& equal,
                     Operator& op) {
  if (!c.folds_serially(n, worth_two_passes)) return sharing::any_items;
  if (!threads::folds_slowly<T>(c, keys, in, n, equal, op)) return sharing::none;
  return std::is_integral_v<T> ? sharing::any_items : sharing::whole_runs;
}

/// Blocks of `n` keys, at least one, and which of them start a run.
class run_blocks {
 public:
  template <class Keys, class Equal>
  run_blocks(context& c, const Keys& keys, index_t n, std::size_t item_bytes, Equal& equal,
             sharing how)
      : even_(cut_for_cache(c, 0, n, item_bytes)),
        heads_(c, even_, keys, equal, true),
        starts_(c, how == sharing::whole_runs ? even_.count() + 1 : 0),
        takes_whole_runs_(how == sharing::whole_runs),
        count_(takes_whole_runs_ ? 0 : even_.count()) {
    if (!takes_whole_runs_) return;
    index_t* const starts = starts_.data();
    for (index_t end = starts[0] = 0; end < n; starts[++count_] = end) {
      end = lesser(end + even_.size, n);
      while (end < n && serial::holds(equal, keys[end - 1], keys[end])) ++end;
    }
  }

  index_t count() const { return count_; }

  index_t start_of(index_t block) const {
    return takes_whole_runs_ ? starts_.data()[block] : even_.start_of(block);
  }

  index_t size_of(index_t block) const {
    return takes_whole_runs_ ? start_of(block + 1) - start_of(block) : even_.size_of(block);
  }

  /// The end of the range counts as the start of a run.
  bool starts_run(index_t block) const { return takes_whole_runs_ || heads_[block]; }

  /// A run may be of any length, so blocks of whole runs share the stages as one array.
  index_t stage_size(const context& c) const {
    return takes_whole_runs_ ? divide_up(even_.last, c.width()) : even_.size;
  }

  template <class T>
  T* stage_of(const stages<T>& staged, int worker, index_t block) const {
    return takes_whole_runs_ ? staged.of(0) + start_of(block) : staged.of(worker);
  }

 private:
  blocks even_;
  block_heads heads_;
  buffer<index_t> starts_;
  bool takes_whole_runs_;
  index_t count_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
