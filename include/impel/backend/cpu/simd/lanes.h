// A CPU's vector registers: the operations of AVX2 and AVX-512 under one set of names, for code
// that runs under with_registers. They use builtins, since <immintrin.h> would slow every build.
#pragma once

#include "../../../core/operator_kind.h"
#include "../../../iterator/view.h"
#include "../../common/radix_key.h"
#include "dispatch.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::simd {

/// A register of integers of type `T`, whose sums wrap.
template <class T, std::size_t Bytes>
struct vector_of;

/// What can be done with one. A choice of lanes has a bit for each.
template <class T, std::size_t Bytes>
struct lanes;

/// Whether an item is marked: 0 or -1.
using mark = std::int32_t;

#if IMPEL_HAS_LANES

template <class T, std::size_t Bytes>
struct raw_register {
  // NOLINTNEXTLINE(modernize-use-using): g++ drops a dependent attribute from an alias.
  typedef T type __attribute__((vector_size(Bytes)));
};

template <class T, std::size_t Bytes>
using raw = typename raw_register<T, Bytes>::type;

template <class Raw, class T>
IMPEL_AVX2 void broadcast(Raw& items, T item, std::false_type /*is_wide*/) {
  items = Raw{} + item;
}

// g++ builds a register in memory, if the function that says so lacks its instructions.
template <class Raw, class T>
IMPEL_AVX512 void broadcast(Raw& items, T item, std::true_type /*is_wide*/) {
  items = Raw{} + item;
}

template <class T, std::size_t Bytes>
struct alignas(Bytes) vector_of {
  using own = raw<T, Bytes>;
  using wrapping = raw<std::make_unsigned_t<T>, Bytes>;
  using in = const vector_of&;

  own items;

  vector_of() = default;
  IMPEL_AVX2 vector_of(const own& each) : items(each) {}
  IMPEL_FLATTENED vector_of(T item) {
    simd::broadcast(items, item, std::bool_constant<Bytes == 64>{});
  }
  // With a copy constructor it is passed in memory, by functions of any instruction set alike.
  IMPEL_AVX2 vector_of(in other) : items(other.items) {}
  vector_of& operator=(in) = default;

  IMPEL_AVX2 T operator[](int lane) const { return items[lane]; }
  IMPEL_AVX2 vector_of operator~() const { return ~items; }
  IMPEL_AVX2 vector_of operator&(in other) const { return items & other.items; }
  IMPEL_AVX2 vector_of operator|(in other) const { return items | other.items; }
  IMPEL_AVX2 vector_of operator^(in other) const { return items ^ other.items; }
  IMPEL_AVX2 vector_of operator>>(int bits) const { return items >> bits; }
  IMPEL_AVX2 vector_of operator<<(int bits) const { return own(wrapping(items) << bits); }
  IMPEL_AVX2 vector_of operator+(in other) const {
    return own(wrapping(items) + wrapping(other.items));
  }
  IMPEL_AVX2 vector_of operator-(in other) const {
    return own(wrapping(items) - wrapping(other.items));
  }
  IMPEL_AVX2 vector_of operator*(in other) const {
    return own(wrapping(items) * wrapping(other.items));
  }
};

/// The operations that the compiler spells well for registers of any size.
template <class T, std::size_t Bytes>
struct common_lanes {
  using vector = vector_of<T, Bytes>;
  using own = raw<T, Bytes>;
  static constexpr int count = Bytes / sizeof(T);
  static constexpr unsigned every_lane = (1U << count) - 1;

  IMPEL_AVX2 static vector load(const void* from) {
    const own items = *static_cast<const unaligned*>(from);
    return items;
  }
  IMPEL_AVX2 static void store(void* to, const vector& v) {
    *static_cast<unaligned*>(to) = v.items;
  }

  /// The next `count` integers, each made as wide as a lane.
  template <class Item>
  IMPEL_AVX2 static vector load_widened(const Item* items) {
    raw<Item, count * sizeof(Item)> loaded;
    __builtin_memcpy(&loaded, items, sizeof(loaded));
    return __builtin_convertvector(loaded, own);
  }

  /// Lane k takes lane `Source::of(k)` of the lanes of `a` and then `b`.
  template <class Source>
  IMPEL_AVX2 static vector shuffled(const vector& a, const vector& b) {
    return shuffled<Source>(a, b, std::make_integer_sequence<int, count>{});
  }

  /// Lane k takes lane k ^ Bits.
  template <int Bits>
  IMPEL_AVX2 static vector crossed(const vector& v) {
    return shuffled<crossing<Bits>>(v, v);
  }

  /// Lane k takes lane k - Distance, or 0.
  template <int Distance>
  IMPEL_AVX2 static vector shifted(const vector& v) {
    return shuffled<shifting<Distance>>(v, own{});
  }

  /// Lane k comes from `set` if it has the bit, and otherwise from `clear`.
  template <int Bit>
  IMPEL_AVX2 static vector by_bit(const vector& clear, const vector& set) {
    return shuffled<choosing<Bit>>(clear, set);
  }

  IMPEL_AVX2 static vector last(const vector& v) { return shuffled<repeating>(v, v); }

  /// Shifts zeros in, whatever the sign.
  IMPEL_AVX2 static vector shifted_down(const vector& v, int bits) {
    return own(typename vector::wrapping(v.items) >> bits);
  }

  /// The lower halves of the wider lanes of `a` and then `b`.
  template <class Wide>
  IMPEL_AVX2 static vector narrowed(const Wide& a, const Wide& b) {
    return shuffled<halving>(own(a.items), own(b.items));
  }

  /// Lane k holds k.
  IMPEL_AVX2 static vector numbered() { return numbered(std::make_integer_sequence<T, count>{}); }

 private:
  // NOLINTNEXTLINE(modernize-use-using)
  typedef T unaligned __attribute__((vector_size(Bytes), aligned(1), may_alias));

  template <int Bits>
  struct crossing {
    static constexpr int of(int lane) { return lane ^ Bits; }
  };
  template <int By>
  struct shifting {
    static constexpr int of(int lane) { return lane < By ? count + lane : lane - By; }
  };
  template <int Bit>
  struct choosing {
    static constexpr int of(int lane) { return (lane & Bit) != 0 ? count + lane : lane; }
  };
  struct repeating {
    static constexpr int of(int /*lane*/) { return count - 1; }
  };
  struct halving {
    static constexpr int of(int lane) { return 2 * lane; }
  };

  template <class Source, int... Lane>
  IMPEL_AVX2 static vector shuffled(const vector& a, const vector& b,
                                    std::integer_sequence<int, Lane...> /*all*/) {
#if defined(__clang__)
    return __builtin_shufflevector(a.items, b.items, Source::of(Lane)...);
#else
    constexpr own sources{std::integral_constant<T, Source::of(Lane)>::value...};
    return __builtin_shuffle(a.items, b.items, sources);
#endif
  }

  template <T... Lane>
  IMPEL_AVX2 static vector numbered(std::integer_sequence<T, Lane...> /*all*/) {
    return own{Lane...};
  }
};

/// For each choice of lanes, the 32-bit words that bring those to the front and the others behind
/// them, as hexadecimal digits.
template <unsigned Lanes>
struct front_table {
  std::uint32_t sources[1U << Lanes] = {};

  constexpr front_table() {
    for (unsigned choice = 0; choice < 1U << Lanes; ++choice) {
      for (unsigned chosen = 0; chosen < 2; ++chosen) {
        for (unsigned word = 8; word-- > 0;) {
          if ((choice >> (word * Lanes / 8) & 1U) == chosen)
            sources[choice] = sources[choice] << 4U | word;
        }
      }
    }
  }
};

template <unsigned Lanes>
inline constexpr front_table<Lanes> fronts{};

template <class T>
struct lanes<T, 16> : common_lanes<T, 16> {
  IMPEL_AVX2 static void stream(void* to, const vector_of<T, 16>& v) {
    __asm__("vmovntdq %1, %0" : "=m"(*static_cast<char(*)[16]>(to)) : "x"(v.items));
  }
};

template <class T>
struct lanes<T, 32> : common_lanes<T, 32> {
  using vector = vector_of<T, 32>;
  using in = const vector&;
  using own = raw<T, 32>;
  using words = raw<int, 32>;
  static constexpr int count = 32 / sizeof(T);

  IMPEL_AVX2 static vector least(in a, in b) { return select(a, b, true); }
  IMPEL_AVX2 static vector greatest(in a, in b) { return select(a, b, false); }

  IMPEL_AVX2 static void order(vector& low, vector& high) {
    const vector first = least(low, high);
    high = sizeof(T) == 4 ? greatest(low, high) : low ^ high ^ first;
    low = first;
  }

  /// -1 in the lanes that are equal.
  IMPEL_AVX2 static vector matches(in a, in b) { return own(a.items == b.items); }

  IMPEL_AVX2 static unsigned below(in a, in b) { return negative(own(a.items < b.items)); }
  IMPEL_AVX2 static unsigned equal(in a, in b) { return negative(matches(a, b)); }

  IMPEL_AVX2 static unsigned negative(in v) {
    return static_cast<unsigned>(count == 8 ? __builtin_ia32_movmskps256(raw<float, 32>(v.items))
                                            : __builtin_ia32_movmskpd256(raw<double, 32>(v.items)));
  }

  /// Brings the chosen lanes to the front, in order.
  IMPEL_AVX2 static vector chosen_first(in v, unsigned choice) {
    const words digits = words{} + static_cast<int>(fronts<count>.sources[choice]);
    const words sources = digits >> words{0, 4, 8, 12, 16, 20, 24, 28};
    return own(__builtin_ia32_permvarsi256(words(v.items), sources));
  }

  IMPEL_AVX2 static vector others_first(in v, unsigned choice) {
    return chosen_first(v, choice ^ lanes::every_lane);
  }

  /// Stores the chosen lanes from `front` on, and the others up to `back`. It may overwrite a
  /// register's worth at each.
  IMPEL_AVX2 static void store_apart(void* front, void* back, in v, unsigned choice) {
    const vector parted = chosen_first(v, choice);
    lanes::store(front, parted);
    lanes::store(static_cast<char*>(back) - 32, parted);
  }

  /// Touches only the first `n` items, where `n` is any number. The other lanes are `filler`'s.
  IMPEL_AVX2 static vector load_first(const void* from, index_t n, in filler) {
    const words mask = words(mask_of(n).items);
    const words loaded = __builtin_ia32_maskloadd256(static_cast<const words*>(from), mask);
    return own(loaded | (words(filler.items) & ~mask));
  }

  IMPEL_AVX2 static void store_first(void* to, index_t n, in v) {
    // AMD's cores take longer over a masked store than over a mispredicted branch.
    if (n >= count) return lanes::store(to, v);
    if (n <= 0) return;
    __builtin_ia32_maskstored256(static_cast<words*>(to), words(mask_of(n).items), words(v.items));
  }

  /// Lane k takes `items[places[k]]`. Single loads are as quick as AVX2's gather, and often
  /// quicker.
  IMPEL_AVX2 static vector gathered(const void* items, in places) {
    return gathered(static_cast<const char*>(items), places,
                    std::make_integer_sequence<int, count>{});
  }

  /// Stores past the caches. `to` is aligned.
  IMPEL_AVX2 static void stream(void* to, in v) {
    __asm__("vmovntdq %1, %0" : "=m"(*static_cast<char(*)[32]>(to)) : "x"(v.items));
  }

 private:
  // g++ finds the instructions only for a choice among locals.
  IMPEL_AVX2 static vector select(in a, in b, bool is_least) {
    const own x = a.items;
    const own y = b.items;
    return is_least ? own(x < y ? x : y) : own(x < y ? y : x);
  }

  template <int... Lane>
  IMPEL_AVX2 static vector gathered(const char* items, in places,
                                    std::integer_sequence<int, Lane...> /*all*/) {
    const auto item_at = [items](T place) {
      T item;
      __builtin_memcpy(&item, items + static_cast<std::make_unsigned_t<T>>(place) * sizeof(T),
                       sizeof(T));
      return item;
    };
    return own{item_at(places.items[Lane])...};
  }

  IMPEL_AVX2 static vector mask_of(index_t n) {
    using signed_lanes = lanes<std::make_signed_t<T>, 32>;
    return own(signed_lanes::numbered().items < static_cast<std::make_signed_t<T>>(n));
  }
};

template <class T>
struct lanes<T, 64> : common_lanes<T, 64> {
  using vector = vector_of<T, 64>;
  using in = const vector&;
  using own = raw<T, 64>;
  using words = raw<int, 64>;
  using longs = raw<long long, 64>;
  static constexpr int count = 64 / sizeof(T);
  using mask = std::conditional_t<count == 16, std::uint16_t, std::uint8_t>;

  IMPEL_AVX512 static vector least(in a, in b) { return select(a, b, true); }
  IMPEL_AVX512 static vector greatest(in a, in b) { return select(a, b, false); }

  /// Intel's cores have one port for a 512-bit minimum, and two for a three-way exclusive or.
  IMPEL_AVX512 static void order(vector& low, vector& high) {
    const vector first = least(low, high);
    high = own(__builtin_ia32_pternlogd512_mask(words(high.items), words(low.items),
                                                words(first.items), 0x96, 0xffff));
    low = first;
  }

  IMPEL_AVX512 static unsigned below(in a, in b) { return compare<1>(a, b); }
  IMPEL_AVX512 static unsigned equal(in a, in b) { return compare<0>(a, b); }
  IMPEL_AVX512 static unsigned negative(in v) { return below(v, T{0}); }

  IMPEL_AVX512 static vector chosen_first(in v, unsigned choice) {
    if constexpr (count == 16) {
      return own(__builtin_ia32_compresssi512_mask(words(v.items), words(v.items), mask(choice)));
    } else {
      return own(__builtin_ia32_compressdi512_mask(longs(v.items), longs(v.items), mask(choice)));
    }
  }

  IMPEL_AVX512 static vector others_first(in v, unsigned choice) {
    // A `~` would take the mask through a general register, and back by the busiest port.
    return chosen_first(v, count == 16 ? __builtin_ia32_knothi(std::uint16_t(choice))
                                       : __builtin_ia32_knotqi(std::uint8_t(choice)));
  }

  IMPEL_AVX512 static void store_apart(void* front, void* back, in v, unsigned choice) {
    if constexpr (count == 8) {
      // So few lanes have a table, and one shuffle takes a quarter of the time of two compressions.
      const longs digits = longs(words{} + static_cast<int>(fronts<count>.sources[choice]));
      const longs sources = digits >> longs{0, 4, 8, 12, 16, 20, 24, 28};
#if defined(__clang__)
      const vector parted = own(__builtin_ia32_permvardi512(longs(v.items), sources));
#else
      const vector parted = own(__builtin_shuffle(longs(v.items), sources));
#endif
      lanes::store(front, parted);
      lanes::store(static_cast<T*>(back) - count, parted);
    } else {
      const int others = count - __builtin_popcount(choice);
      lanes::store(front, chosen_first(v, choice));
      store_first(static_cast<T*>(back) - others, others, others_first(v, choice));
    }
  }

  IMPEL_AVX512 static vector load_first(const void* from, index_t n, in filler) {
    if constexpr (count == 16) {
      return own(__builtin_ia32_loaddqusi512_mask(static_cast<const int*>(from),
                                                  words(filler.items), first(n)));
    } else {
      return own(__builtin_ia32_loaddqudi512_mask(static_cast<const long long*>(from),
                                                  longs(filler.items), first(n)));
    }
  }

  IMPEL_AVX512 static void store_first(void* to, index_t n, in v) {
    if constexpr (count == 16) {
      __builtin_ia32_storedqusi512_mask(static_cast<int*>(to), words(v.items), first(n));
    } else {
      __builtin_ia32_storedqudi512_mask(static_cast<long long*>(to), longs(v.items), first(n));
    }
  }

  IMPEL_AVX512 static vector gathered(const void* items, in places) {
    if constexpr (count == 16) {
      return own(__builtin_ia32_gathersiv16si(words{}, items, words(places.items),
                                              mask(lanes::every_lane), 4));
    } else {
      return own(__builtin_ia32_gatherdiv8di(longs{}, items, longs(places.items),
                                             mask(lanes::every_lane), 8));
    }
  }

  IMPEL_AVX512 static void stream(void* to, in v) {
    __asm__("vmovntdq %1, %0" : "=m"(*static_cast<char(*)[64]>(to)) : "v"(v.items));
  }

 private:
  IMPEL_AVX512 static vector select(in a, in b, bool is_least) {
    const own x = a.items;
    const own y = b.items;
    return is_least ? own(x < y ? x : y) : own(x < y ? y : x);
  }

  IMPEL_AVX512 static mask first(index_t n) {
    const index_t kept = lesser<index_t>(larger<index_t>(n, 0), count);
    return mask(__builtin_ia32_bzhi_si(~0U, static_cast<unsigned>(kept)));
  }

  /// As signed integers.
  template <int Relation>
  IMPEL_AVX512 static unsigned compare(in a, in b) {
    if constexpr (count == 16) {
      return __builtin_ia32_cmpd512_mask(words(a.items), words(b.items), Relation, 0xffff);
    } else {
      return __builtin_ia32_cmpq512_mask(longs(a.items), longs(b.items), Relation, 0xff);
    }
  }
};

#endif

template <class T>
inline constexpr bool fits_lane =
    is_enabled && (sizeof(T) == 4 || sizeof(T) == 8) && std::is_trivially_copyable_v<T>;

/// Whether a view is an array of `T` that can be loaded into lanes.
template <class View, class T>
inline constexpr bool is_array_of = points_to<View, T>&& fits_lane<T>;

/// Lanes for moving the bytes of a `T`, or for adding. Narrow ones move quickly only within 16
/// bytes.
template <class T, std::size_t Bytes>
using lanes_for =
    lanes<std::make_signed_t<unsigned_of_size<sizeof(T)>>, sizeof(T) < 4 ? 16 : Bytes>;

template <class T>
T wrapping_sum(T a, T b) {
  return static_cast<T>(static_cast<std::make_unsigned_t<T>>(a) +
                        static_cast<std::make_unsigned_t<T>>(b));
}

template <class T, std::size_t Bytes>
IMPEL_FLATTENED inline auto wrapping_sum(const vector_of<T, Bytes>& a, T b) {
  return a + b;
}

}  // namespace detail::simd
IMPEL_NAMESPACE_END
