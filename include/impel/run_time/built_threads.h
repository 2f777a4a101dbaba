// One policy for OpenMP and TBB, and which of the two a file has.
#pragma once

#include <string_view>

#include "../backend/cpu/threads.h"
#include "../backend/enabled.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct threads_settings : cpu_settings {
  using opener = threads::context (*)(const cpu_settings&);
  opener open = nullptr;
};

template <class Derived>
struct threads_options
    : cpu_options<with_settings<system::cpp::execution_policy<Derived>, threads_settings>,
                  Derived> {};

/// OpenMP or TBB. They share a context, so one instantiation of an algorithm serves both.
using threads_policy = parallel_policy<threads_options>;

template <class Derived>
threads::context context_of(threads_options<Derived>& policy) {
  return policy.settings.open(policy.settings)
      .taking_from(detail::scratch_source_of(derived_cast(policy)));
}

/// Whether the header of `Tag`'s threads has been included by now.
template <class Tag>
auto has_threads(Tag tag) -> std::is_same<decltype(context_of(tag)), threads::context>;

template <class Par>
threads::context open_threads(const cpu_settings& settings) {
  Par policy{};
  policy.settings = settings;
  return context_of(policy);
}

/// The threaded backends of one file. Files differ in these, yet can pass an any_policy between
/// them, so this is a parameter of the members that look a name up, and not of the class.
template <bool HasOpenMp, bool HasTbb>
struct built_threads {
  static threads_settings::opener opener_of([[maybe_unused]] std::string_view name) {
    if constexpr (HasOpenMp) {
      if (name == "omp") return &open_threads<system::omp::par_t>;
    }
    if constexpr (HasTbb) {
      if (name == "tbb") return &open_threads<system::tbb::par_t>;
    }
    return nullptr;
  }
};

template <class Omp, class Tbb>
using built_threads_t = built_threads<decltype(has_threads(Omp{}))::value,  //
                                      decltype(has_threads(Tbb{}))::value>;

}  // namespace detail
IMPEL_NAMESPACE_END
