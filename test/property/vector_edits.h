// The members of a vector that do work, each written once for Impel's vectors and the standard's.
#pragma once

#include "subject.h"

// `v` and `other` are vectors, `x` is a value, and `host` is a std::vector. None is empty.
// clang-format off
#define PROPERTY_VECTOR_EDITS(EDIT)                                                               \
  EDIT(v = Vector(other))                                                                         \
  EDIT(v = Vector(host.size(), x))                                                                \
  EDIT(v = Vector(host.begin(), host.end()))                                                      \
  EDIT(v = other)                                                                                 \
  EDIT(v.assign(host.size(), x))                                                                  \
  EDIT(v.assign(host.begin(), host.end()))                                                        \
  EDIT(v.reserve(3 * v.size()))                                                                   \
  EDIT(v.shrink_to_fit())                                                                         \
  EDIT(v.resize(host.size(), x))                                                                  \
  EDIT(v.push_back(x))                                                                            \
  EDIT(v.pop_back())                                                                              \
  EDIT(v.clear())                                                                                 \
  EDIT(v.insert(v.begin() + 1, 3, v[0]))                                                          \
  EDIT(v.insert(v.begin(), host.begin(), host.end()))                                             \
  EDIT(v.insert(v.end() - 1, other.begin(), other.end()))                                         \
  EDIT(v.erase(v.begin()))                                                                        \
  EDIT(v.front() = other.back())
// clang-format on

namespace property {

struct edit_arguments {
  std::vector<code> items;
  std::size_t capacity;
  std::vector<code> others;  ///< The items of `other` and of `host`; the first is `x`.
  bool shares_stream;        ///< Whether `v` and `other` do, if they have streams.
};

/// One row above, compiled for one element type. Its trial reads the vector's items.
struct vector_subject {
  const char* text;
  const char* elements;
  std::unique_ptr<trial> (*load)(const vector_subject&, const edit_arguments&);
  void (*function)();  ///< Its true type is known to `load`.
};

std::vector<vector_subject> vector_subjects();

}  // namespace property
