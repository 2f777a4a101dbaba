// Turns a filtered view into a plain one, by listing the positions that its filter keeps. That
// takes scratch memory and a wait, so it serves only what cannot be done in one pass.
#pragma once

#include "../algorithm/count.h"
#include "../iterator/tabulate_output_iterator.h"
#include "../memory/detail/real_policy.h"
#include "filter.h"
#include "form.h"
#include "kept.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

struct store_position {
  index_t* positions;
  index_t room;

  IMPEL_HOST_DEVICE void operator()(index_t rank, index_t position) const {
    if (rank < room) positions[rank] = position;
  }
};

/// Through this, the list belongs to no system, and leaves the view in its own.
struct load_position {
  const index_t* positions;

  IMPEL_HOST_DEVICE index_t operator()(index_t rank) const { return positions[rank]; }
};

inline constexpr index_t every_element = ~std::uint64_t{0} >> 1U;

/// How many of its source's elements a step needs.
template <class Step>
index_t needed_by(const Step& /*next*/) {
  return every_element;
}

template <class Count, std::enable_if_t<std::is_integral_v<Count>, int> = 0>
index_t needed_by(const take_step<Count>& next) {
  return next.most;
}

IMPEL_KERNELS_BEGIN

/// Lists the first `room` positions below `n` whose flag is set, and returns their number. The
/// pieces grow, so a short list ends the search early.
template <class Policy, class Flags>
index_t list_positions(const Policy& policy, Flags flags, index_t n, index_t* positions,
                       index_t room) {
  constexpr index_t shortest_piece = index_t{1} << 16;
  index_t found = 0;
  index_t piece = is_size_query<Policy> || room > n / 4 ? n : larger(4 * room, shortest_piece);
  for (index_t start = 0; start < n && found < room; start += piece, piece = 3 * start) {
    piece = lesser(piece, n - start);
    const auto out = impel::make_tabulate_output_iterator(store_position{positions, room}) + found;
    found += waiting::call<copy_if_algorithm>(policy, impel::iota(start, start + piece),
                                              detail::advanced(flags, start), out, is_true{}) -
             out;
  }
  return lesser(found, room);
}

/// Returns `use(range)`, for a range with random access of the view's first `most` elements.
template <class Policy, class Base, class Keep, class Project, class Use>
auto with_positions(const Policy& policy, const filter_view<Base, Keep, Project>& view,
                    index_t most, const Use& use) {
  const index_t n = ranges::size_of(view.base());
  const index_t room = most < n || is_size_query<Policy>
                           ? lesser(most, n)
                           : waiting::call<count_if_algorithm>(policy, view.base(), view.keep());
  return detail::with_real_policy(policy, [&](auto& real) {
    auto context = context_of(real);
    const scratch<index_t, decltype(context)> positions(context, room);
    const index_t found =
        ranges::list_positions(policy, view.flags().begin(), n, positions.data(), room);
    const auto listed = impel::iota(found) | impel::transform(load_position{positions.data()});
    return use(impel::permute(view.values(), listed));
  });
}

/// The same, but later steps may have put another filter on the range.
template <class Policy, class Source, class Step, class Use>
auto with_positions(const Policy& policy, const after_filter<Source, Step>& view, index_t /*most*/,
                    const Use& use) {
  return ranges::with_positions(policy, view.source(), ranges::needed_by(view.last_step()),
                                [&](const auto& range) { return use(range | view.last_step()); });
}

/// The system of the range under a view's first filter.
template <class View>
struct system_under;
template <class Base, class Keep, class Project>
struct system_under<filter_view<Base, Keep, Project>> : iterator_system<iterator_of<Base>> {};
template <class Source, class Step>
struct system_under<after_filter<Source, Step>> : system_under<Source> {};

template <class View>
inline constexpr bool needs_positions = false;
template <class Source, class Step>
inline constexpr bool needs_positions<after_filter<Source, Step>> = true;

/// Fills a vector from a filtered view, in the view's own system.
template <class View>
struct filter_reader {
  using value_type = value_t<iterator_of<View>>;
  using source = typename system_under<View>::type;

  template <class Vector, class Own>
  static void assign(Vector& vector, const View& view, [[maybe_unused]] const Own& own,
                     Vector& spare) {
    if constexpr (std::is_same_v<source, any_system_tag> ||
                  (is_run_time_tag<source> ? is_dispatcher<Own> : is_gpu<source> && is_gpu<Own>)) {
      fill<true>(own, vector, view, spare);
    } else if constexpr (std::is_same_v<source, mixed_systems>) {
      ranges::refuse<mistake::two_systems, Own>();
    } else if constexpr (is_run_time_tag<source>) {
      ranges::refuse<mistake::backend_unknown, Own>();
    } else {
      constexpr bool on_host = !is_gpu<source> && !is_gpu<Own> && !is_dispatcher<Own>;
      fill<on_host>(source{}, vector, view, spare);
    }
  }

  /// The view may read the vector, which therefore changes only at the end.
  template <bool Reaches, class Policy, class Vector>
  static void fill(const Policy& policy, Vector& vector, const View& view,
                   [[maybe_unused]] Vector& spare) {
    using element = typename Vector::value_type;
    constexpr mistake found = ranges::mistake_under<Policy, true, false, View>();
    if constexpr (found != mistake::none) {
      ranges::refuse<found, Policy>();
    } else if constexpr (Reaches && !needs_positions<View> &&
                         std::is_trivially_copyable_v<element> &&
                         std::is_trivially_copy_assignable_v<element>) {
      const auto n = waiting::call<count_if_algorithm>(policy, view.base(), view.keep());
      spare.resize(static_cast<std::size_t>(n), left_unset{});
      waiting::call<copy_kept_algorithm>(policy, view.base(), spare.begin(), view.keep(),
                                         view.project());
      vector.swap(spare);
    } else {
      ranges::with_positions(policy, view, every_element,
                             [&](const auto& range) { vector.assign(range); });
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::ranges

template <class Base, class Keep, class Project>
struct detail::view_reader<detail::ranges::filter_view<Base, Keep, Project>>
    : ranges::filter_reader<ranges::filter_view<Base, Keep, Project>> {};
template <class Source, class Step>
struct detail::view_reader<detail::ranges::after_filter<Source, Step>>
    : ranges::filter_reader<ranges::after_filter<Source, Step>> {};

IMPEL_NAMESPACE_END
