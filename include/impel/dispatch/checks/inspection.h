// How a check reads the data of a call, before the call itself does.
#pragma once

#include "../../backend/built_gpu.h"
#include "../../backend/common/primitives.h"
#include "../../execution/arena.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// A plain policy that sees what `policy`'s call will, and waits. It takes none of the user's
/// scratch memory, and meets none of the user's overloads.
template <class Policy>
auto inspector_for([[maybe_unused]] const Policy& policy) {
  if constexpr (is_gpu<Policy>) {
    when_used_t<built_gpu::par_t, Policy> inspector{};
    inspector.settings.stream = detail::settings_of<decltype(inspector.settings)>(policy).stream;
    return inspector;
  } else {
    return seq_t{};
  }
}

template <class View, class Sink>
struct reading_index {
  View view;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const { sink(static_cast<index_t>(view[i])); }
};

IMPEL_KERNELS_BEGIN

/// Whether a check may read the data of a call under `policy`. In a graph there is none yet, and a
/// query of the workspace's size needs none.
template <class Policy>
bool may_inspect(const Policy& policy) {
  const scratch_source source = scratch_source_of(const_cast<Policy&>(policy));
  if (source.workspace && source.workspace->is_query()) return false;
  if constexpr (is_gpu<Policy>) {
    return !built_gpu::is_capturing(checks::inspector_for(policy).settings.stream);
  } else {
    return true;
  }
}

/// The first `i` below `n` with `flags[i]` true, else `n`.
template <class Policy, class Flags>
index_t first_flagged(const Policy& policy, Flags flags, index_t n) {
  if (n <= 0) return n;
  auto inspector = checks::inspector_for(policy);
  auto context = context_of(inspector);
  result_slot<index_t, decltype(context)> slot(context);
  run_find(context, flags, n, slot.sink());
  return slot.take();
}

/// `view[i]`, as an index on the host.
template <class Policy, class View>
index_t index_at(const Policy& policy, View view, index_t i) {
  auto inspector = checks::inspector_for(policy);
  auto context = context_of(inspector);
  result_slot<index_t, decltype(context)> slot(context);
  run_bulk(context, indices{i}, 1, reading_index<View, decltype(slot.sink())>{view, slot.sink()});
  return slot.take();
}

IMPEL_KERNELS_END
}  // namespace detail::checks
IMPEL_NAMESPACE_END
