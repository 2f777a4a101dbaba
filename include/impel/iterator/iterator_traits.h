// What an iterator holds, how it moves, and where its elements live.
#pragma once

#include "discarded.h"
#include "iterator_categories.h"
#include "libcudacxx.h"

#if IMPEL_CUDA_STD_VOCABULARY
#include <cuda/std/__iterator/iterator_traits.h>
#endif

IMPEL_NAMESPACE_BEGIN

/// Stands for a template argument that should be worked out from the others.
struct use_default {};

namespace detail {

template <class Iterator>
using concept_of = typename Iterator::iterator_concept;
template <class Iterator>
using reference_member = typename Iterator::reference;

template <class Traits>
using category_member = typename Traits::iterator_category;
template <class Traits>
using value_member = typename Traits::value_type;

template <class Iterator, class = void>
struct declared_traits : std::iterator_traits<Iterator> {};

#if IMPEL_CUDA_STD_VOCABULARY
/// An iterator that names no value can have one in libcu++'s traits only if they are specialised.
template <class Iterator>
using only_libcudacxx_may_know =
    std::enable_if_t<!is_valid<category_member, std::iterator_traits<Iterator>> &&
                         !is_valid<value_member, Iterator>,
                     decltype(void(*std::declval<Iterator&>()), void(++std::declval<Iterator&>()))>;

template <class Iterator, class = only_libcudacxx_may_know<Iterator>>
struct libcudacxx_traits : ::cuda::std::iterator_traits<Iterator> {};

template <class Iterator>
struct declared_traits<Iterator,
                       std::enable_if_t<!std::is_void_v<value_member<libcudacxx_traits<Iterator>>>>>
    : libcudacxx_traits<Iterator> {};
#endif

template <class Iterator, class = void>
struct standard_traits : declared_traits<Iterator> {};

/// An iterator in the style of C++20 need not name its reference. The standard then gives it no
/// traits in C++17, and those of an output if its difference type has 128 bits.
template <class Iterator>
struct standard_traits<Iterator,
                       std::void_t<concept_of<Iterator>, typename Iterator::value_type,
                                   typename Iterator::difference_type,
                                   std::enable_if_t<!is_valid<reference_member, Iterator>>>> {
  using difference_type = typename Iterator::difference_type;
  using value_type = typename Iterator::value_type;
  using pointer = void;
  using reference = decltype(*std::declval<Iterator&>());
  using iterator_category = typename movement_t<concept_of<Iterator>>::standard;
};

}  // namespace detail

/// std::iterator_traits, which also takes `void*`. You may specialise either.
template <class Iterator>
struct iterator_traits : detail::standard_traits<Iterator> {};

template <class T>
struct iterator_traits<T*> {
  using difference_type = std::ptrdiff_t;
  using value_type = std::remove_cv_t<T>;
  using pointer = T*;
  using reference = std::add_lvalue_reference_t<T>;
  using iterator_category = std::random_access_iterator_tag;
};

template <class Iterator>
struct iterator_value {
  using type = typename iterator_traits<Iterator>::value_type;
};
template <class Iterator>
struct iterator_pointer {
  using type = typename iterator_traits<Iterator>::pointer;
};
template <class Iterator>
struct iterator_reference {
  using type = typename iterator_traits<Iterator>::reference;
};
template <class Iterator>
struct iterator_difference {
  using type = typename iterator_traits<Iterator>::difference_type;
};

template <class Iterator>
using iterator_value_t = typename iterator_value<Iterator>::type;
template <class Iterator>
using iterator_pointer_t = typename iterator_pointer<Iterator>::type;
template <class Iterator>
using iterator_reference_t = typename iterator_reference<Iterator>::type;
template <class Iterator>
using iterator_difference_t = typename iterator_difference<Iterator>::type;

/// The system that runs an algorithm on this iterator when the call names no policy.
template <class Iterator>
struct iterator_system;

namespace detail {

template <class Iterator>
using sum_of_same_type =
    std::enable_if_t<std::is_same_v<decltype(void(*std::declval<Iterator&>()),
                                             std::declval<Iterator&>() + std::ptrdiff_t{}),
                                    Iterator>>;

/// Hand-written outputs often have `*` and `+`, and leave out some or all of their traits.
template <class Iterator>
struct undeclared_traits {
  using difference_type = std::ptrdiff_t;
  using value_type = void;
  using reference = decltype(*std::declval<Iterator&>());
  using iterator_category = category_t<any_system_tag, random_access_traversal_tag>;
};

/// What algorithms make of an iterator with an `iterator_concept`. Its category says "input" when
/// it yields values, and its difference type has 128 bits when it counts in 64.
template <class Iterator, class Declared = iterator_traits<Iterator>>
struct modern_traits {
  using difference_type =
      std::conditional_t<(sizeof(typename Declared::difference_type) > sizeof(index_t)),
                         std::ptrdiff_t, typename Declared::difference_type>;
  using value_type = std::conditional_t<libcudacxx::is<libcudacxx::discard, Iterator>, any_assign,
                                        typename Declared::value_type>;
  using reference =
      std::conditional_t<std::is_void_v<typename Declared::reference>,
                         decltype(*std::declval<Iterator&>()), typename Declared::reference>;
  using iterator_category =
      stronger_category_t<typename Declared::iterator_category, concept_of<Iterator>>;
};

template <class Iterator, class = void>
struct traits_of : std::conditional_t<is_valid<sum_of_same_type, Iterator>,
                                      undeclared_traits<Iterator>, iterator_traits<Iterator>> {};
template <class Iterator>
struct traits_of<Iterator, std::void_t<typename iterator_traits<Iterator>::difference_type,
                                       category_member<iterator_traits<Iterator>>>>
    : std::conditional_t<is_valid<concept_of, Iterator>, modern_traits<Iterator>,
                         iterator_traits<Iterator>> {};

template <class Iterator>
using category_of = typename traits_of<Iterator>::iterator_category;

template <class T>
inline constexpr bool is_iterator = is_valid<category_of, T>;
template <class T>
inline constexpr bool is_iterator<T*> = std::is_object_v<T>;

template <class Iterator, class Declared = typename movement_t<category_of<Iterator>>::traversal>
struct traversal_of : type_box<Declared> {};

/// An adaptor has `+` whatever its base can do.
template <class Iterator, class = void>
inline constexpr bool can_jump = is_valid<sum_of_same_type, Iterator>;
template <class Iterator>
inline constexpr bool
    can_jump<Iterator, std::enable_if_t<std::is_class_v<typename Iterator::base_type>>> =
        is_valid<sum_of_same_type, Iterator>&& can_jump<typename Iterator::base_type>;

template <class Iterator>
struct traversal_of<Iterator, incrementable_traversal_tag>
    : std::conditional<can_jump<Iterator>, random_access_traversal_tag,
                       incrementable_traversal_tag> {};

template <class Iterator>
using adapted_iterator =
    std::enable_if_t<std::is_same_v<plain_t<decltype(std::declval<Iterator&>().base())>,
                                    typename Iterator::iterator_type>,
                     typename Iterator::iterator_type>;

template <class Part>
using system_of_part = typename std::conditional_t<is_iterator<Part>, iterator_system<Part>,
                                                   type_box<any_system_tag>>::type;

template <class... Parts>
constexpr auto system_of_parts(libcudacxx::parts<Parts...> /*parts*/) {
  return type_box<common_system_t<system_of_part<Parts>...>>{};
}

template <class Iterator>
constexpr auto system_of_iterator() {
  if constexpr (!is_valid<category_of, Iterator>) {
    return use_default{};  // It has no `type`, so iterator_system_t fails softly.
  } else if constexpr (libcudacxx::owns<Iterator>) {
    return detail::system_of_parts(libcudacxx::parts_t<Iterator>{});
  } else if constexpr (is_valid<adapted_iterator, Iterator> &&
                       !is_valid<parts_of, category_of<Iterator>>) {
    // The standard's reverse_iterator and move_iterator may drop the system from the category.
    return iterator_system<adapted_iterator<Iterator>>{};
  } else {
    return detail::system_of_category<category_of<Iterator>>();
  }
}

}  // namespace detail

template <class Iterator>
struct iterator_system : decltype(detail::system_of_iterator<Iterator>()) {};

/// The traversal tag that matches the iterator's category. An output with `+` has random access.
template <class Iterator>
struct iterator_traversal : detail::traversal_of<Iterator> {};

/// The `type` of iterator_system and of iterator_traversal.
template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;
template <class Iterator>
using iterator_traversal_t = typename iterator_traversal<Iterator>::type;

/// Specialise this as true for an iterator of yours whose elements lie side by side in memory.
template <class Iterator>
struct proclaim_contiguous_iterator : IMPEL_VOCABULARY::false_type {};

namespace detail {

template <class Iterator>
using value_t = typename traits_of<Iterator>::value_type;
template <class Iterator>
using reference_t = typename traits_of<Iterator>::reference;

/// An output iterator may have no difference type, and then gets std::ptrdiff_t.
template <class Iterator, class Named = typename traits_of<Iterator>::difference_type>
using difference_t = std::conditional_t<std::is_void_v<Named>, std::ptrdiff_t, Named>;

template <class Iterator, class Traversal>
inline constexpr bool has_traversal = std::is_base_of_v<Traversal, iterator_traversal_t<Iterator>>;

template <class Iterator>
inline constexpr bool is_random_access = has_traversal<Iterator, random_access_traversal_tag>;

/// Whether reading the range uses it up, as with std::istream_iterator.
template <class Iterator>
inline constexpr bool is_single_pass =
    std::is_same_v<iterator_traversal_t<Iterator>, single_pass_traversal_tag>;

template <class Reference>
using bit_proxy_members =
    decltype(std::declval<Reference>().flip(), std::declval<Reference>().operator bool());

/// Whether a reference is the proxy of a bit, or a zip's tuple with one.
template <class Reference, class = void>
inline constexpr bool has_bit_proxy = is_valid<bit_proxy_members, Reference>;
template <template <class...> class Tuple, class... References>
inline constexpr bool has_bit_proxy<
    Tuple<References...>, std::void_t<decltype(std::tuple_size<Tuple<References...>>::value)>> =
    ((!std::is_reference_v<References> && has_bit_proxy<References>) || ...);

template <class Iterator, class = void>
inline constexpr bool has_packed_base = false;

/// Whether writing one element rewrites its neighbours, as in std::vector<bool>. Iterators whose
/// reference hides their bases' references specialise this.
template <class Iterator>
inline constexpr bool packs_bits = has_packed_base<Iterator> ||
                                   (!std::is_reference_v<reference_t<Iterator>> &&
                                    has_bit_proxy<reference_t<Iterator>>);

template <class Part>
constexpr bool is_packed_base() {
  if constexpr (is_iterator<Part>) return packs_bits<Part>;
  return false;
}

template <template <class...> class Adaptor, class... Parts>
inline constexpr bool
    has_packed_base<Adaptor<Parts...>, std::enable_if_t<libcudacxx::owns<Adaptor<Parts...>>>> =
        (detail::is_packed_base<Parts>() || ...);

/// Whether several threads can each work on their own part of the range.
template <class Iterator>
inline constexpr bool allows_parallel_access = is_random_access<Iterator> && !packs_bits<Iterator>;

template <class Pointer>
using get_call = std::enable_if_t<std::is_pointer_v<decltype(std::declval<const Pointer&>().get())>,
                                  decltype(std::declval<const Pointer&>().get())>;

template <class Pointer>
using names_raw_pointer =
    std::enable_if_t<std::is_same_v<get_call<Pointer>, typename Pointer::raw_pointer>>;

template <class Iterator>
using normal_iterator_over = decltype(make_normal_iterator(std::declval<Iterator>()));

/// Whether this is a container's iterator that only renames the pointer in its `base()`.
template <class Iterator, class = void>
inline constexpr bool renames_pointer = false;

template <class Wrapped, class Base>
struct rewrapped {};
template <template <class> class Wrapper, class Other, class Base>
struct rewrapped<Wrapper<Other>, Base> : type_box<Wrapper<Base>> {};

// Impel's normal_iterator and the toolkit's are each the template that their own maker returns.
// The iterator itself is not taken apart, since nvcc would cut a variadic one to its first
// argument.
template <class Iterator>
inline constexpr bool renames_pointer<
    Iterator, std::enable_if_t<std::is_same_v<
                  Iterator, typename rewrapped<normal_iterator_over<Iterator>,
                                               typename Iterator::base_type>::type>>> = true;

#if defined(__GLIBCXX__)
template <class T, class Container>
inline constexpr bool renames_pointer<::__gnu_cxx::__normal_iterator<T*, Container>> = true;
#elif defined(_LIBCPP_VERSION)
template <class T>
inline constexpr bool renames_pointer<std::__wrap_iter<T*>> = true;
#endif

}  // namespace detail

/// Whether the elements lie side by side, so that algorithms can work on raw pointers.
template <class Iterator>
struct is_contiguous_iterator
    : IMPEL_VOCABULARY::bool_constant<std::is_pointer_v<Iterator> ||
                                      detail::renames_pointer<Iterator> ||
                                      detail::is_valid<detail::names_raw_pointer, Iterator> ||
                                      proclaim_contiguous_iterator<Iterator>::value> {};

template <class Iterator>
inline constexpr bool is_contiguous_iterator_v =
    is_contiguous_iterator<detail::plain_t<Iterator>>::value;

IMPEL_NAMESPACE_END

/// Proclaims one iterator type contiguous. Use it outside every namespace.
#define IMPEL_PROCLAIM_CONTIGUOUS_ITERATOR(...)                         \
  IMPEL_NAMESPACE_BEGIN                                                 \
  template <>                                                           \
  struct proclaim_contiguous_iterator<__VA_ARGS__> : std::true_type {}; \
  IMPEL_NAMESPACE_END
