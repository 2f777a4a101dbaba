// Copies and fills of elements that are only bytes. These need no kernel. They block, unless
// `where` is a policy that does not.
#pragma once

#include "../../backend/common/elements.h"
#include "../../backend/enabled.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// What the GPU runtimes align their allocations to.
inline constexpr std::size_t gpu_malloc_alignment = 256;

template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) byte_array {
  unsigned char bytes[Size];
};

/// Room for one `T`, with none of its constructors or operators.
template <class T>
using image_of = byte_array<sizeof(T), alignof(T)>;

template <class T>
inline constexpr bool assigns_bytes =
    std::is_trivially_copyable_v<T>&& std::is_trivially_copy_assignable_v<T>;

/// A type whose assignment copies the bytes of a `T`.
template <class T>
using assignable_image_t = std::conditional_t<assigns_bytes<T>, T, image_of<T>>;

template <class Tag, class = void>
struct own_tag {
  using type = system::cpp::tag;
};
template <class Tag>
struct own_tag<Tag, std::void_t<typename Tag::tag_type>> {
  using type = typename Tag::tag_type;
};

/// The tag of the built-in system behind a policy or a user's tag.
template <class Tag>
using own_tag_t = typename own_tag<Tag>::type;

/// Memory names its system by type alone, so the system must be one that can be made from nothing.
template <class Tag>
using usable_tag_t = std::conditional_t<std::is_default_constructible_v<Tag>, Tag, own_tag_t<Tag>>;

/// Whether a vector's system is a GPU policy with a stream of its own, and no mere tag.
template <class Tag>
inline constexpr bool has_own_stream = is_gpu<Tag>&& is_valid<settings_member, Tag>;

IMPEL_KERNELS_BEGIN

/// IMPEL_LAUNCHES for member templates, on which nvcc ignores it: a template parameter of this
/// type puts the kernels' name in the symbol. A lambda from a member so marked does the same.
enum launches {};

template <class Tag>
using tag_context_t = decltype(context_of(std::declval<usable_tag_t<Tag>&>()));

/// Calls `work(context)` on the system `Tag`, and ends the call.
template <class Tag, class Work>
void run_now(Work work, usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  auto context = context_of(where);
  work(context);
  context.finish();
}

/// `to[i] = from[i]`.
template <class Tag, class View, class T>
void copy_now(View from, index_t n, T* to, usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  if (n > 0)
    detail::run_now<Tag>([&](auto& context) { run_copy(context, from, length(n), to); }, where);
}

/// Either end may be host memory. Unlike run_copy, this compiles no kernel.
template <class Tag>
void transfer_now(const void* from, std::size_t bytes, void* to,
                  usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  if (bytes > 0)
    detail::run_now<Tag>([&](auto& context) { context.transfer(to, from, bytes); }, where);
}

/// On a GPU system, either end may be host memory. The two must not overlap.
template <class Tag, class T>
void copy_plain(const T* from, index_t n, T* to, usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  if constexpr (is_gpu<Tag>) {
    detail::transfer_now<Tag>(from, static_cast<std::size_t>(n) * sizeof(T), to, where);
  } else {
    using image = assignable_image_t<T>;
    detail::copy_now<Tag>(reinterpret_cast<const image*>(from), n, reinterpret_cast<image*>(to),
                          where);
  }
}

template <class Tag, class T>
void fill_plain(T* to, index_t n, const T& value, usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  using image = assignable_image_t<T>;
  const repeated<image> values{reinterpret_cast<const image&>(value)};
  detail::copy_now<Tag>(values, n, reinterpret_cast<image*>(to), where);
}

/// Value-initialises. Scalars are zero bytes, which spares a GPU program the fill kernel.
template <class Tag, class T>
void fill_with_default(T* to, index_t n, usable_tag_t<Tag> where = usable_tag_t<Tag>{}) {
  if constexpr (is_gpu<Tag> && std::is_scalar_v<T> && !std::is_member_pointer_v<T>) {
    const std::size_t bytes = static_cast<std::size_t>(n) * sizeof(T);
    if (n > 0) detail::run_now<Tag>([&](auto& context) { context.clear(to, bytes); }, where);
  } else {
    detail::fill_plain<Tag>(to, n, T(), where);
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
