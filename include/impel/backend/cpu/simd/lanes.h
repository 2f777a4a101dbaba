// A CPU's vector registers, where the build enables AVX2. Elsewhere the scalar forms run.
#pragma once

#include "../../../core/operator_kind.h"
#include "../../../iterator/view.h"
#include "../../common/radix_key.h"
#include "../memory/elements.h"

// nvcc's front end cannot read the builtins, and <immintrin.h> would slow every build.
#if defined(__AVX2__) && !IMPEL_NVCC && !IMPEL_DEVICE_PASS && defined(__has_builtin)
#if __has_builtin(__builtin_shufflevector)
#define IMPEL_SIMD
#endif
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// A register of integers of type `T`, and the moves between its lanes.
template <class T, std::size_t Bytes = 32>
struct lanes;

// Processors before those with VBMI2 slow their clocks for 512-bit work.
#if defined(__AVX512VBMI2__) && defined(__AVX512DQ__)
inline constexpr std::size_t widest_register = 64;
#else
inline constexpr std::size_t widest_register = 32;
#endif

/// Whether an item is marked: 0 or -1.
using mark = std::int32_t;

#if defined(IMPEL_SIMD)

inline constexpr bool is_enabled = true;

template <class T, std::size_t Bytes>
struct lanes {
  using vector __attribute__((vector_size(Bytes))) = T;
  static constexpr int count = Bytes / sizeof(T);

  static vector load(const void* from) {
    vector items;
    __builtin_memcpy(&items, from, sizeof(items));
    return items;
  }

  static void store(void* to, vector items) { __builtin_memcpy(to, &items, sizeof(items)); }

  static vector all(T item) { return vector{} + item; }
  static vector least(vector a, vector b) { return a < b ? a : b; }
  static vector greatest(vector a, vector b) { return a < b ? b : a; }

  static void order(vector& low, vector& high) {
    const vector first = least(low, high);
    high = greatest(low, high);
    low = first;
  }

  /// Lane k takes lane k ^ Bits.
  template <int Bits>
  static vector crossed(vector items) {
    return shuffle<crossing, Bits>(items, items);
  }

  static vector reversed(vector items) { return crossed<count - 1>(items); }

  /// Lane k takes lane k - Distance, or 0.
  template <int Distance>
  static vector shifted(vector items) {
    return shuffle<shifting, Distance>(items, vector{});
  }

  /// Lane k comes from `set` if it has the bit, and otherwise from `clear`.
  template <int Bit>
  static vector by_bit(vector clear, vector set) {
    return shuffle<choosing, Bit>(clear, set);
  }

  /// With `a` above `b`, swaps the upper right and lower left of each square of side 2 * Bit.
  template <int Bit>
  static void trade(vector& a, vector& b) {
    const vector upper = shuffle<trading, Bit>(a, b);
    b = shuffle<trading, -Bit>(a, b);
    a = upper;
  }

  static vector last(vector items) { return shuffle<repeating, count - 1>(items, items); }

  /// A bit for each lane of a comparison's result.
  template <class Comparison>
  static unsigned bits_of(Comparison result) {
    if constexpr (count == 8) {
      using floats __attribute__((vector_size(32))) = float;
      return static_cast<unsigned>(__builtin_ia32_movmskps256(reinterpret_cast<floats>(result)));
    } else {
      using doubles __attribute__((vector_size(32))) = double;
      return static_cast<unsigned>(__builtin_ia32_movmskpd256(reinterpret_cast<doubles>(result)));
    }
  }

  /// The next `count` integers, each made as wide as a lane.
  template <class Item>
  static vector load_widened(const Item* items) {
    using narrow __attribute__((vector_size(count * sizeof(Item)))) = Item;
    narrow loaded;
    __builtin_memcpy(&loaded, items, sizeof(loaded));
    return __builtin_convertvector(loaded, vector);
  }

  /// Hexadecimal digit k of `sources` names the 32-bit word that goes to word k.
  static vector gathered(vector items, std::uint32_t sources) {
    using words __attribute__((vector_size(32))) = int;
    const words indices =
        (words{} + static_cast<int>(sources)) >> words{0, 4, 8, 12, 16, 20, 24, 28};
    return reinterpret_cast<vector>(
        __builtin_ia32_permvarsi256(reinterpret_cast<words>(items), indices));
  }

#if defined(__AVX512DQ__)
  /// Brings the lanes of a 512-bit register that are marked, or else those that are not, to its
  /// front. Returns how many they are.
  template <bool Marked>
  static int close_up(vector& items, const mark* marks) {
    using words __attribute__((vector_size(64))) = int;
    auto choice = __builtin_ia32_cvtd2mask512(reinterpret_cast<words>(load_widened(marks)));
    if (!Marked) choice = static_cast<decltype(choice)>(~choice);
    const auto all_words = reinterpret_cast<words>(items);
    items =
        reinterpret_cast<vector>(__builtin_ia32_compresssi512_mask(all_words, all_words, choice));
    return __builtin_popcount(choice) / (16 / count);
  }
#endif

 private:
  static constexpr int crossing(int lane, int bits) { return lane ^ bits; }
  static constexpr int shifting(int lane, int by) { return lane < by ? count + lane : lane - by; }
  static constexpr int choosing(int lane, int bit) {
    return (lane & bit) != 0 ? count + lane : lane;
  }
  static constexpr int trading(int lane, int bit) {
    if (bit > 0) return (lane & bit) != 0 ? count + lane - bit : lane;
    return (lane & -bit) != 0 ? count + lane : lane - bit;
  }
  static constexpr int repeating(int /*lane*/, int source) { return source; }

  template <int (*Source)(int, int), int N>
  static vector shuffle(vector a, vector b) {
    return shuffle<Source, N>(a, b, std::make_integer_sequence<int, count>{});
  }

  template <int (*Source)(int, int), int N, int... Lane>
  static vector shuffle(vector a, vector b, std::integer_sequence<int, Lane...> /*all*/) {
    return __builtin_shufflevector(a, b, std::integral_constant<int, Source(Lane, N)>::value...);
  }
};

#else

inline constexpr bool is_enabled = false;

#endif

template <class T>
inline constexpr bool fits_lane =
    is_enabled && (sizeof(T) == 4 || sizeof(T) == 8) && std::is_trivially_copyable_v<T>;

/// Whether a view is an array of `T` that can be loaded into lanes.
template <class View, class T>
inline constexpr bool is_array_of = points_to<View, T>&& fits_lane<T>;

/// Lanes for moving the bytes of a `T`, or for adding without overflow. Narrow ones move quickly
/// only within 16 bytes.
template <class T>
using unsigned_lanes = lanes<unsigned_of_size<sizeof(T)>, sizeof(T) < 4 ? 16 : widest_register>;

/// Radix keys as signed words that rise as the keys do, since lanes compare only those quickly.
/// A `Word` below is a `type`, or a register of them, that holds a key's bits with the sign
/// extended.
template <class Key>
struct key_word {
  using type = std::conditional_t<sizeof(Key) <= 4, std::int32_t, std::int64_t>;
  using narrow = std::make_signed_t<radix_bits_t<Key>>;

  /// It is its own inverse.
  template <class Word>
  static Word recode(Word bits) {
    if constexpr (!radix_bits_are_key<Key>) {
      return bits ^ ((bits >> (8 * sizeof(type) - 1)) & magnitude);
    } else if constexpr (detail::is_signed_key<Key>()) {
      return bits;
    } else {
      return bits ^ ~magnitude;
    }
  }

  /// Not 0 for a NaN or a negative zero. These tie with keys of other bits, and must keep their
  /// places among them.
  template <class Word>
  static auto can_tie(Word bits) {
    return (bits == ~magnitude) | ((bits & magnitude) > static_cast<type>(infinity_bits<Key>));
  }

 private:
  static constexpr auto magnitude = static_cast<type>(~std::uint64_t{0} >> (65 - 8 * sizeof(Key)));
};

}  // namespace detail::simd
IMPEL_NAMESPACE_END

#undef IMPEL_SIMD
