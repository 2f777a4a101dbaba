// The policy under which an algorithm runs in an asynchronous call on a GPU. Its result slots are
// cells, and taking one does not wait.
#pragma once

#include <cstring>

#include "../../algorithm/copy.h"
#include "../../backend/common/future_folds.h"
#include "../../backend/enabled_work.h"
#include "open_iterator.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct cell_sink {
  T* on_device;
  T* on_host;

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE void operator()(Value&& value) const {
    const T result(static_cast<Value&&>(value));
    detail::construct(on_device, result);
    detail::construct(on_host, result);
  }
};

/// A cell is never destroyed, and is aligned as the runtime's allocations are.
template <class T>
inline constexpr bool fits_cell = is_plain_bytes<T> && alignof(T) <= 256;

template <class Iterator>
bool is_settled(const Iterator& iterator) {
  if constexpr (is_open<Iterator>) {
    return iterator.offset().is_known();
  } else {
    return true;
  }
}

/// Stores what an algorithm returns under `deferring` as a future's outcome.
template <class Value, class T>
void record(outcome<T>& result, const Value& value) {
  result.known.emplace(value);
}

template <class T, class Policy>
void record(outcome<T>& result, const pending<T, Policy>& value) {
  result.cell = value.result.cell;
  result.bound = value.result.bound;
  if (!result.cell) result.known.emplace(*value.result.known);
}

template <class Iterator>
const auto& start_of(const Iterator& position, [[maybe_unused]] cell_offset& offset) {
  if constexpr (is_open<Iterator>) {
    offset = position.offset().offset();
    return position.base();
  } else {
    return position;
  }
}

template <class Iterator, class Policy, class Openness>
void record(outcome<Iterator>& result, const open_iterator<Iterator, Policy, Openness>& position) {
  result.known.emplace(detail::start_of(position, result.offsets[0]));
}

template <class T, class First, class Second>
void record(outcome<T>& result, const pair<First, Second>& positions) {
  result.known.emplace(detail::start_of(positions.first, result.offsets[0]),
                       detail::start_of(positions.second, result.offsets[1]));
}

IMPEL_KERNELS_BEGIN

template <class Base, class Policy>
class deferred_context : public Base {
  template <class T>
  class cell_slot {
   public:
    explicit cell_slot(deferred_context& context)
        : context_(context), cell_(context.policy_.work.new_cell(sizeof(T))) {
      // No kernel writes the result of a query for a workspace's size.
      if (context.is_dry_run()) std::memset(cell_->on_host, 0, sizeof(T));
    }

    cell_sink<T> sink() const {
      return {static_cast<T*>(cell_->on_device), static_cast<T*>(cell_->on_host)};
    }

    void assume(const T& most) {
      if (context_.is_dry_run()) detail::construct(static_cast<T*>(cell_->on_host), most);
    }

    pending<T, Policy> take() {
      context_.finish();
      return {context_.policy_, cell_};
    }

   private:
    deferred_context& context_;
    result_cell* cell_;
  };

 public:
  template <class T>
  using result_slot =
      std::conditional_t<fits_cell<T>, cell_slot<T>, typename Base::template result_slot<T>>;

  explicit deferred_context(Policy& policy) : Base(policy), policy_(policy) {}

  // Written out, or nvcc would compile it for kernels too.
  ~deferred_context() {}  // NOLINT(modernize-use-equals-default)

 private:
  Policy& policy_;
};

/// Stands for `Policy`, a GPU's, with its stream and its source of scratch.
template <class Policy>
class deferring : public execution_policy<deferring<Policy>> {
 public:
  using own_policy = deferring;
  using tag_type = typename Policy::tag_type;
  using plain_context = context_for<Policy>;
  using stream_work = typename decltype(work_type_of(std::declval<plain_context&>()))::type;
  using settings_type = gpu_settings<decltype(std::declval<plain_context&>().enqueue())>;
  static constexpr side functor_side = side::device;

  deferring(Policy& policy, stream_work& in_progress, bool has_earlier)
      : settings(detail::settings_of<settings_type>(policy)),
        work(in_progress),
        original(policy),
        follows_events(has_earlier) {
    settings.waits = false;
  }

  /// An allocator that was given to a policy that waits may hand its memory to any stream, so the
  /// call must still wait before it gives that back.
  void take_scratch_from(Policy& policy) {
    source = scratch_source_of(policy);
    if (source && !source.workspace)
      settings.waits = detail::settings_of<settings_type>(policy).waits;
  }

  void wait() { plain_context(*this).wait(); }

  /// The runtime copies only ranges that the host knows. A kernel copies the others, if it can
  /// reach them.
  template <bool Raw, class Input, class Size, class Output>
  void copy_open(const Input& first, const Size& n, const Output& result) {
    if constexpr ((has_open_length<Input> || has_open_length<Output>)&&place_of<Input>() !=
                      location::host &&
                  place_of<Output>() != location::host) {
      const bool is_known =
          !length(n).actual && detail::is_settled(first) && detail::is_settled(result);
      if (!is_known && reaches(first) && reaches(result)) {
        const auto out = detail::output_view<Raw, value_t<Input>>(detail::view_for(*this, result));
        return detail::call_copy(*this, detail::view_for(*this, first), n, out);
      }
    }
    detail::copy_range<Raw>(*this, detail::settle(first), static_cast<index_t>(n),
                            detail::settle(result));
  }

  settings_type settings;
  scratch_source source;
  stream_work& work;
  Policy& original;
  bool follows_events;

 private:
  template <class Iterator>
  static constexpr location place_of() {
    return detail::locate<Policy, plain_t<decltype(detail::settle(std::declval<Iterator>()))>>();
  }

  template <class Iterator>
  bool reaches(const Iterator& iterator) {
    if constexpr (place_of<Iterator>() == location::unknown) {
      return plain_context(*this).reaches(detail::to_view<side::any>(iterator.base()));
    } else {
      return true;
    }
  }
};

template <class Policy>
scratch_source scratch_source_of(deferring<Policy>& policy) {
  return policy.source;
}

template <class Policy>
auto context_of(deferring<Policy>& policy) {
  return deferred_context<typename deferring<Policy>::plain_context, deferring<Policy>>(policy);
}

IMPEL_KERNELS_END

template <class Policy>
struct result_types<deferring<Policy>> {
  template <class T>
  using value = pending<fetched_t<T>, deferring<Policy>>;
  using count = pending_count<deferring<Policy>>;
};

template <class Policy>
inline constexpr bool trusts_tags<deferring<Policy>> = trusts_tags<Policy>;

}  // namespace detail
IMPEL_NAMESPACE_END
