// The system of an any_vector's pointers, which learns from each address where the memory is.
#pragma once

#include <cstring>

#include "../dispatch/arguments.h"
#include "../iterator/normal_iterator.h"
#include "../memory/detail/system_resource.h"
#include "any_policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// It counts as a GPU's tag if it may be one, so that the host never touches its memory directly.
template <class Gpu>
struct run_time_tag : execution_policy<run_time_tag<Gpu>> {
  using own_policy = run_time_tag;
  using tag_type = run_time_tag;
  using dispatches = void;
  static constexpr side functor_side = Gpu::exists ? side::device : side::host;

  /// A call with no policy comes here.
  template <class Algorithm, class... Args>
  static auto dispatch(Args&... args) {
    static_assert(Algorithm::crosses_systems,
                  "impel: an any_vector's iterators cannot choose a backend; pass the vector's "
                  "policy() as the first argument.");
    if constexpr (Gpu::exists) {
      bool touches_gpu = false;
      const auto note = [&](const checks::array& memory) {
        touches_gpu = touches_gpu || (memory.has_run_time_tag ? reach::is_beyond_host(memory)
                                                              : memory.has_gpu_tag);
      };
      (checks::each_array(args, note), ...);
      if (typename Gpu::par_t on_gpu{}; touches_gpu)
        return detail::on_host::dispatch<Algorithm>(on_gpu, args...);
    }
    host_system_tag on_host;
    return detail::on_host::dispatch<Algorithm>(on_host, args...);
  }
};

template <class Gpu>
inline constexpr bool is_run_time_tag<run_time_tag<Gpu>> = true;

/// What references and the other vectors need to read and write memory of a run_time_tag.
template <class Gpu>
struct run_time_context {
  using gpu_tag = typename Gpu::par_t::tag_type;

  static void transfer(void* to, const void* from, std::size_t bytes) {
    if (detail::is_placed_on_gpu<Gpu>(to) || detail::is_placed_on_gpu<Gpu>(from)) {
      detail::transfer_now<gpu_tag>(from, bytes, to);
    } else {
      std::memcpy(to, from, bytes);
    }
  }

  static void fetch(void* to, const void* from, std::size_t bytes) { transfer(to, from, bytes); }

  static void finish() {}
};

template <class Gpu, std::enable_if_t<Gpu::exists, int> = 0>
run_time_context<Gpu> context_of(run_time_tag<Gpu>& /*tag*/) {
  return {};
}

IMPEL_KERNELS_BEGIN

/// Assigns to elements that are more than their bytes.
template <class Gpu, class T>
void run_copy(run_time_context<Gpu>& /*context*/, repeated<T> value, length n, T* to) {
  if (detail::is_placed_on_gpu<Gpu>(to)) {
    detail::copy_now<typename run_time_context<Gpu>::gpu_tag>(value, n.bound, to);
  } else {
    detail::copy_now<system::cpp::tag>(value, n.bound, to);
  }
}

IMPEL_KERNELS_END

template <class T, class Gpu>
using run_time_pointer = system_pointer<T, run_time_tag<Gpu>>;

// A GPU's copy treats these as it does raw pointers: it asks the runtime about a contiguous range,
// and takes any other to be on the device.
template <class T, class Gpu>
inline constexpr bool has_host_tag<run_time_pointer<T, Gpu>> = true;
template <class T, class Gpu>
inline constexpr bool has_host_tag<normal_iterator<run_time_pointer<T, Gpu>>> = true;
template <class T, class Gpu>
inline constexpr bool is_host_container_iterator<run_time_pointer<T, Gpu>> = false;
template <class T, class Gpu>
inline constexpr bool is_host_container_iterator<normal_iterator<run_time_pointer<T, Gpu>>> = false;

}  // namespace detail
IMPEL_NAMESPACE_END
