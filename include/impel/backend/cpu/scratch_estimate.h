// Stands in for the CPU backends in a size query: each primitive counts the most scratch that its
// serial and threaded forms take, and does no work.
//
// These are bounds, since what a CPU primitive takes depends on the data and on the clock.
#pragma once

#include "../../execution/arena.h"
#include "memory/elements.h"
#include "schedule/context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::estimate {

template <class View>
constexpr index_t item_bytes() {
  if constexpr (is_view<View>) {
    return sizeof(view_value_t<View>);
  } else {
    return 0;
  }
}

class context : public serial::cpu_context {
 public:
  /// As in a GPU's dry run, a count is what `assume` says and any other result is zero.
  template <class T>
  class result_slot {
   public:
    explicit result_slot(context& /*call*/) {}
    drop_result sink() const { return {}; }

    void assume(index_t most) { count_ = most; }

    T take() const {
      if constexpr (std::is_same_v<T, index_t>) {
        return count_;
      } else if constexpr (std::is_default_constructible_v<T>) {
        return T();
      } else {
        static_assert(std::is_trivially_copyable_v<T>,
                      "impel: workspace_size needs a result type with a default constructor.");
        alignas(T) unsigned char zeros[sizeof(T)] = {};
        return *std::launder(reinterpret_cast<T*>(zeros));
      }
    }

   private:
    index_t count_ = 0;
  };

  context(const scratch_source& source, const serial::context& /*real*/)
      : cpu_context(without_workspace(source)), arena_(*source.workspace) {}

  context(const scratch_source& source, const threads::context& real)
      : cpu_context(without_workspace(source)),
        arena_(*source.workspace),
        threads_(real.width()),
        grain_(real.grain()) {}

  /// 0 for a serial backend.
  index_t thread_count() const { return threads_; }

  /// Counts `bytes`, in a few blocks that are each aligned for elements of `item` bytes.
  void need(index_t bytes, index_t item) const {
    constexpr index_t most_blocks = 8;
    if (bytes == 0) return;
    const auto total =
        static_cast<std::size_t>(bytes + most_blocks * (index_t{arena::granule} + item));
    arena_.give_back(arena_.take(total), total);
  }

  /// The tables that have an entry for each block of a range.
  index_t tables(index_t n, index_t item) const {
    if (threads_ == 0) return 0;
    const index_t blocks =
        grain_ > 0 ? n / grain_ : 16 * larger<index_t>(threads_, 32) + n * item / 65536;
    return (lesser(blocks, n) + 2) * (2 * item + 64);
  }

  /// Those, and two stages for each thread.
  index_t tables_and_stages(index_t n, index_t item) const {
    const index_t staged = lesser(n, grain_ > 0 ? grain_ : (index_t{256} << 10) / item) + 2;
    return tables(n, item) + threads_ * 2 * (staged * item + 128);
  }

 private:
  static scratch_source without_workspace(scratch_source source) {
    source.workspace = nullptr;
    return source;
  }

  arena& arena_;
  index_t threads_ = 0;
  index_t grain_ = 0;
};

/// A second copy of the rows, the positions that stand in for heavy values, and for each thread a
/// cache buffer and two rows of counts.
template <class Key, class Values>
index_t sort_bytes(const context& c, index_t n) {
  constexpr index_t key = sizeof(Key);
  index_t row = key + item_bytes<Values>();
  if constexpr (is_view<Values>) row += serial::is_small<view_value_t<Values>> ? 0 : 16;
  const index_t write_buffers = 2048 * larger<index_t>(16, 64 / key) * lesser<index_t>(row, 64);
  index_t cache_buffer =
      n * row > (index_t{128} << 10) ? larger(write_buffers, index_t{1} << 20) : 0;
  // The vector form for keys of 4 bytes has a cache buffer at any length.
  if (key == 4 && !is_view<Values>)
    cache_buffer = larger(cache_buffer, 14 * lesser<index_t>(n, 98304) + 4096);
  return n * row + larger<index_t>(c.thread_count(), 1) * cache_buffer +
         c.thread_count() * (index_t{64} << 10) + c.tables(n, 0);
}

template <class... Args>
void run_bulk(context& /*c*/, const Args&... /*args*/) {}
template <class... Args>
void run_copy(context& /*c*/, const Args&... /*args*/) {}
template <class... Args>
void run_find(context& /*c*/, const Args&... /*args*/) {}
template <class... Args>
void run_exact_sum(context& /*c*/, const Args&... /*args*/) {}
template <class... Args>
void run_search(context& /*c*/, const Args&... /*args*/) {}
template <class... Args>
void run_segmented_bulk(context& /*c*/, const Args&... /*args*/) {}

template <class In, class T, class... Rest>
void run_reduce(context& c, const In& /*in*/, length n, const T& /*init*/,
                const Rest&... /*rest*/) {
  c.need(c.tables(n.bound, sizeof(T)), sizeof(T));
}

template <class In, class Out, class Seed, class Operator>
void run_scan(context& c, const In& /*in*/, length n, const Out& /*out*/, const Seed& /*seed*/,
              const Operator& /*op*/) {
  constexpr index_t sum = sizeof(typename Seed::type);
  c.need(c.tables_and_stages(n.bound, sum), sum);
}

template <class Keys, class In, class Out, class Seed, class... Rest>
void run_scan_by_key(context& c, const Keys& /*keys*/, const In& /*in*/, length n,
                     const Out& /*out*/, const Seed& /*seed*/, const Rest&... /*rest*/) {
  constexpr index_t sum = sizeof(typename Seed::type);
  c.need(c.tables_and_stages(n.bound, sum), sum);
}

template <class In, class... Rest>
void run_select(context& c, const In& /*in*/, length n, const Rest&... /*rest*/) {
  c.need(c.tables_and_stages(n.bound, item_bytes<In>()), item_bytes<In>());
}

template <class Data, class... Rest>
void run_partition(context& c, const Data& /*data*/, length n, const Rest&... /*rest*/) {
  constexpr index_t item = item_bytes<Data>();
  c.need(n.bound * item + c.tables_and_stages(n.bound, item), item);
}

template <class In, class Out, class T, class... Rest>
void run_reduce_by_key(context& c, const In& /*in*/, length n, const Out& /*out*/,
                       type_box<T> /*sum*/, const Rest&... /*rest*/) {
  constexpr index_t item = larger<index_t>(item_bytes<decltype(In::keys)>(), sizeof(T));
  c.need(c.tables_and_stages(n.bound, item), item);
}

template <class Key, class Values, class Order>
void run_merge_sort(context& c, Key* /*keys*/, const Values& /*values*/, length n,
                    const Order& /*order*/) {
  c.need(estimate::sort_bytes<Key, Values>(c, n.bound),
         index_t{sizeof(Key)} + item_bytes<Values>());
}

template <class Key, class Values>
void run_radix_sort(context& c, Key* keys, const Values& values, length n, bool descending) {
  estimate::run_merge_sort(c, keys, values, n, descending);
}

template <class A, class B, class... Rest>
void run_merge(context& c, const A& /*a*/, length na, const B& /*b*/, length nb,
               const Rest&... /*rest*/) {
  c.need(c.tables(na.bound + nb.bound, sizeof(index_t)), sizeof(index_t));
}

template <class Operation, class A, class B, class... Rest>
void run_set_operation(context& c, Operation /*which*/, const A& /*a*/, length na, const B& /*b*/,
                       length nb, const Rest&... /*rest*/) {
  c.need(c.tables_and_stages(na.bound + nb.bound, sizeof(index_t)), sizeof(index_t));
}

template <class In, class BinOf, class Out>
void run_histogram(context& c, const In& /*in*/, length /*n*/, const BinOf& /*bin_of*/,
                   unsigned bins, const Out& /*out*/) {
  const index_t counters =
      larger<index_t>(index_t{bins} + 1, 4 * lesser<index_t>(index_t{bins} + 1, 1025));
  c.need(larger<index_t>(c.thread_count(), 1) * (8 * counters + 128), 8);
}

template <class In, class Segments, class Out, class T, class Operator>
void run_segmented_reduce(context& c, const In& /*in*/, length n, const Segments& segments,
                          const Out& /*out*/, const T& /*init*/, const Operator& /*op*/) {
  c.need(c.tables(n.bound + segments.count.bound, sizeof(T)), sizeof(T));
}

template <class In, class Segments, class Out, class Seed, class Operator>
void run_segmented_scan(context& c, const In& /*in*/, length n, const Segments& segments,
                        const Out& /*out*/, const Seed& /*seed*/, const Operator& /*op*/) {
  constexpr index_t sum = sizeof(typename Seed::type);
  c.need(c.tables(n.bound + segments.count.bound, sum), sum);
}

/// Long segments are sorted as whole ranges are, and each thread has room for short ones.
template <class Key, class Values, class... Rest>
void run_segmented_sort(context& c, keyed<Key*, Values> /*rows*/, length count,
                        const Rest&... /*rest*/) {
  const index_t n = count.bound;
  constexpr index_t row = index_t{sizeof(Key)} + item_bytes<Values>();
  const index_t rows = larger(n, 4 * c.thread_count() * lesser<index_t>(n, 16384));
  c.need(
      larger(estimate::sort_bytes<Key, Values>(c, n), rows * (row + 16) + c.thread_count() * 8448),
      row);
}

}  // namespace detail::estimate
IMPEL_NAMESPACE_END
