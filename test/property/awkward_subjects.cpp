// Awkward functors, behind iterators that refer to themselves or that move.
#include <impel/iterator/transform_iterator.h>
#include <impel/iterator/transform_output_iterator.h>

#include "awkward.h"
#include "family.h"

namespace property {

template <class T>
struct cached : in_vector<T> {
  static constexpr serves calls = serves::other_calls;

  using in_vector<T>::in_vector;
  auto begin() { return caching_iterator<T>(this->data()); }
  auto output() { return writing_iterator<T>(this->data()); }
};

template <class T>
struct proxied : in_vector<T> {
  static constexpr serves calls = serves::calls_in_place;

  using in_vector<T>::in_vector;
  auto begin() { return proxying_iterator<T>(this->data()); }
};

/// Returns a reference to its argument, which may lie in an iterator.
struct pass_on {
  costly_to_copy table;

  template <class T>
  IMPEL_HOST_DEVICE const T& operator()(const T& item) const {
    return item;
  }
};

struct moved : in_vector<object> {
  static constexpr serves calls = serves::other_calls;

  using in_vector::in_vector;
  auto begin() { return std::make_move_iterator(data()); }
  auto output() { return data(); }
};

struct transformed : cached<record> {
  using cached::cached;
  auto begin() { return impel::make_transform_iterator(cached::begin(), pass_on{}); }

  auto output() {
    return impel::make_transform_output_iterator(proxying_iterator<record>(data()), pass_on{});
  }
};

using cached_records = family<record, awkward_functors, cached<record>>;
using proxied_records = family<record, awkward_functors, proxied<record>>;
using moved_objects = family<object, awkward_functors, moved>;
using transformed_records = family<record, awkward_functors, transformed>;

#if PROPERTY_PART(1)
const subject_group self_referring_primitives([](std::vector<subject>& all) {
  add_every_primitive<cached_records>(all, "cached records");
  add_every_primitive<proxied_records>(all, "proxied records");
});
#endif

#if PROPERTY_PART(2)
const subject_group moved_primitives([](std::vector<subject>& all) {
  add_every_primitive<moved_objects>(all, "moved objects");
});
#endif

#if PROPERTY_FULL_PART(3)
const subject_group self_referring_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<cached_records>(all, "cached records");
  add_calls_beyond_thrust<proxied_records>(all, "proxied records");
});
#endif

#if PROPERTY_FULL_PART(4)
const subject_group remaining_self_referring([](std::vector<subject>& all) {
  add_remaining_calls<cached_records>(all, "cached records");
  add_remaining_calls<proxied_records>(all, "proxied records");
});
#endif

#if PROPERTY_FULL_PART(5)
const subject_group moved_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<moved_objects>(all, "moved objects");
});
#endif

#if PROPERTY_FULL_PART(6)
const subject_group remaining_moved([](std::vector<subject>& all) {
  add_remaining_calls<moved_objects>(all, "moved objects");
});
#endif

#if PROPERTY_FULL_PART(7)
const subject_group transformed_primitives([](std::vector<subject>& all) {
  add_every_primitive<transformed_records>(all, "transformed records");
});
#endif

#if PROPERTY_FULL_PART(8)
const subject_group transformed_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<transformed_records>(all, "transformed records");
});
#endif

#if PROPERTY_FULL_PART(9)
const subject_group hashed_self_referring([](std::vector<subject>& all) {
  add_hashing_calls<cached_records>(all, "cached records");
  add_hashing_calls<proxied_records>(all, "proxied records");
  add_hashing_calls<transformed_records>(all, "transformed records");
});
#endif

#if PROPERTY_FULL_PART(10)
const subject_group hashed_moved([](std::vector<subject>& all) {
  add_hashing_calls<moved_objects>(all, "moved objects");
});
#endif

}  // namespace property
