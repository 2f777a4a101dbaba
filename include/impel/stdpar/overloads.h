// Overloads of the standard's algorithms that send calls under `par_unseq` to the device.
#pragma once

#include <algorithm>
#include <execution>
#include <memory>
#include <numeric>

#include "offload.h"

// An overload beats the standard library's only if it repeats the same types in the same places,
// so a form is named by the types of its arguments.
// clang-format off
#define IMPEL_AA(F, name) F(name, (class A), (A a, A b), a, b)
#define IMPEL_AB(F, name) F(name, (class A, class B), (A a, B b), a, b)
#define IMPEL_AAA(F, name) F(name, (class A), (A a, A b, A c), a, b, c)
#define IMPEL_AAB(F, name) F(name, (class A, class B), (A a, A b, B c), a, b, c)
#define IMPEL_ABC(F, name) F(name, (class A, class B, class C), (A a, B b, C c), a, b, c)
#define IMPEL_AAAB(F, name) F(name, (class A, class B), (A a, A b, A c, B d), a, b, c, d)
#define IMPEL_AABB(F, name) F(name, (class A, class B), (A a, A b, B c, B d), a, b, c, d)
#define IMPEL_AABC(F, name) F(name, (class A, class B, class C), (A a, A b, B c, C d), a, b, c, d)
#define IMPEL_AABBC(F, name) F(name, (class A, class B, class C), (A a, A b, B c, B d, C e), a, b, c, d, e)
#define IMPEL_AABCC(F, name) F(name, (class A, class B, class C), (A a, A b, B c, C d, C e), a, b, c, d, e)
#define IMPEL_AABCD(F, name) F(name, (class A, class B, class C, class D), (A a, A b, B c, C d, D e), a, b, c, d, e)
#define IMPEL_AABBCD(F, name) F(name, (class A, class B, class C, class D), (A a, A b, B c, B d, C e, D f), a, b, c, d, e, f)
#define IMPEL_AABCDE(F, name) F(name, (class A, class B, class C, class D, class E), (A a, A b, B c, C d, D e, E f), a, b, c, d, e, f)
// clang-format on

#define IMPEL_UNWRAP(...) __VA_ARGS__
#define IMPEL_OVERLOAD(name, call, types, parameters, ...)                                     \
  template <IMPEL_UNWRAP types>                                                                \
  auto name(execution::parallel_unsequenced_policy /*policy*/, IMPEL_UNWRAP parameters)        \
      ->decltype(std::name(execution::seq, __VA_ARGS__)) {                                     \
    return ::impel::detail::stdpar::offload<decltype(std::name(execution::seq, __VA_ARGS__))>( \
        #name, [](auto... args) { return call; },                                              \
        [](auto... args) { return std::name(execution::seq, args...); }, __VA_ARGS__);         \
  }

// The call goes to Impel's algorithm as it is, or through calls.h.
#define IMPEL_SAME(name, ...) \
  IMPEL_OVERLOAD(name, ::impel::name(::impel::device, args...), __VA_ARGS__)
#define IMPEL_ADAPTED(name, ...) \
  IMPEL_OVERLOAD(name, ::impel::detail::stdpar::name(args...), __VA_ARGS__)

// NOLINTNEXTLINE(cert-dcl58-cpp): this is where the compiler's contract puts them.
namespace std {

// clang-format off
IMPEL_AAB(IMPEL_SAME, adjacent_difference) IMPEL_AABC(IMPEL_SAME, adjacent_difference)
IMPEL_AA(IMPEL_SAME, adjacent_find) IMPEL_AAB(IMPEL_SAME, adjacent_find)
IMPEL_AAB(IMPEL_SAME, all_of)
IMPEL_AAB(IMPEL_SAME, any_of)
IMPEL_AAB(IMPEL_ADAPTED, copy)
IMPEL_AABC(IMPEL_SAME, copy_if)
IMPEL_ABC(IMPEL_ADAPTED, copy_n)
IMPEL_AAB(IMPEL_SAME, count)
IMPEL_AAB(IMPEL_SAME, count_if)
IMPEL_AA(IMPEL_ADAPTED, destroy)
IMPEL_AB(IMPEL_ADAPTED, destroy_n)
IMPEL_AAB(IMPEL_ADAPTED, equal) IMPEL_AABC(IMPEL_ADAPTED, equal) IMPEL_AABB(IMPEL_ADAPTED, equal)
IMPEL_AABBC(IMPEL_ADAPTED, equal)
IMPEL_AABC(IMPEL_SAME, exclusive_scan) IMPEL_AABCD(IMPEL_SAME, exclusive_scan)
IMPEL_AAB(IMPEL_SAME, fill)
IMPEL_ABC(IMPEL_SAME, fill_n)
IMPEL_AAB(IMPEL_SAME, find)
IMPEL_AABB(IMPEL_ADAPTED, find_end) IMPEL_AABBC(IMPEL_ADAPTED, find_end)
IMPEL_AABB(IMPEL_ADAPTED, find_first_of) IMPEL_AABBC(IMPEL_ADAPTED, find_first_of)
IMPEL_AAB(IMPEL_SAME, find_if)
IMPEL_AAB(IMPEL_SAME, find_if_not)
IMPEL_AAB(IMPEL_SAME, for_each)
IMPEL_ABC(IMPEL_SAME, for_each_n)
IMPEL_AAB(IMPEL_SAME, generate)
IMPEL_ABC(IMPEL_SAME, generate_n)
IMPEL_AABB(IMPEL_SAME, includes) IMPEL_AABBC(IMPEL_SAME, includes)
IMPEL_AAB(IMPEL_ADAPTED, inclusive_scan) IMPEL_AABC(IMPEL_ADAPTED, inclusive_scan)
IMPEL_AABCD(IMPEL_ADAPTED, inclusive_scan)
IMPEL_AAA(IMPEL_SAME, inplace_merge) IMPEL_AAAB(IMPEL_SAME, inplace_merge)
IMPEL_AA(IMPEL_ADAPTED, is_heap) IMPEL_AAB(IMPEL_ADAPTED, is_heap)
IMPEL_AA(IMPEL_ADAPTED, is_heap_until) IMPEL_AAB(IMPEL_ADAPTED, is_heap_until)
IMPEL_AAB(IMPEL_SAME, is_partitioned)
IMPEL_AA(IMPEL_SAME, is_sorted) IMPEL_AAB(IMPEL_SAME, is_sorted)
IMPEL_AA(IMPEL_SAME, is_sorted_until) IMPEL_AAB(IMPEL_SAME, is_sorted_until)
IMPEL_AABB(IMPEL_SAME, lexicographical_compare) IMPEL_AABBC(IMPEL_SAME, lexicographical_compare)
IMPEL_AA(IMPEL_SAME, max_element) IMPEL_AAB(IMPEL_SAME, max_element)
IMPEL_AABBC(IMPEL_SAME, merge) IMPEL_AABBCD(IMPEL_SAME, merge)
IMPEL_AA(IMPEL_SAME, min_element) IMPEL_AAB(IMPEL_SAME, min_element)
IMPEL_AA(IMPEL_ADAPTED, minmax_element) IMPEL_AAB(IMPEL_ADAPTED, minmax_element)
IMPEL_AAB(IMPEL_ADAPTED, mismatch) IMPEL_AABC(IMPEL_ADAPTED, mismatch)
IMPEL_AABB(IMPEL_ADAPTED, mismatch) IMPEL_AABBC(IMPEL_ADAPTED, mismatch)
IMPEL_AAB(IMPEL_ADAPTED, move)
IMPEL_AAB(IMPEL_SAME, none_of)
IMPEL_AAA(IMPEL_SAME, nth_element) IMPEL_AAAB(IMPEL_SAME, nth_element)
IMPEL_AAA(IMPEL_SAME, partial_sort) IMPEL_AAAB(IMPEL_SAME, partial_sort)
IMPEL_AABB(IMPEL_ADAPTED, partial_sort_copy) IMPEL_AABBC(IMPEL_ADAPTED, partial_sort_copy)
IMPEL_AAB(IMPEL_SAME, partition)
IMPEL_AABCD(IMPEL_SAME, partition_copy)
IMPEL_AA(IMPEL_SAME, reduce) IMPEL_AAB(IMPEL_SAME, reduce) IMPEL_AABC(IMPEL_SAME, reduce)
IMPEL_AAB(IMPEL_SAME, remove)
IMPEL_AABC(IMPEL_SAME, remove_copy)
IMPEL_AABC(IMPEL_SAME, remove_copy_if)
IMPEL_AAB(IMPEL_SAME, remove_if)
IMPEL_AABB(IMPEL_SAME, replace)
IMPEL_AABCC(IMPEL_SAME, replace_copy)
IMPEL_AABCD(IMPEL_SAME, replace_copy_if)
IMPEL_AABC(IMPEL_SAME, replace_if)
IMPEL_AA(IMPEL_SAME, reverse)
IMPEL_AAB(IMPEL_SAME, reverse_copy)
IMPEL_AAA(IMPEL_SAME, rotate)
IMPEL_AAAB(IMPEL_ADAPTED, rotate_copy)
IMPEL_AABB(IMPEL_SAME, search) IMPEL_AABBC(IMPEL_SAME, search)
IMPEL_AABC(IMPEL_ADAPTED, search_n) IMPEL_AABCD(IMPEL_ADAPTED, search_n)
IMPEL_AABBC(IMPEL_SAME, set_difference) IMPEL_AABBCD(IMPEL_SAME, set_difference)
IMPEL_AABBC(IMPEL_SAME, set_intersection) IMPEL_AABBCD(IMPEL_SAME, set_intersection)
IMPEL_AABBC(IMPEL_SAME, set_symmetric_difference)
IMPEL_AABBCD(IMPEL_SAME, set_symmetric_difference)
IMPEL_AABBC(IMPEL_SAME, set_union) IMPEL_AABBCD(IMPEL_SAME, set_union)
IMPEL_AA(IMPEL_SAME, sort) IMPEL_AAB(IMPEL_SAME, sort)
IMPEL_AAB(IMPEL_SAME, stable_partition)
IMPEL_AA(IMPEL_SAME, stable_sort) IMPEL_AAB(IMPEL_SAME, stable_sort)
IMPEL_AAB(IMPEL_SAME, swap_ranges)
IMPEL_AABC(IMPEL_SAME, transform) IMPEL_AABCD(IMPEL_SAME, transform)
IMPEL_AABCDE(IMPEL_ADAPTED, transform_exclusive_scan)
IMPEL_AABCD(IMPEL_ADAPTED, transform_inclusive_scan)
IMPEL_AABCDE(IMPEL_ADAPTED, transform_inclusive_scan)
IMPEL_AABC(IMPEL_ADAPTED, transform_reduce) IMPEL_AABCD(IMPEL_ADAPTED, transform_reduce)
IMPEL_AABCDE(IMPEL_ADAPTED, transform_reduce)
IMPEL_AAB(IMPEL_ADAPTED, uninitialized_copy)
IMPEL_ABC(IMPEL_ADAPTED, uninitialized_copy_n)
IMPEL_AA(IMPEL_ADAPTED, uninitialized_default_construct)
IMPEL_AB(IMPEL_ADAPTED, uninitialized_default_construct_n)
IMPEL_AAB(IMPEL_SAME, uninitialized_fill)
IMPEL_ABC(IMPEL_SAME, uninitialized_fill_n)
IMPEL_AAB(IMPEL_ADAPTED, uninitialized_move)
IMPEL_ABC(IMPEL_ADAPTED, uninitialized_move_n)
IMPEL_AA(IMPEL_ADAPTED, uninitialized_value_construct)
IMPEL_AB(IMPEL_ADAPTED, uninitialized_value_construct_n)
IMPEL_AA(IMPEL_SAME, unique) IMPEL_AAB(IMPEL_SAME, unique)
IMPEL_AAB(IMPEL_SAME, unique_copy) IMPEL_AABC(IMPEL_SAME, unique_copy)
// clang-format on

}  // namespace std

#undef IMPEL_ADAPTED
#undef IMPEL_SAME
#undef IMPEL_OVERLOAD
#undef IMPEL_UNWRAP
#undef IMPEL_AA
#undef IMPEL_AB
#undef IMPEL_AAA
#undef IMPEL_AAB
#undef IMPEL_ABC
#undef IMPEL_AAAB
#undef IMPEL_AABB
#undef IMPEL_AABC
#undef IMPEL_AABBC
#undef IMPEL_AABCC
#undef IMPEL_AABCD
#undef IMPEL_AABBCD
#undef IMPEL_AABCDE
