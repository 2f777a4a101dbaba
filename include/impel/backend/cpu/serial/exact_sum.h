// Adds floats or doubles with no rounding.
#pragma once

#include "../../common/exact_total.h"
#include "../memory/context.h"
#include "../memory/elements.h"
#include "../simd/dispatch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

template <class T>
struct adding_digits {
  std::int64_t* rows;

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(int row, std::int64_t digits) const {
    if constexpr (sizeof(T) == 4) {
      rows[row] += digits;
    } else {
      rows[row] += digits & 0xffffffff;
      rows[row + 4] += digits >> 32;
    }
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(int row) const { ++rows[row]; }
};

inline constexpr int exact_batch = 256;

IMPEL_HOST_DEVICE inline std::int64_t shifted_up(std::int64_t digits, int shift) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(digits)
                                   << static_cast<std::uint64_t>(shift));
}

/// Adds a whole batch in plain integers, by loops that vectorise, if its exponents lie close enough
/// together. Most data's do. Otherwise it returns false.
template <class T>
IMPEL_FLATTENED inline bool add_if_close(const T* batch, std::int64_t* rows) {
  using term = exact_term<T>;
  // A double's significand is added in two parts. Each leaves room for its shift and 256 terms.
  constexpr bool has_two_parts = sizeof(T) == 8;
  constexpr int low_bits = 24;
  constexpr int widest_shift = has_two_parts ? 25 : 30;
  int lowest = term::exponents;
  int highest = 0;
  for (int i = 0; i < exact_batch; ++i) {
    const term each(batch[i]);
    highest = detail::larger(highest, each.place());
    lowest = detail::lesser(lowest, each.place() | (each.magnitude == 0 ? term::exponents : 0));
  }
  const int base = larger(highest - widest_shift, 0);
  if (highest >= term::exponents - 2 || lowest < base) return false;

  std::int64_t sums[2] = {};
  for (int i = 0; i < exact_batch; ++i) {
    const term each(batch[i]);
    const int shift = detail::larger(each.place() - base, 0);
    const std::int64_t digits = each.significand();
    sums[0] += shifted_up(has_two_parts ? digits & ((1 << low_bits) - 1) : digits, shift);
    if constexpr (has_two_parts) sums[1] += shifted_up(digits >> low_bits, shift);
  }
  for (int part = 0; part < (has_two_parts ? 2 : 1); ++part) {
    std::int64_t* const row = rows + (base + part * low_bits) / 8;
    row[0] += shifted_up(sums[part] & 0xffffffff, base % 8);
    row[4] += shifted_up(sums[part] >> 32, base % 8);
  }
  return true;
}

IMPEL_ANY_SIDE
template <class T, class In>
IMPEL_HOST_DEVICE void add_each(In in, index_t n, std::int64_t* rows) {
  const adding_digits<T> add{rows};
  for (index_t i = 0; i < n; ++i) exact_term<T>(static_cast<T>(in[i])).split(add, add);
}

IMPEL_ANY_SIDE
template <class T, class In>
IMPEL_HOST_DEVICE void add_batch(In in, std::int64_t* rows) {
  if constexpr (!simd::is_enabled) {
    serial::add_each<T>(in, exact_batch, rows);
  } else if constexpr (std::is_pointer_v<In>) {
    // Without AVX2, lanes cannot each shift by their own amount.
    const auto add_in_lanes = [=](auto bytes) IMPEL_FLATTENED {
      return bytes != 0 && serial::add_if_close<T>(in, rows);
    };
    if (!simd::with_registers(add_in_lanes)) serial::add_each<T>(in, exact_batch, rows);
  } else {
    T batch[exact_batch];
    for (int i = 0; i < exact_batch; ++i) batch[i] = static_cast<T>(in[i]);
    serial::add_batch<T>(+batch, rows);
  }
}

IMPEL_ANY_SIDE
template <class T, class In>
IMPEL_HOST_DEVICE exact_total<T> add_exactly(In in, index_t n) {
  constexpr index_t between_carries = index_t{1} << 20;
  exact_total<T> total{};
  for (index_t done = 0; done < n;) {
    for (const index_t end = lesser(n, done + between_carries); done + exact_batch <= end;
         done += exact_batch)
      serial::add_batch<T>(serial::borrow(in, done), total.rows);
    if (n - done < exact_batch) {
      serial::add_each<T>(in + done, n - done, total.rows);
      done = n;
    }
    total.carry();
  }
  return total;
}

IMPEL_ANY_SIDE
template <class In, class T, class Sink>
IMPEL_HOST_DEVICE void run_exact_sum(context& c, In in, length n, type_box<T> /*term*/, Sink sink) {
  if (c.is_query()) return;
  sink(serial::add_exactly<T>(in, n.get()));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
