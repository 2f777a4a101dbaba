// Scratch memory that the caller provides, and the query for its size.
#pragma once

#include "../backend/cpu/memory/context.h"
#include "../core/call_name.h"
#include "detail/plain_memory.h"
#include "detail/real_policy.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An arena as the allocator of `par(allocator)`. A GPU context goes to the arena itself.
class arena_allocator {
 public:
  using value_type = char;

  char* allocate(std::size_t bytes) {
    char* block = static_cast<char*>(arena_.take(bytes));
    if (!arena_.overflows() || arena_.is_query()) return block;
    const std::size_t needed = arena_.needed();
    arena_.give_back(block, bytes);
    throw arena_.too_small("this call needs at least", needed);
  }

  void deallocate(char* block, std::size_t bytes) noexcept { arena_.give_back(block, bytes); }

  friend arena* arena_of(arena_allocator& self, bool for_gpu) {
    if (self.side_ == (for_gpu ? side::host : side::device)) {
      throw std::invalid_argument(
          "impel: this workspace's memory is not where the call runs; make the workspace from the "
          "policy that uses it.");
    }
    return &self.arena_;
  }

 protected:
  arena arena_;
  side side_ = side::any;
};

struct size_query : arena_allocator {
  std::size_t peak() const { return arena_.peak(); }
};

template <template <class> class Options>
inline constexpr bool is_size_query<execute_with_allocator<size_query&, Options>> = true;

/// A CPU context whose primitives only count their scratch.
template <class Real>
struct query_context : Real {
  /// As in a GPU's dry run, a count is what `assume` says and any other result is zero.
  template <class T>
  class result_slot {
   public:
    explicit result_slot(query_context& /*call*/) {}
    drop_result sink() const { return {}; }

    void assume(index_t most) { count_ = most; }

    T take() const {
      if constexpr (std::is_same_v<T, index_t>) {
        return count_;
      } else if constexpr (std::is_default_constructible_v<T>) {
        return T();
      } else {
        static_assert(std::is_trivially_copyable_v<T>,
                      "impel: workspace_size needs a result type with a default constructor.");
        return bare_optional<T>().value;
      }
    }

   private:
    index_t count_ = 0;
  };

  query_context(const Real& real, arena& query) : Real(real) { this->take_from(query); }
};

template <template <class> class Options,
          std::enable_if_t<!is_gpu<parallel_policy<Options>>, int> = 0>
auto context_of(execute_with_allocator<size_query&, Options>& policy) {
  parallel_policy<Options> real;
  real.settings = policy.settings;
  return query_context(context_of(real), *detail::scratch_source_of(policy).workspace);
}

template <class Policy>
using policy_with_query = decltype(std::declval<const Policy&>()(std::declval<size_query&>()));

}  // namespace detail

/// Scratch memory for calls under `policy(space)`, which then allocate none. A call that needs more
/// throws bad_alloc, with the size in its message, and leaves its input as it was.
///
/// It serves one call at a time, or calls that follow each other on one stream.
class workspace : public detail::arena_allocator {
 public:
  /// Uses the caller's memory, which must lie where the calls run and outlive their work.
  workspace(void* memory, std::size_t bytes) { arena_ = detail::arena(memory, bytes); }

  /// Allocates `bytes` where `policy` runs. On a GPU, freeing them waits for every stream.
  template <class Derived>
  workspace(const detail::execution_policy_base<Derived>& policy, std::size_t bytes)
      : workspace(nullptr, 0) {
    const detail::call_name name("workspace's constructor");
    if (bytes > 0) detail::with_real_policy(policy, [&](auto& real) { own(real, bytes); });
  }

  workspace(workspace&& other) noexcept : workspace(nullptr, 0) { swap(other); }

  workspace& operator=(workspace other) noexcept {
    swap(other);
    return *this;
  }

  ~workspace() {
    if (owned_) free_(owned_, size(), detail::arena::granule);
  }

  std::size_t size() const { return arena_.size(); }

  /// The most bytes that calls have needed of it at once, even if it had too few.
  std::size_t peak() const { return arena_.peak(); }

 private:
  template <class Policy>
  void own(Policy& policy, std::size_t bytes) {
    using context = decltype(context_of(policy));
    [[maybe_unused]] const auto on_device = context::select_device(policy);
    owned_ = context::allocate_storage(bytes, detail::arena::granule);
    free_ = [](void* memory, std::size_t size, std::size_t alignment) {
      context::free_storage(memory, size, alignment);
    };
    arena_ = detail::arena(owned_, bytes);
    side_ = detail::is_gpu<Policy> ? detail::side::device : detail::side::host;
  }

  void swap(workspace& other) noexcept {
    std::swap(arena_, other.arena_);
    std::swap(side_, other.side_);
    std::swap(owned_, other.owned_);
    std::swap(free_, other.free_);
  }

  void* owned_ = nullptr;
  void (*free_)(void* memory, std::size_t bytes, std::size_t alignment) = nullptr;
};

/// The size of a workspace that is enough for the calls that `job(query)` makes under `query`,
/// which stands for `policy`, and for the same calls on shorter ranges.
///
/// Those calls do no work and touch no data. The outputs that they report are as long as can be,
/// and the values that they return are zero.
template <class Derived, class Job>
std::size_t workspace_size(const detail::execution_policy_base<Derived>& policy, Job job) {
  detail::size_query query;
  static_assert(detail::is_valid<detail::policy_with_query, Derived>,
                "impel: workspace_size takes a policy that can take a workspace, such as "
                "impel::device, par.on(stream) or an any_policy, with no allocator.");
  static_cast<void>(job(detail::derived_cast(policy)(query)));
  // The caller's memory may start anywhere.
  return query.peak() == 0 ? 0 : query.peak() + detail::arena::granule;
}

IMPEL_NAMESPACE_END
