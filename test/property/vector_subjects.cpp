#include <impel/stream_vector.h>

#include "elements.h"
#include "family.h"
#include "vector_edits.h"

namespace property {

/// Makes vectors, on a stream of its own if they take one.
template <class Vector, class T = typename Vector::value_type>
class vector_maker {
 public:
  vector_maker() : policy_(options()) {}

  Vector make(const std::vector<code>& codes) const {
    test::vector<T> source = upload<T>(codes, coding<T>::decode);
    if constexpr (has_stream) {
      Vector items(source, policy_.get());
      policy_.wait(true);
      return items;
    } else {
      return source;
    }
  }

 private:
  static constexpr bool has_stream = !std::is_same_v<Vector, test::vector<T>>;

  static policy_options options() {
    policy_options chosen;
    chosen.has_stream = has_stream;
    return chosen;
  }

  live_policy policy_;
};

template <class Vector, class T = typename Vector::value_type>
class vector_trial : public trial {
  using edit = void (*)(Vector& v, const Vector& other, const std::vector<T>& host, const T& x);

 public:
  static void add_subjects(std::vector<vector_subject>& all, const char* elements) {
    const auto add = [&](const char* text, edit function) {
      all.push_back({text, elements, load, reinterpret_cast<void (*)()>(function)});
    };
#define ADD_EDIT(...)                                                   \
  add(#__VA_ARGS__, [](Vector& v, [[maybe_unused]] const Vector& other, \
                       [[maybe_unused]] const std::vector<T>& host,     \
                       [[maybe_unused]] const T& x) { __VA_ARGS__; });
    PROPERTY_VECTOR_EDITS(ADD_EDIT)
#undef ADD_EDIT
  }

  void call() override { edit_(items_, other_, host_, host_[0]); }
  outcome read() override { return {{}, download<T>(items_), {}}; }

 private:
  vector_trial(const vector_subject& row, const edit_arguments& given)
      : edit_(reinterpret_cast<edit>(row.function)),
        items_(maker_.make(given.items)),
        other_((given.shares_stream ? maker_ : other_maker_).make(given.others)) {
    items_.reserve(given.capacity);
    for (const code each : given.others) host_.push_back(coding<T>::decode(each));
  }

  static std::unique_ptr<trial> load(const vector_subject& row, const edit_arguments& given) {
    return std::unique_ptr<trial>(new vector_trial(row, given));
  }

  edit edit_;
  vector_maker<Vector> maker_, other_maker_;
  Vector items_;
  Vector other_;
  std::vector<T> host_;
};

std::vector<vector_subject> vector_subjects() {
  std::vector<vector_subject> all;
  vector_trial<test::vector<std::int32_t>>::add_subjects(all, "int32");
  vector_trial<test::vector<object>>::add_subjects(all, "objects");
  // On a CPU it is an ordinary vector.
#if IMPEL_HAS_CUDA || (IMPEL_HAS_HIP && defined(PROPERTY_FULL))
  vector_trial<impel::stream_vector<object>>::add_subjects(all, "objects on a stream");
#ifdef PROPERTY_FULL
  vector_trial<impel::stream_vector<std::int32_t>>::add_subjects(all, "int32 on a stream");
#endif
#endif
  return all;
}

}  // namespace property
