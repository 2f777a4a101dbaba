// Tells the iterators of <cuda/iterator> from all others.
//
// That header takes seconds to compile, and its templates' parameters differ between releases, so
// they are known by their namespace and their names, with no declaration.
#pragma once

#include "../core/traits.h"

#if __has_include(<cuda/iterator>)
namespace cuda {
/// Argument-dependent lookup finds this for what is declared in libcu++'s outer namespace.
void impel_namespace_mark(const void*);
}  // namespace cuda
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::libcudacxx {

template <class T>
using reaches_namespace = decltype(impel_namespace_mark(static_cast<T*>(nullptr)));

/// Brings the namespace of a template to a lookup, without those of its arguments.
template <template <class...> class>
struct template_box {};

/// A class has its own name as a member. One derived from it has too, but `++` gives the base.
template <class Iterator, class NamedMember>
using is_named = std::enable_if_t<std::is_same_v<decltype(++std::declval<Iterator&>()), Iterator&>,
                                  std::void_t<NamedMember, reaches_namespace<Iterator>>>;

template <class Iterator>
using counting = is_named<Iterator, typename Iterator::counting_iterator::value_type>;
template <class Iterator>
using constant = is_named<Iterator, typename Iterator::constant_iterator::value_type>;
template <class Iterator>
using discard = is_named<Iterator, typename Iterator::discard_iterator::value_type>;

template <class... Arguments>
struct parts {};

/// The template arguments among which an iterator has its bases. No `type` for another library's.
template <class Iterator, class = void>
struct template_parts {};
template <template <class...> class Template, class... Arguments>
struct template_parts<Template<Arguments...>, reaches_namespace<template_box<Template>>>
    : type_box<parts<Arguments...>> {};

// These have no base, though the values that they yield may be iterators.
template <class Iterator>
inline constexpr bool is_source =
    is_valid<counting, Iterator> || is_valid<constant, Iterator> || is_valid<discard, Iterator>;

// Impel's iterators have the same names, but no `iterator_concept`.
template <class Iterator, class = typename Iterator::iterator_concept>
struct iterator_parts
    : std::conditional_t<is_source<Iterator>, type_box<parts<>>, template_parts<Iterator>> {};

template <class Iterator>
using parts_t = typename iterator_parts<Iterator>::type;

template <class Iterator>
inline constexpr bool owns = is_valid<parts_t, Iterator>;

/// Whether `Iterator` is libcu++'s `Kind`, such as `counting`.
template <template <class> class Kind, class Iterator, class = void>
inline constexpr bool is = false;
template <template <class> class Kind, class Iterator>
inline constexpr bool is<Kind, Iterator, std::void_t<parts_t<Iterator>, Kind<Iterator>>> = true;

}  // namespace detail::libcudacxx
IMPEL_NAMESPACE_END
