// Names from the insides of Thrust's pointers and allocators that programs have come to use.
#pragma once

#include "../../../impel/equal.h"
#include "../../../impel/host_vector.h"
#include "../../../impel/memory/allocator_traits.h"
#include "../../../impel/memory/device_ptr.h"
#include "../../../impel/memory/malloc.h"
#include "../../../impel/memory/mr/memory_resource.h"
#include "config.h"

#if IMPEL_CUDA_STD_VOCABULARY
#include <cuda/std/__memory/pointer_traits.h>
#endif

THRUST_NAMESPACE_BEGIN
namespace detail {

using std::aligned_storage;
using std::alignment_of;
using std::max_align_t;

template <std::size_t Alignment>
struct aligned_type {
  struct alignas(Alignment) type {};
};

IMPEL_HOST_DEVICE constexpr std::size_t aligned_storage_size(std::size_t bytes,
                                                             std::size_t alignment) {
  return round_up(bytes, alignment);
}

template <class Pointer, class From>
IMPEL_HOST_DEVICE Pointer aligned_reinterpret_cast(From address) {
  return detail::pointer_with_address_of<Pointer>(address);
}

#if IMPEL_CUDA_STD_VOCABULARY
/// A program may describe a pointer of its own to libcu++ alone.
template <class Pointer>
struct pointer_traits<Pointer,
                      std::enable_if_t<std::is_class_v<Pointer> && !is_valid<get_call, Pointer>>> {
  using described = ::cuda::std::pointer_traits<Pointer>;
  using pointer = Pointer;
  using raw_pointer = decltype(::cuda::std::to_address(std::declval<const Pointer&>()));
  using element_type = std::remove_pointer_t<raw_pointer>;
  using reference = std::add_lvalue_reference_t<element_type>;
  using difference_type = std::ptrdiff_t;

  template <class T>
  struct rebind {
    using other = typename described::template rebind<T>;
  };

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static raw_pointer get(Pointer address) {
    return ::cuda::std::to_address(address);
  }
};

/// Impel's pointers as libcu++ is told of them.
template <class Pointer>
struct standard_pointer_traits : pointer_traits<Pointer> {
  template <class T>
  using rebind = rebound_pointer_t<Pointer, T>;

  template <class Object>
  IMPEL_HOST_DEVICE static Pointer pointer_to(Object&& object) {
    return Pointer::pointer_to(object);
  }

  IMPEL_HOST_DEVICE static constexpr typename Pointer::raw_pointer to_address(
      Pointer address) noexcept {
    return address.get();
  }
};
#endif

template <class Pointer>
using pointer_element = type_box<typename pointer_traits<Pointer>::element_type>;
template <class Pointer>
using pointer_raw_pointer = type_box<typename pointer_traits<Pointer>::raw_pointer>;
template <class Allocator>
using allocator_system = type_box<typename allocator_traits<Allocator>::system_type>;

template <class From, class To>
inline constexpr bool is_pointer_system_convertible_v =
    std::is_convertible_v<iterator_system_t<From>, iterator_system_t<To>>;

using thrust::get_temporary_buffer;
using thrust::return_temporary_buffer;

/// Compares ranges that may be of different systems, as vectors do.
template <class Left, class Right>
bool vector_equal(Left first, Left last, Right other) {
  if constexpr (is_gpu<iterator_system_t<Left>> == is_gpu<iterator_system_t<Right>>) {
    return thrust::equal(first, last, other);
  } else {
    const host_vector<iterator_value_t<Left>> left(first, last);
    const host_vector<iterator_value_t<Right>> right(other, other + (last - first));
    return thrust::equal(left.begin(), left.end(), right.begin());
  }
}

// Thrust 1 and 2 kept these here.
using thrust::try_unwrap_contiguous_iterator;
template <class Iterator>
using try_unwrap_contiguous_iterator_return_t = try_unwrap_contiguous_iterator_t<Iterator>;
template <class Iterator>
using contiguous_iterator_raw_pointer_t = unwrap_contiguous_iterator_t<Iterator>;

template <class Iterator>
IMPEL_HOST_DEVICE auto contiguous_iterator_raw_pointer_cast(Iterator iterator) {
  return thrust::unwrap_contiguous_iterator(iterator);
}

}  // namespace detail

// From 3.4 on, Thrust refuses to compare a CPU system's proxy with a GPU's.
#if IMPEL_CUDA_STD_VOCABULARY && CCCL_VERSION >= 3004000
#define IMPEL_REFUSE_ACROSS_SYSTEMS(op)                                                         \
  template <class E, class Pointer, class D, class E2, class Pointer2, class D2,                \
            std::enable_if_t<                                                                   \
                !detail::share_memory<iterator_system_t<Pointer>, iterator_system_t<Pointer2>>, \
                int> = 0>                                                                       \
  bool operator op(const reference<E, Pointer, D>&, const reference<E2, Pointer2, D2>&) = delete;
IMPEL_REFUSE_ACROSS_SYSTEMS(==)
IMPEL_REFUSE_ACROSS_SYSTEMS(!=)
IMPEL_REFUSE_ACROSS_SYSTEMS(<)
IMPEL_REFUSE_ACROSS_SYSTEMS(>)
IMPEL_REFUSE_ACROSS_SYSTEMS(<=)
IMPEL_REFUSE_ACROSS_SYSTEMS(>=)
#undef IMPEL_REFUSE_ACROSS_SYSTEMS
#endif

/// `static_cast` between raw or fancy pointers.
template <class To, class From>
IMPEL_HOST_DEVICE To static_pointer_cast(From address) {
  using raw = typename detail::pointer_traits<To>::raw_pointer;
  return To(static_cast<raw>(thrust::raw_pointer_cast(address)));
}

/// `reinterpret_cast` between raw or fancy pointers.
template <class To, class From>
IMPEL_HOST_DEVICE To reinterpret_pointer_cast(From address) {
  using raw = typename detail::pointer_traits<To>::raw_pointer;
  return To(reinterpret_cast<raw>(thrust::raw_pointer_cast(address)));
}

#if IMPEL_HAS_CUDA
namespace system::cuda::detail {

/// A memory resource made of two functions in the style of cudaMalloc and cudaFree.
template <cudaError_t (*Allocate)(void**, std::size_t), cudaError_t (*Free)(void*), class Pointer>
class cuda_memory_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes,
                      std::size_t /*alignment*/ = THRUST_MR_DEFAULT_ALIGNMENT) override {
    void* address = nullptr;
    const cudaError_t status = Allocate(&address, bytes);
    thrust::detail::gpu::discard(status);
    if (status != cudaSuccess) throw system::bad_alloc(bytes, "CUDA memory");
    return Pointer(address);
  }

  // A static vector is freed when the runtime may be gone, so a failure here is no error.
  void do_deallocate(Pointer address, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    thrust::detail::gpu::discard(Free(thrust::raw_pointer_cast(address)));
  }
};

}  // namespace system::cuda::detail
#endif

THRUST_NAMESPACE_END

#if IMPEL_CUDA_STD_VOCABULARY
template <class E, class T, class R, class D>
struct cuda::std::pointer_traits<THRUST_NS_QUALIFIER::pointer<E, T, R, D>>
    : THRUST_NS_QUALIFIER::detail::standard_pointer_traits<
          THRUST_NS_QUALIFIER::pointer<E, T, R, D>> {};
template <class T>
struct cuda::std::pointer_traits<THRUST_NS_QUALIFIER::device_ptr<T>>
    : THRUST_NS_QUALIFIER::detail::standard_pointer_traits<THRUST_NS_QUALIFIER::device_ptr<T>> {};
#endif
