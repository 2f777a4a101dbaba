// Impel's side of each row of calls.h, for one element type and one kind of iterator.
#pragma once

#include <impel/algorithm.h>
#include <impel/group.h>
#include <impel/join.h>
#include <impel/segmented.h>
#include <impel/selection.h>
#include <impel/std_algorithms.h>
#include <impel/sum.h>

#include <iterator>

#include "calls.h"
#include "policy.h"
#include "support/vector.h"

namespace property {

/// Whether to compile the calls that CI has no time for.
#ifdef PROPERTY_FULL
inline constexpr bool is_full = true;
#else
inline constexpr bool is_full = false;
#endif

class record;

/// On a CPU, a size query is compiled apart from its call.
template <class T>
inline constexpr bool has_queries =
    is_full || test::is_gpu || std::is_same_v<T, std::int32_t> || std::is_same_v<T, record>;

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

/// The calls that a kind of iterator can serve.
enum class serves { all_calls, calls_in_place, other_calls };

/// The plainest storage. Its iterators are the vector's own. One for `other_calls` adds an
/// `output()`.
template <class T>
struct in_vector {
  static constexpr serves calls = serves::all_calls;

  explicit in_vector(const std::vector<code>& codes) : items(upload<T>(codes, coding<T>::decode)) {}
  auto begin() { return items.begin(); }
  T* data() { return impel::raw_pointer_cast(items.data()); }
  std::vector<code> read() const { return download(items); }

  test::vector<T> items;
};

template <class Storage>
auto output_of(Storage& storage) {
  if constexpr (Storage::calls == serves::other_calls) {
    return storage.output();
  } else {
    return storage.begin();
  }
}

template <class Iterator>
inline constexpr bool is_moving = false;
template <class Base>
inline constexpr bool is_moving<std::move_iterator<Base>> = true;

template <class T, template <class> class Functors, class Storage = in_vector<T>>
class family : public trial {
 public:
  using iterator = decltype(std::declval<Storage&>().begin());
  using output = decltype(output_of(std::declval<Storage&>()));
  using result = recorder<T, iterator, output>;

  static constexpr bool takes(unsigned traits) {
    return Storage::calls !=
           ((traits & in_place) != 0 ? serves::other_calls : serves::calls_in_place);
  }

  struct call_arguments : ranges<iterator, output>, Functors<T> {
    T init, lower, upper;
  };

  template <class Policy>
  using function = void (*)(const Policy&, const call_arguments&, const result&);

  template <unsigned Traits, class Call>
  static subject subject_of(const char* text, const char* elements, Call call) {
    function<query_policy> query = nullptr;
    // A query makes up its result, which an object would take for misuse.
    constexpr bool is_harmless = std::is_trivially_copyable_v<T> || (Traits & returns_element) == 0;
    constexpr bool is_worthwhile = test::is_gpu || Storage::calls == serves::all_calls;
    if constexpr (has_queries<T> && is_harmless && is_worthwhile) query = call;
    return subject_of(text, elements, call, query);
  }

  static subject subject_of(const char* text, const char* elements, function<policy> run,
                            function<query_policy> query) {
    const auto load = [](const subject& row, const arguments& given,
                         const policy_options& options) {
      return std::unique_ptr<trial>(new family(row, given, options));
    };
    return {text,
            elements,
            &Functors<T>::operators(),
            coding<T>::encode(coding<T>::decode(fence_code)),
            is_moving<iterator>,
            !std::is_trivially_copyable_v<Functors<T>>,
            load,
            reinterpret_cast<void (*)()>(run),
            reinterpret_cast<void (*)()>(query)};
  }

  void call() override {
    run_(policy_.get(), arguments_, {arguments_, returned_});
    has_returned_ = true;
  }

  outcome read() override {
    policy_.wait(!has_returned_);
    return {returned_, storage_.read(), test::to_host(map_)};
  }

  std::size_t workspace_peak() const override { return policy_.workspace_peak(); }

 private:
  family(const subject& row, const arguments& given, const policy_options& options)
      : run_(reinterpret_cast<function<policy>>(row.function)),
        storage_(given.buffer),
        map_(test::to_device(given.map)),
        offsets_(test::to_device(given.offsets)),
        arguments_{{given, storage_.begin(), output_of(storage_),
                    impel::raw_pointer_cast(map_.data()), impel::raw_pointer_cast(offsets_.data())},
                   {given.pivot, given.flaw},
                   coding<T>::decode(given.init),
                   coding<T>::decode(given.lower),
                   coding<T>::decode(given.upper)},
        policy_(options) {
    if (!options.has_workspace || options.has_allocator || row.query == nullptr) return;
    size_query query(policy_.get());
    std::vector<code> made_up;
    reinterpret_cast<function<query_policy>>(row.query)(query.get(), arguments_,
                                                        {arguments_, made_up});
    policy_.use_workspace(options.workspace_bytes.value_or(query.answer()));
  }

  function<policy> run_;
  Storage storage_;
  test::vector<int> map_, offsets_;
  call_arguments arguments_;
  live_policy policy_;
  std::vector<code> returned_;
  bool has_returned_ = false;
};

}  // namespace property

/// Adds a row to `all`, for the family `Family` whose name is `elements`.
#define ADD_SUBJECT(traits, algorithm, ...)                                         \
  if constexpr (Family::takes(traits)) {                                            \
    all.push_back(Family::template subject_of<traits>(                              \
        PROPERTY_TEXT(algorithm, __VA_ARGS__), elements,                            \
        [](const auto& on, const typename Family::call_arguments& r,                \
           const typename Family::result& result) {                                 \
          result.note_result_of([&] { return impel::algorithm(on, __VA_ARGS__); }); \
        }));                                                                        \
  }

/// Where there are cores for it, the build compiles a file once for each of its parts.
#ifdef PROPERTY_ONLY_PART
#define PROPERTY_PART(number) ((number) == PROPERTY_ONLY_PART)
#else
#define PROPERTY_PART(number) 1
#endif

/// A part that CI has no time for.
#ifdef PROPERTY_FULL
#define PROPERTY_FULL_PART(number) PROPERTY_PART(number)
#else
#define PROPERTY_FULL_PART(number) 0
#endif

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

template <class Family>
void add_calls_beyond_thrust(std::vector<subject>& all, const char* elements) {
  PROPERTY_SEGMENTS(ADD_SUBJECT)
  PROPERTY_RANKINGS(ADD_SUBJECT)
  if constexpr (is_full) {
    PROPERTY_OTHER_SEGMENTS(ADD_SUBJECT)
    PROPERTY_OTHER_RANKINGS(ADD_SUBJECT)
    PROPERTY_RUN_LENGTHS(ADD_SUBJECT)
    PROPERTY_SHIFTS(ADD_SUBJECT)
    PROPERTY_MERGES_IN_PLACE(ADD_SUBJECT)
    PROPERTY_STANDARD(ADD_SUBJECT)
  }
}

template <class Family>
void add_hashing_calls(std::vector<subject>& all, const char* elements) {
  PROPERTY_GROUPS(ADD_SUBJECT)
  PROPERTY_JOINS(ADD_SUBJECT)
  if constexpr (is_full) {
    PROPERTY_OTHER_HASHING(ADD_SUBJECT)
  }
}

/// With the three above, every call that takes elements of any type.
template <class Family>
void add_remaining_calls(std::vector<subject>& all, const char* elements) {
  PROPERTY_OTHER_MERGES(ADD_SUBJECT)
  PROPERTY_DERIVED(ADD_SUBJECT)
  PROPERTY_OTHER_FORMS(ADD_SUBJECT)
}

}  // namespace property
