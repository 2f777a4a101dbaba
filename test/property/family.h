// Impel's side of each row of calls.h, for one element type and one kind of iterator.
#pragma once

#include <impel/algorithm.h>

#include "calls.h"
#include "policy.h"
#include "support/vector.h"

namespace property {

template <class T, class Convert>
test::vector<T> upload(const std::vector<code>& codes, Convert convert) {
  std::vector<T> items;
  items.reserve(codes.size());
  for (const code each : codes) items.push_back(convert(each));
  return test::to_device(items);
}

template <class T>
std::vector<code> download(const test::vector<T>& device) {
  std::vector<T> items(device.size(), coding<T>::decode(0));
  impel::copy(device.begin(), device.end(), items.data());
  std::vector<code> codes(items.size());
  code* next = codes.data();
  for (const T& item : items) *next++ = coding<T>::encode(item);
  return codes;
}

/// The plainest storage. Its iterators are the vector's own.
template <class T>
struct in_vector {
  explicit in_vector(const std::vector<code>& codes) : items(upload<T>(codes, coding<T>::decode)) {}
  auto begin() { return items.begin(); }
  std::vector<code> read() const { return download(items); }

  test::vector<T> items;
};

template <class T, template <class> class Functors, class Storage = in_vector<T>>
class family : public trial {
 public:
  using iterator = decltype(std::declval<Storage&>().begin());
  using result = recorder<iterator, T>;

  struct call_arguments : ranges<iterator>, Functors<T> {
    T init;
  };

  using function = void (*)(const policy&, const call_arguments&, const result&);

  static subject subject_of(const char* text, const char* elements, function run) {
    const auto load = [](const subject& row, const arguments& given,
                         const policy_options& options) {
      return std::unique_ptr<trial>(new family(row, given, options));
    };
    return {text,
            elements,
            &Functors<T>::operators(),
            coding<T>::encode(coding<T>::decode(fence_code)),
            load,
            reinterpret_cast<void (*)()>(run)};
  }

  void call() override {
    run_(policy_.get(), arguments_, {arguments_, returned_});
    has_returned_ = true;
  }

  outcome read() override {
    policy_.wait(!has_returned_);
    return {returned_, storage_.read(), test::to_host(map_)};
  }

 private:
  family(const subject& row, const arguments& given, const policy_options& options)
      : run_(reinterpret_cast<function>(row.function)),
        storage_(given.buffer),
        map_(test::to_device(given.map)),
        arguments_{{given, storage_.begin(), impel::raw_pointer_cast(map_.data())},
                   {given.pivot, given.flaw},
                   coding<T>::decode(given.init)},
        policy_(options) {}

  function run_;
  Storage storage_;
  test::vector<int> map_;
  call_arguments arguments_;
  live_policy policy_;
  std::vector<code> returned_;
  bool has_returned_ = false;
};

}  // namespace property

/// Adds a row to `all`, for the family `Family` whose name is `elements`.
#define ADD_SUBJECT(traits, algorithm, ...)                                                       \
  all.push_back(Family::subject_of(PROPERTY_TEXT(algorithm, __VA_ARGS__), elements,               \
                                   [](const policy& on, const typename Family::call_arguments& r, \
                                      const typename Family::result& result) {                    \
                                     (void)(impel::algorithm(on, __VA_ARGS__), result);           \
                                   }));

namespace property {

template <class Family>
void add_every_primitive(std::vector<subject>& all, const char* elements) {
  PROPERTY_ELEMENTWISE(ADD_SUBJECT)
  PROPERTY_FOLDS(ADD_SUBJECT)
  PROPERTY_KEYED_FOLDS(ADD_SUBJECT)
  PROPERTY_SELECTIONS(ADD_SUBJECT)
  PROPERTY_SORTS(ADD_SUBJECT)
  PROPERTY_MERGES(ADD_SUBJECT)
}

}  // namespace property
