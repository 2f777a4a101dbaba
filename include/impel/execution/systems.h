// The five systems: their tags, the bases for users' policies, and their `par` values.
#pragma once

#include "options.h"

// The runtimes' stream handles, declared here so that policies need no runtime header.
struct CUstream_st;
struct ihipStream_t;

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Options of the CPU systems. Zero leaves the choice to the backend.
struct cpu_settings {
  int threads = 0;
  index_t grain = 0;
  /// Whether floating-point folds must give the same bits on any number of threads.
  bool is_deterministic = false;
};

template <class Base, class Derived>
struct cpu_options : with_settings<Base, cpu_settings> {
  /// The same policy on at most `count` threads.
  [[nodiscard]] Derived with_threads(int count) const {
    Derived policy = static_cast<const Derived&>(*this);
    policy.settings.threads = count;
    return policy;
  }

  /// The same policy, giving a thread no fewer than `items` items at a time.
  [[nodiscard]] Derived with_grain(index_t items) const {
    Derived policy = static_cast<const Derived&>(*this);
    policy.settings.grain = items;
    return policy;
  }
};

/// `Policy`, with a type of its own, so that one made from its `decltype` is deterministic too.
template <class Policy, bool Waits = true>
struct deterministic : Policy {
  using own_policy = deterministic;

  // nvcc would take the base's own default constructor for the host's.
  IMPEL_HOST_DEVICE constexpr deterministic() : Policy(made()) {}

  // NOLINTNEXTLINE(google-explicit-constructor): a variable of this type takes what `on` returns.
  IMPEL_HOST_DEVICE constexpr deterministic(const Policy& other) : Policy(other) {}

 private:
  static IMPEL_HOST_DEVICE constexpr Policy made() {
    Policy policy{};
    policy.settings.is_deterministic = true;
    if constexpr (!Waits) policy.settings.waits = false;
    return policy;
  }
};

template <class Stream>
struct gpu_settings {
  Stream stream = nullptr;
  bool waits = true;
  /// Whether floating-point folds must give the same bits on every run.
  bool is_deterministic = false;
};

template <class Base, class Derived, class Stream>
struct gpu_options : with_settings<Base, gpu_settings<Stream>> {
  gpu_options() = default;
  IMPEL_HOST_DEVICE constexpr explicit gpu_options(Stream stream) {
    this->settings.stream = stream;
  }

  /// The same policy, with every kernel, copy and allocation on `stream`.
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Derived on(Stream stream) const {
    Derived policy = static_cast<const Derived&>(*this);
    policy.settings.stream = stream;
    return policy;
  }

  /// The same for a wrapper that gives its stream by `get()`, as cuda::stream_ref does.
  IMPEL_ANY_SIDE
  template <class Wrapper,
            std::enable_if_t<std::is_same_v<decltype(std::declval<const Wrapper&>().get()), Stream>,
                             int> = 0>
  IMPEL_HOST_DEVICE Derived on(const Wrapper& stream) const {
    return on(stream.get());
  }
};

template <class Policy>
IMPEL_HOST_DEVICE constexpr Policy without_waits() {
  Policy policy{};
  policy.settings.waits = false;
  return policy;
}

template <class Policy, class Settings>
using stream_overload =
    decltype(std::declval<Settings&>().stream = get_stream(std::declval<Policy&>()));

/// The options of a policy. Tags and users' own policies have the defaults, and the stream that an
/// overload of `get_stream(policy)` gives.
IMPEL_ANY_SIDE
template <class Settings, class Policy>
IMPEL_HOST_DEVICE Settings settings_of(const Policy& policy) {
  Settings settings{};
  if constexpr (is_valid<settings_member, Policy>) {
    if constexpr (std::is_base_of_v<Settings, settings_member<Policy>>) settings = policy.settings;
  }
  if constexpr (is_customised<stream_overload, Policy, Settings>)
    settings.stream = get_stream(const_cast<Policy&>(policy));
  return settings;
}

}  // namespace detail

// A policy converts to its system's tag and its base's, which is how related systems meet.
#define IMPEL_DEFINE_SYSTEM(base, base_tag, functors)                                             \
  struct tag;                                                                                     \
  /** Each system's namespace, such as `impel::omp`, has `par`, and `par_det`, whose folds give   \
      the same bits on every run. The GPU ones add `par_nosync` and `par_det_nosync`, which wait  \
      only for a result. All have the members of `options`, and `par(allocator)` or               \
      `par(workspace)` is the same policy with its scratch from there. */                         \
  template <class Derived>                                                                        \
  struct execution_policy : base<Derived> {                                                       \
    using tag_type = tag;                                                                         \
    static constexpr impel::detail::side functor_side = functors;                                 \
    template <class Tag, std::enable_if_t<                                                        \
                             std::is_same_v<Tag, tag> || std::is_same_v<Tag, base_tag>, int> = 0> \
    IMPEL_HOST_DEVICE constexpr operator Tag() const {                                            \
      return {};                                                                                  \
    }                                                                                             \
  };                                                                                              \
  struct tag : execution_policy<tag> {                                                            \
    using own_policy = tag;                                                                       \
  }

#define IMPEL_DEFINE_CPU_SYSTEM(base)                                                 \
  IMPEL_DEFINE_SYSTEM(base, system::cpp::tag, impel::detail::side::host);             \
  template <class Derived>                                                            \
  struct options : impel::detail::cpu_options<execution_policy<Derived>, Derived> {}; \
  using par_t = impel::detail::parallel_policy<options>;                              \
  IMPEL_CONSTANT par_t par{};                                                         \
  IMPEL_CONSTANT impel::detail::deterministic<par_t> par_det {}

#define IMPEL_DEFINE_GPU_SYSTEM(stream)                                                     \
  IMPEL_DEFINE_SYSTEM(impel::execution_policy, tag, impel::detail::side::device);           \
  template <class Derived>                                                                  \
  struct options : impel::detail::gpu_options<execution_policy<Derived>, Derived, stream> { \
    using options::gpu_options::gpu_options;                                                \
  };                                                                                        \
  using par_t = impel::detail::parallel_policy<options>;                                    \
  IMPEL_CONSTANT par_t par{};                                                               \
  IMPEL_CONSTANT par_t par_nosync = impel::detail::without_waits<par_t>();                  \
  IMPEL_CONSTANT impel::detail::deterministic<par_t> par_det{};                             \
  IMPEL_CONSTANT impel::detail::deterministic<par_t, false> par_det_nosync {}

// NOLINTBEGIN(google-explicit-constructor)
namespace system {
namespace cpp {
IMPEL_DEFINE_CPU_SYSTEM(impel::execution_policy);
}
namespace omp {
IMPEL_DEFINE_CPU_SYSTEM(cpp::execution_policy);
}
namespace tbb {
IMPEL_DEFINE_CPU_SYSTEM(cpp::execution_policy);
}
namespace cuda {
IMPEL_DEFINE_GPU_SYSTEM(::CUstream_st*);
}
namespace hip {
IMPEL_DEFINE_GPU_SYSTEM(::ihipStream_t*);
}
}  // namespace system
// NOLINTEND(google-explicit-constructor)

#undef IMPEL_DEFINE_GPU_SYSTEM
#undef IMPEL_DEFINE_CPU_SYSTEM
#undef IMPEL_DEFINE_SYSTEM

// Real namespaces and not aliases, since programs reopen them.
namespace cpp {
using namespace system::cpp;
}
namespace omp {
using namespace system::omp;
}
namespace tbb {
using namespace system::tbb;
}
namespace cuda {
using namespace system::cuda;
}
namespace cuda_cub {
using namespace system::cuda;
}
namespace hip {
using namespace system::hip;
}
namespace hip_rocprim {
using namespace system::hip;
}

/// The tags of the systems chosen by IMPEL_HOST_SYSTEM and IMPEL_DEVICE_SYSTEM.
using host_system_tag = system::IMPEL_HOST_NAMESPACE::tag;
using device_system_tag = system::IMPEL_DEVICE_NAMESPACE::tag;

/// The names that older Thrust programs use.
using host_space_tag = host_system_tag;
using device_space_tag = device_system_tag;
using any_space_tag = any_system_tag;

/// Bases of a policy of your own that falls back to the host or the device system.
template <class Derived>
struct host_execution_policy : system::IMPEL_HOST_NAMESPACE::execution_policy<Derived> {};
template <class Derived>
struct device_execution_policy : system::IMPEL_DEVICE_NAMESPACE::execution_policy<Derived> {};

/// `par` of the systems chosen by IMPEL_HOST_SYSTEM and IMPEL_DEVICE_SYSTEM.
IMPEL_CONSTANT system::IMPEL_HOST_NAMESPACE::par_t host{};
IMPEL_CONSTANT system::IMPEL_DEVICE_NAMESPACE::par_t device{};

namespace detail {

/// Whether a policy or tag stands for a GPU, whose memory the host cannot touch.
template <class System>
inline constexpr bool is_gpu = System::functor_side == side::device;

}  // namespace detail
IMPEL_NAMESPACE_END
