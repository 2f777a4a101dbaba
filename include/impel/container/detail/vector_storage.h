// A vector's allocator, memory and element count, and the ways in which they change together.
#pragma once

#include "../../backend/cpu/memory/host_memory.h"
#include "../../core/vector_watch.h"
#include "../../memory/detail/out_of_memory.h"
#include "shift.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Thrown by a swap of vectors whose allocators differ and do not propagate.
struct allocator_mismatch_on_swap : std::runtime_error {
  allocator_mismatch_on_swap()
      : std::runtime_error(
            "impel: cannot swap vectors whose allocators differ and do not propagate on swap") {}
};

/// Owns the elements. Each `make` below constructs elements in the raw memory it is given, or
/// throws and leaves none. It always runs before any old element moves, so it may read them.
template <class T, class Allocator>
class vector_storage {
  using traits = allocator_traits<Allocator>;

 public:
  using pointer = typename traits::pointer;
  using system = typename traits::system_type;

  vector_storage() : allocator_() {}
  explicit vector_storage(const Allocator& allocator) : allocator_(allocator) {}

  vector_storage(vector_storage&& other) noexcept
      : allocator_(static_cast<Allocator&&>(other.allocator_)) {
    swap_contents(other);
  }

  vector_storage& operator=(vector_storage&&) = delete;

  IMPEL_LAUNCHES ~vector_storage() { release(); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE pointer data() const { return data_; }
  T* raw() const { return impel::raw_pointer_cast(data_); }
  IMPEL_HOST_DEVICE index_t size() const { return size_; }
  IMPEL_HOST_DEVICE index_t capacity() const { return capacity_; }
  Allocator& allocator() { return allocator_; }
  const Allocator& allocator() const { return allocator_; }

  IMPEL_LAUNCHES allocator_lifetimes<Allocator> elements() {
    return allocator_lifetimes<Allocator>(detail::address_of(allocator_));
  }

  IMPEL_LAUNCHES usable_tag_t<system> where() const {
    return detail::system_of<system>(detail::address_of(allocator_));
  }

  /// `n` as an index; throws std::length_error if `n` more than `present` cannot be held.
  index_t checked(std::size_t n, index_t present = 0) const {
    if (n > traits::max_size(allocator_) - static_cast<std::size_t>(present))
      throw std::length_error("impel: a vector cannot be longer than its max_size()");
    return static_cast<index_t>(n);
  }

  /// Replaces the contents by `size` elements in new memory. After an exception nothing has
  /// changed.
  template <class Make>
  void rebuild(index_t capacity, index_t size, Make make) {
    const pointer fresh = allocate(capacity);
    if (capacity > 0)
      detail::note_vector(impel::raw_pointer_cast(fresh),
                          static_cast<std::size_t>(capacity) * sizeof(T));
    try {
      make(impel::raw_pointer_cast(fresh));
    } catch (...) {
      deallocate(fresh, capacity);
      throw;
    }
    release();
    data_ = fresh;
    size_ = size;
    capacity_ = capacity;
  }

  IMPEL_LAUNCHES void set_capacity(index_t capacity) {
    rebuild(capacity, size_, [&](T* fresh) { elements().move_construct(raw(), size_, fresh); });
  }

  template <class Make>
  void append(index_t n, Make make) {
    if (n > capacity_ - size_) return grow(size_, n, make);
    make(raw() + size_);
    size_ += n;
  }

  template <class Make>
  void insert(index_t at, index_t n, Make make) {
    if (n > capacity_ - size_) return grow(at, n, make);
    make(raw() + size_);
    or_discard(raw() + size_, n,
               [&] { detail::rotate_to_front<system>(raw() + at, size_ - at, n, where()); });
    size_ += n;
  }

  /// Makes the contents `n` elements. `overwrite(count)` assigns the first `count` of them, and
  /// `make(place, start, count)` constructs others.
  template <class Overwrite, class Make>
  void assign(index_t n, Overwrite overwrite, Make make) {
    using lives = allocator_lifetimes<Allocator>;
    if (n > capacity_) return rebuild(n, n, [&](T* fresh) { make(fresh, 0, n); });
    if constexpr (lives::copies_bytes && !lives::needs_destroy) {
      make(raw(), 0, n);
    } else {
      const index_t kept = lesser(n, size_);
      // Either step may run out of scratch, and only this one can be undone.
      make(raw() + kept, kept, n - kept);
      or_discard(raw() + kept, n - kept, [&] { overwrite(kept); });
      truncate(kept);
    }
    size_ = n;
  }

  IMPEL_LAUNCHES void erase(index_t at, index_t n) {
    detail::shift_elements<system>(raw() + at + n, size_ - at - n, raw() + at, where());
    truncate(size_ - n);
  }

  IMPEL_LAUNCHES void truncate(index_t size) {
    const index_t dropped = size_ - size;
    size_ = size;
    elements().destroy(raw() + size, dropped);
  }

  /// Takes the other's contents, and its allocator if that `Propagates`. `other` may be this
  /// storage, or belong to one of its elements, as the children of a tree's node do.
  template <bool Propagates, launches = launches{}>
  void adopt(vector_storage& other) noexcept {
    vector_storage held(other.allocator_);
    held.swap_contents(other);
    release();
    if constexpr (Propagates) allocator_ = std::move(held.allocator_);
    swap_contents(held);
  }

  /// Exchanges all but the allocators.
  void swap_contents(vector_storage& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  bool can_free_for(const vector_storage& other) {
    return traits::are_equal(allocator_, const_cast<Allocator&>(other.allocator_));
  }

 private:
  /// Destroys the elements and frees the memory.
  IMPEL_LAUNCHES void release() noexcept {
    elements().discard(raw(), size_);
    deallocate(data_, capacity_);
    data_ = pointer();
    size_ = capacity_ = 0;
  }

  pointer allocate(index_t capacity) {
    const auto n = static_cast<std::size_t>(capacity);
    if (n == 0) return pointer();
    if constexpr (is_std_allocator<Allocator>) {
      const std::size_t bytes = n * sizeof(T);
      T* const memory = detail::naming_size(bytes, [&] { return allocator_.allocate(n); });
      // First touches of small pages would take longer than a copy from a GPU.
      if (bytes >= 2 * tuning::large_page_bytes) serial::ask_for_large_pages(memory, bytes);
      return memory;
    } else {
      return traits::allocate(allocator_, n);
    }
  }

  void deallocate(pointer memory, index_t capacity) noexcept {
    if (capacity == 0) return;
    detail::note_vector(impel::raw_pointer_cast(memory), 0);
    traits::deallocate(allocator_, memory, static_cast<std::size_t>(capacity));
  }

  /// Runs `step`; if it throws, first destroys the `n` elements at `made`.
  template <class Step>
  void or_discard(T* made, index_t n, Step step) {
    try {
      step();
    } catch (...) {
      elements().discard(made, n);
      throw;
    }
  }

  /// At least doubles the capacity, which keeps a run of appends linear.
  template <class Make>
  void grow(index_t at, index_t n, Make make) {
    const index_t size = size_ + checked(static_cast<std::size_t>(n), size_);
    const std::size_t doubled =
        detail::lesser(2 * static_cast<std::size_t>(capacity_), traits::max_size(allocator_));
    rebuild(larger(size, static_cast<index_t>(doubled)), size, [&](T* fresh) {
      make(fresh + at);
      or_discard(fresh + at, n, [&] { elements().move_construct(raw(), at, fresh); });
      or_discard(fresh, at + n,
                 [&] { elements().move_construct(raw() + at, size_ - at, fresh + at + n); });
    });
  }

  Allocator allocator_;
  pointer data_ = pointer();
  index_t size_ = 0;
  index_t capacity_ = 0;
};

}  // namespace detail
IMPEL_NAMESPACE_END
