// Class types under users' own functors.
#include "elements.h"
#include "family.h"

namespace property {

void add_object_subjects(std::vector<subject>& all) {
  add_every_primitive<family<record, own_functors>>(all, "records");
  add_every_primitive<family<object, own_functors>>(all, "objects");
  add_calls_beyond_thrust<family<record, own_functors>>(all, "records");
  if constexpr (is_full) {
    add_calls_beyond_thrust<family<object, own_functors>>(all, "objects");
  }
}

}  // namespace property
