// Where NaNs stand among floating-point numbers, for the calls that compare them.
#pragma once

#include "../../core/operator_kind.h"
#include "radix_key.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Not every standard library counts `_Float16` and `__float128` as floating-point types.
template <class T>
IMPEL_HOST_DEVICE constexpr bool has_nan() {
  if constexpr (std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>) {
    return infinity_bits<T> != 0;
  } else {
    return !radix_bits_are_key<T> && std::is_convertible_v<T, double>;
  }
}

/// By the bits where possible, since -Ofast takes `x != x` to be false.
template <class T>
IMPEL_HOST_DEVICE IMPEL_INLINE bool is_nan(const T& x) {
  if constexpr (is_radix_key<T>) {
    radix_bits_t<T> bits;
    detail::copy_bytes(bits, x);
    return (bits & (~std::uint64_t{0} >> (65 - 8 * sizeof(T)))) > infinity_bits<T>;
  } else {
    return x != x;  // NOLINT(misc-redundant-expression)
  }
}

/// Whether `<` can be trusted. Fast math ignores NaNs and takes denormals for zero, and a kernel
/// cannot tell whether it does the latter to floats. nvcc never does either to doubles.
template <class Key>
inline constexpr bool compares_exactly =
#if IMPEL_NVCC && IMPEL_DEVICE_PASS
    std::is_same_v<Key, double>;
#elif defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
    false;
#else
    std::is_floating_point_v<Key> && !(IMPEL_DEVICE_PASS && std::is_same_v<Key, float>);
#endif

/// `less` or `greater`, but NaNs are equal, and the greatest.
template <class Key, bool Descending>
struct float_order {
  IMPEL_ANY_SIDE
  template <class First, class Second>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(const First& first, const Second& second) const {
    const auto a = static_cast<Key>(first);
    const auto b = static_cast<Key>(second);
    return Descending ? is_below(b, a) : is_below(a, b);
  }

 private:
  IMPEL_HOST_DEVICE IMPEL_INLINE static bool is_below(const Key& a, const Key& b) {
#if IMPEL_NVCC && IMPEL_DEVICE_PASS
    if constexpr (std::is_same_v<Key, float>) {
      // nvcc flushes no denormals in instructions that are spelled out.
      unsigned answer = 0;
      asm("{.reg .pred p; setp.num.f32 p, %1, %1; setp.ltu.and.f32 p, %1, %2, p; selp.u32 %0, 1, "
          "0, p;}"
          : "=r"(answer)
          : "f"(a), "f"(b));
      return answer != 0;
    } else
#endif
        if constexpr (is_radix_key<Key> && !compares_exactly<Key>) {
      return detail::radix_bits(a) < detail::radix_bits(b);
    } else {
      const bool is_number = a == a;  // NOLINT(misc-redundant-expression)
      const bool is_less = !(a >= b);
      return is_number && is_less;
    }
  }
};

template <class Key, bool Descending>
inline constexpr operator_kind kind_when_applied<float_order<Key, Descending>, Key> =
    Descending ? operator_kind::greater : operator_kind::less;

/// The type in which `<` compares two keys. Other mixtures stand as they are, as integers do.
template <class A, class B>
using compared_as = typename std::conditional_t<
    std::is_arithmetic_v<A> && std::is_arithmetic_v<B> && !std::is_same_v<A, B>,
    std::common_type<A, B>, std::conditional<std::is_same_v<A, B>, A, int>>::type;

/// `less`, or what agrees with a sort by it where the keys have NaNs.
IMPEL_ANY_SIDE
template <class Key, class Other = Key, class Less>
IMPEL_HOST_DEVICE auto with_nan_in_order([[maybe_unused]] Less less) {
  using key = compared_as<Key, Other>;
  constexpr operator_kind kind = operator_kind_of<Less, key>;
  if constexpr (is_plain_order(kind) && detail::has_nan<key>()) {
    return float_order<key, kind == operator_kind::greater>{};
  } else {
    return less;
  }
}

/// `minimum` or `maximum`, but a number wins against a NaN. Theirs is not associative: how a fold
/// is grouped would decide which numbers a NaN hides.
template <class T, bool Greatest>
struct float_extreme {
  IMPEL_ANY_SIDE
  template <class First, class Second>
  IMPEL_HOST_DEVICE IMPEL_INLINE T operator()(const First& first, const Second& second) const {
    const auto a = static_cast<T>(first);
    const auto b = static_cast<T>(second);
    // As a rare branch, this adds nothing to the chain of a serial fold.
    // NOLINTNEXTLINE(misc-redundant-expression)
    if (__builtin_expect(a != a || b != b, false)) return b != b ? a : b;
    return Greatest ? (a < b ? b : a) : (a < b ? a : b);
  }
};

template <class T, bool Greatest>
inline constexpr operator_kind kind_when_applied<float_extreme<T, Greatest>, T> =
    Greatest ? operator_kind::maximum : operator_kind::minimum;

/// `op`, as the operator of a fold in `T`.
IMPEL_ANY_SIDE
template <class T, class Operator>
IMPEL_HOST_DEVICE auto with_nan_passed_over([[maybe_unused]] Operator op) {
  constexpr operator_kind kind = operator_kind_of<Operator, T>;
  if constexpr ((kind == operator_kind::minimum || kind == operator_kind::maximum) &&
                detail::has_nan<T>()) {
    return float_extreme<T, kind == operator_kind::maximum>{};
  } else {
    return op;
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
