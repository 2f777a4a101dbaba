// A sum of floats or doubles as one long integer. It loses nothing, so no order or grouping of the
// terms can change it, and it is rounded once. No floating-point instruction takes part, so neither
// can a compiler's contraction, -ffast-math or a processor that flushes denormals.
//
// run_exact_sum(c, in, n, type_box<T>, sink) gives the sink an exact_total<T>.
#pragma once

#include "radix_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A number as `digits * 256^row` times the smallest denormal. Eight exponents share a row, so that
/// the shifted significand and its sign fit a word of the number's own width.
template <class T>
struct exact_term {
  using bits_t = radix_bits_t<T>;
  using word = std::make_signed_t<bits_t>;
  static constexpr int fraction_bits = sizeof(T) == 4 ? 23 : 52;
  static constexpr bits_t sign_bit = bits_t{1} << (8 * sizeof(T) - 1);
  static constexpr auto infinity = static_cast<bits_t>(infinity_bits<T>);
  static constexpr int exponents = static_cast<int>(infinity >> fraction_bits) + 1;

  /// After the rows of digits come three that count what is not finite.
  static constexpr int digit_rows = exponents / 8 + static_cast<int>(sizeof(T));
  static constexpr int nan_row = digit_rows;
  static constexpr int plus_infinity_row = digit_rows + 1;
  static constexpr int minus_infinity_row = digit_rows + 2;
  static constexpr int row_count = digit_rows + 3;

  bits_t magnitude;
  /// -1 for a negative number, else 0.
  word sign;

  IMPEL_HOST_DEVICE IMPEL_INLINE explicit exact_term(T number) {
    detail::copy_bytes(sign, number);
    magnitude = static_cast<bits_t>(sign) & ~sign_bit;
    sign >>= 8 * sizeof(T) - 1;
  }

  /// A finite number is `significand() * 2^place()` times the smallest denormal.
  IMPEL_HOST_DEVICE IMPEL_INLINE int place() const {
    return larger(static_cast<int>(magnitude >> fraction_bits), 1) - 1;
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE word significand() const {
    const bits_t digits = magnitude - (static_cast<bits_t>(place()) << fraction_bits);
    return (static_cast<word>(digits) ^ sign) - sign;
  }

  /// Calls `add(row, digits)` for a finite number, and `count(row)` for any other.
  IMPEL_ANY_SIDE
  template <class Add, class Count>
  IMPEL_HOST_DEVICE IMPEL_INLINE void split(const Add& add, const Count& count) const {
    if (__builtin_expect(magnitude >= infinity, 0))
      return count(magnitude > infinity ? int{nan_row}
                                        : plus_infinity_row - static_cast<int>(sign));
    add(place() >> 3, static_cast<word>(static_cast<bits_t>(significand()) << (place() & 7)));
  }
};

/// Totals are added row by row. A row is far wider than its digit, so carries can wait.
template <class T>
struct exact_total {
  using term = exact_term<T>;
  std::int64_t rows[term::row_count];

  /// Leaves each row but the last within a signed byte, which keeps a negative total's rows zero.
  IMPEL_HOST_DEVICE void carry() {
    std::int64_t rest = 0;
    for (int k = 0; k < term::digit_rows - 1; ++k) {
      const std::int64_t row = rows[k] + rest;
      rest = (row + 128) >> 8;
      rows[k] = row - rest * 256;
    }
    rows[term::digit_rows - 1] += rest;
  }

  /// The nearest T, with ties to even.
  IMPEL_HOST_DEVICE T rounded() const {
    const bool above = rows[term::plus_infinity_row] != 0;
    const bool below = rows[term::minus_infinity_row] != 0;
    if (rows[term::nan_row] != 0 || (above && below))
      return number(false, term::infinity | std::uint64_t{1} << (term::fraction_bits - 1));
    if (above || below) return number(below, term::infinity);

    int low = term::digit_rows;
    int high = -1;
    for (int k = 0; k < term::digit_rows; ++k) {
      low = detail::lesser(low, rows[k] != 0 ? k : low);
      high = rows[k] != 0 ? k : high;
    }
    std::int64_t rest = 0;
    for (int k = low; k <= high; ++k) rest = (rest + rows[k]) >> 8;
    const bool is_negative = rest < 0;
    return number(is_negative, nearest(leading_bytes(low, high, is_negative ? -1 : 1)));
  }

 private:
  /// Eight bytes of a magnitude, of which the highest is at `row`, and whether any lower is set.
  struct window {
    std::uint64_t bytes = 0;
    int row = 0;
    bool has_more = false;
  };

  IMPEL_HOST_DEVICE window leading_bytes(int low, int high, std::int64_t sign) const {
    window leading;
    window passing;
    std::int64_t rest = 0;
    for (int k = low; k <= high || rest != 0; ++k, rest >>= 8) {
      if (k <= high) rest += sign * rows[k];
      const auto byte = static_cast<std::uint64_t>(rest & 255);
      passing = {passing.bytes >> 8 | byte << 56, k,
                 passing.has_more || (passing.bytes & 255) != 0};
      if (byte != 0) leading = passing;
    }
    return leading;
  }

  IMPEL_HOST_DEVICE static std::uint64_t nearest(window leading) {
    if (leading.bytes == 0) return 0;
    int top = 63;
    while (leading.bytes >> top == 0) --top;
    const int start = 8 * (leading.row - 7);
    const int place = detail::larger(start + top - term::fraction_bits, 0);
    if (place >= term::exponents - 2) return term::infinity;
    const int dropped = place - start;
    const std::uint64_t kept = leading.bytes >> dropped;
    const std::uint64_t lost = leading.bytes << (64 - dropped);
    const std::uint64_t half = std::uint64_t{1} << 63;
    const bool rises = lost > half || (lost == half && (leading.has_more || kept % 2 == 1));
    // The significand's leading bit, and any carry out of it, add to the exponent.
    return (static_cast<std::uint64_t>(place) << term::fraction_bits) + kept + (rises ? 1 : 0);
  }

  IMPEL_HOST_DEVICE static T number(bool is_negative, std::uint64_t magnitude) {
    const auto bits =
        static_cast<typename term::bits_t>(is_negative ? magnitude | term::sign_bit : magnitude);
    T result;
    detail::copy_bytes(result, bits);
    return result;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
