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

template <class T, class Family = family<T, standard_functors>>
void add_numbers(std::vector<subject>& all, const char* elements) {
  constexpr bool is_int = std::is_same_v<T, std::int32_t>;
  if constexpr (is_int) {
    add_every_primitive<Family>(all, elements);
    PROPERTY_OTHER_MERGES(ADD_SUBJECT)
    PROPERTY_DERIVED(ADD_SUBJECT)
  } else {
    PROPERTY_SORTS(ADD_SUBJECT)
  }
  PROPERTY_FALLING_SORTS(ADD_SUBJECT)
  if constexpr (!is_int && !std::is_same_v<T, double>) {
    PROPERTY_FOLDS(ADD_SUBJECT)
  }
  if constexpr (!is_int && std::is_integral_v<T>) {
    PROPERTY_SELECTIONS(ADD_SUBJECT)
  }
}

void add_number_subjects(std::vector<subject>& all) {
  add_numbers<std::int32_t>(all, "int32");
  add_numbers<std::uint8_t>(all, "uint8");
  add_numbers<std::int64_t>(all, "int64");
  add_numbers<float>(all, "float");
  add_numbers<double>(all, "double");
}

}  // namespace property
