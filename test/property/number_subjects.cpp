// Numbers under Impel's own functors, which have the fast paths.
#include <impel/functional.h>

#include "elements.h"
#include "family.h"

namespace property {

template <class T>
struct standard_functors {
  struct is_below {
    T pivot;
    IMPEL_HOST_DEVICE bool operator()(T x) const { return x < pivot; }
  };

  struct halved {
    IMPEL_HOST_DEVICE T operator()(T x) const { return static_cast<T>(x / 2); }
  };

  standard_functors(code pivot, disorder /*flaw*/) : keep{coding<T>::decode(pivot)} {}
  static const rules& operators() { return number_rules<T>(); }

  impel::less<T> less;
  impel::greater<T> greater;
  impel::equal_to<T> equal;
  impel::hash<T> hash;
  impel::plus<T> add, chain;
  is_below keep;
  halved change;
};

/// A program's own `a < b`, which is no order where there are NaNs.
template <class T>
struct own_order {
  struct is_less {
    disorder flaw;

    IMPEL_HOST_DEVICE bool operator()(T x, T y) const {
      if (flaw == disorder::none || flaw == disorder::unordered_items) return x < y;
      return less_with(flaw, coding<T>::encode(x), coding<T>::encode(y));
    }
  };

  own_order(code /*pivot*/, disorder flaw) : less{flaw} {}
  static const rules& operators() { return own_float_rules(); }

  is_less less;
};

/// With sanitizers, rocPRIM takes too long to compile for every type and order.
#ifdef PROPERTY_FEW_NUMBERS
inline constexpr bool is_cheap_to_compile = false;
#else
inline constexpr bool is_cheap_to_compile = true;
#endif

template <class T, class Family = family<T, standard_functors>>
void add_every_call(std::vector<subject>& all, const char* elements) {
  add_every_primitive<Family>(all, elements);
  PROPERTY_OTHER_MERGES(ADD_SUBJECT)
  PROPERTY_FALLING_MERGES(ADD_SUBJECT)
  PROPERTY_DERIVED(ADD_SUBJECT)
  if constexpr (is_cheap_to_compile) {
    PROPERTY_FALLING_SORTS(ADD_SUBJECT)
  }
}

/// The calls whose code depends most on the type.
template <class T, class Family = family<T, standard_functors>>
void add_some_calls(std::vector<subject>& all, const char* elements) {
  PROPERTY_SORTS(ADD_SUBJECT)
  PROPERTY_FALLING_SORTS(ADD_SUBJECT)
  if constexpr (!std::is_same_v<T, double>) {
    PROPERTY_FOLDS(ADD_SUBJECT)
  }
  if constexpr (std::is_integral_v<T>) {
    PROPERTY_SELECTIONS(ADD_SUBJECT)
  }
  if constexpr (!test::is_gpu && sizeof(T) >= 4) {
    PROPERTY_FALLING_MERGES(ADD_SUBJECT)
  }
}

template <class T, class Family = family<T, standard_functors>>
void add_number_calls_beyond_thrust(std::vector<subject>& all, const char* elements) {
  if constexpr (std::is_integral_v<T>) {
    PROPERTY_EVEN_BINS(ADD_SUBJECT)
  } else {
    PROPERTY_EXACT_SUMS(ADD_SUBJECT)
  }
  if constexpr (std::is_same_v<T, std::int32_t>) {
    PROPERTY_SEGMENT_ITEMS(ADD_SUBJECT)
    if constexpr (is_full || is_cheap_to_compile) {
      PROPERTY_FALLING_RANKINGS(ADD_SUBJECT)
    }
    if constexpr (!is_full && is_cheap_to_compile) {
      PROPERTY_RUN_LENGTHS(ADD_SUBJECT)
    }
  }
  if constexpr (is_full) {
    PROPERTY_BINS_WITH_EDGES(ADD_SUBJECT)
    if constexpr (std::is_integral_v<T>) {
      PROPERTY_NUMBERED_BINS(ADD_SUBJECT)
    }
    if constexpr (std::is_same_v<T, float>) {
      PROPERTY_FALLING_RANKINGS(ADD_SUBJECT)
    }
    if constexpr (sizeof(T) == 4) add_calls_beyond_thrust<Family>(all, elements);
  }
}

template <class T>
void add_number_calls(std::vector<subject>& all, const char* elements) {
#ifdef PROPERTY_EVERY_NUMBER
  add_every_call<T>(all, elements);
#else
  if constexpr (is_cheap_to_compile || std::is_same_v<T, float>) add_some_calls<T>(all, elements);
#endif
  if constexpr (is_full && !std::is_same_v<T, float>) {
    add_number_calls_beyond_thrust<T>(all, elements);
  }
}

template <class Family>
void add_comparisons(std::vector<subject>& all, const char* elements) {
  PROPERTY_SORTS(ADD_SUBJECT)
  PROPERTY_MERGES_IN_PLACE(ADD_SUBJECT)
  if constexpr (is_full) {
    PROPERTY_MERGES(ADD_SUBJECT)
    PROPERTY_RANKINGS(ADD_SUBJECT)
  }
}

#if PROPERTY_PART(1)
const subject_group int32_calls([](std::vector<subject>& all) {
  add_every_call<std::int32_t>(all, "int32");
});
#endif

#if PROPERTY_PART(2)
const subject_group int32_beyond_thrust([](std::vector<subject>& all) {
  add_number_calls_beyond_thrust<std::int32_t>(all, "int32");
});
#endif

#if PROPERTY_PART(3)
const subject_group floats_beyond_thrust([](std::vector<subject>& all) {
  add_number_calls_beyond_thrust<float>(all, "float");
});
#endif

#if PROPERTY_PART(4)
const subject_group float_calls([](std::vector<subject>& all) {
  add_number_calls<float>(all, "float");
  add_comparisons<family<float, own_order>>(all, "floats by their own <");
});
#endif

#if PROPERTY_PART(5)
const subject_group other_numbers([](std::vector<subject>& all) {
  add_number_calls<std::uint8_t>(all, "uint8");
  add_number_calls<std::int64_t>(all, "int64");
  add_number_calls<double>(all, "double");
#ifdef PROPERTY_EVERY_NUMBER
  add_every_call<std::int16_t>(all, "int16");
  add_every_call<std::uint32_t>(all, "uint32");
  add_every_call<std::uint64_t>(all, "uint64");
#endif
});
#endif

#if PROPERTY_PART(6)
const subject_group hashed_int32([](std::vector<subject>& all) {
  add_hashing_calls<family<std::int32_t, standard_functors>>(all, "int32");
});
#endif

#if PROPERTY_FULL_PART(7)
const subject_group other_hashed_numbers([](std::vector<subject>& all) {
  add_hashing_calls<family<std::uint8_t, standard_functors>>(all, "uint8");
  add_hashing_calls<family<double, standard_functors>>(all, "double");
});
#endif

}  // namespace property
