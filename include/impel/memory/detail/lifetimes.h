// Constructing and destroying ranges of elements, where they live.
#pragma once

#include "../../algorithm/copy.h"
#include "../allocator_traits.h"
#include "stream_order.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Makes elements on a CPU, for allocators that have no way of their own. It is host code, so nvcc
/// does not compile an element's implicit members for kernels.
struct host_builder {
  template <class T, class... Args>
  void construct(T* place, Args&&... args) const {
    ::new (static_cast<void*>(place)) T(static_cast<Args&&>(args)...);
  }

  template <class T>
  void destroy(T* place) const {
    place->~T();
  }
};

/// The same in a kernel. It keeps the compiler's check, which names a host-only constructor.
struct gpu_builder {
  template <class T, class... Args>
  IMPEL_HOST_DEVICE void construct(T* place, Args&&... args) const {
    ::new (static_cast<void*>(place)) T(static_cast<Args&&>(args)...);
  }

  template <class T>
  IMPEL_HOST_DEVICE void destroy(T* place) const {
    place->~T();
  }
};

/// Calls an allocator's own members. A kernel gets the allocator's bytes, because its copy
/// constructor and destructor are seldom device code.
template <class Allocator, bool OnGpu>
class allocator_builder {
 public:
  explicit allocator_builder(Allocator& allocator) {
    if constexpr (OnGpu) {
      detail::copy_bytes(held_, allocator);
    } else {
      held_ = detail::address_of(allocator);
    }
  }

  IMPEL_ANY_SIDE
  template <class T, class... Args>
  IMPEL_HOST_DEVICE void construct(T* place, Args&&... args) const {
    get().construct(place, static_cast<Args&&>(args)...);
  }

  IMPEL_ANY_SIDE
  template <class T>
  IMPEL_HOST_DEVICE void destroy(T* place) const {
    get().destroy(place);
  }

 private:
  IMPEL_HOST_DEVICE Allocator& get() const {
    if constexpr (OnGpu) {
      return reinterpret_cast<Allocator&>(held_);
    } else {
      return *held_;
    }
  }

  mutable std::conditional_t<OnGpu, image_of<Allocator>, Allocator*> held_;
};

/// Constructs `out[i]` from `in[i]`, or from nothing when `in` is no_view.
template <class Builder, class T, class View>
struct construct_at_index {
  Builder builder;
  T* out;
  View in;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const {
    if constexpr (is_view<View>) {
      builder.construct(out + i, in[i]);
    } else {
      builder.construct(out + i);
    }
  }
};

template <class Builder, class T>
struct destroy_at_index {
  Builder builder;
  T* elements;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const { builder.destroy(elements + i); }
};

template <class T>
using constant_default = std::integral_constant<int, (static_cast<void>(T()), 0)>;

/// Whether `T()` gives the same bytes wherever it runs, so that the host can make them once.
template <class T>
constexpr bool has_plain_default() {
  if constexpr (!is_plain_bytes<T>) {
    return false;
  } else if constexpr (std::is_trivially_default_constructible_v<T>) {
    return true;
  } else {
    return is_valid<constant_default, T>;
  }
}

/// A raw address as an iterator of its system, for the public algorithms.
template <class Tag, class T>
pointer<T, own_tag_t<Tag>, T&> located(T* address) {
  return pointer<T, own_tag_t<Tag>, T&>(address);
}

/// Stands for the allocator of memory that came from none.
struct no_allocator {};

IMPEL_KERNELS_BEGIN

/// Begins and ends the lives of elements in the memory of the system `Tag`, through the
/// allocator's `construct` and `destroy` where it has them. Each call is finished on return, or is
/// in the order of the allocator's stream. If a constructor throws, the elements that the call made
/// are destroyed.
template <class T, class Tag, class Allocator = no_allocator>
class lifetimes {
  static constexpr bool on_gpu = is_gpu<Tag>;

 public:
  static constexpr bool needs_destroy =
      !std::is_trivially_destructible_v<T> || overrides_destroy<Allocator, T>;
  static constexpr bool copies_bytes =
      is_plain_bytes<T> && !overrides_construct<Allocator, T, const T&>;

  using system_t = usable_tag_t<Tag>;

  explicit lifetimes(Allocator* allocator = nullptr)
      : allocator_(allocator), where_(detail::system_of<Tag>(allocator)) {}
  explicit lifetimes(const system_t& where) : allocator_(nullptr), where_(where) {}

  void value_construct(T* out, index_t n) const {
    if constexpr (detail::has_plain_default<T>() && !overrides_construct<Allocator, T>) {
      detail::fill_with_default<Tag>(out, n, where_);
    } else {
      if constexpr (IMPEL_DEVICE_PASS && on_gpu && is_plain_bytes<T>) {
        // g++ finds constants that nvcc's device pass does not, in default member initialisers
        // and in calls such as sqrt(2.0), and then launches this kernel.
        static_cast<void>(&detail::fill_plain<Tag, T>);
      }
      construct_from(no_view{}, n, out);
    }
  }

  /// Leaves trivial types unset.
  void default_construct(T* out, index_t n) const {
    if constexpr (!std::is_trivially_default_constructible_v<T>) value_construct(out, n);
  }

  void fill_construct(T* out, index_t n, const T& value) const {
    if constexpr (copies_bytes) {
      detail::fill_plain<Tag>(out, n, value, where_);
    } else if constexpr (on_gpu) {
      construct_from(repeated<T>{value}, n, out);
    } else {
      emplace_each(out, n, value);
    }
  }

  /// Makes `n` elements from the same arguments.
  template <class... Args>
  void emplace_each(T* out, index_t n, const Args&... args) const {
    if constexpr (sizeof...(Args) == 0) {
      value_construct(out, n);
    } else if constexpr (on_gpu) {
      fill_construct(out, n, T(args...));
    } else {
      const auto make = builder<const Args&...>();
      construct_each(out, n, [&](index_t i) { make.construct(out + i, args...); });
    }
  }

  /// Makes one element. For a GPU, the host makes it and the GPU copies it.
  template <class... Args>
  void emplace(T* out, Args&&... args) const {
    if constexpr (!on_gpu) {
      builder<Args...>().construct(out, static_cast<Args&&>(args)...);
    } else if constexpr (sizeof...(Args) == 0) {
      value_construct(out, 1);
    } else if constexpr (copies_bytes) {
      const T value = T(static_cast<Args&&>(args)...);
      detail::transfer_now<Tag>(__builtin_addressof(value), sizeof(T), out, where_);
    } else {
      fill_construct(out, 1, T(static_cast<Args&&>(args)...));
    }
  }

  /// `first` may belong to any system.
  template <class Iterator>
  void copy_construct(Iterator first, index_t n, T* out) const {
    using source = iterator_system_t<Iterator>;
    constexpr bool is_near = std::is_same_v<source, any_system_tag> || is_gpu<source> == on_gpu;
    constexpr bool overridden = overrides_construct<Allocator, T, const T&>;
    if (n == 0) return;
    if constexpr (copies_bytes && is_contiguous_iterator_v<Iterator> &&
                  std::is_same_v<iterator_value_t<Iterator>, T>) {
      if constexpr (is_gpu<source> && !on_gpu) {
        detail::copy_plain<source, T>(detail::to_raw_pointer(first), n, out);
      } else {
        detail::copy_plain<Tag, T>(detail::to_raw_pointer(first), n, out, where_);
      }
    } else if constexpr (!on_gpu && is_near && (needs_destroy || overridden)) {
      const auto make = builder<const T&>();
      construct_each<false>(out, n, [&](index_t i) {
        if (i > 0) ++first;
        make.construct(out + i, *first);
      });
    } else if constexpr (!overridden && has_own_stream<Tag>) {
      impel::uninitialized_copy_n(where_, first, n, detail::located<Tag>(out));
    } else if constexpr (!overridden) {
      impel::uninitialized_copy_n(first, n, detail::located<Tag>(out));
    } else {
      stash arrived(n, where_);
      arrived.fill([&](const auto& plain, T* place) { plain.copy_construct(first, n, place); });
      construct_from(static_cast<const T*>(arrived.data()), n, out);
    }
  }

  /// Moves, or copies when a move could throw and lose an element. `from` stays alive.
  void move_construct(T* from, index_t n, T* out) const {
    constexpr bool moves =
        std::is_nothrow_move_constructible_v<T> || !std::is_copy_constructible_v<T>;
    if constexpr (copies_bytes) {
      detail::copy_plain<Tag, T>(from, n, out, where_);
    } else {
      construct_from(std::conditional_t<moves, moving<T*>, const T*>{from}, n, out);
    }
  }

  void destroy(T* elements, index_t n) const {
    if constexpr (needs_destroy) {
      const auto unmake = builder_if<overrides_destroy<Allocator, T>>();
      if constexpr (on_gpu) {
        for_each_index(n, destroy_at_index<plain_t<decltype(unmake)>, T>{unmake, elements});
      } else {
        for (index_t i = 0; i < n; ++i) unmake.destroy(elements + i);
      }
    }
  }

  /// Destroys, where nothing may be thrown. A GPU that has failed, or whose runtime has shut down
  /// before a static object, leaves nothing to destroy.
  void discard(T* elements, index_t n) const noexcept {
    if constexpr (needs_destroy) {
      try {
        destroy(elements, n);
      } catch (...) {
      }
    }
  }

  /// Temporary elements in the system's scratch memory.
  class stash {
   public:
    stash(index_t n, const system_t& where)
        : tag_(where), context_(context_of(tag_)), memory_(context_, n), size_(n) {}
    stash(const stash&) = delete;
    stash& operator=(const stash&) = delete;

    ~stash() {
      if (filled_) lifetimes<T, Tag>(tag_).discard(data(), size_);
    }

    /// `make(lifetimes, place)` constructs all the elements.
    template <class Make>
    void fill(Make make) {
      make(lifetimes<T, Tag>(tag_), data());
      filled_ = true;
    }

    T* data() const { return memory_.data(); }

   private:
    system_t tag_;
    tag_context_t<Tag> context_;
    scratch<T, tag_context_t<Tag>> memory_;
    index_t size_;
    bool filled_ = false;
  };

 private:
  template <bool Overridden>
  auto builder_if() const {
    if constexpr (Overridden) {
      return allocator_builder<Allocator, on_gpu>(*allocator_);
    } else {
      return std::conditional_t<on_gpu, gpu_builder, host_builder>{};
    }
  }

  template <class... Args>
  auto builder() const {
    return builder_if<overrides_construct<Allocator, T, Args...>>();
  }

  template <class Function>
  void for_each_index(index_t n, Function function) const {
    if (n == 0) return;
    detail::run_now<Tag>([&](auto& context) { run_bulk(context, indices{}, length(n), function); },
                         where_);
  }

  /// Only a serial loop knows which elements to destroy after an exception.
  template <bool Parallel = !needs_destroy, class Function>
  void construct_each(T* out, index_t n, Function make) const {
    if constexpr (on_gpu || Parallel) {
      for_each_index(n, make);
    } else {
      index_t made = 0;
      try {
        for (; made < n; ++made) make(made);
      } catch (...) {
        destroy(out, made);
        throw;
      }
    }
  }

  template <class View>
  void construct_from(View in, index_t n, T* out) const {
    constexpr bool overridden = is_view<View>
                                    ? overrides_construct<Allocator, T, view_reference_t<View>>
                                    : overrides_construct<Allocator, T>;
    using chosen = decltype(builder_if<overridden>());
    construct_each(out, n, construct_at_index<chosen, T, View>{builder_if<overridden>(), out, in});
  }

  Allocator* allocator_;
  system_t where_;
};

template <class Allocator>
using allocator_lifetimes = lifetimes<typename Allocator::value_type,
                                      typename allocator_traits<Allocator>::system_type, Allocator>;

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
