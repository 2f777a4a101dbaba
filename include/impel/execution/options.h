// The policy values of every system: `par`, and what `par(allocator)` returns.
#pragma once

#include "scratch_source.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct no_settings {};

template <class Allocator>
using value_type_member = typename plain_t<Allocator>::value_type;

/// An allocator of `void` can allocate only once it is rebound.
template <class Allocator>
using rebound_from_void =
    typename std::enable_if_t<std::is_void_v<value_type_member<Allocator>>,
                              plain_t<Allocator>>::template rebind<char>::other;

/// `Options<Derived>` is a system's execution_policy with its run-time options. `Allocator` is a
/// reference when the caller gave an lvalue, and a pointer for a memory resource.
template <class Allocator, template <class> class Options>
class execute_with_allocator : public Options<execute_with_allocator<Allocator, Options>> {
  using options = Options<execute_with_allocator>;

 public:
  using own_policy = execute_with_allocator;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit execute_with_allocator(Allocator allocator)
      : allocator_(static_cast<Allocator&&>(allocator)) {}

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE execute_with_allocator(const Options<Other>& other, Allocator allocator)
      : allocator_(static_cast<Allocator&&>(allocator)) {
    this->settings = other.settings;
  }

  /// From the same policy, where one of the two names its options by an alias.
  IMPEL_ANY_SIDE
  template <template <class> class Alias,
            std::enable_if_t<std::is_same_v<Alias<no_settings>, Options<no_settings>>, int> = 0>
  IMPEL_HOST_DEVICE execute_with_allocator(  // NOLINT(google-explicit-constructor)
      execute_with_allocator<Allocator, Alias> other)
      : execute_with_allocator(other, other.get_allocator()) {}

  /// Where calls under this policy take their temporary memory from.
  IMPEL_HOST_DEVICE std::remove_reference_t<Allocator>& get_allocator() { return allocator_; }

 private:
  Allocator allocator_;
};

template <template <class> class Options>
struct parallel_policy;

/// Programs copy `par` as one of its bases, since Thrust's is empty, so its root holds the
/// settings.
template <template <class> class Options>
struct root_state<parallel_policy<Options>> {
  decltype(Options<no_settings>::settings) settings{};
};

template <class Policy>
using settings_member = decltype(std::declval<Policy&>().settings);

template <class Base, class Settings, bool = is_valid<settings_member, Base>>
struct with_settings : Base {};
template <class Base, class Settings>
struct with_settings<Base, Settings, false> : Base {
  Settings settings{};
};

/// The type of a system's `par`.
template <template <class> class Options>
struct parallel_policy : Options<parallel_policy<Options>> {
  using own_policy = parallel_policy;
  using base = Options<parallel_policy>;
  using base::base;

  /// The same policy, with temporary memory from an allocator or a memory resource's pointer.
  IMPEL_ANY_SIDE
  template <class Allocator>
  IMPEL_HOST_DEVICE auto operator()(Allocator&& allocator) const {
    if constexpr (is_valid<resource_member, Allocator>) {
      return execute_with_allocator<plain_t<Allocator>, Options>(*this, allocator);
    } else if constexpr (is_valid<rebound_from_void, Allocator>) {
      using of_bytes = rebound_from_void<Allocator>;
      return execute_with_allocator<of_bytes, Options>(*this, of_bytes(allocator));
    } else if constexpr (is_valid<value_type_member, Allocator> ||
                         std::is_empty_v<plain_t<Allocator>>) {
      using held = std::conditional_t<std::is_const_v<std::remove_reference_t<Allocator>>,
                                      plain_t<Allocator>, Allocator>;
      return execute_with_allocator<held, Options>(*this, static_cast<Allocator&&>(allocator));
    } else {
      static_assert(never<Allocator>,
                    "impel: par(...) takes an allocator; to run on a stream, write "
                    "par.on(stream).");
      return *this;
    }
  }
};

template <class Derived>
struct sequential_options : with_settings<execution_policy<Derived>, no_settings> {};

using seq_t = parallel_policy<sequential_options>;

}  // namespace detail

/// Runs in the calling thread, on the host or inside a kernel.
IMPEL_CONSTANT detail::seq_t seq{};

IMPEL_NAMESPACE_END
