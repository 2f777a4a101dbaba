// std::unique_ptr to objects in an allocator's memory, on any system.
#pragma once

#include <memory>

#include "detail/lifetimes.h"
#include "device_allocator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T, class Allocator>
using allocator_for_t = typename allocator_traits<plain_t<Allocator>>::template rebind_alloc<T>;

/// Gives `count` elements back to an allocator, destroying them first unless `Uninitialized`.
template <class T, class Allocator, bool Uninitialized>
class counted_delete {
 public:
  using allocator_type = allocator_for_t<T, Allocator>;
  using pointer = typename allocator_traits<allocator_type>::pointer;

  counted_delete(const allocator_type& allocator, std::size_t count)
      : allocator_(allocator), count_(count) {}

  IMPEL_LAUNCHES void operator()(pointer elements) {
    if (!impel::raw_pointer_cast(elements)) return;
    if constexpr (!Uninitialized) {
      allocator_lifetimes<allocator_type>(detail::address_of(allocator_))
          .discard(impel::raw_pointer_cast(elements), static_cast<index_t>(count_));
    }
    allocator_.deallocate(elements, count_);
  }

  allocator_type& get_allocator() noexcept { return allocator_; }
  const allocator_type& get_allocator() const noexcept { return allocator_; }

  void swap(counted_delete& other) noexcept {
    detail::swap_values(allocator_, other.allocator_);
    detail::swap_values(count_, other.count_);
  }

 private:
  allocator_type allocator_;
  std::size_t count_;
};

}  // namespace detail

/// The deleter of one element.
template <class T, class Allocator, bool Uninitialized = false>
struct allocator_delete final : detail::counted_delete<T, Allocator, Uninitialized> {
  allocator_delete(const detail::allocator_for_t<T, Allocator>& allocator = {})
      : allocator_delete::counted_delete(allocator, 1) {}
};

/// The deleter of an array, made from the allocator and the array's length.
template <class T, class Allocator, bool Uninitialized = false>
struct array_allocator_delete final : detail::counted_delete<T, Allocator, Uninitialized> {
  using array_allocator_delete::counted_delete::counted_delete;
};

/// The deleters of memory that holds no elements.
template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;
template <class T, class Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

/// A lambda as a deleter whose unique_ptr holds a `Pointer`.
template <class Pointer, class Lambda>
struct tagged_deleter : Lambda {
  using pointer = Pointer;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE tagged_deleter(Lambda lambda) : Lambda(std::move(lambda)) {}
};

IMPEL_ANY_SIDE
template <class Pointer, class Lambda>
IMPEL_HOST_DEVICE tagged_deleter<Pointer, Lambda> make_tagged_deleter(Lambda lambda) {
  return {std::move(lambda)};
}

/// Owns room for one `T`, which it neither constructs nor destroys.
template <class T, class Allocator>
auto uninitialized_allocate_unique(const Allocator& allocator) {
  using rebound = detail::allocator_for_t<T, Allocator>;
  uninitialized_allocator_delete<T, rebound> deleter{rebound(allocator)};
  return std::unique_ptr<T, decltype(deleter)>(deleter.get_allocator().allocate(1), deleter);
}

/// The same for `n` elements.
template <class T, class Allocator, class Size>
auto uninitialized_allocate_unique_n(const Allocator& allocator, Size n) {
  using rebound = detail::allocator_for_t<T, Allocator>;
  const auto count = static_cast<std::size_t>(n);
  uninitialized_array_allocator_delete<T, rebound> deleter(rebound(allocator), count);
  return std::unique_ptr<T[], decltype(deleter)>(deleter.get_allocator().allocate(count), deleter);
}

IMPEL_KERNELS_BEGIN

/// Owns a `T` made from `args`.
template <class T, class Allocator, class... Args>
auto allocate_unique(const Allocator& allocator, Args&&... args) {
  using rebound = detail::allocator_for_t<T, Allocator>;
  auto memory = impel::uninitialized_allocate_unique<T>(allocator);
  rebound& source = memory.get_deleter().get_allocator();
  detail::allocator_lifetimes<rebound>(detail::address_of(source))
      .emplace(impel::raw_pointer_cast(memory.get()), std::forward<Args>(args)...);
  return std::unique_ptr<T, allocator_delete<T, rebound>>(memory.release(), {source});
}

/// Owns `n` elements, each made from `args`.
template <class T, class Allocator, class Size, class... Args>
auto allocate_unique_n(const Allocator& allocator, Size n, const Args&... args) {
  using rebound = detail::allocator_for_t<T, Allocator>;
  auto memory = impel::uninitialized_allocate_unique_n<T>(allocator, n);
  rebound& source = memory.get_deleter().get_allocator();
  detail::allocator_lifetimes<rebound>(detail::address_of(source))
      .emplace_each(impel::raw_pointer_cast(memory.get()), static_cast<detail::index_t>(n),
                    args...);
  return std::unique_ptr<T[], array_allocator_delete<T, rebound>>(
      memory.release(), {source, static_cast<std::size_t>(n)});
}

/// Owns a `T` in device memory, made from `args`.
template <class T, class... Args>
auto device_make_unique(Args&&... args) {
  return impel::allocate_unique<T>(device_allocator<T>(), std::forward<Args>(args)...);
}

IMPEL_KERNELS_END
IMPEL_NAMESPACE_END
