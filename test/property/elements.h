// The element types that are no numbers, and users' own functors. They abort on any misuse.
#pragma once

#include <impel/core/traits.h>
#include <impel/tuple.h>

#include "code.h"
#include "machine.h"

namespace property {

IMPEL_HOST_DEVICE inline void require(bool is_right, [[maybe_unused]] const char* problem) {
  if (is_right) return;
#if IMPEL_DEVICE_PASS
  impel::detail::trap();
#else
  machine::report_misuse(problem);
#endif
}

/// Makes any use of unary `&` or of the comma on a `T` fail to compile.
template <class T>
struct without_operators {
  void operator&() const = delete;
  template <class Other>
  void operator,(const Other&) const = delete;
  template <class Other>
  friend void operator,(const Other&, const without_operators&) = delete;
};

/// Twelve bytes with no default constructor. A seal tells it from padding, fences and torn copies.
class record : public without_operators<record> {
 public:
  IMPEL_HOST_DEVICE explicit record(code bits)
      : bits_(static_cast<std::uint32_t>(bits)),
        seal_(bits == bits_ ? ~bits_ : bits_),
        end_(bits_) {}

  /// Has bit 32 set if the seal is broken.
  IMPEL_HOST_DEVICE code bits() const {
    return seal_ == ~bits_ && end_ == bits_ ? bits_ : bits_ | code{1} << 32;
  }

 private:
  std::uint32_t bits_, seal_, end_;
};

/// Is counted, knows whether it is alive, and loses its value when it is moved from.
class object : public without_operators<object> {
 public:
  IMPEL_HOST_DEVICE explicit object(code bits) : value_(bits) { count(1); }
  IMPEL_HOST_DEVICE object(const object& other) : object(other.bits()) {}
  IMPEL_HOST_DEVICE object(object&& other) noexcept : object(other.bits()) {
    other.set(fence_code);
  }

  IMPEL_HOST_DEVICE ~object() {
    require(life_ == alive, "an object that is not alive was destroyed");
    *static_cast<volatile std::uint32_t*>(&life_) = 0;
    count(-1);
  }

  IMPEL_HOST_DEVICE object& operator=(const object& other) {
    set(other.bits());
    return *this;
  }

  IMPEL_HOST_DEVICE object& operator=(object&& other) noexcept {
    set(other.bits());
    other.set(fence_code);
    return *this;
  }

  IMPEL_HOST_DEVICE code bits() const {
    require(life_ == alive, "an object that is not alive was read");
    return value_.bits();
  }

 private:
  static constexpr std::uint32_t alive = 0x600dcafe;

  IMPEL_HOST_DEVICE void set(code bits) {
    require(life_ == alive, "an object that is not alive was assigned to");
    value_ = record(bits);
  }

  IMPEL_HOST_DEVICE static void count([[maybe_unused]] int change) {
#if !IMPEL_DEVICE_PASS
    machine::live_objects.fetch_add(change, std::memory_order_relaxed);
#endif
  }

  record value_;
  std::uint32_t life_ = alive;
};

template <class T>
struct class_coding {
  IMPEL_HOST_DEVICE static code encode(const T& item) { return item.bits(); }
  IMPEL_HOST_DEVICE static T decode(code bits) { return T(bits); }
};

template <>
struct coding<record> : class_coding<record> {};
template <>
struct coding<object> : class_coding<object> {};

using halves = impel::tuple<std::uint16_t, std::uint16_t>;

template <>
struct coding<halves> {
  IMPEL_HOST_DEVICE static code encode(const halves& item) {
    return code{impel::get<0>(item)} << 16 | impel::get<1>(item);
  }

  IMPEL_HOST_DEVICE static halves decode(code bits) {
    return {static_cast<std::uint16_t>(bits >> 16), static_cast<std::uint16_t>(bits)};
  }
};

/// Differs from one call to the next.
IMPEL_HOST_DEVICE inline code whim() {
#if IMPEL_DEVICE_PASS
  return static_cast<code>(clock64());
#else
  return machine::whims.fetch_add(1, std::memory_order_relaxed);
#endif
}

IMPEL_HOST_DEVICE inline bool less_with(disorder flaw, code x, code y) {
  if (flaw == disorder::none) return tagged::less(x, y);
  if (flaw == disorder::always) return true;
  if (flaw == disorder::or_equal) return !tagged::less(y, x);
  // As `<` does on floats among which are NaNs.
  if (flaw == disorder::unordered_items) return x % 8 != 0 && y % 8 != 0 && tagged::less(x, y);
  code noise = x * 0x9e3779b97f4a7c15U + y;
  if (flaw == disorder::coin_tosses || flaw == disorder::rare_slips) noise += whim();
  noise *= 0xbf58476d1ce4e5b9U;
  noise = (noise ^ noise >> 31) * 0x94d049bb133111ebU >> 40;
  if (flaw == disorder::erratic || flaw == disorder::coin_tosses) return noise % 2 == 0;
  return tagged::less(x, y) != (noise % 64 == 0);
}

/// Takes away a functor's default constructor.
struct no_default {
  constexpr no_default(int /*any*/) {}
};

/// The functors of `tagged_rules`, on T.
template <class T>
struct own_functors {
  IMPEL_HOST_DEVICE static code see(const T& item) {
    const code bits = coding<T>::encode(item);
    require(bits >> 32 == 0, "a functor was given a value that is not from the input");
#if !IMPEL_DEVICE_PASS
    machine::note_functor_call();
#endif
    return bits;
  }

  struct is_less : no_default {
    disorder flaw;
    IMPEL_HOST_DEVICE bool operator()(const T& x, const T& y) const {
      return less_with(flaw, see(x), see(y));
    }
  };

  struct is_equal : no_default {
    IMPEL_HOST_DEVICE bool operator()(const T& x, const T& y) const {
      return tagged::equal(see(x), see(y));
    }
  };

  /// Neighbouring keys share a hash.
  struct hashed : no_default {
    IMPEL_HOST_DEVICE std::uint32_t operator()(const T& x) const { return tagged::key(see(x)) / 2; }
  };

  struct is_below : no_default {
    code pivot;
    disorder flaw;
    IMPEL_HOST_DEVICE bool operator()(const T& x) const { return less_with(flaw, see(x), pivot); }
  };

  struct sum : no_default {
    IMPEL_HOST_DEVICE T operator()(const T& x, const T& y) const {
      return coding<T>::decode(tagged::add(see(x), see(y)));
    }
  };

  struct composition : no_default {
    IMPEL_HOST_DEVICE T operator()(const T& x, const T& y) const {
      return coding<T>::decode(tagged::chain(see(x), see(y)));
    }
  };

  struct changed : no_default {
    IMPEL_HOST_DEVICE T operator()(const T& x) const {
      return coding<T>::decode(tagged::change(see(x)));
    }
  };

  own_functors(code pivot, disorder flaw) : less{0, flaw}, keep{0, pivot, flaw} {}
  static const rules& operators() { return tagged_rules(); }

  is_less less;
  is_equal equal{0};
  hashed hash{0};
  is_below keep;
  sum add{0};
  composition chain{0};
  changed change{0};
};

}  // namespace property
