// Prefix sums in one pass: a block is scanned into cache, waits its turn, and is written.
#pragma once

#include "../memory/streaming.h"
#include "../serial/scan.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Writes `n` staged inclusive sums. The first `open` of them lack `before`, the sum that reaches
/// the block from the left. An exclusive scan writes them one place later, after `before`.
template <bool Exclusive, class T, class Out, class Operator>
void write_sums(T* sums, index_t n, index_t open, T before, Out out, Operator& op,
                [[maybe_unused]] bool streams = false) {
  constexpr index_t lag = Exclusive ? 1 : 0;
  if constexpr (Exclusive) detail::assign(out[0], before);
  index_t i = lag;
  if constexpr (serial::can_stream<Out, T>) {
    const auto whole_sum = [&](index_t at) {
      return serial::combine<T>(op, before, sums[at - lag]);
    };
    if (streams)
      serial::stream_items(detail::map_view(whole_sum, indices{}), std::exchange(i, open), open,
                           out);
  }
  for (; i < open; ++i) {
    detail::assign(out[i], serial::combine<T>(op, before, sums[i - lag]));
  }
  const index_t rest = larger(open, lag);
  serial::move_out(sums + (rest - lag), n - rest, out, rest);
}

template <class T, class In, class Operator>
void stage_sums(In in, index_t n, raw_buffer<T>& sums, Operator& op) {
  T sum = static_cast<T>(in[0]);
  if constexpr (simd::adds_integers<In, T, Operator>) {
    simd::add_up<false>(in, nullptr, n, sums.data(), T{0}, T{0});
  } else if constexpr (std::is_trivially_destructible_v<T>) {
    T* const place = sums.data();
    detail::construct(place, sum);
    IMPEL_HOST_UNROLL
    for (index_t i = 1; i < n; ++i) {
      sum = serial::combine<T>(op, sum, in[i]);
      detail::construct(place + i, sum);
    }
  } else {
    sums.push(sum);
    serial::scan_from<false>(in, 1, n, sums.end(), std::move(sum), op);
  }
}

/// Stages the sums of each of a block's parts. Each addition waits for the one before it in its
/// part, so four parts side by side take no longer than one.
template <index_t Parts, class T, class In, class Operator>
void stage_parts(In in, index_t n, T* sums, Operator& op) {
  const index_t part = n / Parts;
  T sum[Parts];
  for (index_t k = 0; k < Parts; ++k) sums[k * part] = sum[k] = static_cast<T>(in[k * part]);
  for (index_t i = 1; i < part; ++i) {
    IMPEL_HOST_UNROLL
    for (index_t k = 0; k < Parts; ++k) {
      sums[k * part + i] = sum[k] = serial::combine<T>(op, sum[k], in[k * part + i]);
    }
  }
  serial::scan_from<false>(in, Parts * part, n, sums, sum[Parts - 1], op);
}

template <bool Exclusive, class T, class In, class Out, class Operator>
void scan_blocks(context& c, const blocks& range, const stages<T>& staged, const In& in,
                 const Out& out, T carry, Operator& op) {
  const per_thread<const In> ins(c, in);
  const per_thread<const Out> outs(c, out);
  constexpr index_t most_parts = std::is_floating_point_v<T> ? 4 : 1;
  bool streams = false;
  if constexpr (serial::can_stream<Out, T>) streams = serial::pays_to_stream(in, range.last, out);
  team crew(c);
  const auto scan_block = [&](int worker, index_t block) {
    const index_t start = range.start_of(block);
    const index_t size = range.size_of(block);
    raw_buffer<T> sums(staged.of(worker));
    const index_t parts = size >= 16 * most_parts ? most_parts : 1;
    const auto end_of = [&](index_t k) { return k + 1 < parts ? (k + 1) * (size / parts) : size; };
    if (parts == 1) {
      threads::stage_sums(ins + start, size, sums, op);
    } else if constexpr (most_parts > 1) {
      threads::stage_parts<most_parts>(ins + start, size, sums.data(), op);
    }
    optional_storage<T> before[most_parts];
    const bool proceeds = crew.in_turn(block, [&] {
      for (index_t k = 0; k < parts; ++k) {
        before[k].set(std::move(carry));
        carry = serial::combine<T>(op, *before[k], sums.data()[end_of(k) - 1]);
      }
    });
    for (index_t k = 0, first = 0; proceeds && k < parts; first = end_of(k++)) {
      const index_t count = end_of(k) - first;
      threads::write_sums<Exclusive>(sums.data() + first, count, count, *before[k],
                                     outs + (start + first), op, streams);
    }
  };
  crew.run_in_order(range, scan_block);
}

/// Sums of integers need no stage: a block is added up, waits its turn, and is scanned from cache.
template <bool Exclusive, class T>
void add_up_blocks(context& c, const blocks& range, const T* in, T* out, T carry) {
  const bool streams = serial::pays_to_stream(in, range.last, out);
  team crew(c);
  crew.run_in_order(range, [&](int /*worker*/, index_t block) {
    const index_t start = range.start_of(block);
    const index_t size = range.size_of(block);
    const T total = simd::total_of(in + start, size);
    T sum = 0;
    if (!crew.in_turn(block, [&] { sum = std::exchange(carry, simd::wrapping_sum(carry, total)); }))
      return;
    const index_t head = streams ? serial::items_before_line(out + start, size) : size;
    sum = simd::add_up<Exclusive>(in + start, nullptr, head, out + start, sum, T{0});
    if (!streams) return;
    simd::add_up<Exclusive>(in + start + head, nullptr, size - head, out + start + head, sum, T{0},
                            true);
    serial::end_streaming();
  });
}

template <class In, class Out, class Seed, class Operator>
void run_scan(context& c, In in, length n, Out out, Seed seed, Operator op) {
  using T = typename Seed::type;
  if constexpr (can_regroup<T, In, Operator>) {
    // Where there is no seed, the first item stands for one.
    const index_t all = c.length_of(n);
    const index_t count = all - (Seed::has_value ? 0 : 1);
    // Blocks change how other sums round, so a short range of those is one fold from the left.
    constexpr bool exact = std::is_integral_v<T>;
    if (exact ? !threads::stays_whole(c, all, is_plain_work<In, Operator>)
              : !c.folds_serially(count, tuning::worth_two_passes)) {
      constexpr bool adds_up = simd::adds_integers<In, T, Operator> && std::is_same_v<Out, T*>;
      const blocks range = exact && is_timed(c, all) ? cut_for_turns(c, count, sizeof(T))
                                                     : cut_for_cache(c, 0, count, sizeof(T));
      const stages<T> staged(c, adds_up ? 0 : range.size);
      if (c.is_query()) return;
      const auto scan_on = [&](const auto& from, const auto& to, T& carry) {
        if constexpr (adds_up) {
          threads::add_up_blocks<Seed::exclusive, T>(c, range, from, to, carry);
        } else {
          threads::scan_blocks<Seed::exclusive>(c, range, staged, from, to, std::move(carry), op);
        }
      };
      if constexpr (Seed::has_value) {
        return scan_on(in, out, seed.value);
      } else {
        T first = serial::copy_as<T>(in[0]);
        detail::assign(out[0], first);
        return scan_on(in + 1, out + 1, first);
      }
    }
  }
  if (!c.is_query()) serial::scan_between(in, 0, n.get(), out, std::move(seed), op);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
