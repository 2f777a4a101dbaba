// Every element is known by a 64-bit code, so one oracle and one harness serve all types.
#pragma once

#include <impel/core/config.h>

#include <cstdint>
#include <cstring>

namespace property {

using code = std::uint64_t;

/// Lies around and between the ranges, and in outputs before they are written.
inline constexpr code fence_code = 0x15a5a5a5a;

/// A number's code is its bits. Other types specialise this.
template <class T>
struct coding {
  IMPEL_HOST_DEVICE static code encode(T number) {
    code bits = 0;
    memcpy(&bits, &number, sizeof number);
    return bits;
  }

  IMPEL_HOST_DEVICE static T decode(code bits) {
    T number;
    memcpy(&number, &bits, sizeof number);
    return number;
  }
};

/// What users' own functors do. Their elements have 20 bits of key over 12 of tag.
namespace tagged {

inline constexpr unsigned tag_bits = 12;
inline constexpr std::uint32_t tag_mask = (1U << tag_bits) - 1;

IMPEL_HOST_DEVICE inline std::uint32_t key(code x) {
  return static_cast<std::uint32_t>(x) >> tag_bits;
}

IMPEL_HOST_DEVICE inline bool less(code x, code y) { return key(x) < key(y); }
IMPEL_HOST_DEVICE inline bool equal(code x, code y) { return key(x) == key(y); }
IMPEL_HOST_DEVICE inline code add(code x, code y) { return static_cast<std::uint32_t>(x + y); }
IMPEL_HOST_DEVICE inline code change(code x) { return static_cast<std::uint32_t>(3 * x + 1); }

/// Composes the maps t -> key * t + tag. Associative, and not commutative.
IMPEL_HOST_DEVICE inline code chain(code x, code y) {
  const std::uint32_t factor = key(y) | 1U;
  return (key(x) | 1U) * factor << tag_bits | ((x * factor + y) & tag_mask);
}

}  // namespace tagged

/// A generator with state.
template <class T>
struct counter {
  code next = 0;
  IMPEL_HOST_DEVICE T operator()() { return coding<T>::decode(next++); }
};

/// How a comparator fails to be a strict weak order, if it does. Predicates compare with a pivot.
enum class disorder {
  none,
  or_equal,
  always,
  erratic,
  rare_lies,
  unordered_items,
  coin_tosses,  ///< As `erratic`, but with a fresh answer each time that it is asked.
  rare_slips,   ///< The same for `rare_lies`.
  count
};

/// An element type and its operators, in terms of codes.
struct rules {
  unsigned key_bits;
  /// `noise` tells equal keys apart, where the type can. With `any_bits`, floats may be NaNs.
  code (*make_key)(std::uint64_t bits, std::uint64_t noise, bool any_bits);
  /// Small enough that no sum overflows or rounds.
  code (*make_value)(std::uint64_t bits);
  bool (*less)(code, code);
  bool (*equal)(code, code);
  code (*add)(code, code);
  code (*chain)(code, code);
  code (*change)(code);
  /// Only numbers have these two.
  long double (*number_of)(code) = nullptr;
  code (*code_of)(long double) = nullptr;
};

const rules& tagged_rules();
/// Floats under a program's own `<`, so with no NaN among the keys.
const rules& own_float_rules();

/// Defined for the number types that subjects use.
template <class T>
const rules& number_rules();

}  // namespace property
