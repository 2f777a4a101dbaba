// Stable selection, into one output or two.
#pragma once

#include "../memory/context.h"
#include "../memory/elements.h"
#include "../memory/run_heads.h"
#include "../simd/compact.h"
#include "../simd/marks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Made from the first element of a range of `n`, whose fate is then `keeps_first()`. Call
/// `keeps(i, in[i])` for i = 1, 2, ..., n - 1.
template <class In, class Keep>
class selector;

/// The element that decides about `element`: its own, unless there is a `deciding` view.
IMPEL_ANY_SIDE
template <class View, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE decltype(auto) decider([[maybe_unused]] const View& deciding,
                                                      [[maybe_unused]] index_t i,
                                                      [[maybe_unused]] Element& element) {
  if constexpr (is_view<View>) {
    return deciding[i];
  } else {
    return (element);
  }
}

template <class In, class Predicate, class Stencil>
class selector<In, keep_if<Predicate, Stencil>> {
 public:
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE selector(const In& /*in*/, index_t /*n*/, keep_if<Predicate, Stencil>& keep,
                             Element& first, bool /*first_is_head*/)
      : predicate_(keep.predicate), stencil_(keep.stencil), keeps_first_(keeps(0, first)) {}

  IMPEL_HOST_DEVICE bool keeps_first() const { return keeps_first_; }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool keeps(index_t i, Element& element) {
    return detail::holds(predicate_, serial::decider(stencil_, i, element));
  }

 private:
  Predicate& predicate_;
  Stencil stencil_;
  bool keeps_first_;
};

IMPEL_ANY_SIDE
template <class In, class Equal, class Keys>
IMPEL_HOST_DEVICE const auto& keys_of([[maybe_unused]] const In& in,
                                      [[maybe_unused]] const keep_run_heads<Equal, Keys>& keep) {
  if constexpr (is_view<Keys>) {
    return keep.keys;
  } else {
    return in;
  }
}

template <class In, class Equal, class Keys>
class selector<In, keep_run_heads<Equal, Keys>> {
 public:
  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE selector(const In& in, index_t n, keep_run_heads<Equal, Keys>& keep,
                             Element& first, bool first_is_head)
      : keys_(keep.keys),
        heads_(serial::keys_of(in, keep), n, keep.equal, serial::decider(keys_, 0, first)),
        keeps_first_(first_is_head) {}

  IMPEL_HOST_DEVICE bool keeps_first() const { return keeps_first_; }

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool keeps(index_t i, Element& element) {
    return heads_.is_head(i, serial::decider(keys_, i, element));
  }

 private:
  Keys keys_;
  run_heads<std::conditional_t<is_view<Keys>, Keys, In>, Equal> heads_;
  bool keeps_first_;
};

/// How the elements reach the outputs.
enum class handing { copy, move, move_within };

template <class In>
inline constexpr bool can_copy_from = std::is_constructible_v<view_value_t<In>, view_element_t<In>>;

IMPEL_ANY_SIDE
template <class In, class Out, class Element>
IMPEL_HOST_DEVICE IMPEL_INLINE void hand_over([[maybe_unused]] const Out& out,
                                              [[maybe_unused]] index_t to,
                                              [[maybe_unused]] Element& element,
                                              [[maybe_unused]] bool moves) {
  if constexpr (is_view<Out>) {
    if constexpr (is_plain_bytes<view_value_t<In>>) {
      detail::assign(out[to], element);
    } else {
      if constexpr (can_copy_from<In>) {
        if (!moves) return detail::assign(out[to], static_cast<view_element_t<In>&&>(element));
      }
      detail::assign(out[to], detail::moved<view_element_t<In>>(element));
    }
  }
}

/// Selects `in[first, last)` with a branch for each element. `count` were kept before; returns the
/// number kept afterwards.
IMPEL_ANY_SIDE
template <class In, class Selector, class Kept, class Rejected>
IMPEL_HOST_DEVICE IMPEL_INLINE index_t select_between(const In& in, index_t first, index_t last,
                                                      Selector& choose, const Kept& kept,
                                                      const Rejected& rejected, index_t count,
                                                      handing how) {
  const bool moves = how != handing::copy;
  for (index_t i = first; i < last; ++i) {
    auto&& element = in[i];
    if (choose.keeps(i, element)) {
      if (how != handing::move_within || count != i) {
        serial::hand_over<In>(kept, count, element, moves);
      }
      ++count;
    } else {
      serial::hand_over<In>(rejected, i - count, element, moves);
    }
  }
  return count;
}

/// Returns the number kept. `n` is at least 1.
IMPEL_ANY_SIDE
template <class In, class Keep, class Kept, class Rejected>
IMPEL_HOST_DEVICE index_t select_each(In in, index_t n, Keep& keep, bool first_is_head, Kept kept,
                                      Rejected rejected, handing how) {
  const bool moves = how != handing::copy;
  auto&& first = in[0];
  selector<In, Keep> choose(in, n, keep, first, first_is_head);
  const index_t count = choose.keeps_first() ? 1 : 0;
  if (count == 0) serial::hand_over<In>(rejected, 0, first, moves);
  if (count == 1 && how != handing::move_within) serial::hand_over<In>(kept, 0, first, moves);
  return serial::select_between(in, 1, n, choose, kept, rejected, count, how);
}

template <class In>
inline constexpr bool can_sift = on_host&& is_small<view_value_t<In>>&&
    std::is_constructible_v<view_value_t<In>, view_element_t<In>&>;

/// Writes each element to the end of both sides, and lets one side grow: there is no branch to
/// mispredict. Each side is raw memory with room for every element that it is offered.
template <class T, bool Keeps, bool Rejects>
struct branchless_split {
  T* kept;
  T* rejected;
  index_t kept_count = 0;
  index_t rejected_count = 0;

  template <class Element>
  IMPEL_INLINE void put(Element& element, [[maybe_unused]] index_t to_kept,
                        [[maybe_unused]] index_t to_rejected) const {
    const T value(element);
    if constexpr (Keeps) detail::construct(kept + to_kept, value);
    if constexpr (Rejects) detail::construct(rejected + to_rejected, value);
  }

  template <class Element>
  void add(Element& element, bool keeps) {
    put(element, kept_count, rejected_count);
    const index_t step = serial::settled(keeps);
    kept_count += step;
    rejected_count += 1 - step;
  }

  template <class In, class Selector>
  void add_range(const In& in, index_t first, index_t last, Selector& choose) {
    const index_t offered = kept_count + rejected_count - first;
    index_t count = kept_count;
    IMPEL_HOST_UNROLL
    for (index_t i = first; i < last; ++i) {
      auto&& element = in[i];
      const bool keeps = choose.keeps(i, element);
      put(element, count, offered + i - count);
      count += serial::settled(keeps);
    }
    kept_count = count;
    rejected_count = offered + last - count;
  }
};

/// select_each without its branches, through buffers on the stack. After a batch that went all one
/// way the next one branches, since a branch that is predicted costs less than a buffer.
template <class In, class Keep, class Kept, class Rejected>
index_t sift_each(In in, index_t n, Keep& keep, Kept kept, Rejected rejected) {
  using T = view_value_t<In>;
  constexpr index_t batch =
      lesser<index_t>(tuning::mark_batch, tuning::sift_batch_bytes / sizeof(T));
  alignas(T) unsigned char memory[2][(batch + 1) * sizeof(T)];
  branchless_split<T, is_view<Kept>, is_view<Rejected>> outputs{reinterpret_cast<T*>(memory[0]),
                                                                reinterpret_cast<T*>(memory[1])};
  auto&& first = in[0];
  selector<In, Keep> choose(in, n, keep, first, true);
  outputs.add(first, choose.keeps_first());
  index_t kept_total = 0;
  bool is_predictable = false;
  for (index_t i = 1, done = 0; done < n; i = done) {
    const index_t end = lesser(i + batch, n);
    const index_t kept_before = kept_total;
    if (is_predictable) {
      kept_total =
          serial::select_between(in, i, end, choose, kept, rejected, kept_total, handing::copy);
    } else {
      outputs.add_range(in, i, end, choose);
      serial::move_out(outputs.kept, outputs.kept_count, kept, kept_total);
      serial::move_out(outputs.rejected, std::exchange(outputs.rejected_count, 0), rejected,
                       done - kept_total);
      kept_total += std::exchange(outputs.kept_count, 0);
    }
    const index_t kept_now = kept_total - kept_before;
    is_predictable = lesser(kept_now, end - done - kept_now) <= batch / 128;
    done = end;
  }
  return kept_total;
}

template <class In, class Keep>
inline constexpr bool can_compact =
    can_sift<In>&& can_mark<Keep>&& simd::is_array_of<In, view_value_t<In>>;

/// select_each a register at a time. Outputs have no room to spare, so a buffer stands between.
template <class In, class Keep, class Kept, class Rejected>
index_t compact_each(In in, index_t n, Keep& keep, Kept kept, Rejected rejected) {
  using T = view_value_t<In>;
  index_t total = 0;
  serial::mark_kept(in, n, keep, true, [&](index_t first, index_t size, const simd::mark* marks) {
    alignas(32) unsigned char memory[tuning::mark_batch * sizeof(T)];
    T* const buffer = reinterpret_cast<T*>(memory);
    // The rejected go first, since the kept may overwrite the batch.
    if constexpr (is_view<Rejected>) {
      serial::move_out(buffer, simd::compact<false>(in + first, marks, size, buffer), rejected,
                       first - total);
    }
    const index_t count = simd::compact<true>(in + first, marks, size, buffer);
    serial::move_out(buffer, count, kept, std::exchange(total, total + count));
  });
  return total;
}

template <bool Wanted, class T>
auto end_if([[maybe_unused]] raw_buffer<T>& elements) {
  if constexpr (Wanted) {
    return elements.end();
  } else {
    return no_view{};
  }
}

/// Selects into two empty raw buffers, each with room for `n` elements, and returns the number
/// kept. A side that is not wanted stays empty. `n` is at least 1.
template <bool Keeps, bool Rejects, class In, class Keep, class T>
index_t select_into_buffers(In in, index_t n, Keep keep, bool first_is_head, raw_buffer<T>& kept,
                            raw_buffer<T>& rejected, [[maybe_unused]] handing how) {
  if constexpr (can_compact<In, Keep> && Keeps) {
    serial::mark_kept(
        in, n, keep, first_is_head, [&](index_t first, index_t size, const simd::mark* marks) {
          kept.adopt(simd::compact<true>(in + first, marks, size, kept.data() + kept.size()));
          if constexpr (Rejects) {
            rejected.adopt(
                simd::compact<false>(in + first, marks, size, rejected.data() + rejected.size()));
          }
        });
    return kept.size();
  } else if constexpr (can_sift<In>) {
    branchless_split<T, Keeps, Rejects> outputs{kept.data(), rejected.data()};
    auto&& first = in[0];
    selector<In, Keep> choose(in, n, keep, first, first_is_head);
    outputs.add(first, choose.keeps_first());
    outputs.add_range(in, 1, n, choose);
    kept.adopt(Keeps ? outputs.kept_count : 0);
    rejected.adopt(Rejects ? outputs.rejected_count : 0);
    return outputs.kept_count;
  } else {
    return serial::select_each(in, n, keep, first_is_head, serial::end_if<Keeps>(kept),
                               serial::end_if<Rejects>(rejected), how);
  }
}

/// Whether a selection must move its elements, because it writes over its own input.
IMPEL_ANY_SIDE
template <class In, class Kept>
IMPEL_HOST_DEVICE bool moves_in_place([[maybe_unused]] const In& in, [[maybe_unused]] index_t n,
                                      [[maybe_unused]] const Kept& kept) {
  if constexpr (is_plain_bytes<view_value_t<In>>) {
    return false;
  } else {
    return n > 0 && serial::same_start(in, kept);
  }
}

/// Returns the number kept.
IMPEL_ANY_SIDE
template <class In, class Keep, class Kept, class Rejected>
IMPEL_HOST_DEVICE index_t select_range(const In& in, index_t n, Keep& keep, const Kept& kept,
                                       const Rejected& rejected) {
  if (n <= 0) return 0;
  if constexpr (can_compact<In, Keep>) {
    return serial::compact_each(in, n, keep, kept, rejected);
  } else if constexpr (can_sift<In>) {
    return serial::sift_each(in, n, keep, kept, rejected);
  } else {
    const auto how = serial::moves_in_place(in, n, kept) ? handing::move_within : handing::copy;
    return serial::select_each(in, n, keep, true, kept, rejected, how);
  }
}

IMPEL_ANY_SIDE
template <class In, class Keep, class Kept, class Rejected, class Sink>
IMPEL_HOST_DEVICE void run_select(context& c, In in, length n, Keep keep, Kept kept,
                                  Rejected rejected, Sink sink) {
  if (c.is_query()) return;
  sink(serial::select_range(in, n.get(), keep, kept, rejected));
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
