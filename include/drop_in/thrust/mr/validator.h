#pragma once

#include "memory_resource.h"

THRUST_NAMESPACE_BEGIN
namespace mr {

/// An empty base that checks that `Resource` is a memory resource.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "impel: a memory resource must derive from mr::memory_resource<its pointer>.");
};

template <class First, class Second>
struct validator2 {
  static_assert(sizeof(validator<First>) == sizeof(validator<Second>));
};

}  // namespace mr
THRUST_NAMESPACE_END
