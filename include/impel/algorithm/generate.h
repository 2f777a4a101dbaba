// Assigns the results of a generator.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Generator>
struct generating {
  Generator generator;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) operator()(index_t /*i*/) const {
    return generator();
  }
};

template <class Out, class Generator>
struct generate_in_order {
  Out out;
  length n;
  Generator generator;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t /*only*/) const {
    for (index_t i = 0, end = n.get(); i < end; ++i) detail::assign(out[i], generator());
  }
};

/// Tells whether an object's bytes have changed. Volatile reads give even padding a lasting value.
template <class T>
class change_watch {
 public:
  IMPEL_HOST_DEVICE explicit change_watch(const T& object)
      : now_(reinterpret_cast<const volatile unsigned char*>(detail::address_of(object))) {
    for (std::size_t k = 0; k < sizeof(T); ++k) before_[k] = now_[k];
  }

  IMPEL_HOST_DEVICE bool has_changed() const {
    for (std::size_t k = 0; k < sizeof(T); ++k) {
      if (before_[k] != now_[k]) return true;
    }
    return false;
  }

 private:
  const volatile unsigned char* now_;
  unsigned char before_[sizeof(T)];
};

/// Makes the first call, and all the others too if that changed the generator. If not, its result
/// goes last, so that the `left` places start where the range does and keep its alignment.
template <class Out, class Generator>
struct start_generating {
  generate_in_order<Out, Generator> all;
  index_t* left;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t /*only*/) const {
    const index_t n = all.n.get();
    *left = 0;
    if (n <= 0) return;
    Generator watched = all.generator;
    const change_watch<Generator> watch(watched);
    decltype(auto) value = watched();
    const bool has_state = watch.has_changed();
    detail::assign(all.out[has_state ? 0 : n - 1], static_cast<decltype(value)&&>(value));
    if (has_state) {
      generate_in_order<Out, Generator>{all.out + 1, n - 1, watched}(0);
    } else {
      *left = n - 1;
    }
  }
};

struct is_within {
  length n;

  IMPEL_HOST_DEVICE bool operator()(index_t i) const { return i < n.get(); }
};

IMPEL_KERNELS_BEGIN

/// Has many threads call copies of the generator, unless it shows state.
template <class Policy, class Out, class Generator>
void generate_by_copies(Policy& policy, const generate_in_order<Out, Generator>& all) {
  auto context = context_of(policy);
  const scratch<index_t, decltype(context)> left(context, 1);
  run_bulk(context, indices{}, 1, start_generating<Out, Generator>{all, left.data()});
  const length rest(all.n.bound - 1, left.data());
  using values = mapped<generating<Generator>, indices>;
  using step = assign_where<values, Out, mapped<is_within, indices>>;
  const values next{{all.generator}, {}};
  if constexpr (follows_for_each<Policy, step>) {
    context.wait();
    detail::for_each_index(policy, rest.bound, step{{next, all.out}, {{rest}, {}}});
  } else {
    run_copy(context, next, rest, all.out);
  }
  context.finish();
}

IMPEL_KERNELS_END
}  // namespace detail

/// Assigns `gen()` to `n` elements. A CPU makes the calls in order, since any function may have
/// state. So does a GPU if the first call changes `gen` itself; otherwise its threads call copies.
/// \pre On a GPU, state that `gen` keeps behind a pointer is changed by atomics.
/// \return The end of the range.
/// \waits Not under a `nosync` policy.
/// \cost One call for each element. Calls in order are made by one thread, so prefer tabulate.
/// \scratch A few bytes at most.
IMPEL_ALGORITHM(generate_n, {role::start, role::size}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Output, class Size, class Generator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Output first, Size n, Generator gen) {
    const auto count = detail::length_of(n);
    if (detail::bound_of(count) <= 0) return first;
    using sided = decltype(detail::functor_for(policy, static_cast<Generator&&>(gen)));
    generate_in_order<view_for_t<Policy, Output>, sided> all{
        detail::view_for(policy, first), count,
        detail::functor_for(policy, static_cast<Generator&&>(gen))};
    if constexpr (!context_for<Policy>::one_thread_is_fast) {
      detail::generate_by_copies(policy, all);
    } else {
      detail::for_each_index(policy, 1, static_cast<decltype(all)&&>(all));
    }
    return detail::advanced(first, count);
  }
};

/// Assigns `gen()` to each element of [first, last), as generate_n does.
/// \like generate_n
IMPEL_ALGORITHM(generate, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Generator>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Generator gen) {
    generate_n_algorithm::run(policy, first, detail::length_of(first, last),
                              static_cast<Generator&&>(gen));
  }
};

IMPEL_NAMESPACE_END
