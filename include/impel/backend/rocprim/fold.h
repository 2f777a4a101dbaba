// An operator and its values as rocPRIM's folds take them.
//
// Those also combine values that are not from the input, and discard the result: a tile's padding,
// the look-back's unused states, and what a lane with no neighbour receives. So any operator but a
// built-in one gets values with a flag, which is zero in all three.
#pragma once

#include "call.h"
#include "cursor.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::amd {
namespace padding {

/// A T or, when default-constructed or all zeros, padding.
template <class T>
struct flagged {
  as_words_t<T> bytes{};
  unsigned_of_size<alignof(T)> is_set = 0;

  IMPEL_HOST_DEVICE IMPEL_INLINE static flagged of(const T& value) {
    flagged item;
    detail::copy_bytes(item.bytes, value);
    item.is_set = 1;
    return item;
  }

  IMPEL_HOST_DEVICE IMPEL_INLINE T value() const {
    bare_optional<T> held;
    detail::copy_bytes(held, bytes);
    return held.value;
  }
};

/// rocPRIM's function of this name leaves anything in a lane that has no source, and this one
/// leaves zeros. Argument-dependent lookup finds it for whatever holds a `flagged`, and prefers it
/// since the argument is never const.
template <class Item, int Control, int RowMask = 0xf, int BankMask = 0xf, bool ZeroFill = false>
IMPEL_DEVICE IMPEL_INLINE Item warp_move_dpp(Item& item) {
  int pieces[(sizeof(Item) + sizeof(int) - 1) / sizeof(int)] = {};
  detail::copy_bytes(pieces, item);
  IMPEL_UNROLL
  for (int& piece : pieces)
    piece = __builtin_amdgcn_update_dpp(0, piece, Control, RowMask, BankMask, false);
  std::remove_const_t<Item> moved;
  detail::copy_bytes(moved, pieces);
  return moved;
}

}  // namespace padding

using padding::flagged;

IMPEL_KERNELS_BEGIN

/// Whether padding can do no harm to `Op`.
template <class T, class Op>
constexpr bool is_builtin_fold() {
  using kind = operator_kind;
  constexpr kind op = operator_kind_of<Op, T>;
  return std::is_arithmetic_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, bool> &&
         (op == kind::plus || op == kind::multiplies || op == kind::minimum ||
          op == kind::maximum || op == kind::bit_and || op == kind::bit_or || op == kind::bit_xor);
}

/// Whether the way in which a fold groups its terms may show in the result.
template <class T, class Op>
inline constexpr bool may_round = !(amd::is_builtin_fold<T, Op>() && std::is_integral_v<T>);

/// `op`, with padding as its identity.
template <class T, class Op>
struct past_padding {
  returning<T, Op> op;

  IMPEL_HOST_DEVICE IMPEL_INLINE flagged<T> operator()(const flagged<T>& a,
                                                       const flagged<T>& b) const {
    if (a.is_set == 0) return b;
    if (b.is_set == 0) return a;
    return flagged<T>::of(op(a.value(), b.value()));
  }
};

template <class T, class View>
struct load_flagged {
  View view;

  IMPEL_HOST_DEVICE IMPEL_INLINE flagged<T> operator()(index_t i) const {
    return flagged<T>::of(static_cast<T>(view[i]));
  }
};

template <class Store>
struct store_unflagged {
  Store store;

  template <class T>
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i, const flagged<T>& item) const {
    T value = item.value();
    store(i, value);
  }
};

/// The arguments of a fold in T, flagged.
template <class T, class Op, bool IsFlagged = !amd::is_builtin_fold<T, Op>()>
struct fold_of {
  static flagged<T> item(const T& value) { return flagged<T>::of(value); }
  static past_padding<T, Op> operation(const Op& op) { return {{op}}; }

  template <class View>
  static auto reader(const View& view) {
    return amd::computed<flagged<T>>(load_flagged<T, View>{view});
  }

  template <class View>
  static auto writer(const View& view) {
    return amd::output_to<flagged<T>>(store_unflagged<assign_into<View>>{{view}});
  }

  template <class Sink>
  static auto result_writer(const Sink& sink) {
    return amd::output_to<flagged<T>>(store_unflagged<first_into<Sink>>{{sink}});
  }

  /// call_rocprim for an algorithm that looks back, whose states lie in its scratch.
  template <class Algorithm>
  static bool look_back(context& call, Algorithm algorithm) {
    return amd::call_rocprim(call, [&](void* room, std::size_t& bytes, hipStream_t stream) {
      if (room) call.clear(room, bytes);
      return algorithm(room, bytes, stream);
    });
  }
};

/// The same as they are.
template <class T, class Op>
struct fold_of<T, Op, false> {
  static T item(const T& value) { return value; }
  static returning<T, Op> operation(const Op& op) { return {op}; }

  template <class View>
  static auto reader(const View& view) {
    return amd::reader_as<T>(view);
  }

  template <class View>
  static auto writer(const View& view) {
    return amd::writer<T>(view);
  }

  template <class Sink>
  static auto result_writer(const Sink& sink) {
    return amd::result_writer<T>(sink);
  }

  template <class Algorithm>
  static bool look_back(context& call, Algorithm algorithm) {
    return amd::call_rocprim(call, algorithm);
  }
};

/// Whether rocPRIM, if it `has_fixed_order` to offer, can group the terms as the policy demands.
/// Impel's kernels group them otherwise, so an earlier error is dropped lest it change the bits.
template <class T, class Op>
bool can_group(const context& call, bool has_fixed_order) {
  if (!may_round<T, Op> || !call.is_deterministic()) return true;
  if (has_fixed_order) drop_pending_error();
  return has_fixed_order;
}

IMPEL_KERNELS_END
}  // namespace detail::amd
IMPEL_NAMESPACE_END
