// <thrust/tuple.h>
#pragma once

#include "detail/libcudacxx.h"

#include "detail/hide_macros.h"

#include "../../impel/tuple.h"

THRUST_NAMESPACE_BEGIN

/// The types in which older programs take or return a tuple's element.
template <class T>
struct access_traits {
  using const_type = const T&;
  using non_const_type = T&;
  using parameter_type = const T&;
};

THRUST_NAMESPACE_END

#include "detail/restore_macros.h"
