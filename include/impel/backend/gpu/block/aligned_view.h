// Lets the compiler merge a thread's neighbouring accesses into 16-byte ones, through any view.
//
// Nothing is copied, so functors still see the real elements.
#pragma once

#include "stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The smallest and largest element that a view reaches through plain pointers.
struct element_sizes {
  int smallest = 0;
  int largest = 0;

  IMPEL_HOST_DEVICE constexpr element_sizes operator+(element_sizes other) const {
    if (largest == 0 || other.largest == 0) return largest == 0 ? other : *this;
    return {lesser(smallest, other.smallest), larger(largest, other.largest)};
  }
};

template <class View>
inline constexpr element_sizes sizes_in{};
template <class T>
inline constexpr element_sizes sizes_in<T*>{bytes_of<T>, bytes_of<T>};
template <class Function, class Base, class Second>
inline constexpr element_sizes sizes_in<mapped<Function, Base, Second>> =
    sizes_in<Base> + sizes_in<Second>;
template <class... Bases>
inline constexpr element_sizes sizes_in<zipped<Bases...>> = (element_sizes{} + ... +
                                                             sizes_in<Bases>);

constexpr int group_width_for(element_sizes sizes) {
  int width = 1;
  while (sizes.largest != 0 && 2 * width * sizes.smallest <= vector_bytes &&
         width * sizes.largest <= vector_bytes) {
    width *= 2;
  }
  return width;
}

/// How many neighbouring items one thread takes.
template <class... Views>
inline constexpr int group_width = gpu::group_width_for((sizes_in<Views> + ...));

/// From a thread's first item to its `k`th, when `Threads` take a group each in turn.
template <int Width, int Threads>
IMPEL_DEVICE constexpr int group_offset(int k) {
  return k / Width * (Threads * Width) + k % Width;
}

/// The alignment that every group of `Width` items has if the first has it.
template <int Width, class T>
inline constexpr int group_alignment = detail::lesser(vector_bytes,
                                                      Width* bytes_of<T> & -(Width * bytes_of<T>));

template <int Width>
struct alignment {
  template <class View>
  IMPEL_DEVICE static bool holds(const View& /*view*/) {
    return true;
  }
  template <class T>
  IMPEL_DEVICE static bool holds(T* view) {
    return reinterpret_cast<std::uintptr_t>(view) % group_alignment<Width, T> == 0;
  }
  template <class Function, class Base, class Second>
  IMPEL_DEVICE static bool holds(const mapped<Function, Base, Second>& view) {
    return holds(view.base) && holds(view.second);
  }
  template <class... Bases>
  IMPEL_DEVICE static bool holds(const zipped<Bases...>& view) {
    return all_hold(view, std::index_sequence_for<Bases...>{});
  }

  template <class View>
  IMPEL_DEVICE IMPEL_INLINE static const View& assume(const View& view) {
    return view;
  }
  template <class T>
  IMPEL_DEVICE IMPEL_INLINE static T* assume(T* view) {
    return static_cast<T*>(
        gpu::assume_aligned<group_alignment<Width, T>>(const_cast<std::remove_cv_t<T>*>(view)));
  }
  template <class Function, class Base, class Second>
  IMPEL_DEVICE IMPEL_INLINE static auto assume(const mapped<Function, Base, Second>& view) {
    return mapped<Function, Base, Second>{view.function, assume(view.base), assume(view.second)};
  }
  template <class... Bases>
  IMPEL_DEVICE IMPEL_INLINE static auto assume(const zipped<Bases...>& view) {
    return assume_all(view, std::index_sequence_for<Bases...>{});
  }

 private:
  template <class View, std::size_t... Index>
  IMPEL_DEVICE static bool all_hold(const View& view, std::index_sequence<Index...> /*all*/) {
    return (holds(impel::get<Index>(view.bases)) && ...);
  }

  template <class View, std::size_t... Index>
  IMPEL_DEVICE IMPEL_INLINE static View assume_all(const View& view,
                                                   std::index_sequence<Index...> /*all*/) {
    return {decltype(view.bases)(assume(impel::get<Index>(view.bases))...)};
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
