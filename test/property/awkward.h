// Iterators and functors that do all that a program may, and that generic code tends to forget.
#pragma once

#include <cstddef>
#include <iterator>

#include "elements.h"

namespace property {

/// Tells a use after the end of its owner's life, without a sanitizer and in a kernel too.
class life_sign {
 public:
  life_sign() = default;
  IMPEL_HOST_DEVICE life_sign(const life_sign& other) { other.check(); }
  IMPEL_HOST_DEVICE life_sign& operator=(const life_sign& /*other*/) { return *this; }
  IMPEL_HOST_DEVICE ~life_sign() { *static_cast<volatile std::uint32_t*>(&word_) = 0; }

  IMPEL_HOST_DEVICE void check() const {
    require(word_ == alive, "a reference outlived the iterator that gave it");
  }

 private:
  static constexpr std::uint32_t alive = 0x11fe5163;
  std::uint32_t word_ = alive;
};

/// All of a random-access iterator over an array, but for `*` and `[]`.
template <class Iterator, class T>
struct cursor : without_operators<Iterator> {
  using value_type = T;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  IMPEL_HOST_DEVICE Iterator& operator+=(difference_type n) {
    at += n;
    return static_cast<Iterator&>(*this);
  }

  IMPEL_HOST_DEVICE Iterator& operator-=(difference_type n) { return *this += -n; }
  IMPEL_HOST_DEVICE Iterator& operator++() { return *this += 1; }
  IMPEL_HOST_DEVICE Iterator& operator--() { return *this += -1; }
  IMPEL_HOST_DEVICE Iterator operator++(int) { return ++*this - 1; }
  IMPEL_HOST_DEVICE Iterator operator--(int) { return --*this + 1; }
  IMPEL_HOST_DEVICE Iterator operator+(difference_type n) const { return Iterator(at + n); }
  IMPEL_HOST_DEVICE Iterator operator-(difference_type n) const { return Iterator(at - n); }
  IMPEL_HOST_DEVICE difference_type operator-(const cursor& other) const { return at - other.at; }
  IMPEL_HOST_DEVICE bool operator==(const cursor& other) const { return at == other.at; }
  IMPEL_HOST_DEVICE bool operator!=(const cursor& other) const { return at != other.at; }
  IMPEL_HOST_DEVICE bool operator<(const cursor& other) const { return at < other.at; }
  IMPEL_HOST_DEVICE bool operator>(const cursor& other) const { return at > other.at; }
  IMPEL_HOST_DEVICE bool operator<=(const cursor& other) const { return at <= other.at; }
  IMPEL_HOST_DEVICE bool operator>=(const cursor& other) const { return at >= other.at; }

  T* at = nullptr;
};

/// An input whose `*` gives its own copy of the element, which it spoils as it dies.
template <class T>
class caching_iterator : public cursor<caching_iterator<T>, T> {
 public:
  using reference = const T&;

  IMPEL_HOST_DEVICE explicit caching_iterator(T* start = nullptr) { this->at = start; }
  IMPEL_HOST_DEVICE caching_iterator(const caching_iterator& other) : caching_iterator(other.at) {}

  IMPEL_HOST_DEVICE caching_iterator& operator=(const caching_iterator& other) {
    this->at = other.at;
    return *this;
  }

  IMPEL_HOST_DEVICE ~caching_iterator() { reinterpret_cast<volatile char&>(cache_) = 0x5a; }

  IMPEL_HOST_DEVICE const T& operator*() const { return cache_ = *this->at; }
  IMPEL_HOST_DEVICE T operator[](std::ptrdiff_t n) const { return this->at[n]; }

 private:
  mutable T cache_ = coding<T>::decode(fence_code);
};

/// An output whose `*` gives the iterator itself, as the standard's inserters do.
template <class T>
class writing_iterator : public cursor<writing_iterator<T>, T> {
 public:
  using reference = writing_iterator&;

  IMPEL_HOST_DEVICE explicit writing_iterator(T* start = nullptr) { this->at = start; }

  IMPEL_HOST_DEVICE writing_iterator& operator*() { return *this; }
  IMPEL_HOST_DEVICE writing_iterator operator[](std::ptrdiff_t n) const { return *this + n; }

  IMPEL_HOST_DEVICE writing_iterator& operator=(const T& item) {
    life_.check();
    *this->at = item;
    return *this;
  }

 private:
  life_sign life_;
};

/// Its `*` gives a proxy that finds the element through the iterator.
template <class T>
class proxying_iterator : public cursor<proxying_iterator<T>, T> {
 public:
  class reference : public without_operators<reference> {
   public:
    IMPEL_HOST_DEVICE reference(const proxying_iterator* owner, std::ptrdiff_t offset)
        : owner_(owner), offset_(offset) {}
    reference(const reference&) = default;

    IMPEL_HOST_DEVICE operator T() const { return element(); }

    IMPEL_HOST_DEVICE const reference& operator=(const T& item) const {
      element() = item;
      return *this;
    }

    IMPEL_HOST_DEVICE const reference& operator=(const reference& other) const {
      return *this = other.element();
    }

    friend IMPEL_HOST_DEVICE void swap(reference x, reference y) {
      const T item = x;
      x = y;
      y = item;
    }

   private:
    IMPEL_HOST_DEVICE T& element() const {
      owner_->life_.check();
      return owner_->at[offset_];
    }

    const proxying_iterator* owner_;
    std::ptrdiff_t offset_;
  };

  IMPEL_HOST_DEVICE explicit proxying_iterator(T* start = nullptr) { this->at = start; }

  IMPEL_HOST_DEVICE reference operator*() const { return {this, 0}; }
  IMPEL_HOST_DEVICE reference operator[](std::ptrdiff_t n) const { return {this, n}; }

 private:
  life_sign life_;
};

/// What a predicate returns. All that can be done with it is to ask for a `bool`.
class verdict : public without_operators<verdict> {
 public:
  IMPEL_HOST_DEVICE explicit verdict(bool holds) : holds_(holds) {}
  IMPEL_HOST_DEVICE explicit operator bool() const { return holds_; }

  void operator!() const = delete;
  template <class T>
  void operator&&(const T&) const = delete;
  template <class T>
  void operator||(const T&) const = delete;
  friend void operator&&(bool, const verdict&) = delete;
  friend void operator||(bool, const verdict&) = delete;

 private:
  bool holds_;
};

/// Stands for a large table in a functor.
struct costly_to_copy {
  costly_to_copy() = default;
  costly_to_copy& operator=(const costly_to_copy&) = default;

  IMPEL_HOST_DEVICE costly_to_copy(const costly_to_copy& /*other*/) {
#if !IMPEL_DEVICE_PASS
    machine::functor_copies.fetch_add(1, std::memory_order_relaxed);
#endif
  }
};

/// Counts its copies, cannot be called when const, and empties an argument that comes as an rvalue.
template <class Function, class Result, class... Arguments>
class awkward : public without_operators<Function> {
 public:
  explicit awkward(const Function& function) : function_(function) {}

  IMPEL_HOST_DEVICE Result operator()(Arguments... items) { return Result(function_(items...)); }

 private:
  Function function_;
  costly_to_copy table_;
};

template <class T>
struct awkward_functors {
  using plain = own_functors<T>;

  awkward_functors(code pivot, disorder flaw) : awkward_functors(plain(pivot, flaw)) {}

  explicit awkward_functors(const plain& given)
      : less(given.less),
        equal(given.equal),
        hash(given.hash),
        keep(given.keep),
        add(given.add),
        chain(given.chain),
        change(given.change) {}

  static const rules& operators() { return tagged_rules(); }

  awkward<typename plain::is_less, verdict, T, T> less;
  awkward<typename plain::is_equal, verdict, T, T> equal;
  awkward<typename plain::hashed, std::uint32_t, T> hash;
  awkward<typename plain::is_below, verdict, T> keep;
  awkward<typename plain::sum, T, T, T> add;
  awkward<typename plain::composition, T, T, T> chain;
  awkward<typename plain::changed, T, T> change;
  counter<T> count_up;
};

}  // namespace property
