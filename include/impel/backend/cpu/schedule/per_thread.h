// Gives each thread one copy of a view that is costly to copy, for all of its blocks.
#pragma once

#include <new>

#include "../memory/borrowed.h"
#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// `View` is whatever serial::borrow takes. Threads do not share one, since its functors may keep
/// state between calls, unless there is no memory: a copy that puts staged elements back must not
/// fail.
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
        copies_(c.width() > 1 ? new (std::nothrow) View*[static_cast<std::size_t>(c.width())]()
                              : nullptr),
        count_(copies_ != nullptr ? c.width() : 0) {}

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
    View*& copy = copies_[this_worker()];
    if (copy == nullptr) copy = new (std::nothrow) View(view_);
    return copy != nullptr ? *copy : view_;
  }

  View& view_;
  View** copies_;
  int count_;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
