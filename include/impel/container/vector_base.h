// std::vector's interface, over the memory of any system.
#pragma once

#include <initializer_list>

#include "../iterator/advance.h"
#include "../iterator/normal_iterator.h"
#include "../iterator/reverse_iterator.h"
#include "detail/shift.h"
#include "detail/vector_comparison.h"
#include "detail/vector_storage.h"
#include "vector_arguments.h"

#if IMPEL_DROP_IN
#include <thrust/detail/vector_members.h>
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Only a GPU's runtime reports errors, so CPU systems skip the bookkeeping of call_name.
struct unnamed_call {
  explicit unnamed_call(const char* /*name*/) {}
};

#if !IMPEL_DROP_IN
template <class Vector>
class thrust_vector_members {};
#endif

/// A vector whose allocator decides where the elements live and where its work runs. Every member
/// has finished its work on return, unless the allocator is stream-ordered, and takes ranges and
/// vectors of any system. A value or a range may be the vector's own. When memory runs
/// out, the vector is left as it was.
template <class T, class Allocator>
class vector_base : public thrust_vector_members<vector_base<T, Allocator>> {
  friend thrust_vector_members<vector_base>;

  using traits = allocator_traits<Allocator>;
  using system_tag = typename traits::system_type;
  using named_call = std::conditional_t<is_gpu<system_tag>, call_name, unnamed_call>;

  template <class Vector>
  using if_other_vector =
      std::enable_if_t<is_vector<Vector> && !std::is_base_of_v<vector_base, Vector>, launches>;

  static_assert(std::is_same_v<T, typename Allocator::value_type>,
                "impel: a vector's allocator must be for its element type; rebind the allocator.");

  static constexpr bool moves_storage =
      traits::propagate_on_container_move_assignment::value || traits::is_always_equal::value;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename traits::pointer;
  using const_pointer = typename traits::const_pointer;
  using reference = typename traits::reference;
  using const_reference = typename traits::const_reference;
  using iterator = normal_iterator<pointer>;
  using const_iterator = normal_iterator<const_pointer>;
  using reverse_iterator = impel::reverse_iterator<iterator>;
  using const_reverse_iterator = impel::reverse_iterator<const_iterator>;

  // Neither this nor the destructor is defaulted, since nvcc would then compile them for kernels.
  vector_base() {}
  explicit vector_base(const Allocator& allocator) : storage_(allocator) {}

  // An inherited constructor loses IMPEL_LAUNCHES, so these are templates.
  template <launches = launches{}>
  explicit vector_base(size_type n, const Allocator& allocator = Allocator())
      : storage_(allocator) {
    build(n, [&](T* place, index_t count) { storage_.elements().value_construct(place, count); });
  }

  template <class How, if_init_tag<How> = launches{}>
  vector_base(size_type n, How how, const Allocator& allocator = Allocator())
      : storage_(allocator) {
    build(n, [&](T* place, index_t count) { initialise(place, count, how); });
  }

  template <launches = launches{}>
  explicit vector_base(size_type n, const T& value, const Allocator& allocator = Allocator())
      : storage_(allocator) {
    build(n, [&](T* place, index_t count) {
      storage_.elements().fill_construct(place, count, value);
    });
  }

  template <class Iterator, if_range_iterator<Iterator> = launches{}>
  vector_base(Iterator first, Iterator last, const Allocator& allocator = Allocator())
      : storage_(allocator) {
    counted(first, last, [&](auto start, size_type n) { build_from(start, n); });
  }

  template <launches = launches{}>
  vector_base(std::initializer_list<T> values, const Allocator& allocator = Allocator())
      : vector_base(values.begin(), values.end(), allocator) {}

  /// From a vector of any system and convertible element type, std::vector included.
  template <class Vector, if_other_vector<Vector> = launches{}>
  vector_base(const Vector& other, const Allocator& allocator = Allocator()) : storage_(allocator) {
    detail::copy_in_order(*this, other, [&] {
      build_from(other.begin(), static_cast<size_type>(other.end() - other.begin()));
    });
  }

  /// From a view of <impel/ranges.h>, which is computed where its own elements lie.
  template <class View, if_view<View> = launches{}>
  vector_base(const View& view, const Allocator& allocator = Allocator()) : storage_(allocator) {
    assign(view);
  }

  IMPEL_LAUNCHES vector_base(const vector_base& other)
      : vector_base(other, traits::select_on_container_copy_construction(other.get_allocator())) {}

  template <launches = launches{}>
  vector_base(const vector_base& other, const Allocator& allocator) : storage_(allocator) {
    detail::copy_in_order(*this, other, [&] { build_from(other.own_data(), other.size()); });
  }

  vector_base(vector_base&& other) noexcept : storage_(std::move(other.storage_)) {}

  template <launches = launches{}>
  vector_base(vector_base&& other, const Allocator& allocator) : storage_(allocator) {
    take_from(other);
  }

  IMPEL_LAUNCHES ~vector_base() {}

  IMPEL_LAUNCHES vector_base& operator=(const vector_base& other) {
    if (this == &other) return *this;
    if constexpr (traits::propagate_on_container_copy_assignment::value) {
      if (!storage_.can_free_for(other.storage_)) {
        vector_base copy(other, other.get_allocator());
        storage_.template adopt<true>(copy.storage_);
        return *this;
      }
      storage_.allocator() = other.storage_.allocator();
    }
    detail::copy_in_order(
        *this, other, [&] { assign(other.own_data(), other.own_data() + other.storage_.size()); });
    return *this;
  }

  // NOLINTNEXTLINE(performance-noexcept-move-constructor): it may have to move each element.
  IMPEL_LAUNCHES vector_base& operator=(vector_base&& other) noexcept(moves_storage) {
    if constexpr (moves_storage) {
      storage_.template adopt<traits::propagate_on_container_move_assignment::value>(
          other.storage_);
    } else {
      take_from(other);
    }
    return *this;
  }

  template <class Vector, if_other_vector<Vector> = launches{}>
  vector_base& operator=(const Vector& other) {
    detail::copy_in_order(*this, other, [&] { assign(other.begin(), other.end()); });
    return *this;
  }

  template <class View, if_view<View> = launches{}>
  vector_base& operator=(const View& view) {
    assign(view);
    return *this;
  }

  IMPEL_LAUNCHES vector_base& operator=(std::initializer_list<T> values) {
    assign(values);
    return *this;
  }

  IMPEL_LAUNCHES void assign(size_type n, const T& value) {
    const named_call name("vector::assign");
    storage_.assign(
        storage_.checked(n),
        [&](auto count) {
          detail::fill_live<system_tag>(storage_.raw(), count, value, storage_.where());
        },
        [&](T* place, index_t /*start*/, index_t count) {
          storage_.elements().fill_construct(place, count, value);
        });
  }

  template <class Iterator, if_range_iterator<Iterator> = launches{}>
  void assign(Iterator first, Iterator last) {
    const named_call name("vector::assign");
    counted(first, last, [&](auto source, size_type n) {
      if constexpr (!reads_no_memory<decltype(source)>) {
        if (n > 0 && n <= capacity() && !empty() &&
            detail::may_read(source, storage_.raw(), size() * sizeof(T)))
          return assign_from_own(source, n);
      }
      overwrite_from(source, n);
    });
  }

  template <class View, if_view<View> = launches{}>
  void assign(const View& view) {
    if constexpr (differ_in_shape<viewed_t<View>, T>) {
      detail::refuse_shape<View>();
    } else {
      vector_base spare(get_allocator());
      view_reader<View>::assign(*this, view, storage_.where(), spare);
    }
  }

  IMPEL_LAUNCHES void assign(std::initializer_list<T> values) {
    assign(values.begin(), values.end());
  }

  allocator_type get_allocator() const { return storage_.allocator(); }

  // A kernel may look into a vector that itself lies in managed memory.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE pointer data() { return storage_.data(); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const_pointer data() const { return storage_.data(); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference operator[](size_type i) {
    await();
    return data()[i];
  }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const_reference operator[](size_type i) const {
    await();
    return data()[i];
  }
  reference at(size_type i) { return (*this)[detail::within_size(i, size())]; }
  const_reference at(size_type i) const { return (*this)[detail::within_size(i, size())]; }
  IMPEL_HOST_DEVICE reference front() { return (*this)[0]; }
  IMPEL_HOST_DEVICE const_reference front() const { return (*this)[0]; }
  IMPEL_HOST_DEVICE reference back() { return (*this)[size() - 1]; }
  IMPEL_HOST_DEVICE const_reference back() const { return (*this)[size() - 1]; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE iterator begin() { return iterator(data()); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE iterator end() { return iterator(data() + storage_.size()); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const_iterator begin() const { return const_iterator(data()); }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const_iterator end() const { return const_iterator(data() + storage_.size()); }
  IMPEL_HOST_DEVICE const_iterator cbegin() const { return begin(); }
  IMPEL_HOST_DEVICE const_iterator cend() const { return end(); }
  IMPEL_HOST_DEVICE reverse_iterator rbegin() { return reverse_iterator(end()); }
  IMPEL_HOST_DEVICE reverse_iterator rend() { return reverse_iterator(begin()); }
  IMPEL_HOST_DEVICE const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  IMPEL_HOST_DEVICE const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  IMPEL_HOST_DEVICE const_reverse_iterator crbegin() const { return rbegin(); }
  IMPEL_HOST_DEVICE const_reverse_iterator crend() const { return rend(); }

  IMPEL_HOST_DEVICE bool empty() const { return storage_.size() == 0; }
  IMPEL_HOST_DEVICE size_type size() const { return static_cast<size_type>(storage_.size()); }
  IMPEL_HOST_DEVICE size_type capacity() const {
    return static_cast<size_type>(storage_.capacity());
  }
  size_type max_size() const { return traits::max_size(storage_.allocator()); }

  IMPEL_LAUNCHES void reserve(size_type n) {
    const named_call name("vector::reserve");
    if (n > capacity()) storage_.set_capacity(storage_.checked(n));
  }

  IMPEL_LAUNCHES void shrink_to_fit() {
    const named_call name("vector::shrink_to_fit");
    // Thrust's always moves the elements, which an allocator's own `destroy` can tell.
    constexpr bool always_moves = IMPEL_DROP_IN && detail::overrides_destroy<Allocator, T>;
    if (always_moves || size() < capacity()) storage_.set_capacity(storage_.size());
  }

  IMPEL_LAUNCHES void resize(size_type n) {
    resize_by(n,
              [&](T* place, index_t count) { storage_.elements().value_construct(place, count); });
  }

  template <class How, if_init_tag<How> = launches{}>
  void resize(size_type n, How how) {
    resize_by(n, [&](T* place, index_t count) { initialise(place, count, how); });
  }

  IMPEL_LAUNCHES void resize(size_type n, const T& value) {
    resize_by(n, [&](T* place, index_t count) {
      storage_.elements().fill_construct(place, count, value);
    });
  }

  IMPEL_LAUNCHES void clear() {
    const named_call name("vector::clear");
    storage_.truncate(0);
  }

  IMPEL_LAUNCHES void push_back(const T& value) { append_one(value); }
  IMPEL_LAUNCHES void push_back(T&& value) { append_one(std::move(value)); }

  template <class... Args, launches = launches{}>
  reference emplace_back(Args&&... args) {
    append_one(std::forward<Args>(args)...);
    return back();
  }

  IMPEL_LAUNCHES void pop_back() {
    const named_call name("vector::pop_back");
    storage_.truncate(storage_.size() - 1);
  }

  template <class... Args, launches = launches{}>
  iterator emplace(const_iterator position, Args&&... args) {
    return insert_by(position, 1, [&](T* place, index_t /*count*/) {
      storage_.elements().emplace(place, std::forward<Args>(args)...);
    });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, const T& value) {
    return emplace(position, value);
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, T&& value) {
    return emplace(position, std::move(value));
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, size_type n, const T& value) {
    return insert_by(position, n, [&](T* place, index_t count) {
      storage_.elements().fill_construct(place, count, value);
    });
  }

  template <class Iterator, if_range_iterator<Iterator> = launches{}>
  iterator insert(const_iterator position, Iterator first, Iterator last) {
    return counted(first, last, [&](auto start, size_type n) {
      return insert_by(position, n, [&](T* place, index_t count) {
        storage_.elements().copy_construct(start, count, place);
      });
    });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  IMPEL_LAUNCHES iterator erase(const_iterator position) { return erase(position, position + 1); }

  IMPEL_LAUNCHES iterator erase(const_iterator first, const_iterator last) {
    const named_call name("vector::erase");
    const index_t start = first - cbegin();
    storage_.erase(start, last - first);
    return begin() + start;
  }

  /// Throws allocator_mismatch_on_swap if the allocators differ and do not propagate.
  void swap(vector_base& other) {
    if constexpr (traits::propagate_on_container_swap::value) {
      detail::swap_values(storage_.allocator(), other.storage_.allocator());
    } else if (!storage_.can_free_for(other.storage_)) {
      throw allocator_mismatch_on_swap();
    }
    storage_.swap_contents(other.storage_);
  }

 private:
  IMPEL_LAUNCHES void initialise(T* place, index_t count, default_init_t /*how*/) {
    storage_.elements().default_construct(place, count);
  }

  static void initialise(T* /*place*/, index_t /*count*/, no_init_t /*how*/) {
    static_assert(std::is_trivially_default_constructible_v<T>,
                  "impel: no_init needs an element type that is trivial to construct; use "
                  "default_init.");
  }

  static void initialise(T* /*place*/, index_t /*count*/, left_unset /*how*/) {}

  /// A reference reads and writes on the default stream.
  IMPEL_HOST_DEVICE void await() const {
#if !IMPEL_DEVICE_PASS
    if constexpr (is_stream_ordered<Allocator>) {
      const named_call name("a stream_vector's element access");
      detail::await_vector(*this);
    }
#endif
  }

  /// `source` must read none of this vector's elements, unless the vector has to grow.
  template <class Iterator, launches = launches{}>
  void overwrite_from(Iterator source, size_type n) {
    storage_.assign(
        storage_.checked(n),
        [&](auto count) {
          detail::copy_live<system_tag>(source, count, storage_.raw(), storage_.where());
        },
        [&](T* place, index_t start, index_t count) {
          storage_.elements().copy_construct(detail::advanced(source, start), count, place);
        });
  }

  /// Reads all of `source` before any element changes. Scratch is cheaper than new storage, where
  /// the copy from it costs no more than its bytes.
  template <class Iterator, launches = launches{}>
  void assign_from_own(Iterator source, size_type n) {
    const auto count = static_cast<index_t>(n);
    if constexpr (is_contiguous_iterator_v<Iterator> || !is_plain_bytes<T>) {
      storage_.rebuild(storage_.capacity(), count,
                       [&](T* place) { storage_.elements().copy_construct(source, count, place); });
    } else {
      typename lifetimes<T, system_tag>::stash read(count, storage_.where());
      read.fill([&](const auto& plain, T* place) { plain.copy_construct(source, count, place); });
      overwrite_from(detail::located<system_tag>(read.data()), n);
    }
  }

  /// The elements under the allocator's system, which its own pointer type need not name.
  auto own_data() const { return detail::located<system_tag>(storage_.raw()); }

  /// Calls `use(start, length)`, first reading a range that can be read only once into host memory.
  template <class Iterator, class Use>
  static auto counted(Iterator first, Iterator last, Use use) {
    if constexpr (is_single_pass<Iterator>) {
      vector_base<T, std::allocator<T>> buffer;
      for (; first != last; ++first) buffer.emplace_back(*first);
      if constexpr (std::is_copy_constructible_v<T>) {
        return use(buffer.data(), buffer.size());
      } else {
        return use(std::make_move_iterator(buffer.data()), buffer.size());
      }
    } else {
      return use(first, static_cast<size_type>(impel::distance(first, last)));
    }
  }

  template <class Make>
  void build(size_type n, Make make) {
    const named_call name("vector's constructor");
    const index_t count = storage_.checked(n);
    storage_.rebuild(count, count, [&](T* place) { make(place, count); });
  }

  template <class Iterator, launches = launches{}>
  void build_from(Iterator start, size_type n) {
    build(n, [&](T* place, index_t count) {
      storage_.elements().copy_construct(start, count, place);
    });
  }

  template <class Make>
  void resize_by(size_type n, Make make) {
    const named_call name("vector::resize");
    const index_t added = storage_.checked(n) - storage_.size();
    if (added <= 0) return storage_.truncate(storage_.size() + added);
    storage_.append(added, [&](T* place) { make(place, added); });
  }

  template <class... Args, launches = launches{}>
  void append_one(Args&&... args) {
    const named_call name("vector::push_back");
    storage_.append(
        1, [&](T* place) { storage_.elements().emplace(place, std::forward<Args>(args)...); });
  }

  template <class Make>
  iterator insert_by(const_iterator position, size_type n, Make make) {
    const named_call name("vector::insert");
    const index_t start = position - cbegin();
    const index_t count = storage_.checked(n, storage_.size());
    storage_.insert(start, count, [&](T* place) { make(place, count); });
    return begin() + start;
  }

  /// Takes the other's memory if this allocator can free it, and else moves each element.
  IMPEL_LAUNCHES void take_from(vector_base& other) {
    if (storage_.can_free_for(other.storage_))
      return storage_.template adopt<false>(other.storage_);
    detail::copy_in_order(*this, other, [&] {
      build(other.size(), [&](T* place, index_t count) {
        storage_.elements().move_construct(other.storage_.raw(), count, place);
      });
    });
    other.clear();
  }

  vector_storage<T, Allocator> storage_;
};

template <class T, class Allocator>
void swap(vector_base<T, Allocator>& a, vector_base<T, Allocator>& b) {
  a.swap(b);
}

}  // namespace detail
IMPEL_NAMESPACE_END
