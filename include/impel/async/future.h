// Events, futures and `at_most`: what asynchronous calls return, and later ones wait for or take.
#pragma once

#include <memory>
#include <vector>

#include "../backend/enabled_work.h"
#include "../dispatch/ranges.h"
#include "../execution/policy.h"
#include "../ranges/subrange.h"
#include "detail/outcome.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct future_access;

/// `T`. nvcc keeps the decltype that first named a future's type, and spells the user's own
/// `future<T>` with it, which g++ 13 can reject. A private name on the way makes it forget.
template <class T>
class unspelled {
  using hidden = T;

 public:
  using type = hidden;
};

#if IMPEL_DROP_IN && (IMPEL_HAS_CUDA || IMPEL_HAS_HIP)
struct named_stream {
  gpu::stream_t handle;

  gpu::stream_t native_handle() const { return handle; }
  gpu::stream_t get() const { return handle; }
};
#endif

}  // namespace detail

namespace async {

template <class T>
class future;

/// The end of some work. Copies stand for the same work. Dropping the last of them waits for it,
/// unless the call's policy was a `nosync` one.
class event {
 public:
  /// An event with no work, which is over from the start.
  event() = default;

  /// Whether `wait` would return, or throw, at once.
  bool ready() const {
    for (const auto& part : parts_) {
      if (!part->is_over()) return false;
    }
    return true;
  }

  /// Blocks until the work is over, and throws whatever made it fail.
  void wait() const {
    for (const auto& part : parts_) part->await();
    for (const auto& part : parts_) part->throw_if_failed();
  }

  void get() const { wait(); }

#if IMPEL_DROP_IN
  bool valid_stream() const { return !parts_.empty(); }
#if IMPEL_HAS_CUDA || IMPEL_HAS_HIP
  /// The stream that the work was put on, or the last of several.
  detail::named_stream stream() const {
    const auto* work = parts_.empty() ? nullptr : detail::gpu::stream_work::of(*parts_.back());
    if (!work) throw event_error(event_errc::no_state);
    return {work->stream()};
  }
#endif
#endif

 private:
  std::vector<std::shared_ptr<detail::work>> parts_;

  template <class>
  friend class future;
  friend struct detail::future_access;
};

/// An event whose work has a result. A later asynchronous call takes the future wherever it takes
/// a `T`, and on a GPU then reads the result from device memory.
template <class T>
class future : public event {
 public:
  using value_type = T;

  /// A future with no result, to be assigned one.
  future() = default;

  /// Waits, and returns what the blocking call would have.
  T get() const {
    wait();
    // One that was moved from no longer keeps its result's memory.
    return parts_.empty() ? detail::outcome<T>().read() : outcome_.read();
  }

  /// The halves of a future of a pair.
  auto first() const { return half<0>(); }
  auto second() const { return half<1>(); }

#if IMPEL_DROP_IN
  /// Thrust's calls with an output all return one type of event, which programs assign and mix.
  template <class Position = T, std::enable_if_t<detail::is_iterator<Position>, int> = 0>
  future(event other) : event(std::move(other)) {}  // NOLINT(google-explicit-constructor)

  bool ready() const { return valid_stream() && event::ready(); }
  bool valid_content() const { return valid_stream(); }
  T extract() { return std::exchange(*this, {}).get(); }
#endif

 private:
  template <std::size_t Index>
  auto half() const {
    future<typename detail::unspelled<std::tuple_element_t<Index, T>>::type> part;
    static_cast<event&>(part) = *this;
    part.outcome_ = outcome_.template half<Index>();
    return part;
  }

  detail::outcome<T> outcome_;

  template <class>
  friend class future;
  friend struct detail::future_access;
};

}  // namespace async

namespace detail {

struct future_access {
  static const auto& parts_of(const async::event& event) { return event.parts_; }

  static void add(async::event& event, std::shared_ptr<work> part) {
    event.parts_.push_back(std::move(part));
  }

  static void add(async::event& event, const async::event& other) {
    event.parts_.insert(event.parts_.end(), other.parts_.begin(), other.parts_.end());
  }

  template <class Future>
  static auto& outcome_of(Future& future) {
    return future.outcome_;
  }
};

}  // namespace detail

namespace async {

/// An event that is over when all of `events` are. They may be futures, and of any backends.
template <class... Events>
event when_all(const Events&... events) {
  event all;
  (detail::future_access::add(all, events), ...);
  return all;
}

}  // namespace async

namespace detail {

template <class T>
struct held_object final : work {
  explicit held_object(T value) : object(std::move(value)) {}

  bool is_held_object() const override { return true; }

  T object;
};

/// Thrust's `after` also takes objects, such as a buffer's owner, to keep until the work is over.
template <class T>
async::event as_event(T&& dependency) {
  if constexpr (std::is_base_of_v<async::event, plain_t<T>>) {
    return dependency;
  } else {
    static_assert(IMPEL_DROP_IN || never<T>,
                  "impel: `after` takes events and futures; name a stream with `on`.");
    async::event holder;
    future_access::add(holder,
                       std::make_shared<held_object<plain_t<T>>>(static_cast<T&&>(dependency)));
    return holder;
  }
}

/// What `policy.after(events...)` returns.
template <class Policy>
struct ordered_policy {
  Policy policy;
  async::event earlier;

  template <class... Events>
  ordered_policy after(Events&&... events) const {
    return {policy, async::when_all(earlier, detail::as_event(static_cast<Events&&>(events))...)};
  }

  template <class Stream, std::enable_if_t<!std::is_integral_v<Stream>, int> = 0>
  ordered_policy on(Stream stream) const {
    return {policy.on(stream), earlier};
  }

  /// A literal 0 is a stream too.
  ordered_policy on(std::nullptr_t stream) const { return on<std::nullptr_t>(stream); }
};

template <class Policy, class... Events>
ordered_policy<Policy> policy_after(const Policy& policy, Events&&... events) {
  return {policy, async::when_all(detail::as_event(static_cast<Events&&>(events))...)};
}

template <class T>
inline constexpr bool is_future<async::future<T>> = true;

/// A count from `source`, with `known` added, and brought within [0, most].
template <class Source>
struct bounded_count {
  Source source;
  index_t most;
  index_t known = 0;

  /// This waits for a future, and reads a pointer on the host.
  index_t on_host() const {
    if constexpr (is_future<Source>) {
      return within_bounds(source.get());
    } else {
      return within_bounds(static_cast<value_t<Source>>(*source));
    }
  }

  template <class Integer>
  index_t within_bounds(Integer count) const {
    return detail::larger<index_t>(0, detail::lesser(most, detail::as_many_as(count) + known));
  }
};

template <class T>
inline constexpr bool is_bounded_count = false;
template <class Source>
inline constexpr bool is_bounded_count<bounded_count<Source>> = true;

}  // namespace detail

namespace async {

/// A length that is read when the work runs, and brought within [0, most]. `count` is a future of
/// an integer, or points to one in the policy's memory. An asynchronous call takes the result in
/// place of a `last`, or of the `n` of an `_n` algorithm.
template <class Source>
detail::bounded_count<Source> at_most(Source count, std::int64_t most) {
  static_assert(detail::is_future<Source> || detail::is_iterator<Source>,
                "impel: at_most takes a future of an integer, or a pointer to one, and then the "
                "most that it can be.");
  return {std::move(count), detail::larger<std::int64_t>(most, 0)};
}

}  // namespace async
IMPEL_NAMESPACE_END
