// Gives each thread one copy of a view that is costly to copy, for all of its blocks.
#pragma once

#include "../serial/borrowed.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// `View` is whatever serial::borrow takes. Threads do not share one, since its functors may keep
/// state between calls.
template <class View, bool = serial::is_costly_to_copy<View>&& std::is_copy_constructible_v<View>>
class per_thread {
 public:
  per_thread(const context& /*c*/, View& view) : view_(view) {}

  auto operator+(index_t start) const { return serial::borrow(view_, start); }

 private:
  View& view_;
};

template <class View>
class per_thread<View, true> {
 public:
  per_thread(const context& c, View& view)
      : view_(view),
        count_(c.width() > 1 ? c.width() : 0),
        copies_(count_ > 0 ? new View*[static_cast<std::size_t>(count_)]() : nullptr) {}

  per_thread(const per_thread&) = delete;
  per_thread& operator=(const per_thread&) = delete;

  ~per_thread() {
    for (int worker = 0; worker < count_; ++worker) delete copies_[worker];
    delete[] copies_;
  }

  auto operator+(index_t start) const { return serial::borrow(own(), start); }

 private:
  View& own() const {
    if (count_ == 0 || !is_working()) return view_;
    const int worker = this_worker();
    if (copies_[worker] == nullptr) copies_[worker] = new View(view_);
    return *copies_[worker];
  }

  View& view_;
  int count_;
  View** copies_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
