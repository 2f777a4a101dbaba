// A vector that lives where a run-time policy runs.
#pragma once

#include "../container/host_vector.h"
#include "../container/system_vectors.h"
#include "run_time_tag.h"

IMPEL_NAMESPACE_BEGIN

/// A vector in the GPU's memory if its policy is a GPU's, and else in the host's. `v[i]` is a proxy
/// that works in both cases. Copies and moves bring the policy along; all else keeps it.
template <class T, class Policy = any_policy>
class any_vector {
  using gpu = typename Policy::gpu_system;
  using gpu_allocator =
      mr::stateless_resource_allocator<T, detail::native_resource<typename gpu::par_t::tag_type>>;
  using launches = detail::launches;

  template <class Vector>
  using if_vector = std::enable_if_t<detail::is_vector<Vector>, launches>;

  /// Returns `use(vector)` for the one of the two that holds the elements.
  template <class Self, class Use>
  static auto with_elements(Self& self, Use use) {
    if constexpr (gpu::exists) {
      if (self.policy_.is_gpu()) {
        // Each library of a program may have its own flag, so each sets it before it takes an
        // address.
        if (!detail::has_placed_on_gpu.load(std::memory_order_relaxed))
          detail::has_placed_on_gpu.store(true, std::memory_order_relaxed);
        return use(self.on_gpu_);
      }
    }
    return use(self.on_host_);
  }

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = detail::run_time_pointer<T, gpu>;
  using const_pointer = detail::run_time_pointer<const T, gpu>;
  using reference = typename pointer::reference;
  using const_reference = typename const_pointer::reference;
  using iterator = detail::normal_iterator<pointer>;
  using const_iterator = detail::normal_iterator<const_pointer>;
  using reverse_iterator = impel::reverse_iterator<iterator>;
  using const_reverse_iterator = impel::reverse_iterator<const_iterator>;

  explicit any_vector(const Policy& where) : policy_(where) {}

  IMPEL_LAUNCHES any_vector(const Policy& where, size_type n) : policy_(where) { resize(n); }

  IMPEL_LAUNCHES any_vector(const Policy& where, size_type n, const T& value) : policy_(where) {
    resize(n, value);
  }

  template <class How, detail::if_init_tag<How> = launches{}>
  any_vector(const Policy& where, size_type n, How how) : policy_(where) {
    resize(n, how);
  }

  template <class Iterator, detail::if_range_iterator<Iterator> = launches{}>
  any_vector(const Policy& where, Iterator first, Iterator last) : policy_(where) {
    assign(first, last);
  }

  IMPEL_LAUNCHES any_vector(const Policy& where, std::initializer_list<T> values) : policy_(where) {
    assign(values);
  }

  /// From a vector of any kind, which is also how elements move between backends.
  template <class Vector, if_vector<Vector> = launches{}>
  any_vector(const Policy& where, const Vector& other) : policy_(where) {
    with_elements(*this, [&](auto& v) { v = other; });
  }

  /// From a view of <impel/ranges.h>.
  template <class View, detail::if_view<View> = launches{}>
  any_vector(const Policy& where, const View& view) : policy_(where) {
    assign(view);
  }

  // Written out so that they carry IMPEL_LAUNCHES, and so that nvcc keeps them from kernels.
  IMPEL_LAUNCHES any_vector(const any_vector& other)
      : any_vector(other.policy_, other.begin(), other.end()) {}
  any_vector(any_vector&& other) noexcept : policy_(other.policy_) { swap(other); }
  IMPEL_LAUNCHES ~any_vector() {}

  IMPEL_LAUNCHES any_vector& operator=(const any_vector& other) {
    if (policy_.is_gpu() != other.policy_.is_gpu()) return *this = any_vector(other);
    if (this != &other) assign(other.begin(), other.end());
    policy_ = other.policy_;
    return *this;
  }

  IMPEL_LAUNCHES any_vector& operator=(any_vector&& other) noexcept {
    any_vector taken(std::move(other));
    swap(taken);
    return *this;
  }

  template <class Vector, if_vector<Vector> = launches{}>
  any_vector& operator=(const Vector& other) {
    with_elements(*this, [&](auto& v) { v = other; });
    return *this;
  }

  template <class View, detail::if_view<View> = launches{}>
  any_vector& operator=(const View& view) {
    assign(view);
    return *this;
  }

  IMPEL_LAUNCHES any_vector& operator=(std::initializer_list<T> values) {
    assign(values);
    return *this;
  }

  const Policy& policy() const { return policy_; }

  pointer data() {
    return pointer(with_elements(*this, [](auto& v) { return impel::raw_pointer_cast(v.data()); }));
  }
  const_pointer data() const { return const_cast<any_vector&>(*this).data(); }

  reference operator[](size_type i) { return data()[i]; }
  const_reference operator[](size_type i) const { return data()[i]; }
  reference at(size_type i) { return (*this)[detail::within_size(i, size())]; }
  const_reference at(size_type i) const { return (*this)[detail::within_size(i, size())]; }
  reference front() { return (*this)[0]; }
  const_reference front() const { return (*this)[0]; }
  reference back() { return (*this)[size() - 1]; }
  const_reference back() const { return (*this)[size() - 1]; }

  iterator begin() { return iterator(data()); }
  iterator end() { return iterator(data() + size()); }
  const_iterator begin() const { return const_iterator(data()); }
  const_iterator end() const { return const_iterator(data() + size()); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  bool empty() const { return size() == 0; }
  size_type size() const { return on_host_.size() + on_gpu_.size(); }
  size_type capacity() const { return on_host_.capacity() + on_gpu_.capacity(); }
  size_type max_size() const { return on_host_.max_size(); }

  IMPEL_LAUNCHES void reserve(size_type n) {
    with_elements(*this, [&](auto& v) { v.reserve(n); });
  }

  IMPEL_LAUNCHES void shrink_to_fit() {
    with_elements(*this, [](auto& v) { v.shrink_to_fit(); });
  }

  IMPEL_LAUNCHES void resize(size_type n) {
    with_elements(*this, [&](auto& v) { v.resize(n); });
  }

  IMPEL_LAUNCHES void resize(size_type n, const T& value) {
    with_elements(*this, [&](auto& v) { v.resize(n, value); });
  }

  template <class How, detail::if_init_tag<How> = launches{}>
  void resize(size_type n, How how) {
    with_elements(*this, [&](auto& v) { v.resize(n, how); });
  }

  IMPEL_LAUNCHES void assign(size_type n, const T& value) {
    with_elements(*this, [&](auto& v) { v.assign(n, value); });
  }

  template <class Iterator, detail::if_range_iterator<Iterator> = launches{}>
  void assign(Iterator first, Iterator last) {
    with_elements(*this, [&](auto& v) { v.assign(first, last); });
  }

  template <class View, detail::if_view<View> = launches{}>
  void assign(const View& view) {
    if constexpr (detail::differ_in_shape<detail::viewed_t<View>, T>) {
      detail::refuse_shape<View>();
    } else {
      any_vector spare(policy_);
      detail::view_reader<View>::assign(*this, view, policy_, spare);
    }
  }

  IMPEL_LAUNCHES void assign(std::initializer_list<T> values) {
    assign(values.begin(), values.end());
  }

  IMPEL_LAUNCHES void clear() {
    with_elements(*this, [](auto& v) { v.clear(); });
  }

  IMPEL_LAUNCHES void push_back(const T& value) { emplace_back(value); }
  IMPEL_LAUNCHES void push_back(T&& value) { emplace_back(std::move(value)); }

  template <class... Args, launches = launches{}>
  reference emplace_back(Args&&... args) {
    with_elements(*this, [&](auto& v) { v.emplace_back(std::forward<Args>(args)...); });
    return back();
  }

  IMPEL_LAUNCHES void pop_back() {
    with_elements(*this, [](auto& v) { v.pop_back(); });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, const T& value) {
    return edit_at(position, [&](auto& v, auto place) { v.insert(place, value); });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, T&& value) {
    return edit_at(position, [&](auto& v, auto place) { v.insert(place, std::move(value)); });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, size_type n, const T& value) {
    return edit_at(position, [&](auto& v, auto place) { v.insert(place, n, value); });
  }

  template <class Iterator, detail::if_range_iterator<Iterator> = launches{}>
  iterator insert(const_iterator position, Iterator first, Iterator last) {
    return edit_at(position, [&](auto& v, auto place) { v.insert(place, first, last); });
  }

  IMPEL_LAUNCHES iterator insert(const_iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  IMPEL_LAUNCHES iterator erase(const_iterator position) { return erase(position, position + 1); }

  IMPEL_LAUNCHES iterator erase(const_iterator first, const_iterator last) {
    return edit_at(first, [&](auto& v, auto place) { v.erase(place, place + (last - first)); });
  }

  void swap(any_vector& other) noexcept {
    std::swap(policy_, other.policy_);
    on_host_.swap(other.on_host_);
    on_gpu_.swap(other.on_gpu_);
  }

  friend void swap(any_vector& a, any_vector& b) noexcept { a.swap(b); }

 private:
  template <class Edit>
  iterator edit_at(const_iterator position, Edit edit) {
    const difference_type start = position - cbegin();
    with_elements(*this, [&](auto& v) { edit(v, v.cbegin() + start); });
    return begin() + start;
  }

  Policy policy_;
  host_vector<T> on_host_;
  detail::vector_base<T, gpu_allocator> on_gpu_;
};

namespace detail {
template <class T, class Policy>
inline constexpr bool is_vector<any_vector<T, Policy>> = true;
}  // namespace detail

IMPEL_NAMESPACE_END
