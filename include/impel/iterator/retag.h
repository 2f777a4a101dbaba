// Gives an iterator another system, which decides where calls without a policy run.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator, class Tag>
class tagged_iterator
    : public iterator_adaptor<tagged_iterator<Iterator, Tag>, Iterator, use_default, Tag> {
 public:
  tagged_iterator() = default;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit tagged_iterator(Iterator base)
      : tagged_iterator::iterator_adaptor_(base) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE element_at_t<Iterator> element_after(index_t n) const {
    return detail::element_at(this->base(), n);
  }

  friend class impel::iterator_core_access;
};

template <class Base, class Tag>
inline constexpr bool renames_pointer<tagged_iterator<Base, Tag>> = is_contiguous_iterator_v<Base>;

template <class Base, class Tag>
inline constexpr bool packs_bits<tagged_iterator<Base, Tag>> = packs_bits<Base>;

template <class Base, class Tag>
struct view_maker<tagged_iterator<Base, Tag>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const tagged_iterator<Base, Tag>& iterator) {
    return detail::to_view<Side>(iterator.base());
  }
};

}  // namespace detail

/// The same iterator in the system `Tag`, whether or not that system can reach the elements.
IMPEL_ANY_SIDE
template <class Tag, class Iterator>
IMPEL_HOST_DEVICE detail::tagged_iterator<Iterator, Tag> reinterpret_tag(Iterator iterator) {
  return detail::tagged_iterator<Iterator, Tag>(iterator);
}

IMPEL_ANY_SIDE
template <class Tag, class Iterator, class OldTag>
IMPEL_HOST_DEVICE detail::tagged_iterator<Iterator, Tag> reinterpret_tag(
    detail::tagged_iterator<Iterator, OldTag> iterator) {
  return detail::tagged_iterator<Iterator, Tag>(iterator.base());
}

/// The same iterator in the system `Tag`, which must be related to the one it has.
IMPEL_ANY_SIDE
template <class Tag, class Iterator>
IMPEL_HOST_DEVICE auto retag(Iterator iterator) {
  using old_tag = iterator_system_t<Iterator>;
  static_assert(std::is_convertible_v<old_tag, Tag> || std::is_convertible_v<Tag, old_tag>,
                "impel: retag needs a system related to the iterator's; use reinterpret_tag if "
                "the new system can reach these elements.");
  return impel::reinterpret_tag<Tag>(iterator);
}

IMPEL_NAMESPACE_END
