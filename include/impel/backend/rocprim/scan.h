// reduce and scan through rocPRIM, whole and by key.
#pragma once

#include "fold.h"

// Returns what rocPRIM's `name` does, in its deterministic form if `call` asks and `may_fix` holds.
#if ROCPRIM_VERSION >= 300300
#define IMPEL_RETURN_FOLD(may_fix, name, ...)                                         \
  if constexpr (may_fix) {                                                            \
    if (call.is_deterministic()) return ::rocprim::deterministic_##name(__VA_ARGS__); \
  }                                                                                   \
  return ::rocprim::name(__VA_ARGS__)
#else
#define IMPEL_RETURN_FOLD(may_fix, name, ...) return ::rocprim::name(__VA_ARGS__)
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
IMPEL_KERNELS_BEGIN

inline constexpr bool has_deterministic_scans = is_at_least(3, 3);

/// Its tree depends on the length and the card alone, so it is deterministic as it is.
template <class In, class T, class Op, class Sink>
void run_reduce(context& call, In in, length count, T init, Op op, Sink sink) {
  if constexpr (fits_tiles<T> && fit_a_launch<In, Op, Sink>) {
    using fold = fold_of<T, Op>;
    if (amd::can_group<T, Op>(call, true) && can_serve(call, count)) {
      const auto reduce = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        return ::rocprim::reduce(room, bytes, fold::reader(in), fold::result_writer(sink),
                                 fold::item(init), size_of(count), fold::operation(op), stream);
      };
      if (amd::call_rocprim(call, reduce)) return;
    }
  }
  gpu::run_reduce(call, in, count, init, op, sink);
}

/// rocPRIM's inclusive scan has no initial value, so this folds it into the first element.
template <class T, class In, class Op>
struct after_seed {
  In in;
  T seed;
  returning<T, Op> op;

  IMPEL_HOST_DEVICE IMPEL_INLINE T operator[](index_t i) const {
    const auto item = static_cast<T>(in[i]);
    return i == 0 ? op(seed, item) : item;
  }
};

template <class In, class Out, class Seed, class Op>
void run_scan(context& call, In in, length count, Out out, Seed seed, Op op) {
  using T = typename Seed::type;
  if constexpr (fits_tiles<T> && fit_a_launch<In, Out, Op>) {
    using fold = fold_of<T, Op>;
    // Each further launch of an exclusive scan reads an input that may have been overwritten.
    if (amd::can_group<T, Op>(call, has_deterministic_scans) &&
        can_look_back(call, count, Seed::exclusive ? longest_narrow : longest_wide)) {
      const auto scan = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        if constexpr (Seed::exclusive) {
          IMPEL_RETURN_FOLD((may_round<T, Op>), exclusive_scan, room, bytes, fold::reader(in),
                            fold::writer(out), fold::item(seed.value), size_of(count),
                            fold::operation(op), stream);
        } else if constexpr (Seed::has_value) {
          IMPEL_RETURN_FOLD((may_round<T, Op>), inclusive_scan, room, bytes,
                            fold::reader(after_seed<T, In, Op>{in, seed.value, {op}}),
                            fold::writer(out), size_of(count), fold::operation(op), stream);
        } else {
          IMPEL_RETURN_FOLD((may_round<T, Op>), inclusive_scan, room, bytes, fold::reader(in),
                            fold::writer(out), size_of(count), fold::operation(op), stream);
        }
      };
      if (fold::look_back(call, scan)) return;
    }
  }
  gpu::run_scan(call, in, count, out, seed, op);
}

/// Whether it is known which memory a view reads.
template <class View>
inline constexpr bool is_traceable = std::is_pointer_v<View>;
template <class T>
inline constexpr bool is_traceable<repeated<T>> = true;

/// Takes `out` to be as long as `in`, which it may not be; a false alarm costs only the fast path.
template <class In, class T>
bool lie_apart([[maybe_unused]] const In& in, [[maybe_unused]] const T* out, length count) {
  if constexpr (std::is_pointer_v<In>) {
    const auto from = reinterpret_cast<std::uintptr_t>(in);
    const auto to = reinterpret_cast<std::uintptr_t>(out);
    const auto size = static_cast<std::size_t>(count.bound);
    return from + size * sizeof *in <= to || to + size * sizeof *out <= from;
  } else {
    return true;
  }
}

/// Makes an exclusive scan inclusive, by folding in each position's own value as it is written.
template <class T, class In, class Out, class Op>
struct store_with_own {
  load_flagged<T, In> load;
  past_padding<T, Op> op;
  store_unflagged<assign_into<Out>> store;

  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i, const flagged<T>& earlier) const {
    store(i, op(earlier, load(i)));
  }
};

/// A tile of rocPRIM's inclusive keyed scan reads the key before it, which may be an output that is
/// written by then. Its exclusive scan reads the key after, which is safe. So the first serves
/// arrays that lie apart, or whose overlap it notices, and the second all other views.
template <class Keys, class In, class Out, class Seed, class Equal, class Op>
void run_scan_by_key(context& call, Keys keys, In in, length count, Out out, Seed seed, Equal equal,
                     Op op) {
  using T = typename Seed::type;
  if constexpr (fits_tiles<T> && are_passive<Keys> && fit_a_launch<Keys, In, Out, Equal, Op>) {
    constexpr bool is_builtin = amd::is_builtin_fold<T, Op>();
    // AMD lists the deterministic forms as varying on gfx11 unless the operator commutes.
    const bool is_served = amd::can_group<T, Op>(call, has_deterministic_scans && is_builtin) &&
                           can_look_back(call, count);
    [[maybe_unused]] constexpr bool rounds = is_builtin && may_round<T, Op>;
    const auto same = amd::as_returning<bool>(equal);
    if constexpr (Seed::exclusive) {
      using fold = fold_of<T, Op>;
      if (is_served) {
        const auto scan = [&](void* room, std::size_t& bytes, hipStream_t stream) {
          IMPEL_RETURN_FOLD(rounds, exclusive_scan_by_key, room, bytes, amd::reader(keys),
                            fold::reader(in), fold::writer(out), fold::item(seed.value),
                            size_of(count), fold::operation(op), same, stream);
        };
        if (fold::look_back(call, scan)) return;
      }
    } else if constexpr (is_builtin && std::is_pointer_v<Keys> && std::is_same_v<Out, T*> &&
                         !Seed::has_value) {
      constexpr bool notices = is_at_least(4, 1) && std::is_convertible_v<view_value_t<Keys>, T>;
      if (is_served && (notices || call.is_size_query() || amd::lie_apart(keys, out, count))) {
        const auto scan = [&](void* room, std::size_t& bytes, hipStream_t stream) {
          IMPEL_RETURN_FOLD(rounds, inclusive_scan_by_key, room, bytes, amd::reader(keys),
                            amd::reader_as<T>(in), out, size_of(count), amd::as_returning<T>(op),
                            same, stream);
        };
        if (amd::call_rocprim(call, scan)) return;
      }
    } else if (is_served) {
      using fold = fold_of<T, Op, true>;
      flagged<T> start;
      if constexpr (Seed::has_value) start = fold::item(seed.value);
      const auto sums =
          amd::output_to<flagged<T>>(store_with_own<T, In, Out, Op>{{in}, {{op}}, {{out}}});
      const auto scan = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        IMPEL_RETURN_FOLD(rounds, exclusive_scan_by_key, room, bytes, amd::reader(keys),
                          fold::reader(in), sums, start, size_of(count), fold::operation(op), same,
                          stream);
      };
      if (fold::look_back(call, scan)) return;
    }
  }
  gpu::run_scan_by_key(call, keys, in, count, out, seed, equal, op);
}

/// Before 3.1, rocPRIM's reduce_by_key has one of two faults. That of ROCm 5.3 stores a partial
/// fold before the whole one, and reads inputs after it has written. Later ones pad a tile with its
/// last key, and so take every key to equal itself.
inline constexpr bool reduces_any_runs = is_at_least(3, 1);
/// Up to ROCm 5.5, rocPRIM calls itself 2.10.
inline constexpr bool may_pad_with_last_key = is_at_least(2, 11) || HIP_VERSION >= 50400000;

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
constexpr bool may_reduce_runs() {
  using key_t = view_value_t<Keys>;
  constexpr bool is_reflexive =
      is_made_of_integers<key_t> && operator_kind_of<Equal, key_t> == operator_kind::equal_to;
  return reduces_any_runs ||
         (std::is_pointer_v<Keys> && is_traceable<Values> && std::is_pointer_v<KeysOut> &&
          std::is_pointer_v<ValuesOut> && has_plain_members<std::remove_pointer_t<ValuesOut>> &&
          (!may_pad_with_last_key || is_reflexive));
}

template <class In, class Out>
bool may_write_runs([[maybe_unused]] const In& in, [[maybe_unused]] length count,
                    [[maybe_unused]] const Out& out) {
  if constexpr (reduces_any_runs) {
    return true;
  } else {
    return amd::lie_apart(in.keys, out.keys, count) && amd::lie_apart(in.keys, out.values, count) &&
           amd::lie_apart(in.values, out.keys, count) &&
           amd::lie_apart(in.values, out.values, count);
  }
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class T, class Equal, class Op,
          class Sink>
void run_reduce_by_key(context& call, keyed<Keys, Values> in, length count,
                       keyed<KeysOut, ValuesOut> out, type_box<T> fold_type, Equal equal, Op op,
                       Sink sink) {
  if constexpr (fits_tiles<T> && are_passive<Keys> &&
                fit_a_launch<Keys, Values, KeysOut, ValuesOut, Equal, Op, Sink> &&
                amd::may_reduce_runs<Keys, Values, KeysOut, ValuesOut, Equal>()) {
    using fold = fold_of<T, Op>;
    if (amd::can_group<T, Op>(call, has_deterministic_scans) &&
        (call.is_size_query() || amd::may_write_runs(in, count, out)) &&
        can_look_back(call, count)) {
      const auto reduce = [&](void* room, std::size_t& bytes, hipStream_t stream) {
        IMPEL_RETURN_FOLD((may_round<T, Op>), reduce_by_key, room, bytes, amd::reader(in.keys),
                          fold::reader(in.values), size_of(count),
                          amd::writer<view_value_t<Keys>>(out.keys), fold::writer(out.values),
                          amd::result_writer<index_t>(sink), fold::operation(op),
                          amd::as_returning<bool>(equal), stream);
      };
      if (fold::look_back(call, reduce)) return;
    }
  }
  gpu::run_reduce_by_key(call, in, count, out, fold_type, equal, op, sink);
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END

#undef IMPEL_RETURN_FOLD
