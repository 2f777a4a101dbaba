#include "elements.h"
#include "family.h"
#include "vector_edits.h"

namespace property {

template <class T>
class vector_trial : public trial {
  using Vector = test::vector<T>;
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
  outcome read() override { return {{}, download(items_), {}}; }

 private:
  vector_trial(const vector_subject& row, const edit_arguments& given)
      : edit_(reinterpret_cast<edit>(row.function)),
        items_(upload<T>(given.items, coding<T>::decode)),
        other_(upload<T>(given.others, coding<T>::decode)) {
    items_.reserve(given.capacity);
    for (const code each : given.others) host_.push_back(coding<T>::decode(each));
  }

  static std::unique_ptr<trial> load(const vector_subject& row, const edit_arguments& given) {
    return std::unique_ptr<trial>(new vector_trial(row, given));
  }

  edit edit_;
  Vector items_;
  Vector other_;
  std::vector<T> host_;
};

std::vector<vector_subject> vector_subjects() {
  std::vector<vector_subject> all;
  vector_trial<std::int32_t>::add_subjects(all, "int32");
  vector_trial<object>::add_subjects(all, "objects");
  return all;
}

}  // namespace property
