// Numbers under Impel's own functors, which have the fast paths.
#include <impel/functional.h>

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
  impel::plus<T> add, chain;
  is_below keep;
  halved change;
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

void add_number_subjects(std::vector<subject>& all) {
  add_number_calls_beyond_thrust<std::int32_t>(all, "int32");
  add_number_calls_beyond_thrust<float>(all, "float");
  if constexpr (is_full) {
    add_number_calls_beyond_thrust<std::uint8_t>(all, "uint8");
    add_number_calls_beyond_thrust<std::int64_t>(all, "int64");
    add_number_calls_beyond_thrust<double>(all, "double");
  }
  add_every_call<std::int32_t>(all, "int32");
#ifdef PROPERTY_EVERY_NUMBER
  add_every_call<std::uint8_t>(all, "uint8");
  add_every_call<std::int16_t>(all, "int16");
  add_every_call<std::uint32_t>(all, "uint32");
  add_every_call<std::int64_t>(all, "int64");
  add_every_call<std::uint64_t>(all, "uint64");
  add_every_call<float>(all, "float");
  add_every_call<double>(all, "double");
#else
  add_some_calls<float>(all, "float");
  if constexpr (is_cheap_to_compile) {
    add_some_calls<std::uint8_t>(all, "uint8");
    add_some_calls<std::int64_t>(all, "int64");
    add_some_calls<double>(all, "double");
  }
#endif
}

}  // namespace property
