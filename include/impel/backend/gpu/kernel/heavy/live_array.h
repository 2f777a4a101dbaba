// The forms in this folder serve types that tiles cannot hold: large, over-aligned, or with copy
// constructors of their own. Such elements are never copied as bytes.
#pragma once

#include "../../../common/indirect.h"
#include "steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Scratch whose elements are constructed on the device, and destroyed there.
template <class T>
class live_array {
 public:
  live_array(context& call, index_t capacity) : call_(call), room_(call, capacity) {}

  live_array(const live_array&) = delete;
  live_array& operator=(const live_array&) = delete;

  ~live_array() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      try {
        run_bulk(call_, data(), count_, destroyer{});
      } catch (const std::exception&) {
        // A device that cannot launch has failed already, and the call's wait reports that.
      }
    }
  }

  /// Call this once. A length in device memory must outlive the array.
  template <class View>
  void construct_from(const View& view, length count) {
    run_copy(call_, view, count, constructing<T*>{data()});
    count_ = count;
  }

  /// The same, where `build(i)` constructs element i.
  template <class Build>
  void construct_by(const Build& build, length count) {
    run_each_index(call_, count, build);
    count_ = count;
  }

  T* data() const { return room_.data(); }

 private:
  context& call_;
  scratch<T, context> room_;
  length count_ = 0;
};

/// Rearranges a range, or nothing for no_view. Its scratch is taken first, before any write.
template <class View>
class permuter {
 public:
  permuter(context& call, index_t capacity)
      : call_(call), copies_(call, is_view<View> ? capacity : 0) {}

  /// `out[i] = in[order[i]]`, where `out` may be `in`.
  template <class Out>
  void apply(const View& in, const index_t* order, length count, const Out& out) {
    if constexpr (is_view<View> && is_view<Out>) {
      copies_.construct_from(detail::permute_view(in, order), count);
      run_copy(call_, copies_.data(), count, out);
    }
  }

 private:
  context& call_;
  live_array<view_value_t<View>> copies_;
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
